"""The scopes that come from the shape of a phrase, and not from an operator word."""

import re
from collections.abc import Iterator

from whyso.kernel import operators as table
from whyso.kernel.lexicon import is_a, is_time
from whyso.kernel.quantities import date, quantity
from whyso.kernel.relations import DOWN, EVERY, FLAT, SOME, UP
from whyso.kernel.scopes import Reading, Scope, body
from whyso.kernel.sentence import SUBJECTS, Sentence, Word, mentions

GENERIC = "speaks of all its kind, unless the documents name an exception."

_UNASSERTED = ("advcl", "pcomp", "csubj", "csubjpass", "parataxis", "dep", "appos")
# After these, "may" tells what is possible, not what is allowed.
_HAPPENINGS = ("cause", "be", "have", "lead", "result", "contain", "include")
# After these, a duty is met by some of the things named. After other verbs it may be a duty for all of them.
_USING = table.words("wear use have carry bring provide hold show contain include need require eat drink give get")
# They hold of a kind as a whole, or of some few of its members.
_OF_KINDS = table.words("extinct endangered widespread common rare scarce abundant numerous diverse missing available")
_OF_KINDS |= table.KINDS_OF_KIND | table.inflected("present cause kill transmit")
_OF_KINDS |= table.inflected("include number range vary evolve outnumber come occur exist apply remain")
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
_REGIONAL = table.inflected("abolish ban legalize legalise outlaw eradicate")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)|\w+(?:teenth|tieth)")


def phrase_scopes(sentence: Sentence, word: Word) -> Iterator[Scope]:
    text, head = word.lower, sentence.parent(word)
    if word.dep in ("ccomp", "xcomp") and head.lower not in table.TRANSPARENT and head.lower not in table.DENYING:
        if word.dep == "xcomp" or not head.is_be or sentence.child(head, "acomp", "attr"):
            yield Scope(head, sentence.below(word), UP, "likely")
    elif word.dep == "ccomp" and head.lower in _KNOWING:
        # "Does not know that it rained hard" still says that it rained hard.
        yield Scope(head, sentence.below(word), UP, "definite")
    elif word.dep in _UNASSERTED or sentence.is_supplement(word):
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
        clause, later = sentence.below(sentence.governor(word)), {other.id for other in sentence.after(word)}
        yield Scope(word, clause if sentence.child(word, "nsubjpass") else clause & later, UP, "likely")
    if word.dep == "prep" and text != "without" and is_circumstance(sentence, word):
        values = {value.id for value in sentence.children(word) if quantity(value.text) or date(value.text)}
        yield Scope(word, sentence.below(word) - values, UP, "sweeping")
    if (text, word.dep) == ("as", "advmod"):
        yield Scope(word, sentence.below(head), UP, "likely")
    if word.dep in ("amod", "advmod") and is_ranking(word):
        yield _ranked(sentence, word)
    if word.dep in ("amod", "compound") and _unsettles(sentence, word):
        yield Scope(word, sentence.below(head), UP, "likely")
    invented = head.lower in _ORIGINATING and word.dep in ("dobj", "nsubjpass") and not word.is_name
    if invented and not any(map(_is_quantifier, sentence.children(word))):
        yield Scope(head, sentence.below(word), UP, "likely")
    if word.is_noun and word.dep not in ("compound", "nmod", "name") and not _is_quantifier(word):
        yield from _definite(sentence, word) if sentence.is_definite(word) else _indefinite(sentence, word)


def _accompanies(sentence: Sentence, verb: Word) -> bool:
    """Whether a clause tells what went with an event: "left carrying a bag", "won by running", "after he ate"."""
    head = sentence.parent(verb)
    links = [head] if verb.dep == "pcomp" else sentence.children(verb, "mark")
    participle = verb.tag == "VBG" and verb.lower not in table.SUPPOSING
    plain = all(link.lower in ("by", "after", "while") for link in links) if links else participle
    return plain and verb.dep in ("advcl", "pcomp") and sentence.is_episodic(sentence.governor(head))


def is_circumstance(sentence: Sentence, link: Word) -> bool:
    """Whether a phrase may say when a rule or a state holds, as in "overheats under heavy load", or for what group."""
    head, noun = sentence.parent(link), sentence.child(link, "pobj", "pcomp")
    if link.dep != "prep" or not noun or (head.is_noun and (head.dep != "dobj" or sentence.is_definite(head))):
        return False
    verb = sentence.governor(link)
    who = sentence.subject(verb) or sentence.subject(sentence.lead(verb))
    if verb.lower in _CHANGING and who and not sentence.is_definite(who):
        return link.lower in ("in", "for", "among") and not date(noun.text)
    state = sentence.child(verb, "acomp")
    if link.lower == "in" and noun.is_name and (state or verb.lower in _REGIONAL or sentence.beside(verb, 1) == "out"):
        return not is_time(noun.text)
    if (verb.is_be and not state) or (sentence.is_episodic(verb) and (not verb.is_be or sentence.determiner(noun))):
        return False
    thing = noun.is_name or is_a(noun.text, "object") or is_a(noun.text, "group")
    placed = thing and sentence.is_definite(noun) and not (noun.is_name and link.lower == "on")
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
    ids = sentence.own_words(ranked) if ranked.is_verb else sentence.below(ranked)
    ids -= {article.id for article in sentence.children(ranked, "det")}
    timed = ranked.dep == "npadvmod" and word.lower in ("last", "next")
    if not timed and not any(above.dep in SUBJECTS for above in sentence.upward(ranked)):
        clause = sentence.phrase(sentence.own_words(sentence.governor(word)))
        ids |= {other.id for other in clause if sentence.follows(other, ranked)}
    return Scope(word, ids, FLAT)


def _definite(sentence: Sentence, noun: Word) -> Iterator[Scope]:
    """A definite phrase may lose a modifier and name the same thing, unless a rule is being stated of it."""
    first, is_subject = sentence.determiner(noun), sentence.lead(noun).dep in SUBJECTS
    partitive = sentence.beside(first or noun, -1) == "of" and _is_quantifier(sentence.parent(sentence.parent(noun)))
    steady = sentence.is_episodic(sentence.governor(noun)) or not (is_subject or noun.is_plural)
    if partitive or (steady and not first):
        return
    ids, links = sentence.own_words(noun) - {first.id if first else None}, sentence.children(noun, "prep")
    if noun.dep == "attr" or noun.lower in table.MEASURES:
        # "The penalty for theft" is not "the penalty".
        yield Scope(first or noun, sentence.below(*links), UP, "likely")
    elif not is_subject:
        # In "the use of a knife", "the" says nothing of the knife.
        owners = [owner for link in links if link.lower == "of" for owner in sentence.children(link, "pobj")]
        ids -= sentence.below(*(owner for owner in owners if not sentence.is_definite(owner)))
    same = f"The phrase with “{noun.text}” refers to the same thing throughout."
    yield Scope(first or noun, frozenset(ids), UP, "definite" if steady else "likely", same)


def _indefinite(sentence: Sentence, noun: Word) -> Iterator[Scope]:
    """A bare noun, or one with "a", means "some" in an event, and may mean the whole kind in a rule."""
    first, verb, lead = sentence.determiner(noun), sentence.governor(noun), sentence.lead(noun)
    ids, episodic = frozenset(sentence.own_words(noun) - {first.id if first else None}), sentence.is_episodic(verb)
    if lead.dep == "pobj" and not (first or episodic):
        link = sentence.parent(lead)
        if sentence.parent(link).dep == "acomp" or (link.lower in ("to", "for") and not sentence.parent(link).is_noun):
            yield Scope(noun, ids, UP, "sweeping")
    if lead.dep == "dobj" and (not first or first.key == "a") and _is_duty(sentence, verb):
        yield Scope(noun, ids, UP, "sweeping")
    children = sentence.children(lead)
    quantified = mentions(children, ("more", "fewer")) or any(_is_quantifier(w) and w.key != "a" for w in children)
    if lead.dep not in SUBJECTS or quantified or sentence.child(verb, "expl"):
        return
    stative = verb.is_be or verb.key == "had"
    ongoing = sentence.is_progressive(verb)
    # "Empty love is having commitment alone" defines, and tells of nothing that is going on.
    defines = ongoing and not (first or noun.is_plural or is_a(noun.text, "material") or is_a(noun.text, "object"))
    if not defines and (ongoing or (episodic and (first or not stative))):
        yield from body(sentence, noun, verb, SOME, lead)
        return
    identified = any(sentence.is_definite(predicate) for predicate in sentence.children(verb, "attr"))
    # "Dogs are on the lawn", "studies show that", "cars make 20% of it", "a valve feeds this pump".
    located = verb.is_be and not sentence.child(verb, "attr", "acomp")
    said = sentence.phrase(sentence.own_words(verb) - sentence.below(lead))
    particular = any(word.lower in ("this", "than") or word.dep == "ccomp" or word.text.endswith("%") for word in said)
    unsure = episodic or identified or located or particular
    unsure |= mentions([verb, *sentence.children(verb, "acomp", "attr")], _OF_KINDS)
    reading: Reading = "likely" if unsure else "plain" if noun.is_plural and not first else "kind"
    yield Scope(noun, ids, DOWN, reading, f"The statement about “{noun.text}” {GENERIC}")
    yield from body(sentence, noun, verb, EVERY, lead)


def _is_duty(sentence: Sentence, verb: Word) -> bool:
    """Who must report serious injuries need not report injuries."""
    tense = sentence.verb_group(verb)[0]
    bound = tense.lower in ("must", "shall", "should", "will", "agrees", "agree", "undertakes") or tense.tag == "VB"
    return bound and verb.lower not in _USING


def _is_quantifier(word: Word) -> bool:
    return word.lower in table.QUANTIFIERS or word.lower in table.ANY or bool(quantity(word.text))
