"""Word and vector search over a corpus, or over a part of it."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from whyso.documents.fact import Fact
from whyso.store.corpus import Corpus, Entry, HeldCorpus
from whyso.store.memo import Memo

BM25_K1 = 1.2
BM25_B = 0.75
WORD_WEIGHT = 0.4
"""What the best word match adds to a cosine."""
TERMS_REMEMBERED = 1 << 15
COPIES_PASSED_OVER = 8
"""For each fact that is sought, how many repeats are looked past."""


@dataclass(frozen=True, slots=True)
class Postings:
    holders: np.ndarray
    strengths: np.ndarray
    """BM25's weight of the term in each holder."""
    rarity: float
    """BM25's inverse document frequency."""

    def held_by(self, positions: np.ndarray) -> np.ndarray:
        """For each of these facts, whether it holds the term."""
        if not len(self.holders):
            return np.zeros(len(positions), bool)
        return self.holders.take(np.searchsorted(self.holders, positions), mode="clip") == positions


class Index:
    """Facts are known by their position in the corpus, and an array of scores has a place for each of them.

    A search reads only the terms and facts that it needs. `positions`, `entries`, `facts` and `vectors` read them all.
    """

    def __init__(self, corpus: Corpus | Sequence[Entry], part: np.ndarray | None = None) -> None:
        self.corpus = corpus if isinstance(corpus, Corpus) else HeldCorpus(corpus)
        self._part = part
        self._size = self.corpus.size if part is None else int(part.sum())
        self._tests: tuple[Callable[[Fact], bool], ...] = ()
        self._postings: Memo[str, Postings] = Memo(TERMS_REMEMBERED)

    def __len__(self) -> int:
        """The number of facts that terms are weighed over, which takes in those that `where` hides."""
        return self._size

    def within(self, part: np.ndarray) -> "Index":
        """The index that the facts marked in `part` would have on their own."""
        index = Index(self.corpus, part if self._part is None else part & self._part)
        index._tests = self._tests
        return index

    def where(self, keep: Callable[[Fact], bool]) -> "Index":
        """Hides the facts that fail a test. Only those that a search comes upon are tested."""
        index = copy(self)
        index._tests = (*self._tests, keep)
        for whole in ("positions", "entries", "facts", "vectors"):
            vars(index).pop(whole, None)
        return index

    @cached_property
    def positions(self) -> np.ndarray:
        return np.array(self.shown(self.members().tolist()), np.int64)

    @cached_property
    def entries(self) -> list[Entry]:
        return self.corpus.entries(self.positions.tolist())

    @cached_property
    def facts(self) -> list[Fact]:
        return [entry.fact for entry in self.entries]

    @cached_property
    def vectors(self) -> np.ndarray:
        return self.corpus.vectors(self.positions.tolist())

    def members(self) -> np.ndarray:
        """Every position in the part, hidden or not."""
        return np.arange(self.corpus.size) if self._part is None else np.flatnonzero(self._part)

    def facts_at(self, positions: Sequence[int]) -> list[Fact]:
        return [entry.fact for entry in self.corpus.entries(positions)]

    def shown(self, positions: list[int]) -> list[int]:
        """Those that `where` does not hide."""
        if not self._tests:
            return positions
        facts = zip(positions, self.facts_at(positions), strict=True)
        return [position for position, fact in facts if all(keep(fact) for keep in self._tests)]

    def postings(self, query: Collection[str]) -> list[Postings]:
        """In a fixed order, since the order of a sum moves its last digits."""
        return self._postings.get(sorted(set(query)), self._weighed)

    def rarity(self, term: str) -> float:
        return self.postings([term])[0].rarity

    def holding(self, query: Collection[str]) -> np.ndarray:
        """The positions of the facts that hold every one of these terms."""
        rarest_first = sorted(self.postings(query), key=lambda found: len(found.holders))
        positions = rarest_first[0].holders if rarest_first else self.members()
        for found in rarest_first[1:]:
            positions = positions[found.held_by(positions)]
        return positions

    def word_scores(self, query: Collection[str]) -> np.ndarray:
        """BM25 of every fact."""
        scores = np.zeros(self.corpus.size, np.float32)
        for found in self.postings(query):
            scores[found.holders] += found.rarity * found.strengths
        return scores

    def similarities(self, vector: np.ndarray, positions: np.ndarray | None = None) -> np.ndarray:
        """The cosine of the facts at `positions`, or else of all `facts`."""
        vectors = self.vectors if positions is None else self.corpus.vectors(positions.tolist())
        # BLAS is avoided: its sums depend on the thread count, and its threads spin.
        return np.einsum("fw,w->f", vectors.reshape(-1, len(vector)), vector)

    def leading(self, among: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
        """Of the positions `among`, each with a score, the `count` best that are shown and read differently; sorted."""
        distinct: dict[str, int] = {}
        seen = repeats = 0
        while len(distinct) < count and repeats < COPIES_PASSED_OVER * count:
            ranked = best(scores, 4 * seen or count + count // 4)[seen:]
            if not ranked:
                break
            seen += len(ranked)
            positions = self.shown(among[ranked].tolist())
            for position, fact in zip(positions, self.facts_at(positions), strict=True):
                repeats += distinct.setdefault(fact.reading, position) != position
        return np.array(sorted(list(distinct.values())[:count]), np.int64)

    @cached_property
    def _lengths(self) -> tuple[np.ndarray, int]:
        """Of each fact, and of the part in all."""
        lengths = self.corpus.lengths()
        return lengths, int((lengths if self._part is None else lengths[self._part]).sum())

    def _weighed(self, wanted: list[str]) -> list[Postings]:
        lengths, total = self._lengths
        weighed = []
        for found in self.corpus.occurrences(wanted):
            holders, counts = np.unique(found if self._part is None else found[self._part[found]], return_counts=True)
            relative_lengths = lengths[holders].astype(np.int64) * len(self) / max(total, 1)
            strengths = counts * (BM25_K1 + 1) / (counts + BM25_K1 * (1 - BM25_B + BM25_B * relative_lengths))
            rarity = float(np.log1p((len(self) - len(holders) + 0.5) / (len(holders) + 0.5)))
            weighed.append(Postings(holders, strengths, rarity))
        return weighed


def word_bonus(word_scores: np.ndarray, highest: float | None = None) -> np.ndarray:
    """BM25 scores, on the scale on which they are added to a cosine."""
    return WORD_WEIGHT * word_scores / ((word_scores.max(initial=0) if highest is None else highest) or 1)


def best(scores: np.ndarray, count: int) -> list[int]:
    """The positions of the highest finite scores, best first; the earlier one wins a tie."""
    cut = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    above = np.flatnonzero(scores > cut)
    tied = np.flatnonzero(scores == cut)[: count - len(above)] if np.isfinite(cut) else above[:0]
    return [*above[np.argsort(-scores[above], kind="stable")].tolist(), *tied.tolist()]
