"""Search for λ, λ_ans, λ_exp and T, with Optuna."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import optuna
from optuna.distributions import FloatDistribution
from optuna.storages.journal import JournalFileBackend

from whyso.evaluation.datasets import Dataset
from whyso.progress import note
from whyso.training.checkpoints import fingerprint
from whyso.training.objective import DiffComb
from whyso.training.settings import Settings
from whyso.training.trainer import train

SEARCH_FOLDER = "search"
RANGES = {
    "interpolation": FloatDistribution(0.1, 300, log=True),
    "answer_weight": FloatDistribution(0.05, 1),
    "explanation_weight": FloatDistribution(0, 1),
    "temperature": FloatDistribution(1, 100, log=True),
}


def tune(settings: Settings, datasets: Sequence[Dataset], dev: Dataset, folder: Path, trials: int) -> Settings:
    """The settings with the best accuracy on `dev` after one epoch. The first trial is `settings` as given.

    Trials are kept in `folder`, so a search that was stopped goes on with the trial that it was in.
    """
    folder = folder / SEARCH_FOLDER / fingerprint((settings, list(datasets), dev))[:12]
    folder.mkdir(parents=True, exist_ok=True)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    journal = JournalFileBackend(str(folder / "trials.log"))
    storage = optuna.storages.JournalStorage(journal)
    study = optuna.create_study(storage=storage, study_name="whyso", direction="maximize", load_if_exists=True)
    for number in range(len(study.trials), trials):
        values = _propose(study, settings, number)
        model = DiffComb(replace(settings, epochs=1, **values))
        score = train(model, datasets, folder / str(number), dev)
        study.add_trial(optuna.trial.create_trial(params=values, distributions=dict(RANGES), value=score))
        note(f"Trial {number + 1} of {trials}: " + ", ".join(f"{name} {value:.3g}" for name, value in values.items()))
    return replace(settings, **study.best_params)


def _propose(study: optuna.Study, settings: Settings, number: int) -> dict:
    """Depends only on the finished trials and the seed, so the same values come up after a restart."""
    if number == 0:
        return {name: min(max(getattr(settings, name), span.low), span.high) for name, span in RANGES.items()}
    sampler = optuna.samplers.TPESampler(seed=settings.seed + number, n_startup_trials=5)
    scratch = optuna.create_study(direction="maximize", sampler=sampler)
    scratch.add_trials(study.trials)
    return scratch.ask(dict(RANGES)).params
