"""Equations 2 and 3: a premise and a hypothesis as points of the Poincaré ball, scored by their distance.

The formulas are written once, over `xp`, which is numpy or torch.
"""

from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Literal

import numpy as np

from whyso.models.neunli.tokens import Array, Reader, Tokens, paired

Geometry = Literal["poincare", "euclidean", "plain"]
"""The last two are the paper's comparisons: NeuNLI-E, and a classifier on [CLS] with no distance."""

_TINY = 1e-24
"""Keeps the gradient finite where two points coincide."""


def scorer_tokens(hypothesis: Sequence[int], premise: Sequence[int]) -> Tokens:
    """The hypothesis comes first, since the scorer was pretrained with the query there. The distance is symmetric."""
    return paired(hypothesis, premise, read_separator=True)


def geometry_of(head: Mapping[str, Array]) -> Geometry:
    return "poincare" if "norm" in head else "euclidean" if "offset" in head else "plain"


def entailment_scores(xp: ModuleType, geometry: Geometry, head: Mapping[str, Array], states: Array) -> Array:
    """[pairs], from the states at [CLS] and at the middle [SEP], [pairs, 2, width]."""
    points = xp.tanh(states @ head["hidden"] + head["hidden_bias"]) @ head["direction"] + head["direction_bias"]
    if geometry == "plain":
        return points[:, 0, 0]
    if geometry == "euclidean":
        distance = xp.sqrt(_squared(points[:, 0] - points[:, 1]) + _TINY)
    else:
        directions = points / xp.sqrt(_squared(points) + _TINY)[..., None]
        distance = poincare_distance(xp, directions, states @ head["norm"] + head["norm_bias"])
    return head["offset"] - xp.exp(head["log_slope"]) * distance


def poincare_distance(xp: ModuleType, directions: Array, logits: Array) -> Array:
    """Between the points σ(logit) · direction. `directions` is [pairs, 2, n], of length 1; `logits` is [pairs, 2].

    Equation 3 divides by 1 − ‖v‖², which rounds to 0 near the boundary. It equals
    2 asinh(‖u − v‖ / √((1 − ‖u‖²)(1 − ‖v‖²))), and 1 − σ(x)² is σ(−x)(1 + σ(x)), so all is done in logarithms.
    """

    def softplus(values: Array) -> Array:
        return xp.logaddexp(values, xp.zeros_like(values))

    log_room = -softplus(logits)
    norms, room = xp.exp(-softplus(-logits)), xp.exp(log_room)
    turned = norms[:, 0] * norms[:, 1] * _squared(directions[:, 0] - directions[:, 1])
    log_ratio = xp.log((room[:, 0] - room[:, 1]) ** 2 + turned + _TINY) - (log_room + xp.log1p(norms)).sum(1)
    return 2 * xp.logaddexp(log_ratio / 2, softplus(log_ratio) / 2)


def _squared(vectors: Array) -> Array:
    return (vectors * vectors).sum(-1)


class Scorer:
    def __init__(self, reader: Reader, geometry: Geometry) -> None:
        self.reader, self.geometry = reader, geometry

    def scores(self, pairs: Sequence[Tokens]) -> list[float]:
        if not pairs:
            return []
        scores = entailment_scores(np, self.geometry, self.reader.head(), self.reader.read(pairs))
        return scores.round(5).tolist()
