"""whyso train"""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from whyso.cli.options import Device, KeysFrom
from whyso.errors import InputError
from whyso.models.devices import use_device
from whyso.training.settings import Settings


def train(
    data: list[Path],
    /,
    *,
    out: Path,
    docs: list[Path] | None = None,
    facts: list[Path] | None = None,
    dev: Path | None = None,
    search: int = 0,
    keys_from: KeysFrom = None,
    device: Device = None,
    settings: Annotated[Settings, Parameter(name="*", group="Training options", show_default=True)] = Settings(),
) -> None:
    """Train the sentence encoder and the edge weights through the exact solver.

    Parameters
    ----------
    data
        Quiz files with keys, or the folders of WorldTree, ARC or OpenBookQA.
    out
        The folder to write, for --model. After a kill, the same command resumes from it.
    docs
        The documents that answer the questions. Repeatable.
    facts
        Use this data set's facts: WorldTree, OpenBookQA, WordNet or ConceptNet. Repeatable.
    dev
        The questions that choose the best epoch. By default, the first data set's dev split, or 15% of a quiz.
    search
        First run this many one-epoch trials, to choose the interpolation, temperature and two loss weights.
    """
    if missing := [name for name in ("torch", "transformers", "peft", "optuna") if not find_spec(name)]:
        raise InputError(f"Training needs {', '.join(missing)}. In the checkout, run: pip install '.[train]'")
    if search < 0:
        raise InputError(f"--search is {search}. Give a number of trials.")
    if device:
        use_device(device)

    from whyso.training.data import FEWEST_TO_HOLD_OUT, training_data

    datasets, held_out = training_data(data, docs or (), facts or (), dev, keys_from)
    if search and not held_out:
        raise InputError(f"--search needs held-out questions. Give --dev, or {FEWEST_TO_HOLD_OUT} questions or more.")
    out.mkdir(parents=True, exist_ok=True)

    from whyso.training import trainer, tuning
    from whyso.training.objective import DiffComb

    if search and held_out:
        settings = tuning.tune(settings, datasets, held_out, out, search)
    trainer.train(DiffComb(settings), datasets, out, held_out)
    print(f"Wrote {out}. Use it with --model {out}")
