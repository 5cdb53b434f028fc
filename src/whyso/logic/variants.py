"""The other shapes that a sentence can take, chosen with an eye on the sentence that it should come to meet."""

from collections.abc import Callable, Iterator

from whyso.kernel.lexicon import is_verb_form, lemmas, same_term
from whyso.kernel.operators import UNIVERSAL
from whyso.kernel.rewrite import Step
from whyso.kernel.rules.clauses import OUTCOMES
from whyso.kernel.rules.names import life_dates
from whyso.kernel.rules.quantifiers import DENIALS
from whyso.kernel.rules.restatements import KINDS, LOCATED, PARTITIVES, active_tense
from whyso.kernel.sentence import SUBJECTS, Sentence, Word
from whyso.logic.drafts import Draft
from whyso.logic.vocabulary import Content, content

_MOST_MOVES = 2
_EXTRACTABLE = ("relcl", "acl", "advcl", "prep", "pcomp", "pobj", "appos")


def content_of(sentence: Sentence) -> Content:
    return content(tuple(word.text for word in sentence.words))


def variants(
    start: Draft, other: Sentence, is_useful: Callable[[Draft], bool], most: int, backward: bool = False
) -> list[Draft]:
    """Breadth first, so that short proofs come first. The hypothesis is rewritten `backward`."""
    found, seen = [start], {str(start.sentence)}
    for draft in found:
        for step in _proposals(draft, other, backward):
            new = draft.apply(step)
            if new and str(new.sentence) not in seen and is_useful(new):
                seen.add(str(new.sentence))
                found.append(new)
                if len(found) == most:
                    return found
    return found


def without_remarks(draft: Draft, other: Sentence) -> Draft:
    """Drop the side remarks that have none of the other sentence's words, since they hinder other rules."""
    aim = _Aim(draft.sentence, other)
    for word in aim.sentence.words:
        idle = not word.is_aside and aim.sentence.is_supplement(word) and not aim.wants(aim.sentence.below(word))
        if idle and word.id in draft.sentence.place and (shorter := draft.apply({"rule": "drop", "at": word.id})):
            draft = shorter if shorter.last.entails else draft
    return draft


class _Aim:
    """A sentence, and what the sentence that it should meet has to offer."""

    def __init__(self, sentence: Sentence, other: Sentence) -> None:
        self.sentence, self.other, self.wanted = sentence, other, content_of(other)
        self.said = {word.lower for word in other.words}
        self.unmatched = content_of(sentence).lacking(self.wanted)
        self.be = "was" if any(word.key == "was" for word in other.words) else "is"

    def wants(self, ids: frozenset[int]) -> bool:
        own = content(tuple(word.text for word in self.sentence.phrase(ids)))
        return len(self.wanted.lacking(own)) < len(own.words) or any(map(own.has_kin, self.unmatched))

    def singulars(self, noun: Word) -> list[str]:
        """The other sentence's singular of a plural."""
        nouns = (word.text for word in self.other.words if word.tag == "NN")
        return [text for text in nouns if same_term(text, noun.text)] if noun.is_plural else []


def _proposals(draft: Draft, other: Sentence, backward: bool) -> Iterator[Step]:
    sentence, root, aim = draft.sentence, draft.sentence.root, _Aim(draft.sentence, other)
    for word in sentence.words:
        for step in (*_splits(word, aim), *_extractions(word, aim)):
            yield {"rule": step["rule"], "at": word.id} | step
    if (be := sentence.child(root, "auxpass")) and not other.child(other.root, "agent"):
        yield {"rule": "active", "verb": _inflected(root, active_tense(be), other)}
    if root.lower in OUTCOMES and root.lower not in aim.said and (action := sentence.child(root, "xcomp")):
        yield {"rule": "outcome", "verb": _inflected(action, "VBD", other)}
    group = sentence.verb_group(root)
    if len(group) > 1 and group[0].key in ("have", "had") and other.verb_group(other.root)[0].tag == "VBD":
        yield {"rule": "tense", "verb": _inflected(group[1], "VBD", other)}
    if sentence.child(root, "expl") and not other.child(other.root, "expl"):
        yield {"rule": "there"}
    who = sentence.subject(root)
    if backward and who and who.is_plural and not sentence.determiner(who) and other.words[0].lower in UNIVERSAL:
        # "All dogs" can be narrowed by a modifier, where the generic "dogs" cannot.
        yield {"rule": "quantifier", "at": who.id, "with": "all"}
    taken = [step["rule"] for step, _ in draft.steps]
    if "identity" not in taken:
        yield {"rule": "identity", "whole": True} if backward else {"rule": "identity"}
    for word in sentence.children(root, "prep", "agent", "advcl", "npadvmod", "advmod"):
        # An opening phrase stands in the way of the rules that extract.
        if sentence.follows(root, word) and word.lower not in aim.said:
            yield {"rule": "drop", "at": word.id}
        if taken.count("move") < _MOST_MOVES and aim.wants(sentence.below(word)):
            yield {"rule": "move", "at": word.id}


def _splits(word: Word, aim: _Aim) -> Iterator[Step]:
    """Keep the members that the other sentence has, or one of them."""
    sentence = aim.sentence
    if word.dep != "conj" and len(members := sentence.conjuncts(word)) > 1:
        shared = sentence.below(*sentence.children(word, *SUBJECTS))
        wanted = [member.id for member in members if aim.wants(sentence.own_words(member) - shared)]
        order = [other.lower for other in aim.other.words if other.lower in (members[0].lower, members[-1].lower)]
        if order == [members[-1].lower, members[0].lower]:
            yield {"rule": "swap"}
        if 1 < len(wanted) < len(members):
            yield {"rule": "split", "keep": wanted}
        yield from ({"rule": "split", "keep": [id_]} for id_ in wanted or [member.id for member in members[:3]])


def _extractions(word: Word, aim: _Aim) -> Iterator[Step]:
    sentence, other, head = aim.sentence, aim.other, aim.sentence.parent(word)
    if word.is_aside:
        yield from ({"rule": "life", "event": event} for event in life_dates(sentence, word) if event in aim.said)
    if word.is_name and word.dep in SUBJECTS and word.lower in aim.said:
        given = [name for name in sentence.words[: sentence.place[word.id]] if name.lower in aim.said]
        yield from ({"rule": "name", "at": name.id} for name in given if len(given) == 1)
    if word.is_name and word.dep in ("appos", "pobj") and word.lower in aim.said and {"in", "from"} & aim.said:
        yield from ({"rule": "place"}, {"rule": "place", "be": "is"})
    if word.lower == "one":
        yield from ({"rule": "shorten", "noun": form} for noun in sentence.words for form in aim.singulars(noun))
    elif word.dep == "relcl" or word.lower in KINDS or word.lower in PARTITIVES or word.lower in LOCATED:
        yield {"rule": "shorten"}
    if word.dep == "amod" and word.text.istitle() and word.lower == other.spoken[-1].lower:
        yield {"rule": "relative", "be": aim.be}
    if word.dep not in _EXTRACTABLE or not aim.wants(sentence.below(word)):
        return
    if word.dep == "advcl":
        yield {"rule": "granted"}
    if word.dep == "relcl":
        yield {"rule": "relative"}
    elif word.dep in ("acl", "advcl") or (head.dep == "attr" and not other.child(other.root, "attr")):
        yield {"rule": "relative", "be": aim.be}
        if word.tag == "VBN" and other.root.tag == "VBD":
            yield {"rule": "relative", "be": "was"}
    if word.dep == "pcomp":
        yield {"rule": "means", "verb": _inflected(word, sentence.root.tag, other)}
    if word.dep == "appos" or head.lower == "as":
        yield from ({"rule": "apposition"}, {"rule": "apposition", "be": aim.be})
    if word.lower in ("such as", "including") and word.lower not in aim.said:
        yield {"rule": "example"}
        members = [each for first in sentence.children(word, "pobj") for each in sentence.conjuncts(first)]
        for member in members if other.root.is_be else ():
            forms = aim.singulars(head) or [head.text] if member.lower in aim.said else []
            yield from ({"rule": "example", "keep": [member.id], "noun": form} for form in forms)


def negations(sentence: Sentence, other: Sentence) -> list[Step]:
    """The steps that might take a denial out of the main clause."""
    tense = sentence.verb_group(sentence.root)[0]
    form = {"verb": _inflected(sentence.root, tense.tag, other)} if tense.key in ("do", "did") else {}
    return [{"rule": "negate", "at": word.id, **form} for word in denials(sentence)]


def denials(sentence: Sentence) -> list[Word]:
    return [word for word in sentence.words if word.lower in DENIALS]


def _inflected(verb: Word, tag: str, other: Sentence) -> str:
    """The verb in a tense: as the other sentence spells it, or else by the regular rule."""
    own = lemmas(verb.text, "v") or (verb.lower,)
    for word in other.words:
        if set(lemmas(word.text, "v")) & set(own) and word.is_verb and is_verb_form(word.text, tag):
            return word.lower
    base = own[0] if verb.tag == "VB" else own[-1]
    if tag == "VBZ":
        return "has" if base == "have" else base + ("es" if base.endswith(("s", "h", "x", "o")) else "s")
    return base if tag in ("VB", "VBP") else base.removesuffix("e") + ("ing" if tag == "VBG" else "ed")
