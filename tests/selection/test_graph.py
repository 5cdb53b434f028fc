import numpy as np
import pytest

from whyso.models.terms import terms
from whyso.selection import Constraints, Theta, select
from whyso.selection.graph import build_graph, edge_weights


def chosen(hypothesis, facts, chains, theta=None, **constraints):
    """Each fact is its text, its similarity and whether it is a grounding fact."""
    selection = select(
        frozenset(terms(hypothesis)),
        [frozenset(terms(text)) for text, _, _ in facts],
        np.array([similarity for _, similarity, _ in facts]),
        [grounding for _, _, grounding in facts],
        theta or Theta(),
        Constraints(**constraints),
        chains,
    )
    return selection.chosen


def test_edge_weights_on_a_case_worked_by_hand():
    facts = [frozenset("abx"), frozenset("axyz"), frozenset("cx"), frozenset("cw")]
    similarity = np.array([0.5, 0.4, 0.3, 0.2])
    graph = build_graph(frozenset("abcd"), facts, similarity, [False, False, True, True])
    theta = Theta(gg=0.1, aa=0.2, ga=0.3, qg_lexical=0.4, qa_lexical=0.5, qg_semantic=0.6, qa_semantic=0.7)
    expected = [
        [0.5 * 2 / 4 + 0.7 * 0.5, -0.2 * 1 / 2, 0.3 * 1 / 3, 0],
        [0, 0.5 * 1 / 4 + 0.7 * 0.4, 0.3 * 1 / 4, 0],
        [0, 0, 0.4 * 1 / 4 + 0.6 * 0.3, -0.1 * 1 / 2],
        [0, 0, 0, 0.4 * 1 / 4 + 0.6 * 0.2],
    ]
    assert edge_weights(graph.features, similarity, theta.array()) == pytest.approx(np.array(expected))


CHAIN = [
    ("A quillet is a kind of marsupial.", 0.5, True),
    ("A marsupial is a kind of mammal.", 0.2, True),
    ("All mammals have fur.", 0.6, False),
    ("Granite is a kind of rock.", 0.3, True),
]


def test_the_paper_takes_no_grounding_fact_that_misses_either_end():
    assert chosen("A quillet has fur.", CHAIN, chains=False) == (2,)
    assert chosen("A marsupial has fur.", CHAIN, chains=False) == (2, 1)


def test_chains_take_every_link_and_no_stray_fact():
    assert chosen("A quillet has fur.", CHAIN, chains=True) == (2, 0, 1)


def test_a_grounding_fact_can_be_the_evidence():
    bats = ("Bats are birds.", 0.9, True)
    assert chosen("Bats are mammals.", [bats], chains=True) == (0,)
    assert 0 in chosen("Bats are mammals.", [bats, ("Rivers flood.", 0.1, False)], chains=True)


def test_a_required_fact_need_not_be_connected():
    assert 3 in chosen("A quillet has fur.", CHAIN, chains=False, use=frozenset({3}))


@pytest.mark.parametrize("chains", [False, True])
def test_no_facts_and_no_terms(chains):
    assert chosen("A quillet has fur.", [], chains) == ()
    assert chosen("It is.", [("So be it.", 0.2, False)], chains) == (0,)


def test_chains_survive_a_theta_whose_grounding_weights_were_trained_away():
    theta = Theta(ga=0, qg_lexical=0, qg_semantic=0)
    assert set(chosen("A quillet has fur.", CHAIN, chains=True, theta=theta)) == {0, 1, 2}
    facts = [("Rivers flood.", 0.3, False), ("Bats are birds.", 0.9, True)]
    assert chosen("Bats are mammals.", facts, chains=True, theta=theta)[0] == 1
