"""How good a run's verdicts are, and how far its confidence can be trusted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from whyso.evaluation.metrics import Estimate
from whyso.questions.question import BadRow, Claim, Question
from whyso.reasoning.calibration import is_right
from whyso.reasoning.result import ANSWERED, UNSETTLED, Result

CALIBRATION_BINS = 10


@dataclass(frozen=True, slots=True)
class Scores:
    """Shares from 0 to 1. One that has no rows to be taken over is None."""

    rows: int
    failed: int
    """Rows that could not be run. They count as wrong and unanswered."""
    accuracy: Estimate | None
    """Of the rows that have a key or label, those whose best guess is right, answered or not."""
    balanced_accuracy: float | None
    """The mean accuracy of each label. Claims only."""
    answered: Estimate | None
    """Rows with any verdict but `unsettled`."""
    precision: Estimate | None
    """Of the answered rows, those that are right. To answer a question that has no key is wrong."""
    proved: Estimate | None
    proved_precision: Estimate | None
    calibration_error: float | None
    risk_coverage_area: float | None


def score(cases: Sequence[tuple[Question | Claim, Result | BadRow]]) -> Scores:
    ran = [(row, result) for row, result in cases if isinstance(result, Result)]
    answered = [(row, result) for row, result in ran if result.verdict != UNSETTLED]
    proved = [(row, result) for row, result in answered if result.grade == "proved"]
    guesses = [(row, result, _guessed(row, result)) for row, result in cases if is_labelled(row)]
    by_label = defaultdict(list)
    for row, _, right in guesses:
        if isinstance(row, Claim):
            by_label[row.label].append(right)
    rights = [right for _, _, right in guesses]
    confidences = [result.confidence if isinstance(result, Result) else 0.0 for _, result, _ in guesses]
    return Scores(
        rows=len(cases),
        failed=len(cases) - len(ran),
        accuracy=_share(rights),
        balanced_accuracy=float(np.mean([np.mean(own) for own in by_label.values()])) if by_label else None,
        answered=_share([at < len(answered) for at in range(len(cases))]),
        precision=_share([is_right(*case) for case in answered]),
        proved=_share([at < len(proved) for at in range(len(cases))]),
        proved_precision=_share([is_right(*case) for case in proved]),
        calibration_error=calibration_error(confidences, rights) if rights else None,
        risk_coverage_area=risk_coverage_area(confidences, rights) if rights else None,
    )


def is_labelled(row: Question | Claim) -> bool:
    return bool(row.label if isinstance(row, Claim) else row.keys)


def calibration_error(confidences: Sequence[float], rights: Sequence[bool]) -> float:
    """The gap between confidence and accuracy in ten bins of equal width, each weighted by its share of the rows."""
    bins = np.minimum(np.multiply(confidences, CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, np.subtract(confidences, rights))).sum() / len(rights))


def risk_coverage_area(confidences: Sequence[float], rights: Sequence[bool]) -> float:
    """The error among the n surest rows, averaged over every n. Rows of equal confidence share their errors."""
    _, level, counts = np.unique(np.negative(confidences), return_inverse=True, return_counts=True)
    errors = np.repeat(np.bincount(level, np.logical_not(rights)) / counts, counts)
    return float(np.mean(errors.cumsum() / np.arange(1, len(errors) + 1)))


def _guessed(row: Question | Claim, result: Result | BadRow) -> bool:
    if isinstance(result, BadRow) or result.best_guess is None:
        return False
    return is_right(row, replace(result, verdict=result.best_guess if isinstance(row, Claim) else ANSWERED))


def _share(flags: Sequence[bool]) -> Estimate | None:
    return Estimate.of(flags) if flags else None
