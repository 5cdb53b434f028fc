"""What the scopes over a word do to a relation there, and the rewrite that a rule makes by it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from whyso.kernel.grammar import is_well_formed
from whyso.kernel.phrases import phrase_scopes
from whyso.kernel.premises import Premise
from whyso.kernel.relations import FLAT, UP, Context, Polarity, Relation, project
from whyso.kernel.scopes import Reading, Scope, operator_scopes
from whyso.kernel.sentence import ROOT, Sentence, Word
from whyso.kernel.tokens import PUNCTUATION

Step = dict[str, Any]
Cited = Sequence[Premise]

_PLAIN = PUNCTUATION | {"the", "a", "an", "and", "of"}
"""These head no phrase with a scope, and are common enough to be worth passing over."""


@dataclass(frozen=True, slots=True)
class Position:
    """The scopes over a word, innermost first, each with the context that holds there."""

    scopes: tuple[tuple[Scope, Context], ...]

    def lift(self, relation: Relation) -> Relation:
        for _, context in self.scopes:
            relation = project(relation, context)
        return relation

    @property
    def polarity(self) -> Polarity:
        lifted = self.lift(Relation.FORWARD)
        return Polarity.UP if lifted.entails else Polarity.DOWN if lifted.follows else Polarity.FLAT

    @property
    def is_upward(self) -> bool:
        return self.polarity is Polarity.UP

    @property
    def deniers(self) -> list[Word]:
        """The operators that are downward here."""
        return [scope.operator for scope, context in self.scopes if context.polarity is Polarity.DOWN]


def position(sentence: Sentence, word: Word, accept: Collection[Reading] = (), apart: Collection[int] = ()) -> Position:
    """Where the word stands, leaving out the operators in `apart`."""
    found: list[tuple[Scope, Context]] = []
    denied = False
    for scope in scopes(sentence):
        if word.id in scope.ids and scope.operator.id not in apart:
            holds = scope.reading in ("plain", *accept) or scope.reading == ("sweeping" if denied else "definite")
            found.append((scope, scope.context if holds else FLAT))
            denied ^= scope.context.polarity is Polarity.DOWN
    return Position(tuple(reversed(found)))


@lru_cache(maxsize=512)
def scopes(sentence: Sentence) -> tuple[Scope, ...]:
    """Outermost first. In "may not", the denial is outside the permission."""
    found: list[Scope] = []
    for word in sentence.words:
        found += operator_scopes(sentence, word, found)
        found += () if word.text in _PLAIN else phrase_scopes(sentence, word)
    if not is_well_formed(sentence):
        # It has the id of no word, so that no rule can set it apart.
        found.append(Scope(sentence.root._replace(id=ROOT), frozenset(sentence.place), UP, "likely"))
    return tuple(sorted(found, key=lambda scope: (-len(scope.ids), scope.reading == "sweeping")))


class Rewrite(NamedTuple):
    sentence: Sentence
    relation: Relation
    """Of the old sentence to the new."""
    reason: str
    old: str = ""
    new: str = ""
    polarity: Polarity = Polarity.UP
    operators: tuple[str, ...] = ()
    """The operators that have the changed words in their scope, innermost first."""
    assumptions: tuple[str, ...] = ()
    loosens: bool = False
    """The step widens a phrase, so that a value in the sentence may no longer be that of one thing."""
    exact: bool = False
    """The step holds only if the sentence gives the one value of one thing, or the whole of a definition."""
    occasion: bool = False
    """The step drops a time or a circumstance, which a denial need not reach."""


def lifted(done: Sentence, relation: Relation, at: Position, reason: str, old: str, new: str, *assumed: str) -> Rewrite:
    """The rewrite that changes words by `relation` at a position."""
    operators = tuple(scope.operator.text for scope, _ in at.scopes)
    if relation is not Relation.EQUIVALENCE:
        assumed += tuple(scope.assumption for scope, _ in at.scopes if scope.assumption)
        if at.polarity is Polarity.DOWN and not relation.excludes:
            reason += f" Under “{at.deniers[0].text}”, what holds of the wider holds of the narrower."
    loosens = relation is Relation.FORWARD
    return Rewrite(done, at.lift(relation), reason, old, new, at.polarity, operators, assumed, loosens)
