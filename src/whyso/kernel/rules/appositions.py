"""The rules about a phrase that stands beside another: an `apposition`, and an `example`."""

from whyso.kernel import operators as table
from whyso.kernel.grammar import as_subject, copula
from whyso.kernel.lexicon import same_term
from whyso.kernel.relations import Relation
from whyso.kernel.rewrite import Cited, Rewrite, Step, lifted, position
from whyso.kernel.rules.clauses import be_form, check_asserted, is_nested
from whyso.kernel.rules.coordination import holds_jointly
from whyso.kernel.sentence import ROOT, RejectedError, Sentence, Word, assemble, lowered, mentions, require


def apposition(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Two phrases side by side name one thing: say that it is so, with `be`, or put the second for the first."""
    second = sentence[step["at"]]
    first, phrase = _first_name(sentence, second), sentence.phrase(sentence.below(second))
    following = {sentence.beside(phrase[-1], 1), sentence.beside(phrase[-1], 2)}
    listed = sentence.child(first, "conj", "cc") or sentence.child(second, "conj", "appos") or following & {"and", "or"}
    require(not listed, "the phrases may be part of a list")
    for word in (*sentence.children(first), *sentence.children(second)):
        require(word.lower not in table.OPERATORS or word.key == "a", "a phrase is quantified")
    require(sentence.is_definite(first) or second.is_name or not sentence.determiner(first), "neither is definite")
    reason = f"“{first.text}” and “{second.text}” name one thing."
    if "be" in step:
        check_asserted(sentence, first)
        close = not sentence.is_supplement(second)
        require(close or not is_nested(sentence, first), "it may describe the larger phrase")
        be = be_form(sentence, step, second)
        if close and second.is_name and first.tag == "NN":
            # "The poet Mary Holt" is a poet.
            role = _predicate(sentence, first, first.text, not sentence.determiner(first), second)
            stated = copula(sentence, second, be, role)
        else:
            stated = copula(sentence, first, be, sentence.tree(second, dep="attr"), second)
        return Rewrite(stated, Relation.FORWARD, reason, assumptions=(reason,))
    require(sentence.is_definite(second) or not sentence.determiner(second), "the second phrase is not a name")
    rest = promoted(sentence, first, second)
    if (dates := sentence.child(first, "aside")) and second.is_name:
        at = max(rest.place[id_] for id_ in rest.below(second)) + 1
        rest = assemble([*rest.words[:at], dates._replace(head=second.id), *rest.words[at:]])
    return Rewrite(rest, Relation.FORWARD, reason, first.text, second.text, assumptions=(reason,))


def _first_name(sentence: Sentence, second: Word) -> Word:
    """The noun that stands right before the second phrase, or before "known as"."""
    first = sentence.parent(second)
    if first.lower == "as" and (known := sentence.parent(first)).lower == "known":
        require(known.dep == "acl" and sentence.is_supplement(known) and not sentence.child(known, "neg"), "no alias")
        return sentence.parent(known)
    start = min(sentence.place[id_] for id_ in sentence.below(second))
    between = sentence.words[sentence.place[first.id] + 1 : start]
    adjacent = all(word.is_aside or word.text in (",", "—", '"') for word in between)
    require(second.dep == "appos" and adjacent and not second.is_verb, f"“{second.text}” is not in apposition")
    bare = not any(sentence.determiner(word) for word in (first, second))
    require(not (bare and first.is_name and second.is_name), "the second name may be that of a place or a group")
    return first


def example(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """What holds of "drugs such as X" or "drugs, including X" holds of X. With `keep`, say that one X is a drug."""
    link = sentence[step["at"]]
    group, member = sentence.parent(link), sentence.child(link, "pobj")
    if member is None or link.lower not in ("such as", "including") or not group.is_plural:
        raise RejectedError("no example of a plural is given here")
    # "Side effects of drugs such as nausea"
    holder = sentence.parent(sentence.parent(group))
    require(group.dep != "pobj" or not holder.is_plural, f"it may be an example of “{holder.text}”")
    if "keep" in step:
        return _classified(sentence, step, link, sentence.conjuncts(member))
    require(link.lower == "such as" or sentence.is_supplement(link), "it may name a part, and not a member")
    require(not holds_jointly(sentence, group), "it may hold only of them all together")
    first = sentence.determiner(group)
    require(not first or first.lower in table.EXISTENTIAL | {"all", "many"}, "the plural is quantified or counted")
    require(not mentions(sentence.phrase(sentence.below(member)), {"or"}), "they are alternatives")
    at = position(sentence, group, apart=sentence.below(group))
    require(at.is_upward and not sentence.child(group, "conj"), "the plural is not in an upward position")
    reason = f"“{member.text}” is given as one of the “{group.text}”."
    return lifted(promoted(sentence, group, member), Relation.FORWARD, at, reason, group.text, member.text)


def _classified(sentence: Sentence, step: Step, link: Word, members: list[Word]) -> Rewrite:
    group, member, form = sentence.parent(link), sentence[step["keep"][0]], step["noun"]
    named = link.lower == "such as" and member in members and same_term(group.text, form)
    require(named and group.dep != "conj" and not sentence.child(group, "conj"), "it is not given as an example")
    require(all(above.dep != "ccomp" for above in sentence.upward(group)), "it stands in a report")
    singular = form != group.text
    counting = sentence.children(group, "det", "predet", "nummod", "poss")
    kind = _predicate(sentence, group, form, singular, link, *counting)
    own = sentence.phrase(sentence.own_words(member))
    require(not mentions(kind + own, table.OPERATORS - {"a", "an"}), "a phrase is quantified")
    stated = copula(sentence, member, "is" if singular else "are", kind)
    return Rewrite(stated, Relation.FORWARD, f"“{member.text}” is given as one of the “{group.text}”.")


def _predicate(sentence: Sentence, noun: Word, form: str, adds_article: bool, *apart: Word) -> list[Word]:
    """The noun's phrase as it stands after "is"."""
    said = noun._replace(text=form, tag=noun.tag if form == noun.text else "NN", dep="attr")
    words = [said if word.id == noun.id else word for word in lowered(as_subject(sentence, noun, ROOT, *apart))]
    return [sentence.coin("a", "DT", "det", noun.id, 2)] * adds_article + words


def promoted(sentence: Sentence, outer: Word, inner: Word) -> Sentence:
    """The sentence with the inner phrase in the place of the outer, and without the commas that set it off."""
    places, kept = ([sentence.place[id_] for id_ in sentence.below(word)] for word in (outer, inner))
    around = [*sentence.words[min(places) : min(kept)], *sentence.words[max(kept) : max(places) + 2]]
    gone = sentence.below(outer) - sentence.below(inner) | {word.id for word in around if word.text == ","}
    return sentence.edited(gone, [inner._replace(dep=outer.dep, head=outer.head)])
