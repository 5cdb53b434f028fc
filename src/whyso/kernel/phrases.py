"""The scopes that come from the shape of a phrase, and not from an operator word."""

import re
from collections.abc import Iterator

from whyso.kernel import operators as table
from whyso.kernel.grammar import (
    determiner,
    governor,
    is_definite,
    is_episodic,
    is_progressive,
    is_supplement,
    own_words,
    verb_group,
)
from whyso.kernel.quantities import quantity
from whyso.kernel.relations import DOWN, EVERY, FLAT, SOME, UP
from whyso.kernel.scopes import Reading, Scope, body
from whyso.kernel.sentence import SUBJECTS, Sentence, Word

GENERIC = "speaks of all its kind, unless the documents name an exception."

_UNASSERTED = ("advcl", "pcomp", "csubj", "csubjpass", "parataxis", "dep", "appos")
# After these, "may" tells what is possible, not what is allowed.
_HAPPENINGS = ("cause", "be", "have", "lead", "result", "contain", "include")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)|\w+(?:teenth|tieth)")


def phrase_scopes(sentence: Sentence, word: Word) -> Iterator[Scope]:
    head = sentence.parent(word)
    if word.dep in ("ccomp", "xcomp") and head.lower not in table.TRANSPARENT and head.lower not in table.DENYING:
        if word.dep == "xcomp" or not head.is_be or sentence.child(head, "acomp", "attr"):
            yield Scope(head, sentence.below(word), UP, "likely")
    elif word.dep in _UNASSERTED or is_supplement(sentence, word):
        marks = {child.lower for child in sentence.children(word)}
        if head.lower != "without" and marks.isdisjoint(table.CONDITIONS):
            yield Scope(word, sentence.below(word), UP, "likely")
    if word.lower in table.PERMITTING and not (word.tag == "MD" and head.lower in _HAPPENINGS):
        verb = head if word.tag == "MD" else word
        granted = [w for w in sentence.children(verb, "dobj", "xcomp", "ccomp", "prep") if w.lower != "without"]
        yield Scope(word, sentence.below(*granted) | {verb.id}, UP, "sweeping")
    if word.dep in ("amod", "advmod") and is_ranking(word):
        yield _ranked(sentence, word)
    if word.dep in ("amod", "compound") and word.lower in table.NOT_RESTRICTIVE:
        yield Scope(word, sentence.below(head), UP, "likely")
    if word.is_noun and word.dep not in ("compound", "nmod", "name") and not _is_quantifier(word):
        yield from _definite(sentence, word) if is_definite(sentence, word) else _indefinite(sentence, word)


def is_ranking(word: Word) -> bool:
    return word.tag in ("JJS", "RBS") or word.lower in table.RANKING or bool(_ORDINAL.fullmatch(word.lower))


def _ranked(sentence: Sentence, word: Word) -> Scope:
    """A superlative or ordinal fixes its phrase, and whatever after it could name the field that is ranked."""
    head = sentence.parent(word)
    ranked = next((above for above in sentence.upward(head) if above.is_noun or above.is_verb), head)
    ids = sentence.below(ranked) - {article.id for article in sentence.children(ranked, "det")}
    if ranked.dep not in SUBJECTS:
        clause = sentence.phrase(sentence.below(governor(sentence, word)))
        ids |= {other.id for other in clause if sentence.follows(other, ranked)}
    return Scope(word, ids, FLAT)


def _definite(sentence: Sentence, noun: Word) -> Iterator[Scope]:
    """A definite phrase may lose a modifier and name the same thing, unless a rule is being stated of it."""
    first, is_subject = determiner(sentence, noun), _lead(sentence, noun).dep in SUBJECTS
    partitive = sentence.beside(first or noun, -1) == "of" and _is_quantifier(sentence.parent(sentence.parent(noun)))
    steady = is_episodic(sentence, governor(sentence, noun)) or not (is_subject or noun.is_plural)
    if partitive or (steady and not first):
        return
    ids, links = own_words(sentence, noun) - {first.id if first else None}, sentence.children(noun, "prep")
    if noun.dep == "attr":
        # "The penalty for theft" is not "the penalty".
        yield Scope(first or noun, sentence.below(*links), UP, "likely")
    elif not is_subject:
        # In "the use of a knife", "the" says nothing of the knife.
        owners = [owner for link in links if link.lower == "of" for owner in sentence.children(link, "pobj")]
        ids -= sentence.below(*(owner for owner in owners if not is_definite(sentence, owner)))
    same = f"The phrase with “{noun.text}” refers to the same thing throughout."
    yield Scope(first or noun, frozenset(ids), UP, "definite" if steady else "likely", same)


def _indefinite(sentence: Sentence, noun: Word) -> Iterator[Scope]:
    """A bare noun, or one with "a", means "some" in an event, and may mean the whole kind in a rule."""
    first, verb, lead = determiner(sentence, noun), governor(sentence, noun), _lead(sentence, noun)
    ids, episodic = frozenset(own_words(sentence, noun) - {first.id if first else None}), is_episodic(sentence, verb)
    if lead.dep == "pobj" and not (first or episodic):
        link = sentence.parent(lead)
        if sentence.parent(link).dep == "acomp" or (link.lower in ("to", "for") and not sentence.parent(link).is_noun):
            yield Scope(noun, ids, UP, "sweeping")
    quantified = any(_is_quantifier(child) and child.key != "a" for child in sentence.children(lead))
    if lead.dep not in SUBJECTS or quantified or sentence.child(verb, "expl"):
        return
    stative = verb.is_be or verb.key == "had"
    if is_progressive(verb_group(sentence, verb)) or (episodic and (first or not stative)):
        yield from body(sentence, noun, verb, SOME, lead)
        return
    identified = any(is_definite(sentence, predicate) for predicate in sentence.children(verb, "attr"))
    reading: Reading = "likely" if episodic or identified else "plain" if noun.is_plural and not first else "kind"
    yield Scope(noun, ids, DOWN, reading, f"The statement about “{noun.text}” {GENERIC}")
    yield from body(sentence, noun, verb, EVERY, lead)


def _lead(sentence: Sentence, noun: Word) -> Word:
    """The first member of the noun's coordination, which bears its role in the clause."""
    return next(above for above in sentence.upward(noun) if above.dep != "conj")


def _is_quantifier(word: Word) -> bool:
    return word.lower in table.QUANTIFIERS or word.lower in table.ANY or bool(quantity(word.text))
