import math
import random

import pytest

from whyso.training.combiner import fit_softmax
from whyso.training.judge import ENTAILED
from whyso.training.judge_operators import operator_examples
from whyso.training.judge_prose import Generic, prose_examples

GENERICS = [
    Generic("herons", True, "catch fish in shallow water", ("catch fish",), ("fish", "shallow water")),
    Generic("swifts", True, "take insects on the wing", ("take insects",), ("insects", "the wing")),
]


def test_a_choice_that_wins_three_times_in_four_gets_odds_of_three():
    cases = [[{"bias": 1.0}, {}]] * 400
    assert fit_softmax(cases, [[0], [0], [0], [1]] * 100, ["bias"])["bias"] == pytest.approx(math.log(3), abs=0.01)


def test_missing_choices_and_either_way_labels_carry_no_weight():
    cases = [[{"bias": 1.0}], [{"bias": 1.0}, {}, {}]]
    assert fit_softmax(cases, [[0], [0, 1, 2]], ["bias"]) == {"bias": 0}


def test_a_generated_question_entails_only_its_key():
    questions = [e for seed in range(5) for e in prose_examples(GENERICS, random.Random(seed)) if e.key is not None]
    assert questions
    for question in questions:
        right, *wrong = (pair.hypothesis.lower() for pair in question.pairs)
        assert "herons catch" in right or "swifts take" in right
        assert not any("herons catch" in text or "swifts take" in text for text in wrong)


def test_a_report_never_entails_what_is_reported():
    pairs = [example.pairs[0] for example in operator_examples(GENERICS, random.Random(0))]
    reports = [pair for pair in pairs if pair.premise.startswith("Opponents")]
    assert reports and all(pair.labels != ENTAILED for pair in reports)
