"""Everything that a question or claim may be decided from."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

import numpy as np

from whyso.documents.fact import Document, Fact
from whyso.errors import InputError
from whyso.models.encoder import Encoder
from whyso.models.terms import terms
from whyso.store.corpus import FACTS_REMEMBERED, Entry, HeldCorpus, Section
from whyso.store.index import Index, best, word_bonus
from whyso.store.memo import Memo

VOTERS = 40
LARGE = 50_000
"""Up to this many facts, `add` encodes them all ahead of the questions."""
Shortlists = Sequence[tuple[float, int]]
"""Pairs: out of up to so many facts, so many have their vectors compared with a hypothesis. Past the last, all do."""
LIBRARY_SHORTLISTS: Shortlists = ((1_000, 1_000), (LARGE, 128), (np.inf, 20))
INLINE_SHORTLISTS: Shortlists = ((32, 32), (np.inf, 16))
"""The vectors of a row's own evidence seldom serve again."""
CLOSEST_WORDINGS = 200


def wording(sentence: str) -> str:
    """A sentence as it is recognised again: without regard to case, spacing, markup or punctuation."""
    return " ".join(re.findall(r"\d+(?:[.,]\d+)+|[^\W_]+", sentence.casefold()))


def wordings(fact: Fact) -> set[str]:
    """Users may copy a sentence as it is quoted or as it is read."""
    return {wording(fact.quote), wording(fact.text)}


@dataclass(frozen=True, eq=False)
class Knowledge:
    index: Index
    texts: Mapping[str, str] = field(default_factory=dict)
    """The text of each source."""
    solved: Index = field(default_factory=lambda: Index([]))
    """Solved questions, each read as one statement with its right answer."""
    explanations: Sequence[Collection[str]] = ()
    """For each of `solved`, the sentences that settle it."""
    superseded: Sequence[tuple[str, str]] = ()
    """Pairs of sources, the newer first."""
    shortlists: Shortlists = ()
    _places: Memo[str, list[int]] = field(default_factory=lambda: Memo(FACTS_REMEMBERED), init=False)

    @classmethod
    def of(cls, documents: Sequence[Document], encoder: Encoder, shortlists: Shortlists = ()) -> "Knowledge":
        corpus = HeldCorpus([Entry.of(fact) for document in documents for fact in document.facts], encoder)
        return cls(Index(corpus), {document.source: document.text for document in documents}, shortlists=shortlists)

    @property
    def shortlist(self) -> int | None:
        """How many facts, the best by their words, the encoder reads for one hypothesis. None is all."""
        return next((length for most, length in self.shortlists if len(self.index) <= most), None)

    def where(self, keep: Callable[[Fact], bool]) -> "Knowledge":
        return replace(self, index=self.index.where(keep))

    def only(self, patterns: Sequence[str]) -> "Knowledge":
        """The facts whose source or heading holds one of `patterns`. Case is ignored; * and ? are wildcards."""
        sections = self.index.corpus.sections()
        names = {name for section in sections for name in (section.source, *section.headings)}
        kept = set()
        for pattern in patterns:
            # "Chapter 1" must not take in "Chapter 12".
            glob = "*" + pattern.casefold().replace("[", "[[]") + ("[!0-9]*" if pattern[-1:].isdigit() else "*")
            if not (found := {name for name in names if fnmatchcase(f"{name.casefold()} ", glob)}):
                raise InputError(f"--only {pattern!r} matches no file or heading. `whyso info` lists the files.")
            kept |= found
        part = self.marked(lambda s: s.source.startswith("taught:") or not kept.isdisjoint((s.source, *s.headings)))
        return replace(self, index=self.index.within(part))

    def marked(self, test: Callable[[Section], bool]) -> np.ndarray:
        """For each fact, whether its section passes a test."""
        sections = self.index.corpus.sections()
        return np.repeat(np.array(list(map(test, sections)), bool), [section.size for section in sections])

    def holds(self, sentence: str) -> bool:
        """Whether some fact is quoted or read this way."""
        if self._places.get([sentence], self._find)[0]:
            return True
        # A quote may have words that its fact is not indexed by, such as a link's address.
        closest = self.index.shown(best(self.index.word_scores(terms(sentence)), CLOSEST_WORDINGS))
        return any(wording(sentence) in wordings(fact) for fact in self.index.facts_at(closest))

    def votes(self, query: Collection[str], vector: np.ndarray) -> np.ndarray:
        """For each fact, 0 to 1: how much the solved questions that resemble this one rely on it."""
        if not len(self.solved):
            return np.broadcast_to(np.float32(0), self.index.corpus.size)
        votes = np.zeros(self.index.corpus.size, np.float32)
        likeness = self.solved.similarities(vector) + word_bonus(self.solved.word_scores(query))
        for voter in best(likeness, VOTERS):
            relied_on = [at for places in self._places.get([*self.explanations[voter]], self._find) for at in places]
            votes[relied_on] += max(likeness[voter], 0) ** 4
        return votes / (1 + votes)

    def _find(self, sentences: list[str]) -> list[list[int]]:
        """For each sentence, the positions of the facts that read as it does."""
        found = []
        for sentence in sentences:
            holders, worded = self.index.shown(self.index.holding(terms(sentence)).tolist()), wording(sentence)
            facts = zip(holders, self.index.facts_at(holders), strict=True)
            found.append([position for position, fact in facts if wording(fact.text) == worded])
        return found
