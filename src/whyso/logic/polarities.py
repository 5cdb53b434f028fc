"""Polarity on the likeliest reading, which may be more than a proof can rely on."""

from collections.abc import Collection, Iterator

from whyso.kernel import Polarity, Relation
from whyso.kernel import operators as table
from whyso.kernel.quantities import date, quantity
from whyso.kernel.relations import DOWN, FLAT, UP
from whyso.kernel.rewrite import Position, position, scopes
from whyso.kernel.scopes import Scope
from whyso.kernel.sentence import SUBJECTS, Sentence, Word, mentions

_BY_RELATION = {Relation.FORWARD: Polarity.UP, Relation.REVERSE: Polarity.DOWN}


def likely_position(sentence: Sentence, word: Word, apart: Collection[int] = ()) -> Position:
    finer = list(_finer_scopes(sentence))
    ignored = {scope.operator.id for scope in (*finer, *filter(_is_cautious, scopes(sentence)))}
    found = position(sentence, word, ("definite", "sweeping", "likely"), {*apart, *ignored}).scopes
    found += tuple((scope, scope.context) for scope in finer if word.id in scope.ids and scope.operator.id not in apart)
    return Position(tuple(sorted(found, key=lambda pair: len(pair[0].ids))))


def _is_cautious(scope: Scope) -> bool:
    """Whether a scope guards against a reading that is seldom meant."""
    operator = scope.operator
    return scope.reading == "kind" or (operator.lower not in table.OPERATORS and operator.dep in ("amod", "advmod"))


def _finer_scopes(sentence: Sentence) -> Iterator[Scope]:
    """Where the kernel fixes a whole clause, the parts of a subject with "except" or "more ... than"."""
    for link in sentence.words:
        noun = sentence.parent(link)
        if noun.is_verb and sentence.follows(noun, link):
            noun = sentence.subject(noun) or noun
        if link.dep != "prep" or noun.dep not in SUBJECTS:
            continue
        named = sentence.below(link) - {link.id}
        rest = sentence.below(sentence.parent(noun)) - sentence.below(noun, link)
        degree = next((word for word in sentence.children(noun) if word.lower in ("more", "fewer")), None)
        if link.lower in table.EXCEPTIVES:
            counts = any(quantity(word.text) for word in sentence.phrase(named))
            yield Scope(link, named | rest if counts else named, FLAT)
        elif link.lower == "than" and degree:
            first, second = (UP, DOWN) if degree.lower == "more" else (DOWN, UP)
            yield Scope(degree, sentence.below(noun) - sentence.below(link, degree), first)
            yield from (Scope(link, named, second), Scope(link, rest, FLAT))


def word_polarities(sentence: Sentence) -> list[tuple[str, Polarity]]:
    """Each word and its polarity, as the literature marks it.

    An auxiliary goes with its verb, and a determiner stands outside what its own phrase fixes. For a number, upward
    means to a larger one. The noun after "the" is non-monotone, as is that after a number that may be exact.
    """
    marked = []
    for word in sentence.spoken:
        carrier = sentence.parent(word) if word.dep in ("aux", "auxpass") else word
        at = likely_position(sentence, carrier, _own_operators(sentence, word))
        fixed = any(_fixes(sentence, scope, word) for scope, _ in at.scopes)
        pieces = [(piece, Polarity.FLAT if fixed else at.polarity) for piece in word.text.split()]
        if (amount := quantity(word.text)) and not date(word.text):
            larger = Relation.REVERSE if amount.above else Relation.FORWARD if amount.below else Relation.INDEPENDENCE
            number = next(place for place, (piece, _) in enumerate(pieces) if quantity(piece) or piece == "half")
            pieces[number] = (pieces[number][0], _BY_RELATION.get(at.lift(larger), Polarity.FLAT))
        elif word.lower.startswith("not "):
            pieces[1] = (pieces[1][0], _BY_RELATION.get(at.lift(Relation.REVERSE), Polarity.FLAT))
        marked += pieces
    return marked


def _own_operators(sentence: Sentence, word: Word) -> set[int]:
    """The other parts of a compound operator, such as "all but" or "even if"."""
    if word.lower == "even":
        return {other.id for other in sentence.words if other.lower == sentence.beside(word, 1) == "if"}
    run = [
        other for other in sentence.words if abs(other.id - word.id) <= 2 and other.lower in {*table.QUANTIFIERS, "but"}
    ]
    same_clause = all(sentence.governor(other) == sentence.governor(word) for other in run)
    return {other.id for other in run} if word in run and mentions(run, {"but"}) and same_clause else set()


def _fixes(sentence: Sentence, scope: Scope, word: Word) -> bool:
    operator = scope.operator
    amount = quantity(operator.text)
    fixing = operator.lower in ("the", "this", "that") or (amount is not None and amount.bare and not scope.assumption)
    return fixing and operator.dep in ("det", "nummod") and word.id in sentence.below(sentence.parent(operator))
