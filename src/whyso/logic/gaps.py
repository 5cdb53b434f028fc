"""Say why a fact that nearly matches the hypothesis gives no proof. This is evidence for a decision, never a proof."""

from difflib import SequenceMatcher
from typing import get_args

from whyso.documents.fact import Fact
from whyso.kernel import Polarity, Relation
from whyso.kernel import operators as table
from whyso.kernel.lexicon import part_of_speech
from whyso.kernel.polarity import Reading, position
from whyso.kernel.quantities import date, quantity
from whyso.kernel.sentence import Sentence, Word, text_of
from whyso.logic.attempt import Gap
from whyso.logic.vocabulary import Vocabulary, forms, wide_relation

_IGNORED = frozenset(["a", "an", "some", "any", "at all", "do", "does", "did", "ever", "even"])
_MOST_EDITS = 2
_EVERY_READING = get_args(Reading)


def likely_polarity(sentence: Sentence, word: Word) -> Polarity:
    """The word's polarity on the likeliest reading, which may be more than a proof can rely on."""
    return position(sentence, word, accept=_EVERY_READING).polarity


def find_gap(fact: Fact, quote: Sentence, hypothesis: Sentence, vocabulary: Vocabulary) -> Gap | None:
    ours, theirs = ([word for word in side.spoken if word.lower not in _IGNORED] for side in (quote, hypothesis))
    matcher = SequenceMatcher(None, *([_stem(word) for word in side] for side in (ours, theirs)), autojunk=False)
    changes = [(ours[a:b], theirs[c:d]) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]
    if not 0 < len(changes) <= _MOST_EDITS:
        return None
    gaps = []
    for old, new in changes:
        if _alters_logic(old, quote) or _unasserts(old, quote) or _alters_logic(new, hypothesis):
            return None
        polarity = _polarity(quote, old) if old else _polarity(hypothesis, new)
        relation = _relation(old, new, vocabulary)
        if relation is None:
            gaps.append(Gap("unknown-pair", fact, text_of(old), text_of(new), polarity))
        else:
            sound = relation.entails if polarity is Polarity.UP else relation.follows
            sound &= polarity is not Polarity.FLAT or relation.entails
            gaps.append(Gap("right-way" if sound else "wrong-way", fact, text_of(old), text_of(new), polarity))
    return min(gaps, key=lambda gap: ("wrong-way", "unknown-pair", "right-way").index(gap.kind))


def _stem(word: Word) -> str:
    return (
        word.key if quantity(word.text) or date(word.text) else min(forms(word.key), key=lambda form: (len(form), form))
    )


def _alters_logic(words: list[Word], sentence: Sentence) -> bool:
    """Whether the changed words hold an operator, a name, a number or a hedge of the words that stay."""
    ids = {word.id for word in words}
    for word in words:
        outward = word.head not in ids or (sentence.parent(word).head not in ids and word.dep in ("neg", "det"))
        logical = word.lower in table.OPERATORS | table.NOT_RESTRICTIVE and word.lower != "without"
        if outward and (logical or word.is_aside or quantity(word.text) or date(word.text)):
            return True
        if word.is_name and sentence.parent(word).is_name and word.head not in ids:
            return True
    return False


def _unasserts(words: list[Word], sentence: Sentence) -> bool:
    """Whether the words that go are those that report what stays, or set a condition on it."""
    return any(word.lower in table.CONDITIONS or sentence.child(word, "ccomp") for word in words)


def _polarity(sentence: Sentence, words: list[Word]) -> Polarity:
    ids = {word.id for word in words}
    top = next((word for word in words if word.head not in ids and word.dep != "cc"), words[0])
    whole = sentence.below(top) <= ids and top.dep in (
        "amod",
        "compound",
        "prep",
        "relcl",
        "acl",
        "advmod",
        "advcl",
        "conj",
        "npadvmod",
        "poss",
    )
    at = position(sentence, sentence.parent(top) if whole else top, _EVERY_READING, apart=ids - {top.id})
    return at.polarity


def _relation(old: list[Word], new: list[Word], vocabulary: Vocabulary) -> Relation | None:
    if old and new:
        links = vocabulary.chain(text_of(old), text_of(new), part_of_speech(old[-1].tag))
        return links[0].relation if links else wide_relation(text_of(old), text_of(new), part_of_speech(old[-1].tag))
    words = old or new
    alternative = "or" in (words[0].lower, words[-1].lower)
    return Relation.FORWARD if bool(old) != alternative else Relation.REVERSE
