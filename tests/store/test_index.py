import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from whyso.documents.fact import Fact
from whyso.store.index import BM25_B, BM25_K1, Entry, Index, best

words = st.lists(st.sampled_from("abcdef"), max_size=6)


@given(st.lists(words, max_size=8), words)
def test_word_scores_are_bm25(sentences, query):
    index = Index([Entry(Fact("f", "", 0, 0, ""), terms, np.zeros(2, np.float16)) for terms in sentences])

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
