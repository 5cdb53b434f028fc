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
    mentions,
    own_words,
    subject,
    verb_group,
)
from whyso.kernel.lexicon import is_a
from whyso.kernel.quantities import date, quantity
from whyso.kernel.relations import DOWN, EVERY, FLAT, SOME, UP
from whyso.kernel.scopes import Reading, Scope, body
from whyso.kernel.sentence import SUBJECTS, Sentence, Word

GENERIC = "speaks of all its kind, unless the documents name an exception."

_UNASSERTED = ("advcl", "pcomp", "csubj", "csubjpass", "parataxis", "dep", "appos")
# After these, "may" tells what is possible, not what is allowed.
_HAPPENINGS = ("cause", "be", "have", "lead", "result", "contain", "include")
# After these, a duty is met by some of the things named. After other verbs it may be a duty for all of them.
_USING = table.words("wear use have carry bring provide hold show contain include need require eat drink give get")
# They hold of a kind as a whole, and not of its members.
_OF_KINDS = table.words("extinct endangered widespread common rare scarce abundant numerous diverse")
_OF_KINDS |= table.inflected("include number range vary evolve outnumber come")
_KNOWING = table.words("know knows knew known remember remembers learn learned")
# Each with the word that follows it, or the tag that it has, where it defines or names.
_DEFINING = {"refers": "to", "refer": "to", "term": "for", "means": "VBZ", "mean": "VB", "called": "VBN"}
_DEFINING |= {"termed": "VBN", "defined": "as", "known": "as", "referred": "to"}
# What they are said of is a kind: who invented the electric lamp did not invent the lamp.
_ORIGINATING = table.inflected("invent discover develop originate pioneer introduce coin abolish")
_CONDITIONING = table.words("upon during under after before above below until among without")
_SETTING = table.words("in on at with for by")
# Their phrase with "in", "on" and the like completes them, and is no condition.
_COMPLETED = table.words("found kept made built grown had has") | table.inflected(
    "live lie locate situate store sit grow depend rely focus base look wait ask search deal associate involve result "
    "consist specialize engage participate feed have occur appear know use spend"
)
_CHANGING = table.words("rose risen fell fallen grew") | table.inflected("double halve increase decline drop improve")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)|\w+(?:teenth|tieth)")


def phrase_scopes(sentence: Sentence, word: Word) -> Iterator[Scope]:
    text, head = word.lower, sentence.parent(word)
    if word.dep in ("ccomp", "xcomp") and head.lower not in table.TRANSPARENT and head.lower not in table.DENYING:
        if word.dep == "xcomp" or not head.is_be or sentence.child(head, "acomp", "attr"):
            yield Scope(head, sentence.below(word), UP, "likely")
    elif word.dep == "ccomp" and head.lower in _KNOWING:
        # "Does not know that it rained hard" still says that it rained hard.
        yield Scope(head, sentence.below(word), UP, "definite")
    elif word.dep in _UNASSERTED or is_supplement(sentence, word):
        conditional = mentions(sentence.children(word), table.CONDITIONS)
        if head.lower != "without" and not conditional and not _accompanies(sentence, word):
            yield Scope(word, sentence.below(word), UP, "likely")
    if text in table.PERMITTING and not (word.tag == "MD" and head.lower in _HAPPENINGS):
        verb = head if word.tag == "MD" else word
        granted = sentence.children(verb, "dobj", "xcomp", "ccomp", "prep", "acl")
        # "Accepts no cash" grants nothing.
        granted = [w for w in granted if not mentions([w, *sentence.children(w, "det")], ("without", "no"))]
        yield Scope(word, sentence.below(*granted) | {verb.id}, UP, "sweeping")
    if text in _DEFINING and _DEFINING[text] in (sentence.beside(word, 1), word.tag):
        # No part of a definition or of a name can be left out.
        clause, later = sentence.below(governor(sentence, word)), {other.id for other in sentence.after(word)}
        yield Scope(word, clause if sentence.child(word, "nsubjpass") else clause & later, UP, "likely")
    if word.dep == "prep" and text != "without" and is_circumstance(sentence, word):
        values = {value.id for value in sentence.children(word) if quantity(value.text) or date(value.text)}
        yield Scope(word, sentence.below(word) - values, UP, "sweeping")
    if word.dep in ("amod", "advmod") and is_ranking(word):
        yield _ranked(sentence, word)
    if word.dep in ("amod", "compound") and _unsettles(sentence, word):
        yield Scope(word, sentence.below(head), UP, "likely")
    if head.lower in _ORIGINATING and word.dep in ("dobj", "nsubjpass") and not _is_counted(sentence, word):
        yield Scope(head, sentence.below(word), UP, "likely")
    if word.is_noun and word.dep not in ("compound", "nmod", "name") and not _is_quantifier(word):
        yield from _definite(sentence, word) if is_definite(sentence, word) else _indefinite(sentence, word)


def _accompanies(sentence: Sentence, verb: Word) -> bool:
    """Whether a clause tells what went with an event: "left carrying a bag", "won by running", "after he ate"."""
    head = sentence.parent(verb)
    links = [head] if verb.dep == "pcomp" else sentence.children(verb, "mark")
    participle = verb.tag == "VBG" and verb.lower not in table.SUPPOSING
    plain = all(link.lower in ("by", "after", "while") for link in links) if links else participle
    return plain and verb.dep in ("advcl", "pcomp") and is_episodic(sentence, governor(sentence, head))


def is_circumstance(sentence: Sentence, link: Word) -> bool:
    """Whether a phrase may say when a rule or a state holds, as in "overheats under heavy load", or for what group."""
    head, noun = sentence.parent(link), sentence.child(link, "pobj", "pcomp")
    if link.dep != "prep" or not noun or (head.is_noun and (head.dep != "dobj" or is_definite(sentence, head))):
        return False
    verb = governor(sentence, link)
    who = subject(sentence, verb) or subject(sentence, _lead(sentence, verb))
    if verb.lower in _CHANGING and who and not is_definite(sentence, who):
        return link.lower in ("in", "for", "among") and not date(noun.text)
    state = sentence.child(verb, "acomp")
    if (verb.is_be and not state) or (is_episodic(sentence, verb) and (not verb.is_be or determiner(sentence, noun))):
        return False
    thing = noun.is_name or is_a(noun.text, "object") or is_a(noun.text, "group")
    placed = thing and is_definite(sentence, noun) and not (noun.is_name and link.lower == "on")
    concrete = placed or noun.tag == "PRP"
    return link.lower in _CONDITIONING or (link.lower in _SETTING and not concrete and verb.lower not in _COMPLETED)


def _unsettles(sentence: Sentence, modifier: Word) -> bool:
    """A former senior judge need not be a former judge, nor a higher risk of severe stroke a higher risk of stroke."""
    compares = modifier.tag == "JJR" or mentions(sentence.children(modifier, "advmod"), ("more", "less"))
    harmless = (modifier.lower, sentence.parent(modifier).lower) in table.RESTRICTIVE_PAIRS
    return compares or (modifier.lower in table.NOT_RESTRICTIVE and not harmless)


def is_ranking(word: Word) -> bool:
    return word.tag in ("JJS", "RBS") or word.lower in table.RANKING or bool(_ORDINAL.fullmatch(word.lower))


def _ranked(sentence: Sentence, word: Word) -> Scope:
    """A superlative or ordinal fixes its phrase, and whatever after it could name the field that is ranked."""
    head = sentence.parent(word)
    ranked = next((above for above in sentence.upward(head) if above.is_noun or above.is_verb), head)
    ids = own_words(sentence, ranked) if ranked.is_verb else sentence.below(ranked)
    ids -= {article.id for article in sentence.children(ranked, "det")}
    timed = ranked.dep == "npadvmod" and word.lower in ("last", "next")
    if not timed and not any(above.dep in SUBJECTS for above in sentence.upward(ranked)):
        clause = sentence.phrase(own_words(sentence, governor(sentence, word)))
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
    if noun.dep == "attr" or noun.lower in table.MEASURES:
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
    if lead.dep == "dobj" and not first and _is_duty(sentence, verb):
        yield Scope(noun, ids, UP, "sweeping")
    children = sentence.children(lead)
    quantified = mentions(children, ("more", "fewer")) or any(_is_quantifier(w) and w.key != "a" for w in children)
    if lead.dep not in SUBJECTS or quantified or sentence.child(verb, "expl"):
        return
    stative = verb.is_be or verb.key == "had"
    ongoing = is_progressive(verb_group(sentence, verb))
    # "Empty love is having commitment alone" defines, and tells of nothing that is going on.
    defines = ongoing and not (first or noun.is_plural or is_a(noun.text, "material") or is_a(noun.text, "object"))
    if not defines and (ongoing or (episodic and (first or not stative))):
        yield from body(sentence, noun, verb, SOME, lead)
        return
    identified = any(is_definite(sentence, predicate) for predicate in sentence.children(verb, "attr"))
    unsure = episodic or identified or mentions([verb, *sentence.children(verb, "acomp")], _OF_KINDS)
    reading: Reading = "likely" if unsure else "plain" if noun.is_plural and not first else "kind"
    yield Scope(noun, ids, DOWN, reading, f"The statement about “{noun.text}” {GENERIC}")
    yield from body(sentence, noun, verb, EVERY, lead)


def _is_counted(sentence: Sentence, noun: Word) -> bool:
    return noun.is_name or any(map(_is_quantifier, sentence.children(noun)))


def _is_duty(sentence: Sentence, verb: Word) -> bool:
    """Who must report serious injuries need not report injuries."""
    tense = verb_group(sentence, verb)[0]
    return verb.lower not in _USING and (tense.lower in ("must", "shall", "should", "will") or tense.tag == "VB")


def _lead(sentence: Sentence, noun: Word) -> Word:
    """The first member of the noun's coordination, which bears its role in the clause."""
    return next(above for above in sentence.upward(noun) if above.dep != "conj")


def _is_quantifier(word: Word) -> bool:
    return word.lower in table.QUANTIFIERS or word.lower in table.ANY or bool(quantity(word.text))
