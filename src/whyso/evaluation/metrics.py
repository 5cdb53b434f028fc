"""The metrics of the papers, as shares from 0 to 1.

Most give one value for each question, so that `Estimate.of` can put an interval on their mean.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from whyso.reasoning.calibration import binomial_tail

Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean with its 95% confidence interval."""

    mean: float
    low: float
    high: float
    count: int

    @classmethod
    def of(cls, values: Iterable[float]) -> "Estimate":
        """Wilson's interval for zeros and ones, else the normal one."""
        sample = np.fromiter(values, float)
        count, mean = len(sample), float(sample.mean())
        if np.isin(sample, (0, 1)).all():
            prior = Z_95**2 / count
            centre = (mean + prior / 2) / (1 + prior)
            margin = Z_95 * math.sqrt((mean * (1 - mean) + prior / 4) / count) / (1 + prior)
        else:
            centre, margin = mean, Z_95 * float(sample.std(ddof=1)) / math.sqrt(count) if count > 1 else 1.0
        return cls(mean, max(centre - margin, 0.0), min(centre + margin, 1.0), count)

    def __str__(self) -> str:
        return f"{100 * self.mean:.1f} ({100 * self.low:.1f} to {100 * self.high:.1f})"


def paired_test(one: Sequence[bool], other: Sequence[bool]) -> float:
    """The two-sided p-value of McNemar's exact test, for two methods' rights and wrongs on the same questions."""
    differing = [right for right, rival in zip(one, other, strict=True) if right != rival]
    return min(2 * binomial_tail(min(differing.count(True), differing.count(False)), len(differing), 0.5), 1.0)


def precision_at(k: int, selected: Sequence[str], gold: Collection[str]) -> float:
    """The share of the first `k` places that hold a gold fact. An empty place is a miss."""
    return sum(fact in gold for fact in selected[:k]) / k


def average_precision(ranking: Sequence[str], gold: Collection[str]) -> float:
    """The mean, over the gold facts, of the precision at each one's rank. Its mean over questions is MAP."""
    wanted = set(gold)
    ranks = [rank for rank, fact in enumerate(ranking, 1) if fact in wanted]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(wanted)


def faithful(right: bool, selected: Sequence[str], gold: Collection[str]) -> bool:
    """Equation 17, for one question: a right answer has a gold fact among `selected`, and a wrong one has none."""
    return right == any(fact in gold for fact in selected)


def consistency_at(k: int, selected: Sequence[Collection[str]], gold: Sequence[Collection[str]]) -> list[float]:
    """Equation 16, for each question that shares `k` gold facts with others that selected something.

    The value is the share of those questions' selected facts that this question selected too.
    """
    gold_sets, selected_sets = [set(facts) for facts in gold], [set(facts) for facts in selected]
    shares = []
    for one, (own_gold, own) in enumerate(zip(gold_sets, selected_sets, strict=True)):
        peers = [selected_sets[at] for at, other in enumerate(gold_sets) if at != one and len(own_gold & other) >= k]
        if total := sum(map(len, peers)):
            shares.append(sum(len(own & peer) for peer in peers) / total)
    return shares
