import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from whyso.documents.fact import Fact
from whyso.store.corpus import Entry
from whyso.store.index import BM25_B, BM25_K1, Index, best

words = st.lists(st.sampled_from("abcdef"), max_size=6)


def index_of(sentences):
    return Index([Entry(Fact("f", "", 0, 0, " ".join(terms)), terms) for terms in sentences])


@given(st.lists(words, max_size=8), words)
def test_word_scores_are_bm25(sentences, query):
    index = index_of(sentences)

    def score(sentence, term):
        holders = sum(term in other for other in sentences)
        rarity = math.log(1 + (len(sentences) - holders + 0.5) / (holders + 0.5))
        length = len(sentence) * len(sentences) / sum(map(len, sentences))
        count = sentence.count(term)
        return rarity * count * (BM25_K1 + 1) / (count + BM25_K1 * (1 - BM25_B + BM25_B * length))

    expected = [sum(score(sentence, term) for term in set(query) & set(sentence)) for sentence in sentences]
    np.testing.assert_allclose(index.word_scores(query), expected, rtol=1e-5)


@given(st.lists(st.sampled_from([0.0, 1.0, 2.0, -math.inf]), max_size=12), st.integers(1, 14))
def test_best_is_a_stable_sort_without_the_excluded(scores, count):
    expected = sorted((at for at, score in enumerate(scores) if score > -math.inf), key=lambda at: -scores[at])
    assert best(np.array(scores), count) == expected[:count]


@given(st.lists(st.tuples(words, st.booleans()), max_size=8), words)
def test_a_part_scores_as_it_would_alone(marked, query):
    part = np.array([kept for _, kept in marked], bool)
    within = index_of([terms for terms, _ in marked]).within(part)
    alone = index_of([terms for terms, kept in marked if kept])
    assert within.facts == alone.facts
    assert within.word_scores(query)[part].tolist() == alone.word_scores(query).tolist()
    assert within.facts_at(within.holding(query).tolist()) == [e.fact for e in alone.entries if {*query} <= {*e.terms}]


@given(st.lists(st.tuples(words, st.integers(0, 3)), max_size=20), st.integers(3, 6))
def test_the_leading_facts_are_the_best_that_are_shown_and_differ(scored, count):
    index = index_of([terms for terms, _ in scored]).where(lambda fact: "a" not in fact.text)
    first = {}
    for at in sorted(range(len(scored)), key=lambda at: -scored[at][1]):
        if "a" not in scored[at][0]:
            first.setdefault(tuple(scored[at][0]), at)
    found = index.leading(np.arange(len(scored)), np.array([score for _, score in scored], float), count)
    assert found.tolist() == sorted(list(first.values())[:count])
