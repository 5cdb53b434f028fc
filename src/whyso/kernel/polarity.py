"""What the scopes over a word do to a relation there."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from whyso.kernel.grammar import is_well_formed
from whyso.kernel.phrases import phrase_scopes
from whyso.kernel.relations import FLAT, UP, Context, Polarity, Relation, project
from whyso.kernel.scopes import Reading, Scope, operator_scopes
from whyso.kernel.sentence import ROOT, Sentence, Word
from whyso.kernel.tokens import PUNCTUATION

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
