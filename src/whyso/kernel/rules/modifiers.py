"""`drop`: take a modifier away. Read backward, it adds one."""

import re

from whyso.kernel import operators as table
from whyso.kernel.grammar import (
    NATIONAL,
    conjuncts,
    determiner,
    governor,
    is_episodic,
    is_supplement,
    mentions,
    verb_group,
)
from whyso.kernel.lexicon import is_a, is_idiom, lemmas
from whyso.kernel.phrases import is_circumstance, is_ranking
from whyso.kernel.polarity import position, scopes
from whyso.kernel.quantities import date, quantity
from whyso.kernel.relations import Polarity, Relation
from whyso.kernel.rewrite import Cited, Rewrite, Step, lifted
from whyso.kernel.sentence import Sentence, Word, require, text_of
from whyso.kernel.tokens import tokenize

MODIFIERS = ("amod", "compound", "nmod", "nummod", "prep", "agent", "dative", "relcl", "acl", "advmod", "npadvmod")
EMPHASIS = table.words("at_all also ever even really actually indeed please yes no,")

_SIGNPOST = re.compile(
    r"for (?:example|instance)|in (?:fact|addition|contrast|particular|short|other words)|on the other hand|as a result"
    r"|however|thus|therefore|moreover|furthermore|additionally|finally|similarly|importantly"
    r"|as (?:figure|table)(?: \S+)? shows|as (?:mentioned|noted|discussed|described) (?:above|earlier|previously)"
)
# An abbreviation, a citation, a note's number, a cross-reference, an example or another name.
_REFERENCE = re.compile(
    r"[A-Z]{2,}s?|[A-Z].* , \d{4}[a-z]?|\d{1,3}|(?i:(?:see|figure|table|e\.g\.|i\.e\.|for example)(?: .*)?)"
    r"|(?:\w+ly |also |better )?(?:called|known as|abbreviated|pronounced) .*"
)
# "In the film, he dies" does not say that he dies.
_FRAMES = table.inflected(
    "theory principle dream story fiction myth legend case event imagination scenario name mind film "
    "movie novel book play episode game series version simulation model plan forecast part paper effect term"
)
# Who did not go need not have "not gone again", and what holds of all members need not hold of expelled members.
_PRESUMING = table.words(
    "again anymore yet still because due owing thanks despite dead deceased broken expelled dismissed fired suspended "
    "terminated expired revoked cancelled"
)
# Any other adverb may change what an adjective means: who is clinically dead need not be dead.
_DEGREES = table.words(
    "very so quite really truly highly extremely completely fully totally entirely absolutely perfectly deeply "
    "slightly particularly especially exceptionally unusually severely seriously strongly widely well that"
)
_VIEWS = table.words("knowledge account opinion view estimate extent standards tax")
_EMPLOYED = table.inflected("play work serve star appear")
_MEASURING = table.words("weighed cost took measured lasted held")
_SHADES = table.words("light dark pale bright deep")
_OBJECT_OPTIONAL = table.words("eat drink read write sing study play cook drive smoke paint teach dance hunt bake")
_HEDGES = table.OPERATORS - table.EXISTENTIAL | table.NOT_RESTRICTIVE | {"or", "until"}


def drop(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    word = sentence[step["at"]]
    dropped = sentence.phrase(sentence.below(word))
    old, rest = text_of(dropped), sentence.edited(without=sentence.below(word) | _commas(sentence, word, dropped))
    set_off = sentence.beside(dropped[-1], 1) == ","
    if (old.lower() in EMPHASIS and word.dep in ("advmod", "intj")) or (set_off and _SIGNPOST.fullmatch(old.lower())):
        return Rewrite(rest, Relation.EQUIVALENCE, f"“{old}” only links or stresses what is claimed.", old)
    head = sentence.parent(word)
    if word.lower == "the" and head.is_name and (not head.is_plural or sentence.child(head, "compound")):
        return Rewrite(rest, Relation.EQUIVALENCE, "A name is the same with “the” and without.", old)
    if old.lower() == "only" and word.dep == "advmod":
        return _drop_only(sentence, word, rest)
    require(not mentions(dropped, table.QUALIFIERS), f"“{old}” sets a condition")
    likening = word.lower in ("like", "unlike") and set_off and word is sentence.words[0]
    if is_supplement(sentence, word) or likening:
        if not (likening or word.is_aside):
            _check_contained(sentence, word)
        require(not word.is_aside or _is_gloss(sentence, word), f"the aside “{old}” may qualify the sentence")
        require(word.dep != "appos" or not sentence.child(word, "conj", "cc"), f"“{old}” may be part of a list")
        reason = f"“{old}” is a side remark, which the rest does not depend on."
        return Rewrite(rest, Relation.FORWARD, reason, old, assumptions=(reason,))
    return _drop_restriction(sentence, word, rest, old)


def _drop_restriction(sentence: Sentence, word: Word, rest: Sentence, old: str) -> Rewrite:
    head, apart = sentence.parent(word), sentence.below(word)
    if _is_spent_ranking(sentence, word):
        apart = sentence.below(*(other for other in sentence.children(head) if _is_spent_ranking(sentence, other)))
    else:
        _check_contained(sentence, word)
        require(_is_restrictive(sentence, word, head), f"“{old}” is not a restrictive modifier of “{head.text}”")
    for scope, context in position(sentence, word, apart=apart).scopes:
        shared = context.polarity is Polarity.UP or head.id in scope.ids
        require(shared, f"“{scope.operator.text}” has “{old}” in its scope, but not “{head.text}”")
    if word.dep == "advcl" and sentence.follows(head, word):
        # "Although it rained" stands outside the denial of "nobody left", but "after it rained" limits it.
        beside = set(sentence.place) - {scope.operator.id for scope in scopes(sentence) if word.id in scope.ids}
        denied = any(denier.id in beside for denier in position(sentence, head).deniers)
        require(not denied or mentions(sentence.children(word), table.FACTUAL_MARKS), f"“{old}” may limit the denial")
        apart |= beside
    at = position(sentence, head, apart=apart)
    adjunct = word.dep != "dobj" and (head.is_verb or (head.dep == "acomp" and sentence.follows(word, head)))
    if at.polarity is Polarity.UP:
        limits = adjunct and not _is_incidental(sentence, word, governor(sentence, head))
        require(not limits and not is_circumstance(sentence, word), f"“{old}” may limit when the rule holds")
    else:
        require(not _presumes(sentence, word, at.deniers), f"“{old}” would claim more than the denial does")
    narrows = f"“{old}” only narrows “{head.text}”."
    return lifted(rest, Relation.FORWARD, at, narrows, old, "", narrows)


def _presumes(sentence: Sentence, word: Word, deniers: list[Word]) -> bool:
    """Whether a modifier that is added in a downward position brings a claim of its own: a reason, a time, a remark."""
    head, phrase = sentence.parent(word), sentence.phrase(sentence.below(word))
    past = verb_group(sentence, governor(sentence, head))[0].tag == "VBD" and mentions(deniers, ("not", "no"))
    dated = past and (word.lower == "yesterday" or any(date(other.text) for other in sentence.children(word, "pobj")))
    named = head.tag == "NNP" and not head.lower.endswith(NATIONAL)
    set_off = head.is_verb and sentence.beside(phrase[0], -1) == ","
    return dated or named or set_off or phrase[0].lower in _PRESUMING


def _drop_only(sentence: Sentence, word: Word, rest: Sentence) -> Rewrite:
    """What happened only there did happen there. What is allowed only on a condition need not be allowed on it."""
    verb = governor(sentence, word)
    require(verb is sentence.root and is_episodic(sentence, verb), "“only” may state a necessary condition")
    require(not mentions(sentence.words, table.CONDITIONS), "“only” qualifies a condition")
    at = position(sentence, verb, apart={word.id})
    require(at.polarity is Polarity.UP, "“only” is denied")
    return lifted(rest, Relation.FORWARD, at, "What is said with “only” also holds without it.", word.text, "")


def _is_gloss(sentence: Sentence, aside: Word) -> bool:
    """Brackets can hold a limit, as in "children (under 12) travel free". A rule may lose only a plain reference."""
    inner, head = tokenize(aside.text[1:-1]), sentence.parent(aside)
    hedges = [token.lower() in _HEDGES for token in inner]
    if head.is_name and not any(hedges[:2]) and table.FUNCTION_WORDS.isdisjoint(inner[:1]):
        return True
    told = is_episodic(sentence, governor(sentence, head)) and position(sentence, head).polarity is Polarity.UP
    return not any(hedges) and (told or bool(_REFERENCE.fullmatch(" ".join(inner))))


def _check_contained(sentence: Sentence, word: Word) -> None:
    """Without "to no party", "went to no party" would say the opposite."""
    ids = sentence.below(word)
    for scope in scopes(sentence):
        if scope.operator.id in ids and not scope.is_upward:
            require(scope.ids <= ids, f"the operator “{scope.operator.text}” reaches beyond the dropped words")


def _is_spent_ranking(sentence: Sentence, word: Word) -> bool:
    """Whether this is the superlative of "is a largest city", on the way from "the largest city" to "a city"."""
    head = sentence.parent(word)
    first = determiner(sentence, head)
    ranks = is_ranking(word) or mentions(sentence.children(word), ("most", "least"))
    return bool(ranks and word.dep == "amod" and head.dep == "attr" and first and first.key == "a")


def _commas(sentence: Sentence, word: Word, phrase: list[Word]) -> set[int]:
    """The commas or dashes that set a remark off."""
    if word.is_aside or not is_supplement(sentence, word):
        return set()
    start, end = sentence.place[phrase[0].id], sentence.place[phrase[-1].id]
    return {mark.id for mark in sentence.words[start - 1 : end + 2] if mark.text in (",", "—")}


def _is_restrictive(sentence: Sentence, word: Word, head: Word) -> bool:
    """Whether the head with the modifier names a part of what the head names alone."""
    if word.dep == "dobj":
        return not _OBJECT_OPTIONAL.isdisjoint(lemmas(head.text, "v"))
    if word.dep == "advcl":
        marks = {child.lower for child in sentence.children(word, "mark", "advmod") if sentence.follows(word, child)}
        factual = marks <= table.FACTUAL_MARKS | {"while", "after", "since", "when"}
        return factual if marks else word.lower not in table.SUPPOSING
    if word.dep not in MODIFIERS or head.tag in ("IN", "CD", "DT", "PRP"):
        return False
    if head.tag == "JJ" and word.dep in ("advmod", "npadvmod") and sentence.follows(head, word):
        return word.lower in _DEGREES
    if word.lower == "as" and head.lower in _EMPLOYED:
        return True
    if word.dep == "nummod":
        return bool(date(word.text)) and not head.is_plural and not head.is_name
    if _is_frame(sentence, word, head) or (not head.is_noun and head.lower in table.NOT_RESTRICTIVE):
        return False
    if head.is_name and (word.text[0].isupper() or word.lower == "of"):
        return False
    labels = word.is_name and sentence.follows(word, head)
    if word.dep in ("amod", "compound", "nmod") and (labels or _is_bound(sentence, word, head)):
        return False
    return (word.lower, head.lower) in table.RESTRICTIVE_PAIRS or all(map(_is_plain, conjuncts(sentence, word)))


def _is_frame(sentence: Sentence, word: Word, head: Word) -> bool:
    """In the film, on paper, before tax, to the Greeks: the rest is not said of the world."""
    noun = sentence.child(word, "pobj")
    if noun is None or (head.is_noun and determiner(sentence, noun)):
        return False
    viewpoint = word.lower in ("for", "to") and sentence.follows(head, word) and not is_a(noun.text, "time")
    return viewpoint or noun.lower in _VIEWS or (word.lower in ("in", "on") and noun.lower in _FRAMES)


def _is_bound(sentence: Sentence, word: Word, head: Word) -> bool:
    """Whether a modifier makes one term with its noun, or may do so with the word before it, whatever the parse says:
    a car insurance company is no car company. The genres of a work each hold by themselves."""
    before = sentence.words[sentence.place[word.id] - 1]
    stacked = before.dep in ("amod", "compound", "nmod") and before.head == head.id and sentence.follows(word, before)
    nouns = before.tag in ("NN", "NNS") and word.is_noun and not is_a(head.text, "work", 2)
    shaded = before.lower in _SHADES and word.lower in table.COLOURS
    paired = nouns or shaded or lemmas(f"{before.text} {word.text}", "n")
    return is_idiom(word.text, head.text) or bool(stacked and paired)


def _is_plain(modifier: Word) -> bool:
    text = modifier.lower
    hedges = text in ("per", "as") if modifier.tag == "IN" else text in table.NOT_RESTRICTIVE
    operates = (text in table.OPERATORS and text != "without") or modifier.tag[0] == "W"
    return not (hedges or operates or text.startswith(("ex-", "pseudo", "quasi")))


def _is_incidental(sentence: Sentence, word: Word, verb: Word) -> bool:
    """Whether the clause holds without the adjunct: "swam on Monday" does, "is closed on Mondays" does not."""
    marks = {child.lower for child in sentence.children(word, "mark")}
    measured = any(quantity(other.text) for other in sentence.phrase(sentence.below(verb) - sentence.below(word)))
    if is_episodic(sentence, verb) or word.dep == "agent" or marks & table.FACTUAL_MARKS:
        return not (measured and verb.lower in _MEASURING and word.lower in ("with", "without", "by", "for"))
    if word.dep == "advmod" and (word.lower.endswith("ly") or word.lower == "very") and sentence.place[word.id]:
        return True
    tense = verb_group(sentence, verb)[0]
    stative = verb.is_be or (sentence.child(verb, "auxpass") and not sentence.child(verb, "agent"))
    ruled = (tense.tag == "MD" and tense.lower not in ("can", "will")) or verb.lower in table.DENYING
    return not (stative or measured or ruled or word.dep == "advcl") and sentence.follows(word, verb)
