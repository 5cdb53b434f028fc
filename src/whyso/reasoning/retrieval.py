"""The candidate facts for one hypothesis: words pick a short list, and the encoder reads only that."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from whyso.documents.fact import Fact
from whyso.logic import word_relation
from whyso.models.encoder import Encoder
from whyso.models.terms import terms
from whyso.store.index import Index, best, word_bonus
from whyso.store.knowledge import Knowledge

OPTION_WEIGHT = 0.15
VOTE_WEIGHT = 0.25
HOPS = 3
FACTS_PER_HOP = 3
WORDS_FOR_COSINE = 1.75
"""Before a fact is encoded, its word bonus times this stands in for its cosine."""
SHORTLISTS_PER_SIDE_SEARCH = 1 / 4
"""What an is-a link, or a fact that the user requires, may add to the short list."""


@dataclass(frozen=True)
class Query:
    terms: frozenset[str]
    vector: np.ndarray
    option_terms: frozenset[str] = frozenset()
    """The terms that set this hypothesis apart from the question's others."""


@dataclass(frozen=True)
class Matches:
    """How well some facts match a query. Each array is [facts]."""

    positions: np.ndarray
    cosine: np.ndarray
    words: np.ndarray
    """BM25, as a share of what one mention of every term would score."""
    stem: np.ndarray
    """The share of the question's own terms that the fact holds, rare terms counting more."""
    option: np.ndarray
    """The same for the option's terms."""
    votes: np.ndarray
    relevance: np.ndarray


def queries_for(texts: Sequence[str], options: Sequence[str], encoder: Encoder) -> list[Query]:
    """One query for each hypothesis and the option that it was made from; a claim's option is ""."""
    option_terms = [frozenset(terms(option)) for option in options]
    common = frozenset.intersection(*option_terms) if len(options) > 1 else frozenset()
    return [
        Query(frozenset(terms(text)), vector, own - common or own)
        for text, vector, own in zip(texts, encoder.encode(texts), option_terms, strict=True)
    ]


class Search:
    """One query over one body of knowledge. Its outcome never depends on which vectors were at hand."""

    def __init__(self, query: Query, knowledge: Knowledge, option_weight: float = OPTION_WEIGHT) -> None:
        self._query, self._index, self._shortlist = query, knowledge.index, knowledge.shortlist
        self._option_weight = option_weight
        self._words = self._index.word_scores(query.terms)
        self._votes = knowledge.votes(query.terms, query.vector)
        if self._shortlist is None:
            positions, cosine = self._index.positions, self._index.similarities(query.vector)
        else:
            positions = self._promising(self._shortlist)
            cosine = self._index.similarities(query.vector, positions)
        self._best_words = self._words[positions].max(initial=0)
        self.matches = self._matches(positions, cosine)
        """Of the short list, in the order of the index."""

    def at(self, positions: Sequence[int] | np.ndarray) -> Matches:
        """Of any facts, which are encoded if need be."""
        positions = np.asarray(positions, np.int64)
        return self._matches(positions, self._index.similarities(self._query.vector, positions))

    def nearest(self, count: int) -> list[int]:
        """The positions of the `count` most relevant facts that read differently."""
        positions = self.matches.positions[best(self.matches.relevance, 3 * count)].tolist()
        distinct: dict[str, int] = {}
        for position, fact in zip(positions, self._index.facts_at(positions), strict=True):
            distinct.setdefault(fact.reading, position)
        return list(distinct.values())[:count]

    def with_chains(self, found: list[int]) -> list[int]:
        """`found`, and the facts that its is-a links lead to from the query."""
        frontier, reached = found, set(self._query.terms)
        for _ in range(HOPS):
            links = [link for fact in self._index.facts_at(frontier) if (link := link_terms(fact.text))]
            broader = {term for narrow, broad in links if narrow <= reached for term in broad} - reached
            if not broader:
                break
            reached |= broader
            words = self._index.word_scores(broader)
            holders = np.flatnonzero(words)
            frontier = self._best(self._index, FACTS_PER_HOP + len(frontier) // 4, holders, words[holders])
            found = list(dict.fromkeys(found + frontier))
        return found

    def best_of(self, part: Index) -> list[int]:
        """The most relevant fact in a part of the index, if it has any."""
        return self._best(part, 1, part.members(), None)

    def _best(self, index: Index, count: int, among: np.ndarray, words: np.ndarray | None) -> list[int]:
        """`words` are further word scores that count, one for each of `among`."""
        bonus = np.zeros(len(among), np.float32) if words is None else word_bonus(words)
        if self._shortlist is None:
            positions = np.array(index.shown(among.tolist()), np.int64)
        else:
            length = max(count, int(self._shortlist * SHORTLISTS_PER_SIDE_SEARCH))
            positions = index.leading(among, self._promise(among) + bonus, length)
        scores = self.at(positions).relevance + bonus[np.searchsorted(among, positions)]
        return positions[best(scores, count)].tolist()

    def _promising(self, count: int) -> np.ndarray:
        """Facts that share no word with the query come last, but do come: in a small library all are read."""
        shares = self._votes > 0
        for found in self._index.postings(self._query.terms | self._query.option_terms):
            shares[found.holders] = True
        sharing = np.flatnonzero(shares)
        positions = self._index.leading(sharing, self._promise(sharing), count)
        if len(positions) < count:
            members = self._index.members()
            positions = self._index.leading(members, self._promise(members), count)
        return positions

    def _promise(self, among: np.ndarray) -> np.ndarray:
        """An estimate of relevance that needs no vector."""
        words = (1 + WORDS_FOR_COSINE) * word_bonus(self._words[among], self._words.max(initial=0))
        option = coverage(self._index, self._query.option_terms, among)
        return words + self._option_weight * option + VOTE_WEIGHT * self._votes[among]

    def _matches(self, positions: np.ndarray, cosine: np.ndarray) -> Matches:
        words, votes = self._words[positions], self._votes[positions]
        option = coverage(self._index, self._query.option_terms, positions)
        stem = coverage(self._index, self._query.terms - self._query.option_terms, positions)
        relevance = cosine + word_bonus(words, self._best_words) + self._option_weight * option + VOTE_WEIGHT * votes
        share = words / _total_rarity(self._index, self._query.terms)
        return Matches(positions, cosine, share, stem, option, votes, relevance)


def coverage(index: Index, wanted: Collection[str], positions: np.ndarray) -> np.ndarray:
    held = np.zeros(len(positions), np.float32)
    for found in index.postings(wanted):
        held[found.held_by(positions)] += found.rarity
    return held / _total_rarity(index, wanted)


def nearest_facts(text: str, knowledge: Knowledge, encoder: Encoder, count: int) -> list[Fact]:
    (query,) = queries_for([text], [""], encoder)
    if knowledge.shortlist is not None and knowledge.shortlist < count:
        knowledge = replace(knowledge, shortlists=((np.inf, count),))
    return knowledge.index.facts_at(Search(query, knowledge).nearest(count))


@lru_cache(maxsize=1 << 16)
def link_terms(sentence: str) -> tuple[frozenset[str], frozenset[str]] | None:
    """The two sides of a grounding fact: one that says only "X is a kind of Y" or "X means Y"."""
    relation = word_relation(sentence)
    return (frozenset(terms(relation.left)), frozenset(terms(relation.right))) if relation else None


def _total_rarity(index: Index, wanted: Collection[str]) -> float:
    return sum(found.rarity for found in index.postings(wanted)) or 1.0
