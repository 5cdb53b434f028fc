"""ExplanationLP (Thayaparan et al. 2021): the same program with a frozen encoder, and Bayesian search for θ."""

from collections.abc import Sequence
from dataclasses import asdict

import optuna

from whyso.evaluation.explainer import Candidates, Explainer
from whyso.evaluation.figures import accuracy
from whyso.questions.question import Question
from whyso.selection import Theta


def search_theta(
    explainer: Explainer,
    questions: Sequence[Question],
    retrieved: Sequence[Sequence[Candidates]],
    trials: int,
    seed: int = 42,
) -> Theta:
    """The θ that answers most of `questions`, by Gaussian-process search from the default θ."""
    graphs = [[explainer.graph(candidates) for candidates in found] for found in retrieved]

    def objective(trial: optuna.Trial) -> float:
        theta = Theta(**{name: trial.suggest_float(name, 0, 1) for name in asdict(Theta())})
        predictions = []
        for question, found, own in zip(questions, retrieved, graphs, strict=True):
            chosen = [explainer.select(candidates, theta, graph) for candidates, graph in zip(found, own, strict=True)]
            predictions.append(explainer.prediction(question, found, chosen))
        return accuracy(predictions).mean

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.GPSampler(seed=seed))
    study.enqueue_trial(asdict(Theta()))
    study.optimize(objective, trials)
    return Theta(**study.best_params)
