from dataclasses import replace

import pytest

from whyso.evaluation.baselines import one_at_a_time
from whyso.kernel import Polarity, Relation
from whyso.models.weights import Weights
from whyso.questions.hypotheses import Hypothesis
from whyso.reasoning.neunli.edits import sound_edits, substitutes
from whyso.reasoning.neunli.goals import goal_for
from whyso.reasoning.neunli.model import SHIPPED_NEUNLI, Model


@pytest.fixture(scope="module")
def reasoner():
    return Model.of(Weights.load(SHIPPED_NEUNLI)).reasoner()


def goal(statement, *premises, scenario=""):
    return goal_for(Hypothesis(scenario, statement, statement), premises)


def site(sentence, word, kind="replace"):
    return next(site for site in goal(sentence).sites if (site.kind, site.word) == (kind, word))


def test_only_content_words_of_the_statement_are_sites():
    found = goal("All of them can eat 3 apples in Paris.", scenario="Hungry children arrive.")
    assert [(site.kind, found.slots[site.slot]) for site in found.sites if site.kind != "add"] == [
        ("replace", "eat"),
        ("replace", "apples"),
    ]


def test_adjectives_are_added_upward_and_dropped_downward():
    found = goal("All grey squirrels eat some ripe nuts.")
    assert [(site.kind, site.word) for site in found.sites if site.kind != "replace"] == [
        ("drop", "squirrels"),
        ("add", "nuts"),
    ]
    assert all(site.kind != "drop" for site in goal("No fake diamonds cut glass.").sites)


def test_substitutes_keep_the_part_of_speech_and_the_number():
    words = ["dog", "they", "all", "animal", "quickly", "animals", "dogs", "cats", "birds"]
    assert [new for _, new in substitutes(site("Some dogs chased a ball.", "dogs"), words, 2)] == ["animals", "cats"]
    adjectives = substitutes(site("Some dogs chased a ball.", "ball", "add"), ["tennis", "fake", "only", "red"], 5)
    assert [new for _, new in adjectives] == ["red"]


def test_bert_proposes_words_that_fit_the_gap(reasoner):
    found = goal("All animals need food and water to survive.")
    (words,) = reasoner.proposer.words([found.gap(next(site for site in found.sites if site.word == "survive"))])
    assert "live" in words[:5]


@pytest.mark.parametrize(
    ("old", "new", "allowed"),
    [
        ("animals", "dogs", {Polarity.UP}),
        ("dogs", "animals", {Polarity.DOWN}),
        ("dogs", "tables", set()),
        ("films", "movies", set(Polarity)),
    ],
)
def test_an_edit_stands_only_if_the_new_sentence_entails_the_old(reasoner, old, new, allowed):
    sites = [replace(site("Some dogs barked.", "dogs"), word=old, polarity=polarity) for polarity in Polarity]
    edits = sound_edits([(one, new) for one in sites], reasoner.classifier)
    assert {edit.site.polarity for edit in edits} == allowed
    assert all(edit.site.lift(edit.lexical) in (Relation.EQUIVALENCE, Relation.REVERSE) for edit in edits)


def test_the_search_finds_the_path_of_algorithm_1_run_one_candidate_at_a_time(reasoner):
    goals = [goal("All young dogs sleep.", "Granite is hard.", "All dogs sleep."), goal("Ice melts.", "Ice melts.")]
    paths = reasoner.best_paths(goals)
    assert paths == [one_at_a_time.best_path(reasoner, one) for one in goals]
    assert [one.text(path.edits) for one, path in zip(goals, paths, strict=True)] == ["All dogs sleep.", "Ice melts."]
