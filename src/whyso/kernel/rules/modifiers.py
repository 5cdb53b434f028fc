"""`drop`: take a modifier away. Read backward, it adds one."""

import re

from whyso.kernel import operators as table
from whyso.kernel.grammar import NATIONAL
from whyso.kernel.lexicon import is_a, is_idiom, is_time, lemmas
from whyso.kernel.phrases import is_circumstance, is_ranking
from whyso.kernel.quantities import date, quantity
from whyso.kernel.relations import Polarity, Relation
from whyso.kernel.rewrite import Cited, Rewrite, Step, lifted, position, scopes
from whyso.kernel.sentence import SUBJECTS, Sentence, Word, mentions, require, text_of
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
    "movie novel opera book play episode game series version simulation model plan forecast part paper effect term"
)
# Who did not go need not have "not gone again", and what holds of all members need not hold of expelled members.
_PRESUMING = table.words(
    "again anymore yet still because due owing thanks despite dead deceased broken expelled dismissed fired suspended "
    "terminated expired revoked cancelled fear spite other another else rival competing external additional extra spare"
)
# "All employees" are those of one firm, so "of Halden" may name others.
_BELONGING = table.inflected("employee staff member customer client guest visitor resident citizen user tenant student")
_OF_ONE_CASE = table.DENYING | table.NEGATIVE | {"not", "few"}
_LOGICAL = table.OPERATORS | table.DENYING
_TIMING = table.words("after before during since until when while later earlier yesterday today tonight tomorrow")
# Any other adverb may change what an adjective means: who is clinically dead need not be dead.
_DEGREES = table.words(
    "very so quite really truly highly extremely completely fully totally entirely absolutely perfectly deeply "
    "slightly particularly especially exceptionally unusually severely seriously strongly widely well that"
)
_VIEWS = table.words("knowledge account opinion view estimate extent standards tax temperature purposes law training")
_EMPLOYED = table.inflected("play work serve star appear")
_MEASURING = table.words("weighed cost took measured lasted held earned grossed")
_SHADES = table.words("light dark pale bright deep")
_OBJECT_OPTIONAL = table.words("eat drink read write sing study play cook drive smoke paint teach dance hunt bake")
_HEDGES = table.OPERATORS - table.EXISTENTIAL | table.NOT_RESTRICTIVE | {"or", "until"}


def drop(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    word = sentence[step["at"]]
    dropped = sentence.phrase(sentence.below(word))
    old, rest = text_of(dropped), sentence.edited(without=sentence.below(word) | _commas(sentence, word, dropped))
    set_off = sentence.beside(dropped[-1], 1) == ","
    head, stresses = sentence.parent(word), old.lower() in EMPHASIS and word.dep in ("advmod", "intj")
    if stresses and word.lower in ("also", "even", "really") and (deniers := position(sentence, head).deniers):
        outside = word.lower == "even" or all(sentence.follows(denier, word) for denier in deniers)
        require(outside and head is sentence.root, f"“{old}” may be what is denied")
        return Rewrite(rest, Relation.FORWARD, f"What is denied with “{old}” is denied without it.", old)
    if stresses or (set_off and _SIGNPOST.fullmatch(old.lower())):
        return Rewrite(rest, Relation.EQUIVALENCE, f"“{old}” only links or stresses what is claimed.", old)
    if word.lower == "the" and head.is_name and (not head.is_plural or sentence.child(head, "compound")):
        return Rewrite(rest, Relation.EQUIVALENCE, "A name is the same with “the” and without.", old)
    if old.lower() == "only" and word.dep == "advmod":
        return _drop_only(sentence, word, rest)
    require(not mentions(dropped, table.QUALIFIERS), f"“{old}” sets a condition")
    likening = word.lower in ("like", "unlike") and set_off and word is sentence.words[0]
    if sentence.is_supplement(word) or likening:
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
    if at.is_upward:
        limits = adjunct and not _is_incidental(sentence, word, sentence.governor(head))
        require(not limits and not is_circumstance(sentence, word), f"“{old}” may limit when the rule holds")
        require(not _singles_out(sentence, head), f"“{old}” may tell which “{head.text}” is meant")
    else:
        require(not _presumes(sentence, word, at.deniers), f"“{old}” may reach beyond what the sentence speaks of")
    narrows = f"“{old}” only narrows “{head.text}”."
    return lifted(rest, Relation.FORWARD, at, narrows, old, "", narrows)._replace(occasion=_is_occasion(sentence, word))


def _singles_out(sentence: Sentence, noun: Word) -> bool:
    """The students who cheated are not "the students", the president of a club is not "president", and a base width
    of 5 m is not "a width of 5 m"."""
    if noun.dep == "dobj":
        return sentence.beside(noun, 1) == "of" and bool(quantity(sentence.beside(noun, 2)))
    if noun.dep in ("attr", "oprd"):
        return noun.tag == "NN" and not sentence.determiner(noun) and is_a(noun.text, "person")
    some_of = noun.dep in SUBJECTS and noun.tag == "NNS" and sentence.is_definite(noun)
    return some_of and not sentence.is_progressive(sentence.parent(noun))


def _presumes(sentence: Sentence, word: Word, deniers: list[Word]) -> bool:
    """Whether a modifier that is added in a downward position brings a claim of its own, or picks out a case that the
    sentence never meant: another time, another firm's staff, or the exceptions to a generic."""
    head, phrase = sentence.parent(word), sentence.phrase(sentence.below(word))
    nouns = [word, *sentence.children(word, "pobj")]
    generic = any(denier.is_noun and denier.lower not in _LOGICAL for denier in deniers)
    elsewhere = head.lower in _BELONGING and (word.lower == "of" or nouns[-1].is_name or is_a(word.text, "group"))
    elsewhere |= mentions(deniers, _OF_ONE_CASE) and _is_occasion(sentence, word)
    elsewhere |= head.is_noun and word.dep == "prep" and bool(date(nouns[-1].text))
    named = head.tag == "NNP" and not head.lower.endswith(NATIONAL)
    set_off = head.is_verb and sentence.beside(phrase[0], -1) == ","
    marked = mentions([phrase[0], *nouns, *sentence.children(nouns[-1], "amod", "det")], _PRESUMING)
    return generic or elsewhere or named or set_off or marked


def _is_occasion(sentence: Sentence, word: Word) -> bool:
    """Whether a denial may not reach this time or circumstance. "Never" speaks of all occasions, "does not" of the
    usual ones, and "did not" of the one at hand."""
    head, nouns = sentence.parent(word), sentence.children(word, "pobj")
    if head.is_noun or mentions(sentence.words, {"at all"}):
        return False
    if sentence.verb_group(sentence.governor(head))[0].key == "do":
        unusual = word.lower in ("without", "under") or any(sentence.child(noun, "amod") for noun in nouns)
        return unusual and is_circumstance(sentence, word)
    timed = word.dep == "npadvmod" or sentence.phrase(sentence.below(word))[0].lower in _TIMING
    return timed or any(is_time(noun.text) for noun in nouns) or is_circumstance(sentence, word)


def _drop_only(sentence: Sentence, word: Word, rest: Sentence) -> Rewrite:
    """What happened only there did happen there. What is allowed only on a condition need not be allowed on it."""
    verb = sentence.governor(word)
    require(verb is sentence.root and sentence.is_episodic(verb), "“only” may state a necessary condition")
    require(not mentions(sentence.words, table.CONDITIONS), "“only” qualifies a condition")
    at = position(sentence, verb, apart={word.id})
    require(at.is_upward, "“only” is denied")
    return lifted(rest, Relation.FORWARD, at, "What is said with “only” also holds without it.", word.text, "")


def _is_gloss(sentence: Sentence, aside: Word) -> bool:
    """Brackets can hold a limit, as in "children (under 12) travel free". A rule may lose only a plain reference."""
    inner, head = tokenize(aside.text[1:-1]), sentence.parent(aside)
    hedges = [token.lower() in _HEDGES for token in inner]
    if head.is_name and not any(hedges[:2]) and table.FUNCTION_WORDS.isdisjoint(inner[:1]):
        return True
    told = sentence.is_episodic(sentence.governor(head)) and position(sentence, head).is_upward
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
    first = sentence.determiner(head)
    ranks = is_ranking(word) or mentions(sentence.children(word), ("most", "least"))
    return bool(ranks and word.dep == "amod" and head.dep == "attr" and first and first.key == "a")


def _commas(sentence: Sentence, word: Word, phrase: list[Word]) -> set[int]:
    """The commas or dashes that set a remark off."""
    if word.is_aside or not sentence.is_supplement(word):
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
    predicate = head.is_be and sentence.beside(word, -1) == head.lower and not sentence.child(head, "attr", "acomp")
    if predicate or word.dep not in MODIFIERS or head.tag in ("IN", "CD", "DT", "PRP"):
        return False
    if head.tag == "JJ" and word.dep in ("advmod", "npadvmod") and sentence.follows(head, word):
        return word.lower in _DEGREES
    if word.lower == "as" and head.lower in _EMPLOYED:
        return True
    if word.dep == "nummod":
        return bool(date(word.text)) and not head.is_plural and not head.is_name
    hedged = _is_frame(sentence, word, head) or (not head.is_noun and head.lower in table.NOT_RESTRICTIVE)
    named = head.is_name or (head.tag == "JJ" and head.text.istitle())  # "South American"
    if hedged or (named and (word.text[0].isupper() or word.lower == "of")):
        return False
    labels = word.is_name and sentence.follows(word, head)
    if word.dep in ("amod", "compound", "nmod") and (labels or _is_bound(sentence, word, head)):
        return False
    return (word.lower, head.lower) in table.RESTRICTIVE_PAIRS or all(map(_is_plain, sentence.conjuncts(word)))


def _is_frame(sentence: Sentence, word: Word, head: Word) -> bool:
    """In the film, on paper, in mice, before tax, to the Greeks: the rest is not said of the world."""
    noun = sentence.child(word, "pobj")
    if noun is None or (head.is_noun and sentence.determiner(noun)):
        return False
    viewpoint = word.lower in ("for", "to") and sentence.follows(head, word) and not is_time(noun.text)
    tried_on = word.lower == "in" and noun.is_plural and head.is_verb and is_a(noun.text, "organism")
    # "Is a gas above 3000 °C", "is a nurse on weekends", "is a planet to astrologers"
    limit = word.lower in ("above", "below") or (noun.is_plural and (is_time(noun.text) or word.lower == "to"))
    framed = noun.lower in _VIEWS or (word.lower in ("in", "on") and noun.lower in _FRAMES)
    return viewpoint or tried_on or (limit and head.dep == "attr") or framed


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
    if sentence.is_episodic(verb) or word.dep == "agent" or marks & table.FACTUAL_MARKS:
        part = word.lower in ("with", "without", "by", "for") or any(w.is_name for w in sentence.children(word, "pobj"))
        return not (measured and verb.lower in _MEASURING and part)
    if word.dep == "advmod" and (word.lower.endswith("ly") or word.lower == "very") and sentence.place[word.id]:
        return not (measured and sentence.follows(word, verb))
    tense = sentence.verb_group(verb)[0]
    stative = verb.is_be or (sentence.child(verb, "auxpass") and not sentence.child(verb, "agent"))
    ruled = (tense.tag == "MD" and tense.lower not in ("can", "will")) or verb.lower in table.DENYING
    return not (stative or measured or ruled or word.dep == "advcl") and sentence.follows(word, verb)
