"""Word and vector search over facts held in memory."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from whyso.documents.fact import Fact
from whyso.models.encoder import Encoder
from whyso.models.terms import terms

BM25_K1 = 1.2
BM25_B = 0.75
WORD_WEIGHT = 0.4
"""What the best word match adds to a cosine."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A fact with what it is found by."""

    fact: Fact
    terms: Sequence[str]
    vector: np.ndarray
    """float16, as it is stored."""


def entries_of(facts: Sequence[Fact], encoder: Encoder, known: Iterable[Entry] = ()) -> list[Entry]:
    """Encode `facts`, except those that read like one of `known`."""
    vectors = {entry.fact.reading: entry.vector for entry in known}
    if new := list(dict.fromkeys(fact.reading for fact in facts if fact.reading not in vectors)):
        vectors.update(zip(new, encoder.encode(new).astype(np.float16), strict=True))
    return [Entry(fact, _search_terms(fact), vectors[fact.reading]) for fact in facts]


def _search_terms(fact: Fact) -> list[str]:
    own = terms(fact.reading)
    return own + [term for term in terms(fact.heading or "") if term not in own]


class Index:
    """Facts are known by their position in `facts`."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.facts = [entry.fact for entry in entries]
        self.vectors = np.array([entry.vector for entry in entries], np.float32)
        lengths = np.array([len(entry.terms) for entry in entries], np.int64)
        self._term_ids: dict[str, int] = {}
        occurrences = chain.from_iterable(entry.terms for entry in entries)
        ids = np.array([self._term_ids.setdefault(term, len(self._term_ids)) for term in occurrences], np.int64)
        postings, counts = np.unique(ids * len(self) + np.repeat(np.arange(len(self)), lengths), return_counts=True)
        self._holders = postings % max(len(self), 1)
        self._starts = np.searchsorted(postings, np.arange(len(self._term_ids) + 1) * len(self))
        relative_lengths = lengths[self._holders] * len(self) / max(len(ids), 1)
        self._strengths = counts * (BM25_K1 + 1) / (counts + BM25_K1 * (1 - BM25_B + BM25_B * relative_lengths))

    def __len__(self) -> int:
        return len(self.facts)

    def holders(self, term: str) -> np.ndarray:
        """The facts that hold a term."""
        return self._holders[self._postings(term)]

    def rarity(self, term: str) -> float:
        """BM25's inverse document frequency."""
        count = len(self.holders(term))
        return float(np.log1p((len(self) - count + 0.5) / (count + 0.5)))

    def word_scores(self, query: Collection[str]) -> np.ndarray:
        """BM25 of every fact."""
        scores = np.zeros(len(self), np.float32)
        for term in sorted(set(query)):
            postings = self._postings(term)
            scores[self._holders[postings]] += self.rarity(term) * self._strengths[postings]
        return scores

    def similarities(self, vector: np.ndarray) -> np.ndarray:
        """The cosine of every fact. BLAS is avoided: its sums depend on the thread count, and its threads spin."""
        return np.einsum("fw,w->f", self.vectors.reshape(len(self), len(vector)), vector)

    def relevance(self, query: Collection[str], similarities: np.ndarray) -> np.ndarray:
        """Words and vectors together."""
        return similarities + word_bonus(self.word_scores(query))

    def _postings(self, term: str) -> slice:
        at = self._term_ids.get(term)
        return slice(0) if at is None else slice(self._starts[at], self._starts[at + 1])


def word_bonus(word_scores: np.ndarray) -> np.ndarray:
    """BM25 scores, on the scale on which they are added to a cosine."""
    return WORD_WEIGHT * word_scores / (word_scores.max(initial=0) or 1)


def best(scores: np.ndarray, count: int) -> list[int]:
    """The positions of the highest finite scores, best first; the earlier one wins a tie."""
    cut = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    found = np.flatnonzero((scores >= cut) & np.isfinite(scores))
    return found[np.argsort(-scores[found], kind="stable")][:count].tolist()
