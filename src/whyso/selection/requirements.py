"""Constraints as users state them: over facts and sources, not over places among the candidates."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import PurePath

from whyso.documents.fact import Fact
from whyso.errors import InputError
from whyso.models.terms import terms
from whyso.selection.constraints import Constraints, Linear
from whyso.store.index import Index
from whyso.store.knowledge import Knowledge, wording

Pattern = str | Callable[[Fact], bool]
"""A test, or a text: a fact's source, a file or folder in that path, or words that the fact holds in that order."""


@dataclass(frozen=True, slots=True)
class Budget:
    """lower ≤ the sum of `cost` over the selected facts ≤ upper.

    >>> at_most_30_words = Budget(lambda fact: len(fact.text.split()), upper=30)
    """

    cost: Callable[[Fact], float]
    lower: float = -math.inf
    upper: float = math.inf


@dataclass(frozen=True, slots=True)
class Requirements:
    min_facts: int = 0
    max_facts: int | None = None
    use: Sequence[Pattern] = ()
    """For each, at least one fact that matches must be selected."""
    avoid: Sequence[Pattern] = ()
    """No fact that matches may be selected."""
    budgets: Sequence[Budget] = ()

    def __post_init__(self) -> None:
        for name in ("use", "avoid"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str) or callable(given) else tuple(given))
        Constraints(min_facts=self.min_facts, max_facts=self.max_facts)

    def allows(self, fact: Fact) -> bool:
        return not any(matches(pattern, fact) for pattern in self.avoid)

    def parts(self, knowledge: Knowledge) -> list[Index]:
        """For each pattern in `use`, the allowed facts that match. Retrieval must bring one of each."""
        return [_could_match(use, knowledge).where(partial(matches, use)).where(self.allows) for use in self.use]

    def wanted(self, facts: Sequence[Fact]) -> list[list[int]]:
        """For each pattern in `use`, the places among `facts` of the allowed ones that match."""
        found = [[at for at, fact in enumerate(facts) if matches(use, fact) and self.allows(fact)] for use in self.use]
        for pattern, places in zip(self.use, found, strict=True):
            if not places:
                raise InputError(
                    f"The evidence must use {pattern!r}, but no fact that it may use matches.\n"
                    "Give a file's name, or words as they stand in one sentence, and do not avoid it as well."
                )
        return found

    def constraints(self, candidates: Sequence[Fact], base: Constraints) -> Constraints:
        """`base`, with these requirements over `candidates`. A limit of the user's replaces the method's own."""
        if self.max_facts is not None:
            base = replace(base, max_facts=self.max_facts, max_abstract=None)
        elif base.max_abstract is not None:
            base = replace(base, max_abstract=max(base.max_abstract, self.min_facts, len(self.use)))
        wanted = self.wanted(candidates)
        rows = [Linear(tuple(at in places for at in range(len(candidates))), 1) for places in wanted if len(places) > 1]
        rows += [Linear(tuple(map(budget.cost, candidates)), budget.lower, budget.upper) for budget in self.budgets]
        return replace(
            base,
            min_facts=max(base.min_facts, self.min_facts),
            use=base.use | {places[0] for places in wanted if len(places) == 1},
            avoid=base.avoid | {at for at, fact in enumerate(candidates) if not self.allows(fact)},
            linear=(*base.linear, *rows),
        )


def matches(pattern: Pattern, fact: Fact) -> bool:
    if callable(pattern):
        return pattern(fact)
    return _names(pattern, fact.source) or f" {wording(pattern)} " in f" {wording(fact.text)} "


@lru_cache(maxsize=1 << 14)
def _names(pattern: str, source: str) -> bool:
    return f"/{PurePath(pattern).as_posix()}/" in f"/{PurePath(source).as_posix()}/"


def _could_match(pattern: Pattern, knowledge: Knowledge) -> Index:
    """Spares a large library a look at every fact."""
    if callable(pattern):
        return knowledge.index
    part = knowledge.marked(lambda section: _names(pattern, section.source))
    part[knowledge.index.holding(terms(pattern))] = True
    return knowledge.index.within(part)
