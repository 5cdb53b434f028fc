"""Everything that a question is answered from, as it stood at one moment."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property

import numpy as np

from whyso.documents.fact import Document, Fact
from whyso.errors import InputError
from whyso.models.encoder import Encoder
from whyso.store.index import Index, best, entries_of

VOTERS = 40


def wording(sentence: str) -> str:
    """A sentence as it is recognised again: without regard to case, spacing, markup or punctuation."""
    return " ".join(re.findall(r"\d+(?:[.,]\d+)+|[^\W_]+", sentence.casefold()))


def _place(fact: Fact) -> tuple[str, ...]:
    return (fact.source, *fact.chapters, fact.heading or "")


@dataclass(frozen=True)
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

    @classmethod
    def of(cls, documents: Sequence[Document], encoder: Encoder) -> "Knowledge":
        facts = [fact for document in documents for fact in document.facts]
        return cls(Index(entries_of(facts, encoder)), {document.source: document.text for document in documents})

    def where(self, keep: Callable[[Fact], bool]) -> "Knowledge":
        return replace(self, index=Index([entry for entry in self.index.entries if keep(entry.fact)]))

    def only(self, patterns: Sequence[str]) -> "Knowledge":
        """The facts whose source or heading holds one of `patterns`. Case is ignored; * and ? are wildcards."""
        places = set(map(_place, self.index.facts))
        kept = set()
        for pattern in patterns:
            # "Chapter 1" must not take in "Chapter 12".
            glob = "*" + pattern.casefold().replace("[", "[[]") + ("[!0-9]*" if pattern[-1:].isdigit() else "*")
            found = {place for place in places if any(fnmatchcase(f"{name.casefold()} ", glob) for name in place)}
            if not found:
                raise InputError(f"--only {pattern!r} matches no file or heading. `whyso info` lists the files.")
            kept |= found
        return self.where(lambda fact: _place(fact) in kept or fact.source.startswith("taught:"))

    def votes(self, query: Collection[str], vector: np.ndarray) -> np.ndarray:
        """For each fact, 0 to 1: how much the solved questions that resemble this one rely on it."""
        votes = np.zeros(len(self.index), np.float32)
        if len(self.solved):
            likeness = self.solved.relevance(query, self.solved.similarities(vector))
            for voter in best(likeness, VOTERS):
                votes[self._relied_on[voter]] += max(likeness[voter], 0) ** 4
        return votes / (1 + votes)

    @cached_property
    def _relied_on(self) -> list[list[int]]:
        positions = defaultdict(list)
        for position, fact in enumerate(self.index.facts):
            positions[wording(fact.text)].append(position)
        return [
            [at for sentence in sentences for at in positions[wording(sentence)]] for sentences in self.explanations
        ]
