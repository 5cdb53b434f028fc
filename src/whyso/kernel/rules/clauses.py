"""The rules that state by itself something that a sentence says in passing."""

from collections.abc import Sequence

from whyso.kernel import operators as table
from whyso.kernel.grammar import RELATIVE_PRONOUNS, as_subject, determiner, is_definite, is_supplement, subject
from whyso.kernel.lexicon import is_inflection
from whyso.kernel.polarity import position
from whyso.kernel.premises import Premise
from whyso.kernel.quantities import date
from whyso.kernel.relations import Polarity, Relation
from whyso.kernel.rewrite import Rewrite, Step, lifted
from whyso.kernel.sentence import ROOT, SUBJECTS, RejectedError, Sentence, Word, assemble, lowered, require

OUTCOMES = {"managed": True, "failed": False, "forgot": False, "neglected": False}
"""Whether the thing was done."""

_HEDGES = table.CONDITIONS | table.MODALS | table.NOT_RESTRICTIVE | table.QUALIFIERS | {":"}
_SUPPOSING = table.words("given provided granted left used taken asked compared")


def relative(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """State a clause that describes something: "X, which V, ..." and "X is a Y that V" each say that X V."""
    clause = sentence[step["at"]]
    who = _described(sentence, clause)
    words, named = sentence.tree(clause, dep="ROOT", head=ROOT), as_subject(sentence, who, clause.id, clause)
    if clause.dep == "relcl" and [word.lower for word in words[:2]] == ["in", "which"]:
        named = [word._replace(dep="pobj", head=words[0].id) if word.id == who.id else word for word in named]
        words = [*words[2:], words[0]._replace(head=clause.id), *lowered(named)]
    elif clause.dep == "relcl":
        require(subject(sentence, clause) == words[0] and words[0].lower in RELATIVE_PRONOUNS, "it has its own subject")
        words = named + words[1:]
    elif clause.tag in ("VBN", "VBG") and not sentence.child(clause, *SUBJECTS, "mark", "aux"):
        words = [*named, _be(sentence, step, clause)._replace(dep="auxpass", head=clause.id), *lowered(words)]
    elif clause.lower in ("in", "from") and any(place.is_name for place in sentence.children(clause, "pobj")):
        verb = _be(sentence, step, clause)
        words = [*as_subject(sentence, who, verb.id, clause), verb, *sentence.tree(clause, head=verb.id)]
    else:
        raise RejectedError(f"“{clause.text}” heads no relative clause")
    return Rewrite(assemble(words), Relation.FORWARD, f"The clause describes “{who.text}”, so it holds by itself.")


def _described(sentence: Sentence, clause: Word) -> Word:
    """The phrase that the sentence asserts the clause of."""
    root, who = sentence.root, subject(sentence, sentence.root)
    _check_asserted(sentence, sentence.parent(clause))
    noun = next(above for above in sentence.upward(sentence.parent(clause)) if above.dep != "conj")
    if who and noun.dep == "attr" and noun.head == root.id and root.is_be:
        first = determiner(sentence, noun)
        plain = not first or first.key in ("a", "the") or date(first.text)
        hedged = clause.dep != "relcl" and any(word.lower in table.NOT_RESTRICTIVE for word in sentence.children(noun))
        require(plain and not hedged and _is_upward(sentence, root), "it is not asserted of the subject")
        return who
    if who and clause.dep == "advcl" and noun is root and clause.tag == "VBN" and sentence.follows(who, clause):
        require(who.is_name and clause.lower not in _SUPPOSING, "the opening phrase may be a condition")
        return who
    noun = sentence.parent(clause)
    require(is_supplement(sentence, clause) and is_definite(sentence, noun), "the clause is not about one thing")
    return noun


def means(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Who does something "by V-ing" does V."""
    action, root, form = sentence[step["at"]], sentence.root, step["verb"]
    by, who = sentence.parent(action), subject(sentence, sentence.root)
    if not (who and action.dep == "pcomp" and by.lower == "by" and by.head == root.id):
        raise RejectedError("the main verb has no “by” phrase with this verb")
    _check_asserted(sentence, root)
    qualified = sentence.child(root, "aux", "auxpass") or sentence.child(action, "conj")
    require(_is_upward(sentence, root) and not qualified, "the main verb is not plainly asserted")
    require(is_inflection(form, action.text, root.tag), "the verb or its tense changes")
    words = as_subject(sentence, who, action.id) + sentence.tree(action, text=form, tag=root.tag, dep="ROOT", head=ROOT)
    return Rewrite(assemble(words), Relation.FORWARD, "What is done by an action involves doing that action.")


def outcome(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Who managed to V did V, and who failed to V did not."""
    root, action = sentence.root, sentence.child(sentence.root, "xcomp")
    to = sentence.child(action, "aux") if action else None
    if not (action and to and root.tag == "VBD" and root.lower in OUTCOMES and sentence.beside(root, 1) == "to"):
        raise RejectedError("the main verb does not tell how an attempt ended")
    plain = not sentence.child(root, "conj", "advmod") and not sentence.child(action, "conj", "neg")
    require(plain and _is_upward(sentence, root), "the outcome is not plainly asserted")
    changed = [child._replace(head=action.id) for child in sentence.children(root) if child is not action]
    if OUTCOMES[root.lower]:
        require(is_inflection(step["verb"], action.text, "VBD"), "the verb or its tense changes")
        changed.append(action._replace(text=step["verb"], tag="VBD", dep="ROOT", head=ROOT))
        return Rewrite(sentence.edited({root.id, to.id}, changed), Relation.FORWARD, "What was managed was done.")
    changed += [root._replace(text="did", dep="aux", head=action.id), to._replace(text="not", tag="RB", dep="neg")]
    changed.append(action._replace(dep="ROOT", head=ROOT))
    return Rewrite(sentence.edited((), changed), Relation.FORWARD, f"Who {root.lower} to do it did not do it.")


def apposition(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Two phrases side by side name one thing: say that it is so, with `be`, or put the second for the first."""
    second = sentence[step["at"]]
    first, phrase = _first_name(sentence, second), sentence.phrase(sentence.below(second))
    following = {sentence.beside(phrase[-1], 1), sentence.beside(phrase[-1], 2)}
    listed = sentence.child(first, "conj", "cc") or sentence.child(second, "conj", "appos") or following & {"and", "or"}
    require(not listed, "the phrases may be part of a list")
    for word in (*sentence.children(first), *sentence.children(second)):
        require(word.lower not in table.OPERATORS or word.key == "a", "a phrase is quantified")
    require(is_definite(sentence, first) or second.is_name or not determiner(sentence, first), "neither is definite")
    reason = f"“{first.text}” and “{second.text}” name one thing."
    if "be" in step:
        _check_asserted(sentence, first)
        verb = _be(sentence, step, second)
        words = [*as_subject(sentence, first, verb.id, second), verb, *sentence.tree(second, dep="attr", head=verb.id)]
        return Rewrite(assemble(words), Relation.FORWARD, reason, assumptions=(reason,))
    require(is_definite(sentence, second) or not determiner(sentence, second), "the second phrase is not a name")
    rest = _promoted(sentence, first, second)
    return Rewrite(rest, Relation.FORWARD, reason, first.text, second.text, assumptions=(reason,))


def _first_name(sentence: Sentence, second: Word) -> Word:
    """The noun that stands right before the second phrase, or before "known as"."""
    first = sentence.parent(second)
    if first.lower == "as" and (known := sentence.parent(first)).lower == "known":
        require(known.dep == "acl" and is_supplement(sentence, known) and not sentence.child(known, "neg"), "no alias")
        return sentence.parent(known)
    start = min(sentence.place[id_] for id_ in sentence.below(second))
    adjacent = all(
        word.is_aside or word.text in (",", "—", '"') for word in sentence.words[sentence.place[first.id] + 1 : start]
    )
    require(second.dep == "appos" and adjacent, f"“{second.text}” is not in apposition")
    return first


def example(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """What holds of "drugs such as X" or "drugs, including X" holds of X."""
    link = sentence[step["at"]]
    group, member = sentence.parent(link), sentence.child(link, "pobj")
    if member is None or link.lower not in ("such as", "including") or not group.is_plural:
        raise RejectedError("no example of a plural is given here")
    first = determiner(sentence, group)
    require(not first or first.lower in table.EXISTENTIAL | {"all", "many"}, "the plural is quantified or counted")
    require(all(word.lower != "or" for word in sentence.phrase(sentence.below(member))), "they are alternatives")
    at = position(sentence, group, apart=sentence.below(group))
    require(at.polarity is Polarity.UP and not sentence.child(group, "conj"), "the plural is not in an upward position")
    reason = f"“{member.text}” is given as one of the “{group.text}”."
    return lifted(_promoted(sentence, group, member), Relation.FORWARD, at, reason, group.text, member.text)


def _promoted(sentence: Sentence, outer: Word, inner: Word) -> Sentence:
    """The sentence with the inner phrase in the place of the outer, and without the commas that set it off."""
    places, kept = ([sentence.place[id_] for id_ in sentence.below(word)] for word in (outer, inner))
    around = [*sentence.words[min(places) : min(kept)], *sentence.words[max(kept) : max(places) + 2]]
    gone = sentence.below(outer) - sentence.below(inner) | {word.id for word in around if word.text == ","}
    return sentence.edited(gone, [inner._replace(dep=outer.dep, head=outer.head)])


def _is_upward(sentence: Sentence, word: Word) -> bool:
    return position(sentence, word).polarity is Polarity.UP


def _check_asserted(sentence: Sentence, word: Word) -> None:
    for above in sentence.upward(word):
        embedded = above.dep in ("ccomp", "advcl", "xcomp", "csubj", "parataxis", "dep")
        require(not embedded, "it stands in a clause that is not asserted")
        require(all(link.lower != "or" for link in sentence.children(above, "cc")), "it is one of two alternatives")
    root = sentence.root
    for child in sentence.children(root):
        marks = {other.lower for other in sentence.children(child)} & (table.CONDITIONS | table.QUALIFIERS)
        hedged = child.lower in _HEDGES or marks or child.dep in ("parataxis", "dep")
        require(not hedged, "the sentence is hedged, reported or conditional")
        opening = child.dep == "prep" and sentence.follows(root, child) and root.tag != "VBD"
        require(not opening, "the opening phrase may limit all that follows")


def _be(sentence: Sentence, step: Step, predicate: Word) -> Word:
    """A new main verb. It has the main clause's tense, but what "is a film made in 1990" also "was made in 1990"."""
    past = (sentence.child(sentence.root, "aux", "auxpass") or sentence.root).tag == "VBD"
    allowed = {"was"} if past else {"is", "was"} if predicate.tag == "VBN" else {"is"}
    require(step["be"] in allowed, "the tense changes")
    return sentence.coin(step["be"], "VBD" if step["be"] == "was" else "VBZ", "ROOT", ROOT)
