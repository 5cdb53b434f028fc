"""The candidate facts for one hypothesis."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Query:
    terms: frozenset[str]
    vector: np.ndarray
    option_terms: frozenset[str] = frozenset()
    """The terms that set this hypothesis apart from the question's others."""


@dataclass(frozen=True)
class Matches:
    """How well each fact of an index matches a query. Each array is [facts]."""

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


def match(query: Query, knowledge: Knowledge, option_weight: float = OPTION_WEIGHT) -> Matches:
    index = knowledge.index
    cosine = index.similarities(query.vector)
    words = index.word_scores(query.terms)
    option = coverage(index, query.option_terms)
    votes = knowledge.votes(query.terms, query.vector)
    relevance = cosine + word_bonus(words) + option_weight * option + VOTE_WEIGHT * votes
    stem = coverage(index, query.terms - query.option_terms)
    return Matches(cosine, words / _total_rarity(index, query.terms), stem, option, votes, relevance)


def coverage(index: Index, wanted: Collection[str]) -> np.ndarray:
    held = np.zeros(len(index), np.float32)
    for term in sorted(wanted):
        held[index.holders(term)] += index.rarity(term)
    return held / _total_rarity(index, wanted)


def retrieve(query: Query, relevance: np.ndarray, index: Index, count: int, chains: bool) -> list[int]:
    """The `count` most relevant facts that read differently. With `chains`, also those that is-a links lead to."""
    distinct: dict[str, int] = {}
    for position in best(relevance, 3 * count):
        distinct.setdefault(index.facts[position].reading, position)
    found = frontier = list(distinct.values())[:count]
    reached = set(query.terms)
    for _ in range(HOPS if chains else 0):
        links = [link for position in frontier if (link := link_terms(index.facts[position].text))]
        broader = {term for narrow, broad in links if narrow <= reached for term in broad} - reached
        if not broader:
            break
        words = index.word_scores(broader)
        scores = np.where(words > 0, relevance + word_bonus(words), -np.inf)
        reached |= broader
        frontier = best(scores, FACTS_PER_HOP + len(frontier) // 4)
        found = list(dict.fromkeys(found + frontier))
    return found


def nearest_facts(text: str, knowledge: Knowledge, encoder: Encoder, count: int) -> list[Fact]:
    (query,) = queries_for([text], [""], encoder)
    found = retrieve(query, match(query, knowledge).relevance, knowledge.index, count, chains=False)
    return [knowledge.index.facts[position] for position in found]


@lru_cache(maxsize=1 << 16)
def link_terms(sentence: str) -> tuple[frozenset[str], frozenset[str]] | None:
    """The two sides of a grounding fact: one that says only "X is a kind of Y" or "X means Y"."""
    relation = word_relation(sentence)
    return (frozenset(terms(relation.left)), frozenset(terms(relation.right))) if relation else None


def _total_rarity(index: Index, wanted: Collection[str]) -> float:
    return sum(map(index.rarity, sorted(wanted))) or 1.0
