import random

import pytest

from whyso import Library
from whyso.errors import InputError
from whyso.questions.question import Claim
from whyso.reasoning.calibration import RISK, binomial_tail, calibrate
from whyso.reasoning.result import CheckResult


def case(confidence, right):
    result = CheckResult(claim="x", verdict="supported", best_guess="supported", confidence=confidence)
    return Claim("x", label="supported" if right else "refuted"), result


def test_the_binomial_tail_on_paper():
    assert binomial_tail(1, 3, 0.5) == pytest.approx(4 / 8)
    assert binomial_tail(0, 0, 0.1) == 1


def test_too_few_cases_set_no_threshold():
    assert calibrate([case(0.99, True)] * 89, 0.05).chosen is None
    enough = calibrate([case(0.99, True)] * 90, 0.05)
    assert (enough.chosen.threshold, enough.fewest_cases) == (0.5, 90)


def test_the_guarantee_holds_over_many_draws():
    """With confidence uniform on [0.5, 1] and calibrated, the true error at threshold t is (1 - t) / 2."""
    chance, thresholds = random.Random(0), []
    for _ in range(100):
        confidences = [chance.uniform(0.5, 1) for _ in range(400)]
        chosen = calibrate([case(c, chance.random() < c) for c in confidences], 0.12).chosen
        thresholds += [chosen.threshold] if chosen else []
    assert len(thresholds) > 50
    assert sum((1 - threshold) / 2 > 0.12 for threshold in thresholds) <= 100 * RISK


def test_the_library_keeps_its_threshold(home):
    evidence = ("The tide gauge uses a radar beam. The gate is red.",)
    doubtful = Claim("The tide gauge is an instrument with radar.", label="unsettled", evidence=evidence)
    unsure = Library().check(doubtful.text, evidence=evidence, threshold=0)
    assert unsure.verdict == "supported" and unsure.confidence < 0.95
    rows = [Claim("The gate is red.", label="supported", evidence=evidence)] * 8 + [doubtful] * 8
    assert Library().calibrate(rows, max_error=0.5).chosen.threshold > unsure.confidence
    assert "below the threshold" in Library().check(doubtful.text, evidence=evidence).note


def test_unlabelled_claims_are_refused(home):
    with pytest.raises(InputError, match="label"):
        Library().calibrate([Claim("The gate is red.")])
