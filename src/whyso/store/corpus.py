"""The facts that an index searches, wherever they are kept. Each is known by its position."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from whyso.documents.fact import Fact
from whyso.models.encoder import Encoder
from whyso.models.terms import terms
from whyso.store.memo import Memo

FACTS_REMEMBERED = 60_000
Phrases = frozenset[tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Entry:
    """A fact with what it is found by."""

    fact: Fact
    terms: Sequence[str]
    vector: np.ndarray | None = None
    """float16, if it has been made already."""

    @classmethod
    def of(cls, fact: Fact) -> "Entry":
        own = terms(fact.reading)
        return cls(fact, own + [term for term in terms(fact.heading or "") if term not in own])


@dataclass(frozen=True, slots=True)
class Section:
    """A run of facts under one heading."""

    source: str
    headings: tuple[str, ...]
    size: int


def sections_of(facts: Iterable[Fact]) -> list[Section]:
    runs = groupby(facts, lambda fact: (fact.source, (*fact.chapters, fact.heading or "")))
    return [Section(source, headings, len(list(run))) for (source, headings), run in runs]


def phrases_defined_in(facts: Iterable[Fact]) -> Phrases:
    from whyso.questions.phrases import defined_terms

    return defined_terms(fact.quote for fact in facts)


class Corpus(ABC):
    def __init__(self, size: int, encoder: Encoder | None) -> None:
        self.size = size
        self.encoder = encoder
        self._vectors: Memo[int, np.ndarray] = Memo(FACTS_REMEMBERED)

    @abstractmethod
    def lengths(self) -> np.ndarray:
        """The number of terms in each fact."""

    @abstractmethod
    def occurrences(self, wanted: Sequence[str]) -> list[np.ndarray]:
        """For each term, the position of a fact for every time that the fact holds it."""

    @abstractmethod
    def entries(self, positions: Sequence[int]) -> list[Entry]: ...

    @abstractmethod
    def sections(self) -> list[Section]:
        """In order, and covering every fact."""

    @abstractmethod
    def defined(self) -> Phrases:
        """The phrases that the documents define."""

    def vectors(self, positions: Sequence[int]) -> np.ndarray:
        """float32 [positions, width]. A fact is encoded when it is first needed."""
        return np.array(self._vectors.get(positions, self._found_or_made), np.float32)

    def _found_or_made(self, positions: list[int]) -> list[np.ndarray]:
        entries = dict(zip(positions, self.entries(positions), strict=True))
        vectors = {at: entry.vector for at, entry in entries.items() if entry.vector is not None}
        if lacking := {at: entry.fact.reading for at, entry in entries.items() if at not in vectors}:
            vectors |= self._encode(lacking)
        return [vectors[at] for at in positions]

    def _encode(self, readings: dict[int, str]) -> dict[int, np.ndarray]:
        assert self.encoder, "entries without vectors need an encoder"
        texts = list(dict.fromkeys(readings.values()))
        # Rounded as a stored one is, so that it makes no difference which of the two a search gets.
        made = dict(zip(texts, self.encoder.encode(texts).astype(np.float16), strict=True))
        return {at: made[reading] for at, reading in readings.items()}


class HeldCorpus(Corpus):
    """Facts in memory."""

    def __init__(self, entries: Sequence[Entry], encoder: Encoder | None = None) -> None:
        super().__init__(len(entries), encoder)
        self._entries = entries
        self._defined: Phrases | None = None
        self._occurrences = defaultdict(list)
        for position, entry in enumerate(entries):
            for term in entry.terms:
                self._occurrences[term].append(position)

    def lengths(self) -> np.ndarray:
        return np.array([len(entry.terms) for entry in self._entries], np.int64)

    def occurrences(self, wanted: Sequence[str]) -> list[np.ndarray]:
        return [np.array(self._occurrences.get(term, ()), np.int64) for term in wanted]

    def entries(self, positions: Sequence[int]) -> list[Entry]:
        return [self._entries[position] for position in positions]

    def sections(self) -> list[Section]:
        return sections_of(entry.fact for entry in self._entries)

    def defined(self) -> Phrases:
        if self._defined is None:
            self._defined = phrases_defined_in(entry.fact for entry in self._entries)
        return self._defined
