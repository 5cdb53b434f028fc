"""The seven relations of natural logic, how they join, and how an operator projects them.

Each relation is the set of guarantees that it gives about two sets x and y, so the join and projection tables are
computed from four facts of set theory and not copied.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum


class Relation(Enum):
    """The value says whether x lies within y, y lies within x, they are disjoint, and they exhaust the universe."""

    EQUIVALENCE = (True, True, False, False)
    FORWARD = (True, False, False, False)
    REVERSE = (False, True, False, False)
    NEGATION = (False, False, True, True)
    ALTERNATION = (False, False, True, False)
    COVER = (False, False, False, True)
    INDEPENDENCE = (False, False, False, False)

    def __init__(self, *guarantees: bool) -> None:
        self.entails, self.follows, self.excludes, self.exhausts = guarantees
        self.label = self.name.lower()

    @property
    def converse(self) -> "Relation":
        return relation_of(self.follows, self.entails, self.excludes, self.exhausts)


_BY_GUARANTEES = {relation.value: relation for relation in Relation}


def relation_of(entails: bool, follows: bool, excludes: bool = False, exhausts: bool = False) -> Relation:
    return _BY_GUARANTEES[entails, follows, excludes, exhausts]


class Polarity(StrEnum):
    UP = "upward"
    DOWN = "downward"
    FLAT = "non-monotone"


@dataclass(frozen=True, slots=True)
class Context:
    """An operator's class. Under a downward operator, read anti-additive and anti-multiplicative."""

    polarity: Polarity
    additive: bool = False
    multiplicative: bool = False


UP, DOWN, FLAT = Context(Polarity.UP), Context(Polarity.DOWN), Context(Polarity.FLAT)
SOME = Context(Polarity.UP, additive=True)
EVERY = Context(Polarity.UP, multiplicative=True)
NO = Context(Polarity.DOWN, additive=True)
NOT = Context(Polarity.DOWN, additive=True, multiplicative=True)


def join(first: Relation, second: Relation) -> Relation:
    """The relation of x to z, given that of x to y and that of y to z."""
    return relation_of(
        (first.entails and second.entails) or (first.excludes and second.exhausts),
        (first.follows and second.follows) or (first.exhausts and second.excludes),
        (first.entails and second.excludes) or (first.excludes and second.follows),
        (first.follows and second.exhausts) or (first.exhausts and second.entails),
    )


def project(relation: Relation, context: Context) -> Relation:
    """Lift a relation between two words to the phrases that hold them.

    >>> project(Relation.FORWARD, NOT).name  # dog ⊑ animal, so "not a dog" ⊒ "not an animal"
    'REVERSE'
    """
    if context.polarity is Polarity.FLAT:
        return relation if relation is Relation.EQUIVALENCE else Relation.INDEPENDENCE
    excludes, exhausts = relation.excludes and context.multiplicative, relation.exhausts and context.additive
    if context.polarity is Polarity.UP:
        return relation_of(relation.entails, relation.follows, excludes, exhausts)
    return relation_of(relation.follows, relation.entails, exhausts, excludes)
