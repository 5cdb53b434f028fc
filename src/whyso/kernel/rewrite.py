"""What a rule makes of a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whyso.kernel.polarity import Position
from whyso.kernel.premises import Premise
from whyso.kernel.relations import Polarity, Relation
from whyso.kernel.sentence import Sentence

Step = dict[str, Any]
Cited = Sequence[Premise]


@dataclass(frozen=True, slots=True)
class Rewrite:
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


def lifted(
    sentence: Sentence,
    relation: Relation,
    at: Position,
    reason: str,
    old: str,
    new: str,
    *assumed: str,
    loosens: bool = True,
    exact: bool = False,
) -> Rewrite:
    """The rewrite that changes words by `relation` at a position."""
    operators = tuple(scope.operator.text for scope, _ in at.scopes)
    if relation is not Relation.EQUIVALENCE:
        assumed += tuple(scope.assumption for scope, _ in at.scopes if scope.assumption)
        if at.polarity is Polarity.DOWN and not relation.excludes:
            reason += f" Under “{at.deniers[0].text}”, what holds of the wider holds of the narrower."
    loosens = loosens and relation is Relation.FORWARD and not exact
    return Rewrite(sentence, at.lift(relation), reason, old, new, at.polarity, operators, assumed, loosens, exact)
