import pytest

from whyso.evaluation.scores import calibration_error, risk_coverage_area, score
from whyso.questions.question import BadRow, Claim, Question
from whyso.reasoning.result import Result


def result(verdict, best_guess, grade=None):
    return Result(verdict=verdict, best_guess=best_guess, confidence=0.8, grade=grade)


def test_questions():
    keyed, unanswerable = Question("", keys=("A",)), Question("")
    scores = score(
        [
            (keyed, result("answered", "A", "proved")),
            (keyed, result("answered", "B", "judged")),
            (keyed, result("unsettled", "A")),
            (keyed, BadRow(None, "too long")),
            (unanswerable, result("answered", "A", "judged")),
        ]
    )
    shares = scores.accuracy, scores.answered, scores.precision, scores.proved, scores.proved_precision
    assert [share.mean for share in shares] == [2 / 4, 3 / 5, 1 / 3, 1 / 5, 1]
    assert (scores.rows, scores.failed, scores.balanced_accuracy) == (5, 1, None)


def test_claims():
    scores = score(
        [
            (Claim("", label="supported"), result("supported", "supported")),
            (Claim("", label="supported"), result("unsettled", "supported")),
            (Claim("", label="supported"), result("refuted", "refuted")),
            (Claim("", label="not_supported"), result("unsettled", "unsettled")),
        ]
    )
    assert (scores.accuracy.mean, scores.precision.mean, scores.proved_precision) == (3 / 4, 1 / 2, None)
    assert scores.balanced_accuracy == pytest.approx((2 / 3 + 1) / 2)


def test_calibration_error():
    # Two rows at 0.95 and 1 with one right, and two at 0.25 with one right.
    assert calibration_error([0.95, 1, 0.25, 0.25], [True, False, True, False]) == pytest.approx((0.95 + 0.5) / 4)


def test_risk_coverage_area():
    assert risk_coverage_area([0.7, 0.9, 0.8], [True, True, False]) == pytest.approx((0 + 1 / 2 + 1 / 3) / 3)
    assert risk_coverage_area([0.5, 0.5], [True, False]) == risk_coverage_area([0.5, 0.5], [False, True]) == 0.5
