"""whyso train"""

from dataclasses import asdict, dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from whyso.cli.options import Device, KeysFrom
from whyso.errors import InputError
from whyso.models.devices import use_device
from whyso.reasoning.neunli.limits import Limits
from whyso.training.neunli.settings import Settings as NeunliSettings
from whyso.training.settings import Settings

_OWN = r"^(?!(start|epochs|batch|learning_rate|seed|limits)$)"
"""The fields of a method's settings that no other group of options gives."""


@Parameter(name="*", group="Training options")
@dataclass(frozen=True)
class Shared:
    start: Path | None = None
    """A model folder to go on from, in place of the stock encoder, or of neunli's shipped weights."""
    epochs: int | None = None
    """Passes over the questions: 2, or 1 for neunli."""
    batch: int | None = None
    """Questions a step: 16, or 8 for neunli."""
    learning_rate: float | None = None
    """AdamW's peak rate for the adapters: 0.002, or 0.0002 for neunli."""
    seed: int | None = None
    """Fixes the first weights, the order of the questions and any noise: 42."""


def _options_of(method: str) -> Parameter:
    return Parameter(name="*", group=f"Options of --method {method}", show_default=True, parse=_OWN)


def train(
    data: list[Path],
    /,
    *,
    out: Path,
    method: Literal["diff-comb", "neunli"] = "diff-comb",
    docs: list[Path] | None = None,
    facts: list[Path] | None = None,
    dev: Path | None = None,
    search: int = 0,
    relations: bool = False,
    keys_from: KeysFrom = None,
    device: Device = None,
    shared: Shared = Shared(),
    diff_comb: Annotated[Settings, _options_of("diff-comb")] = Settings(),
    neunli: Annotated[NeunliSettings, _options_of("neunli")] = NeunliSettings(),
    searching: Annotated[Limits, _options_of("neunli")] = Limits(),
) -> None:
    """Train a method's networks on questions with known answers.

    Parameters
    ----------
    data
        Quiz files with keys, or the folders of WorldTree, ARC, OpenBookQA or Regents.
    out
        The folder to write, for --model. After a kill, the same command resumes from it.
    method
        diff-comb trains the sentence encoder and the edge weights through the exact solver; the default method can
        use them too. neunli trains its scorer and its masked language model through the search.
    docs
        The documents that answer the questions. Repeatable.
    facts
        Use this data set's facts: WorldTree, OpenBookQA, WordNet or ConceptNet. Repeatable.
    dev
        The questions that choose the best epoch. By default, the first data set's dev split, or 15% of a quiz.
    search
        For diff-comb: first run this many one-epoch trials, to choose the interpolation, temperature and loss weights.
    relations
        For neunli: first train the relation classifier anew, on pairs of words from WordNet.
    """
    if missing := [name for name in ("torch", "transformers", "peft", "optuna") if not find_spec(name)]:
        raise InputError(f"Training needs {', '.join(missing)}. In the checkout, run: pip install '.[train]'")
    if search < 0:
        raise InputError(f"--search is {search}. Give a number of trials.")
    neunli = replace(neunli, limits=searching)
    chosen = {"diff-comb": search or diff_comb != Settings(), "neunli": relations or neunli != NeunliSettings()}
    if other := next((name for name, is_chosen in chosen.items() if is_chosen and name != method), None):
        raise InputError(f"An option of --method {other} was given to {method}. `whyso train --help` lists each one's.")
    given = {name: value for name, value in asdict(shared).items() if value is not None}
    settings = replace(neunli if method == "neunli" else diff_comb, **given)
    if device:
        use_device(device)

    from whyso.training.data import FEWEST_TO_HOLD_OUT, training_data

    datasets, held_out = training_data(data, docs or (), facts or (), dev, keys_from)
    if search and not held_out:
        raise InputError(f"--search needs held-out questions. Give --dev, or {FEWEST_TO_HOLD_OUT} questions or more.")
    out.mkdir(parents=True, exist_ok=True)

    if isinstance(settings, Settings):
        from whyso.training import trainer, tuning
        from whyso.training.objective import DiffComb

        if search and held_out:
            settings = tuning.tune(settings, datasets, held_out, out, search)
        trainer.train(DiffComb(settings), datasets, out, held_out)
        print(f"Wrote {out}. Use it with --model {out}")
    else:
        from whyso.training.neunli.trainer import train as train_neunli

        train_neunli(settings, datasets, out, held_out, relations)
        print(f"Wrote {out}. Use it with --method neunli --model {out}")
