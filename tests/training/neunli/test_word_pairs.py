from collections import Counter

import pytest

from whyso.kernel import Relation
from whyso.reasoning.neunli.model import SHIPPED_NEUNLI, classifier_in
from whyso.training.neunli import relations
from whyso.training.neunli.word_pairs import Pair, Splits, _labels, split_by_pair, split_by_word, word_pairs


@pytest.fixture(scope="module")
def pairs():
    return word_pairs()


@pytest.mark.parametrize(
    ("left", "right", "relation"),
    [
        ("film", "movie", Relation.EQUIVALENCE),
        ("oak", "tree", Relation.FORWARD),
        ("flower", "orchid", Relation.REVERSE),
        ("legal", "nonlegal", Relation.NEGATION),
        ("cold", "hot", Relation.ALTERNATION),
        ("happy", "unhappy", Relation.ALTERNATION),
        ("nondriver", "operator", Relation.COVER),
    ],
)
def test_the_corrected_recipe(left, right, relation):
    assert _labels()[left, right] == {relation}


def test_each_pair_has_one_label_and_its_converse(pairs):
    assert len({(pair.left, pair.right) for pair in pairs}) == len(pairs)
    assert {pair.converse for pair in pairs} == set(pairs)
    counts = Counter(pair.relation for pair in pairs)
    assert len(counts) == 7
    assert 1000 < min(counts.values()) < max(counts.values()) == 10_000


def test_no_sample_trains_on_what_is_tested(pairs):
    other = word_pairs(seed=1)
    assert set(other) != set(pairs)
    tested = {frozenset((pair.left, pair.right)) for pair in split_by_pair(pairs).test}
    assert tested.isdisjoint(frozenset((pair.left, pair.right)) for pair in split_by_pair(other).train)
    unseen = {pair.left for pair in split_by_word(pairs).test}
    assert unseen.isdisjoint(word for pair in split_by_word(other).train for word in (pair.left, pair.right))


def test_the_shipped_classifier_on_dev(pairs):
    sample = split_by_pair(pairs).dev[::7]
    assert relations.macro_f1(relations.quality(classifier_in(SHIPPED_NEUNLI), sample)) > 0.65


def test_a_classifier_learns_its_pairs_and_runs_without_torch(tmp_path, monkeypatch):
    few = [
        Pair("oak", "tree", Relation.FORWARD),
        Pair("tree", "oak", Relation.REVERSE),
        Pair("tree", "cup", Relation.COVER),
    ]
    monkeypatch.setattr(relations, "word_pairs", lambda seed=0: few)
    relations.train_classifier(lambda pairs: Splits(pairs, pairs, []), tmp_path, epochs=4)
    classifier = classifier_in(tmp_path)
    assert all(relations.quality(classifier, few)[pair.relation].f1 == 1 for pair in few)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["relations-head.safetensors", "relations.safetensors"]
