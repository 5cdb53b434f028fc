import numpy as np
import pytest

from whyso.evaluation.baselines.hyperqa import HyperQA
from whyso.evaluation.baselines.naturalli import FEATURES, Shallow, alignment, key_phrases, wordnet_path
from whyso.evaluation.metrics import paired_test
from whyso.evaluation.premised import premised
from whyso.models.neunli.vectors import word_vectors
from whyso.questions.hypotheses import Hypothesis
from whyso.reasoning.neunli.goals import goal_for
from whyso.reasoning.neunli.limits import Limits


@pytest.fixture(scope="module")
def cases(small_worldtree):
    return premised(small_worldtree, 3)


def accuracy(best_premise, cases):
    return np.mean([case.choice([best_premise(goal)[0] for goal in case.goals]) == case.key for case in cases])


def test_the_alignment_of_key_phrases():
    hypothesis = key_phrases("Heat from the sun is in a warm pond, at noon.")
    premise = key_phrases("In summer, heat from a stove is in the pond.")
    assert alignment(hypothesis, premise) == pytest.approx(dict.fromkeys(FEATURES, 0.25))


@pytest.mark.parametrize(
    ("hypothesis", "premise", "reached"),
    [
        ("Some rodents consumed nuts.", "Some squirrels consumed nuts.", True),
        ("Some squirrels consumed nuts.", "Some rodents consumed nuts.", False),
        ("No young squirrels eat stones.", "No rodents eat stones.", True),
    ],
)
def test_the_wordnet_search_follows_polarity(hypothesis, premise, reached):
    goal = goal_for(Hypothesis("", hypothesis, hypothesis), [premise])
    assert (goal.text(wordnet_path(goal, 0, {"word_same": 5}, Limits()).edits) == premise) == reached


def test_the_shallow_models_beat_chance(small_worldtree, cases):
    shallow = Shallow(small_worldtree.facts, cases, Limits())
    for parts in (["solr"], ["classifier"], ["naturalli"]):
        weights = shallow.fit(parts)
        assert accuracy(lambda goal, weights=weights: shallow.best_premise(weights, goal), cases) > 0.45


def test_hyperqa_learns(cases):
    model = HyperQA(word_vectors())
    before = accuracy(model.best_premise, cases)
    model.fit(cases, epochs=15)
    assert before < accuracy(model.best_premise, cases) > 0.9


def test_mcnemar_counts_only_where_two_methods_differ():
    assert paired_test([True] * 20, [False] * 6 + [True] * 14) == pytest.approx(2 / 2**6)
    assert paired_test([True, False], [False, True]) == paired_test([True], [True]) == 1
