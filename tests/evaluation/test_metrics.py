import pytest

from whyso.evaluation.datasets import Dataset, TableFact
from whyso.evaluation.explainer import Prediction
from whyso.evaluation.figures import accuracy, explanation_figures
from whyso.evaluation.metrics import Estimate, average_precision, consistency_at, faithful, precision_at
from whyso.questions.question import Question


def test_precision_counts_an_empty_place_as_a_miss():
    assert [precision_at(k, "axb", "ab") for k in (1, 2, 3, 4)] == [1, 1 / 2, 2 / 3, 2 / 4]


def test_average_precision():
    assert average_precision("axbyc", "abcd") == pytest.approx((1 / 1 + 2 / 3 + 3 / 5 + 0) / 4)


def test_faithfulness_holds_for_right_with_gold_and_wrong_without():
    cases = [(True, "ax"), (True, "xy"), (False, "ax"), (False, "xy")]
    assert [faithful(right, selected, "ab") for right, selected in cases] == [True, False, False, True]


def test_consistency():
    gold, selected = ["abc", "abd", "ae", "f"], ["ax", "ay", "xa", "a"]
    # The first question's peers selected a, y, x and a. It selected three of those four.
    assert consistency_at(1, selected, gold) == [3 / 4, 2 / 4, 3 / 4]
    assert consistency_at(2, selected, gold) == [1 / 2, 1 / 2]
    assert consistency_at(3, selected, gold) == []


def test_intervals():
    # 81 of 263 is the first worked example of Wilson's interval in Newcombe (1998).
    share = Estimate.of([True] * 81 + [False] * 182)
    assert (share.low, share.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert str(Estimate.of([0.4, 0.6] * 50)) == "50.0 (48.0 to 52.0)"
    assert Estimate.of([True] * 5).high == pytest.approx(1)


def test_figures_leave_grounding_facts_out():
    facts = {uid: TableFact(uid, uid, "", uid == "g") for uid in "abxg"}
    dataset = Dataset(facts=tuple(facts.values()), explanations={1: ("g", "a"), 2: ("g", "b"), 3: ("a", "b")})
    predictions = [
        Prediction(Question("", id=number, keys=("A",)), answer, tuple(facts[uid] for uid in selected))
        for number, answer, selected in [(1, "A", "gxa"), (2, "B", "gxa"), (3, "A", "ab"), (4, "A", "x")]
    ]
    figures = {name: figure.mean for name, figure in explanation_figures(predictions, dataset).items()}
    assert accuracy(predictions).mean == 3 / 4
    assert figures == pytest.approx(
        {
            "precision@1": 1 / 3,
            "precision@2": 1 / 2,
            "consistency@1": 1 / 2,
            "faithfulness@1": 2 / 3,
            "faithfulness@2": 1,
        }
    )
