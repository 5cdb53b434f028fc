"""The other shapes that a sentence can take, chosen with an eye on the sentence that it should come to meet."""

from collections.abc import Callable, Iterator

from whyso.documents.fact import Fact
from whyso.kernel import operators as table
from whyso.kernel.extractions import life_dates
from whyso.kernel.grammar import conjuncts, is_supplement, own_words, subject, verb_group
from whyso.kernel.lexicon import is_verb_form, lemmas
from whyso.kernel.rewrite import Step
from whyso.kernel.sentence import Sentence, Word, text_of
from whyso.kernel.tokens import tokenize
from whyso.logic.drafts import Draft
from whyso.logic.parsing import parse
from whyso.logic.vocabulary import Content, content

_PRONOUNS = ("it", "he", "she", "they")


def content_of(sentence: Sentence) -> Content:
    return content(tuple(word.text for word in sentence.words))


def variants(start: Draft, other: Sentence, is_useful: Callable[[Draft], bool], most: int) -> list[Draft]:
    """Breadth first, so that short proofs come first."""
    found, seen = [start], {str(start.sentence)}
    for draft in found:
        for step in _proposals(draft, other):
            new = draft.apply(step)
            if new and str(new.sentence) not in seen and is_useful(new):
                seen.add(str(new.sentence))
                found.append(new)
                if len(found) == most:
                    return found
    return found


def _proposals(draft: Draft, other: Sentence) -> Iterator[Step]:
    sentence, root = draft.sentence, draft.sentence.root
    wanted, said = content_of(other), {word.lower for word in other.words}
    unmatched = content_of(sentence).lacking(wanted)
    taken = [step["rule"] for step, _ in draft.steps]
    be = "was" if "was" in {word.key for word in other.words} else "is"

    def is_wanted(ids: frozenset[int]) -> bool:
        own = content(tuple(word.text for word in sentence.phrase(ids)))
        return len(wanted.lacking(own)) < len(own.words) or any(map(own.has_kin, unmatched))

    for word in sentence.words:
        at = {"at": word.id}
        if word.dep != "conj" and sentence.child(word, "conj"):
            members = conjuncts(sentence, word)
            shared = sentence.below(*(child for child in sentence.children(word) if child.dep.startswith("nsubj")))
            kept = [member.id for member in members if is_wanted(own_words(sentence, member) - shared)]
            singles = [[id_] for id_ in kept or [member.id for member in members[:3]]]
            yield from ({"rule": "split", **at, "keep": keep} for keep in [kept] * (len(kept) > 1) + singles)
        located = word.dep == "prep" and sentence.parent(word).dep == "attr" and not other.child(other.root, "attr")
        if (word.dep in ("relcl", "acl", "advcl") or located) and is_wanted(sentence.below(word)):
            yield {"rule": "relative", **at, **({} if word.dep == "relcl" else {"be": be})}
            if word.tag == "VBN" and be == "is" and other.root.tag == "VBD":
                yield {"rule": "relative", **at, "be": "was"}
        if word.dep == "pcomp" and is_wanted(frozenset([word.id])):
            yield {"rule": "means", **at, "verb": _inflected(word, root.tag, other)}
        if word.dep == "pobj" and sentence.parent(word).lower == "as" and word.lower in said:
            yield {"rule": "apposition", **at}
        if word.dep == "relcl" or word.lower.rstrip("s") in ("kind", "type", "sort", "form"):
            yield {"rule": "shorten", **at}
        if word.dep == "appos" and is_wanted(sentence.below(word)):
            yield {"rule": "apposition", **at}
            yield {"rule": "apposition", **at, "be": be}
        if word.lower in ("such as", "including") and word.lower not in said and is_wanted(sentence.below(word)):
            yield {"rule": "example", **at}
        if (
            word.head == root.id
            and sentence.follows(root, word)
            and word.dep in ("prep", "advcl", "advmod")
            and word.lower not in said
        ):
            yield {"rule": "drop", **at}
        if word.is_aside:
            dates = life_dates(sentence, word)
            yield from ({"rule": "life", **at, "event": event} for event in dates if event in said)
            given = sentence.words[: sentence.place[word.head]] if dates else ()
            if len(wanted_names := [name for name in given if name.lower in said]) == 1:
                yield {"rule": "name", "at": wanted_names[0].id}
    if sentence.child(root, "agent") and not other.child(other.root, "agent"):
        auxiliary = sentence.child(root, "auxpass") or root
        tag = {"being": "VBG", "been": "VBN", "be": "VB"}.get(auxiliary.lower, auxiliary.tag)
        yield {"rule": "active", "at": root.id, "verb": _inflected(root, tag, other)}
    if sentence.child(root, "expl") and not other.child(other.root, "expl"):
        yield {"rule": "there"}
    if "identity" not in taken:
        yield {"rule": "identity"}
    for word in sentence.children(root, "prep", "agent", "advcl", "npadvmod") if taken.count("move") < 2 else ():
        if is_wanted(sentence.below(word)) and not is_supplement(sentence, word):
            yield {"rule": "move", "at": word.id}


def negations(sentence: Sentence, other: Sentence) -> list[Step]:
    """The steps that might take a denial out of the main clause."""
    tense = verb_group(sentence, sentence.root)[0]
    form = {"verb": _inflected(sentence.root, tense.tag, other)} if tense.key in ("do", "did") else {}
    return [{"rule": "negate", "at": word.id, **form} for word in denials(sentence)]


def denials(sentence: Sentence) -> list[Word]:
    return [
        word for word in sentence.words if word.lower in table.NEGATIONS | table.NEGATIVE | {"not all", "not every"}
    ]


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


def antecedent(fact: Fact) -> Word | None:
    """The subject of the sentence that the fact leans on, as one word whose text is the whole phrase."""
    for part in reversed([part for part in fact.context if part.kind == "previous"]):
        earlier = parse(tokenize(part.quote))
        who = subject(earlier, earlier.root) if earlier else None
        if not (earlier and who and who.lower in _PRONOUNS):
            if not (earlier and who and who.is_noun):
                return None
            remarks = [child for child in earlier.children(who) if is_supplement(earlier, child)]
            return who._replace(text=text_of(earlier.phrase(earlier.below(who) - earlier.below(*remarks))))
    return None


def resolved(draft: Draft, fact: Fact) -> Draft | None:
    """The draft with its subject pronoun replaced by the subject before, if the two agree in number."""
    pronoun = subject(draft.sentence, draft.sentence.root)
    who = antecedent(fact) if pronoun and pronoun.lower in _PRONOUNS else None
    if not (pronoun and who) or who.is_plural != (pronoun.lower == "they"):
        return None
    if pronoun.lower in ("he", "she") and not who.is_name:
        return None
    return draft.apply({"rule": "refer", "at": pronoun.id, "with": who.text}, fact)
