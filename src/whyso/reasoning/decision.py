"""The small linear models that turn scores into probabilities, and the thresholds that turn those into verdicts."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from whyso.errors import ModelError
from whyso.models.weights import Weights

Signals = Mapping[str, float]


@dataclass(frozen=True)
class Decision:
    """One method's entry in decision.json. Each mapping gives signals their weights; "bias" is always 1."""

    options: Signals
    """Scores an option; a softmax over the options follows."""
    answer: Signals
    """The log-odds that the best option is right."""
    claim: Signals
    """Scores a verdict on a claim; a softmax over the three follows."""
    question_threshold: float
    claim_threshold: float
    least_support: float
    """An option is not given as the answer if the judge finds it less likely than this to follow."""
    rule_confidence: float
    """How often a verdict that the prover reached is right. The parser and the word senses can be wrong."""
    review: Sequence[Mapping[str, float]] = ()
    """For each judge after the first: it is asked if those before it are less sure than `options_below` or
    `claims_below`, and its opinion then has `weight` beside theirs."""

    @classmethod
    def load(cls, weights: Weights, method: str) -> "Decision":
        path = weights.file("decision.json")
        try:
            return cls(**json.loads(path.read_bytes())[method])
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ModelError(f"{path} has no usable entry for the method {method} ({error}). Delete it.") from error


def weigh(weights: Signals, signals: Signals) -> float:
    return sum(weight * (1.0 if name == "bias" else signals[name]) for name, weight in weights.items())


def sigmoid(odds: float) -> float:
    return float(np.exp(-np.logaddexp(0, -odds)))


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-6), 1 - 1e-6)
    return float(np.log(bounded / (1 - bounded)))


def softmax(scores: np.ndarray) -> np.ndarray:
    """Summed in order of size, so that the order of the options cannot change a digit."""
    return np.exp(scores - np.logaddexp.reduce(np.sort(scores)))
