"""Polarity on the likeliest reading, which may be more than a proof can rely on."""

from collections.abc import Collection

from whyso.kernel import Polarity, Relation
from whyso.kernel import operators as table
from whyso.kernel.polarity import Position, position, scopes
from whyso.kernel.quantities import date, quantity
from whyso.kernel.scopes import Scope
from whyso.kernel.sentence import Sentence, Word

_BY_RELATION = {Relation.FORWARD: Polarity.UP, Relation.REVERSE: Polarity.DOWN}


def likely_position(sentence: Sentence, word: Word, apart: Collection[int] = ()) -> Position:
    cautious = {scope.operator.id for scope in scopes(sentence) if _is_cautious(scope)}
    return position(sentence, word, ("definite", "sweeping", "likely"), {*apart, *cautious})


def _is_cautious(scope: Scope) -> bool:
    """Whether a scope guards against a reading that is seldom meant."""
    operator = scope.operator
    return scope.reading == "kind" or (operator.lower not in table.OPERATORS and operator.dep in ("amod", "advmod"))


def word_polarities(sentence: Sentence) -> list[tuple[str, Polarity]]:
    """Each word and its polarity, as the literature marks it.

    An auxiliary goes with its verb. For a number, upward means to a larger one. The noun after "the" or after a bare
    number is non-monotone.
    """
    marked = []
    for word in sentence.spoken:
        at = likely_position(sentence, sentence.parent(word) if word.dep in ("aux", "auxpass") else word)
        fixed = any(_fixes(sentence, scope.operator, word) for scope, _ in at.scopes)
        pieces = [(piece, Polarity.FLAT if fixed else at.polarity) for piece in word.text.split()]
        if (amount := quantity(word.text)) and not date(word.text):
            larger = Relation.REVERSE if amount.above else Relation.FORWARD if amount.below else Relation.INDEPENDENCE
            number = next(place for place, (piece, _) in enumerate(pieces) if quantity(piece) or piece == "half")
            pieces[number] = (pieces[number][0], _BY_RELATION.get(at.lift(larger), Polarity.FLAT))
        marked += pieces
    return marked


def _fixes(sentence: Sentence, operator: Word, word: Word) -> bool:
    amount = quantity(operator.text)
    fixing = operator.lower in ("the", "this", "that") or (amount is not None and amount.bare)
    return fixing and operator.dep in ("det", "nummod") and word.id in sentence.below(sentence.parent(operator))
