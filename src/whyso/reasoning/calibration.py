"""Choose a confidence threshold from labelled cases, with a guarantee on the error of the verdicts that pass it.

This is Learn then Test (Angelopoulos and others, 2021): each threshold of a fixed grid gets an exact binomial test,
and the risk is divided among them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, exp, lgamma, log

from whyso.errors import InputError
from whyso.questions.question import Claim, Question
from whyso.reasoning.result import ANSWERED, SUPPORTED, UNSETTLED, Result
from whyso.store.knowledge import wording

GRID = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.97, 0.99)
RISK = 0.1


@dataclass(frozen=True)
class Point:
    threshold: float
    settled: int
    wrong: int


@dataclass(frozen=True)
class Calibration:
    """With probability 1 - RISK, at most `max_error` of the verdicts at `chosen` are wrong, on cases like these."""

    max_error: float
    cases: int
    curve: tuple[Point, ...]
    chosen: Point | None
    """The lowest threshold that passed; None if none did."""

    @property
    def fewest_cases(self) -> int:
        """How many verdicts a threshold needs to pass, if all of them are right."""
        return ceil(log(RISK / len(GRID)) / log(1 - self.max_error))


def calibrate(cases: Sequence[tuple[Question | Claim, Result]], max_error: float) -> Calibration:
    """The results must have been made with a threshold of 0."""
    verdicts = [(result.confidence, is_right(row, result)) for row, result in cases if result.verdict != UNSETTLED]
    passing = [[right for confidence, right in verdicts if confidence >= threshold] for threshold in GRID]
    curve = tuple(Point(t, len(rights), rights.count(False)) for t, rights in zip(GRID, passing, strict=True))
    safe = (point for point in curve if binomial_tail(point.wrong, point.settled, max_error) <= RISK / len(GRID))
    return Calibration(max_error, len(cases), curve, next(safe, None))


def check_max_error(max_error: float) -> None:
    if not 0 < max_error < 1:
        raise InputError(f"--max-error is {max_error}. Give a share between 0 and 1, such as 0.05.")


def is_right(row: Question | Claim, result: Result) -> bool:
    """Whether a verdict other than `unsettled` agrees with the row's label or key."""
    if isinstance(row, Claim):
        return result.verdict != SUPPORTED if row.label == "not_supported" else result.verdict == row.label
    return result.verdict == ANSWERED and wording(result.best_guess or "") in map(wording, row.keys)


def binomial_tail(failures: int, trials: int, rate: float) -> float:
    """The probability of at most this many failures."""
    return sum(
        exp(lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1) + k * log(rate) + (trials - k) * log(1 - rate))
        for k in range(failures + 1)
    )
