"""The rules that state by itself something that a sentence says in passing."""

import re
from collections.abc import Sequence

from whyso.kernel import operators as table
from whyso.kernel.grammar import RELATIVE_PRONOUNS, determiner, is_definite, is_supplement, own_words, subject
from whyso.kernel.lexicon import is_verb_form, lemmas
from whyso.kernel.polarity import position
from whyso.kernel.premises import Premise
from whyso.kernel.quantities import date
from whyso.kernel.relations import Polarity, Relation
from whyso.kernel.rewrite import Rewrite, Step, lifted
from whyso.kernel.sentence import ROOT, SUBJECTS, RejectedError, Sentence, Word, assemble, lowered, require, text_of
from whyso.kernel.tokens import tokenize

_HEDGES = (
    table.CONDITIONS | table.MODALS | table.NOT_RESTRICTIVE | {"according to", "unless", ":", "suppose", "imagine"}
)


_SUPPOSING = ("given", "provided", "granted", "left", "used", "taken", "asked", "compared")


def relative(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """State a clause that describes something: "X, which V, ..." and "X is a Y that V" each say that X V."""
    clause = sentence[step["at"]]
    who = _described(sentence, clause)
    words, top = sentence.tree(clause, dep="ROOT", head=ROOT), clause
    named = _bare_phrase(sentence, who, clause.id, clause)
    if clause.dep == "relcl" and [word.lower for word in words[:2]] == ["in", "which"]:
        named = [word._replace(dep="pobj", head=words[0].id) if word.id == who.id else word for word in named]
        words = [*words[2:], words[0]._replace(head=clause.id), *lowered(named)]
    elif clause.dep == "relcl":
        require(subject(sentence, clause) == words[0] and words[0].lower in RELATIVE_PRONOUNS, "it has its own subject")
        words = named + words[1:]
    elif clause.tag in ("VBN", "VBG") and not sentence.child(clause, *SUBJECTS, "mark", "aux"):
        words = [*named, sentence.coin(_be(sentence, step, clause), "VBZ", "auxpass", clause.id), *lowered(words)]
    elif clause.lower in ("in", "from") and any(place.is_name for place in sentence.children(clause, "pobj")):
        top = sentence.coin(_be(sentence, step, clause), "VBZ", "ROOT", ROOT)
        words = [*_bare_phrase(sentence, who, top.id, clause), top, *sentence.tree(clause, head=top.id)]
    else:
        raise RejectedError(f"“{clause.text}” heads no relative clause")
    reason = f"The clause describes “{who.text}”, so it holds by itself."
    return Rewrite(assemble(_tensed(words)), Relation.FORWARD, reason)


def _described(sentence: Sentence, clause: Word) -> Word:
    """The phrase that the sentence asserts the clause of."""
    noun, root, who = sentence.parent(clause), sentence.root, subject(sentence, sentence.root)
    while noun.dep == "conj":
        noun = sentence.parent(noun)
    _check_asserted(sentence, noun)
    if who and noun.dep == "attr" and noun.head == root.id and root.is_be:
        first = determiner(sentence, noun)
        plain = not first or first.key in ("a", "the") or date(first.text)
        hedged = any(child.lower in table.NOT_RESTRICTIVE for child in sentence.children(noun))
        upward = position(sentence, root).polarity is Polarity.UP
        require(upward and plain and not (hedged and clause.dep != "relcl"), "it is not asserted of the subject")
        return who
    if who and clause.dep == "advcl" and noun is root and clause.tag == "VBN" and sentence.follows(who, clause):
        require(who.is_name and clause.lower not in _SUPPOSING, "the opening phrase may be a condition")
        return who
    require(is_supplement(sentence, clause) and is_definite(sentence, noun), "the clause is not about one thing")
    return noun


def means(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Who does something "by V-ing" does V."""
    action, root, form = sentence[step["at"]], sentence.root, step["verb"]
    by, who = sentence.parent(action), subject(sentence, sentence.root)
    if not (who and action.dep == "pcomp" and by.lower == "by" and by.head == root.id):
        raise RejectedError("the main verb has no “by” phrase with this verb")
    require(not sentence.child(root, "aux", "auxpass", "neg") and not sentence.child(action, "conj"), "it is qualified")
    require(position(sentence, root).polarity is Polarity.UP, "the main verb is not asserted")
    require(set(lemmas(form, "v")) & set(lemmas(action.text, "v")) and is_verb_form(form, root.tag), "the verb changes")
    _check_asserted(sentence, root)
    fronted = [child for child in sentence.children(root, "prep") if child is not by and sentence.follows(root, child)]
    require(not fronted, "the opening phrase may limit all that follows")
    words = _bare_phrase(sentence, who, action.id) + sentence.tree(
        action, text=form, tag=root.tag, dep="ROOT", head=ROOT
    )
    return Rewrite(assemble(words), Relation.FORWARD, "What is done by an action involves doing that action.")


def apposition(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Two phrases side by side name one thing: say that it `is` so, or put the second for the first."""
    second = sentence[step["at"]]
    first = sentence.parent(second)
    if first.lower == "as" and sentence.parent(first).lower == "known" and "be" not in step:
        known = sentence.parent(first)
        require(known.dep == "acl" and is_supplement(sentence, known) and not sentence.child(known, "neg"), "no alias")
        first = sentence.parent(known)
    else:
        between = sentence.words[
            sentence.place[first.id] + 1 : min(map(sentence.place.__getitem__, sentence.below(second)))
        ]
        adjacent = all(word.is_aside or word.dep == "punct" for word in between)
        require(second.dep == "appos" and adjacent, f"“{second.text}” is not in apposition")
    end = sentence.phrase(sentence.below(second))[-1]
    listed = sentence.child(first, "conj", "cc") or {sentence.beside(end, 1), sentence.beside(end, 2)} & {"and", "or"}
    require(not listed and not sentence.child(second, "conj", "appos"), "the phrases may be part of a list")
    for word in sentence.phrase(sentence.below(first)):
        require(
            word.lower not in table.OPERATORS - {"a", "an"} or word.dep not in ("det", "neg", "advmod"),
            "a phrase is quantified",
        )
    require(
        is_definite(sentence, first) or second.is_name or not determiner(sentence, first), "neither phrase is definite"
    )
    assumed = (f"“{first.text}” and “{second.text}” name one thing.",)
    if "be" not in step:
        require(is_definite(sentence, second) or not determiner(sentence, second), "the second phrase is not a name")
        rest = sentence.edited(
            sentence.below(first) - sentence.below(second), [second._replace(dep=first.dep, head=first.head)]
        )
        commas = {
            word.id
            for word in rest.words
            if word.text == "," and abs(rest.place[word.id] - rest.place[second.id]) <= len(sentence.below(second))
        }
        return Rewrite(
            rest.edited(commas),
            Relation.FORWARD,
            "Both phrases name the same thing.",
            first.text,
            second.text,
            assumptions=assumed,
        )
    _check_asserted(sentence, first)
    verb = sentence.coin(_be(sentence, step, second), "VBZ", "ROOT", ROOT)
    words = [*_bare_phrase(sentence, first, verb.id, second), verb, *sentence.tree(second, dep="attr", head=verb.id)]
    return Rewrite(assemble(_tensed(words)), Relation.FORWARD, "Both phrases name the same thing.", assumptions=assumed)


def example(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """What holds of "drugs such as X" or "drugs, including X" holds of X."""
    link = sentence[step["at"]]
    group, member = sentence.parent(link), sentence.child(link, "pobj")
    if member is None or link.lower not in ("such as", "including") or not group.is_plural:
        raise RejectedError("no example of a plural is given here")
    first = determiner(sentence, group)
    require(
        not first or first.lower not in table.NEGATIVE | {"few", "very few", "most", "not all"},
        "the plural is quantified",
    )
    require(
        not sentence.child(member, "cc") or sentence.child(member, "cc").lower == "and", "the examples are alternatives"
    )
    at = position(sentence, group, apart=sentence.below(group))
    require(at.polarity is Polarity.UP and not sentence.child(group, "conj"), "the plural is not in an upward position")
    gone = sentence.below(group) - sentence.below(member)
    gone |= {
        word.id
        for word in sentence.words
        if word.text == ","
        and sentence.follows(word, group)
        and (sentence.follows(link, word) or group.dep in SUBJECTS)
    }
    rest = sentence.edited(gone, [member._replace(dep=group.dep, head=group.head)])
    return lifted(
        rest, Relation.FORWARD, at, f"“{member.text}” is given as one of the “{group.text}”.", group.text, member.text
    )


def life(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """ "X (born DATE)" and "X (DATE – DATE) was" give the days on which X was born and died."""
    aside = sentence[step["at"]]
    dates = life_dates(sentence, aside)
    require(step["event"] in dates, "the brackets give no such date")
    when = dates[step["event"]]
    verb = sentence.coin(step["event"], "VBN" if step["event"] == "born" else "VBD", "ROOT", ROOT)
    link = sentence.coin("on" if "day" in (date(when) or ()) else "in", "IN", "prep", verb.id, 2)
    words = _bare_phrase(sentence, sentence.parent(aside), verb.id)
    words += [sentence.coin("was", "VBD", "auxpass", verb.id, 3)] * (step["event"] == "born")
    words += [verb, link, sentence.coin(when, "CD", "pobj", link.id, 4)]
    assumed = (f"“{aside.text}” gives the dates of a life.",)
    return Rewrite(
        assemble(words), Relation.FORWARD, "The brackets after the name give this date.", assumptions=assumed
    )


def life_dates(sentence: Sentence, aside: Word) -> dict[str, str]:
    """The dates of birth and death in brackets after the subject's name."""
    person = sentence.parent(aside)
    if not (aside.is_aside and person.is_name and person.dep in SUBJECTS and person.head == sentence.root.id):
        return {}
    tokens = tokenize(aside.text[1:-1])
    if (
        len(tokens) > 2
        and tokens[-2] in "—–-"
        and all(len(date(token) or ()) == 3 for token in (tokens[-3], tokens[-1]))
    ):
        return {"born": tokens[-3], "died": tokens[-1]} if sentence.root.is_be else {}
    return (
        {"born": tokens[-1]} if "born" in tokens and date(tokens[-1]) and not re.search("[—–]|died", aside.text) else {}
    )


def name(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Call someone whose dates the sentence gives by one given name, at `at`, and the surname."""
    kept = sentence[step["at"]]
    surname = next(word for word in sentence.upward(kept) if word.dep not in ("compound", "nmod"))
    require(any(life_dates(sentence, aside) for aside in sentence.children(surname)), "nothing shows a person's name")
    given = [word for word in sentence.words[: sentence.place[surname.id]] if word is not kept]
    require(given and all(word.text[0].isupper() or word.text == '"' for word in given), "there is no other given name")
    rest = sentence.edited((word.id for word in given), [kept._replace(dep="compound", head=surname.id)])
    reason = f"“{text_of(given)}” is only another of the person's given names."
    return Rewrite(rest, Relation.FORWARD, reason, text_of(given), assumptions=(reason,))


def _check_asserted(sentence: Sentence, word: Word) -> None:
    for above in sentence.upward(word):
        require(
            above.dep not in ("ccomp", "advcl", "xcomp", "csubj", "parataxis", "dep"),
            "it stands in a clause that is not asserted",
        )
    for child in sentence.children(sentence.root):
        hedges = _HEDGES.intersection(other.lower for other in (child, *sentence.children(child, "mark")))
        hedges |= table.CONDITIONS.intersection(other.lower for other in sentence.children(child))
        require(
            child.dep in ("attr", "dobj") or not (hedges or child.dep in ("parataxis", "dep")),
            "the sentence is hedged, reported or conditional",
        )
    fronted = [child for child in sentence.children(sentence.root, "prep") if sentence.follows(sentence.root, child)]
    require(not fronted or sentence.root.tag == "VBD", "the opening phrase may limit all that follows")


def _be(sentence: Sentence, step: Step, predicate: Word) -> str:
    """The tense is the main clause's, but what "is a film made in 1990" also "was made in 1990"."""
    tenses = {
        "was" if word.tag == "VBD" else "is"
        for word in (sentence.child(sentence.root, "aux", "auxpass") or sentence.root,)
    }
    require(step["be"] in tenses or (step["be"] == "was" and predicate.tag == "VBN"), "the tense changes")
    return step["be"]


def _tensed(words: list[Word]) -> list[Word]:
    return [word._replace(tag="VBD") if word.text == "was" else word for word in words]


def _bare_phrase(sentence: Sentence, noun: Word, verb: int, *apart: Word) -> list[Word]:
    """The noun's phrase as the subject of a new verb, less the remarks on it."""
    remarks = [child for child in sentence.children(noun) if is_supplement(sentence, child) and not child.is_aside]
    ids = (sentence.below(noun) if noun.dep in SUBJECTS else own_words(sentence, noun)) - sentence.below(
        *remarks, *apart
    )
    return [word for word in sentence.tree(noun, dep="nsubj", head=verb) if word.id in ids]
