"""The scope of each operator in a parsed sentence, and what the scopes over a word do to a relation there.

The parse is only an assumption, so it is not taken at its word. An operator whose place in the parse is not one that
this module knows makes the whole sentence non-monotone, and so does a word that it precedes and fails to cover.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from whyso.kernel import operators as table
from whyso.kernel.grammar import (
    CLAUSES,
    conjuncts,
    determiner,
    governor,
    is_definite,
    is_episodic,
    is_progressive,
    is_supplement,
    own_words,
    subject,
    verb_group,
)
from whyso.kernel.quantities import date, quantity
from whyso.kernel.relations import DOWN, EVERY, FLAT, NO, NOT, SOME, UP, Context, Polarity, Relation, project
from whyso.kernel.sentence import SUBJECTS, Sentence, Word
from whyso.kernel.tokens import PUNCTUATION

Reading = Literal["plain", "definite", "sweeping", "kind", "likely"]
GENERIC = "speaks of all its kind, unless the documents name an exception."


@dataclass(frozen=True, slots=True)
class Scope:
    """`context` holds on a reading; a step that does not accept that reading finds the scope non-monotone.

    A `definite` phrase may be widened where nothing denies it. A `sweeping` one ("applies to staff", "may bring dogs")
    is heard as "any" unless something denies it. A `kind` ("a valve", "steel") may be narrowed to a kind that the
    documents name. No proof accepts a reading that is only `likely`.
    """

    operator: Word
    ids: frozenset[int]
    context: Context
    reading: Reading = "plain"
    assumption: str = ""


@dataclass(frozen=True, slots=True)
class Position:
    """The scopes over a word, innermost first, each with the context that holds there."""

    scopes: tuple[tuple[Scope, Context], ...]

    def lift(self, relation: Relation) -> Relation:
        for _, context in self.scopes:
            relation = project(relation, context)
        return relation

    @property
    def polarity(self) -> Polarity:
        lifted = self.lift(Relation.FORWARD)
        return Polarity.UP if lifted.entails else Polarity.DOWN if lifted.follows else Polarity.FLAT


def position(sentence: Sentence, word: Word, accept: Collection[Reading] = (), apart: Collection[int] = ()) -> Position:
    """Where the word stands, leaving out the operators in `apart`."""
    found: list[tuple[Scope, Context]] = []
    denied = False
    for scope in scopes(sentence):
        if word.id in scope.ids and scope.operator.id not in apart:
            holds = scope.reading in ("plain", *accept) or scope.reading == ("sweeping" if denied else "definite")
            found.append((scope, scope.context if holds else FLAT))
            denied ^= scope.context.polarity is Polarity.DOWN
    return Position(tuple(reversed(found)))


@lru_cache(maxsize=512)
def scopes(sentence: Sentence) -> tuple[Scope, ...]:
    """Outermost first."""
    found: list[Scope] = []
    everything = frozenset(sentence.place)
    for word in sentence.words:
        own = list(_operator_scopes(sentence, word, found))
        if word.lower in table.OPERATORS and word.lower not in table.MODALS and (word.dep, word.key) != ("name", "a"):
            quantified = word.lower == "than" and sentence.beside(word, 1) in table.UNIVERSAL | table.ANY
            own += [] if quantified else _uncovered(sentence, word, own) if own else [Scope(word, everything, FLAT)]
        found += [*own, *_phrase_scopes(sentence, word)]
    if not sentence.root.is_verb:
        found.append(Scope(sentence.root, everything, UP, "likely"))
    return tuple(sorted(found, key=lambda scope: (-len(scope.ids), scope.reading == "sweeping")))


def _operator_scopes(sentence: Sentence, word: Word, earlier: list[Scope]) -> Iterator[Scope]:
    text, head = word.lower, sentence.parent(word)
    over = [scope for scope in earlier if word.id in scope.ids and scope.context.polarity is not Polarity.UP]
    if text in table.ANY:
        licensed = any(scope.operator.lower in table.OPERATORS | table.DENYING for scope in over)
        yield from _quantifier(sentence, word, *((SOME, SOME) if licensed else (NO, UP)))
    elif text in ("most", "both", "either") and word.dep in ("advmod", "preconj"):
        yield Scope(word, sentence.below(head), FLAT if text == "most" else UP)
    elif text in table.QUANTIFIERS:
        shuns_negation = text.startswith(("some", "several")) and any(scope.context is NOT for scope in over)
        yield from _quantifier(sentence, word, *table.QUANTIFIERS[text], "likely" if shuns_negation else "plain")
    elif text in table.NEGATIONS | table.RARELY:
        if word.dep in ("neg", "advmod") and head.is_verb and head.dep not in ("aux", "auxpass", "amod"):
            yield from _body(sentence, word, head, NOT if text == "not" else NO if text == "never" else DOWN)
    elif text in table.CONDITIONS:
        if word.dep in ("mark", "advmod") and head.dep == "advcl":
            once = text == "when" and is_episodic(sentence, head)
            yield Scope(word, sentence.below(head) - {word.id}, DOWN, "likely" if once else "plain")
        elif head.dep in ("ccomp", "relcl", "xcomp") and text == "when":
            yield Scope(word, sentence.below(head), FLAT)
        elif text == "once" and word.dep == "advmod":
            yield Scope(word, frozenset(), UP)
    elif text in table.FOCUSING:
        yield _focus(sentence, word)
    elif text in table.DENYING | table.OPAQUE:
        yield from _complements(sentence, word)
    elif text == "but" and sentence.beside(word, -1) in table.NEGATIVE | table.ANY | table.UNIVERSAL:
        yield _focus(sentence, word)
    elif text == ":" and word.dep != "name":
        # What leads up to a colon can deny what follows it, or wait for it to be complete.
        explained = any(
            sentence.follows(clause, word) and subject(sentence, clause)
            for clause in sentence.children(sentence.root, "conj")
        )
        yield Scope(
            word, frozenset(w.id for w in sentence.words if not explained or sentence.follows(w, word)), UP, "likely"
        )
    elif quantity(word.text) and not (date(word.text) and not head.is_plural):
        yield from _number(sentence, word)


def _quantifier(
    sentence: Sentence, word: Word, restrictor: Context, body: Context, reading: Reading = "plain", assumption: str = ""
) -> Iterator[Scope]:
    noun = sentence.parent(word) if word.dep in ("det", "predet", "amod", "nummod") else word
    if noun.dep not in (*SUBJECTS, "dobj", "pobj", "attr", "dative", "npadvmod", "conj", "poss", "appos", "oprd"):
        return
    members = [member for member in conjuncts(sentence, noun)[1:] if determiner(sentence, member)]
    apart = members + [child for child in sentence.children(noun) if is_supplement(sentence, child)]
    ids = sentence.below(noun) - sentence.below(*apart) - {word.id}
    # "Almost every" and "few" are about proportions, which a narrower noun can upset.
    proportional = (word.lower.endswith("few") and restrictor is DOWN) or sentence.beside(
        word, -1
    ) in table.NOT_RESTRICTIVE
    yield Scope(word, ids, restrictor, "likely" if proportional else reading, assumption)
    verb = governor(sentence, noun)
    path = list(takewhile(lambda above: above is not verb, sentence.upward(noun)))
    holders = [above for above in path[1:] if above.is_noun]
    if holders and body.polarity is not Polarity.UP:
        # "A man with no hat left" says that someone left; "a friend of no one left" may not.
        if sentence.parent(noun).lower != "with":
            yield Scope(word, sentence.below(verb) - sentence.below(noun), FLAT)
    elif path:
        yield from _body(sentence, word, verb, body, path[-1])


def _body(sentence: Sentence, word: Word, verb: Word, context: Context, phrase: Word | None = None) -> Iterator[Scope]:
    """The part of a clause that an operator in it governs: the verb, and what does not outrank the operator."""
    inside, unsure = {verb.id}, set[int]()
    as_subject = phrase is not None and (phrase.dep in SUBJECTS or bool(sentence.child(verb, "expl")))
    for child in sentence.children(verb):
        ids = sentence.below(child)
        if child in (word, phrase) or child.dep in (*SUBJECTS, "mark", "punct", "expl", "cc"):
            continue
        if child.dep == "conj":
            joined_by = {cc.lower for cc in sentence.children(verb, "cc")}
            finite = child.tag in ("VBD", "VBZ", "VBP") or sentence.child(child, "aux")
            if not subject(sentence, child) and (as_subject or not finite):
                (inside if as_subject or (not phrase and joined_by == {"or"}) else unsure).update(ids)
        elif child.dep in ("aux", "auxpass", "neg") and not sentence.follows(child, word):
            continue
        elif child.dep == "advcl" and sentence.child(child, "mark", "advmod"):
            if sentence.follows(child, word) and table.CONDITIONS.isdisjoint(w.lower for w in sentence.children(child)):
                unsure |= ids
        else:
            earlier = not sentence.follows(child, word)
            outranks = earlier and any(other.lower in table.OPERATORS for other in sentence.phrase(ids))
            (unsure if outranks or (earlier and sentence.follows(verb, child)) else inside).update(ids)
    if context.polarity is not Polarity.UP:
        contrasts = [cc for cc in sentence.phrase(inside) if cc.lower == "but"]
        unsure.update(id_ for cc in contrasts for id_ in inside if sentence.follows(sentence[id_], cc))
        yield Scope(word, frozenset(unsure), FLAT)
    yield Scope(word, frozenset(inside), context)


def _number(sentence: Sentence, word: Word) -> Iterator[Scope]:
    amount, verb = quantity(word.text), governor(sentence, word)
    assert amount
    if amount.bare:
        if not amount.value:
            yield Scope(word, sentence.below(verb) - {word.id}, FLAT)
        elif is_episodic(sentence, verb) and not amount.dimension:
            yield from _quantifier(sentence, word, UP, UP, assumption=f"“{word.text}” means at least that many.")
        else:
            yield from _quantifier(sentence, word, UP, UP, "likely")
        return
    context = UP if amount.above else DOWN if amount.below and amount.dimension in ("", "share") else FLAT
    found = list(_quantifier(sentence, word, FLAT if amount.dimension else context, context))
    yield from found or [Scope(word, frozenset(sentence.place) - {word.id}, FLAT)]


def _focus(sentence: Sentence, word: Word) -> Scope:
    """ "Only", "except" and comparisons fix all of their clause but a subject that stands clear of them."""
    verb = governor(sentence, sentence.parent(word) if word.dep in CLAUSES else word)
    if verb.dep in ("advcl", "pcomp", "xcomp"):
        verb = governor(sentence, sentence.parent(verb))
    ids, who = sentence.below(verb), subject(sentence, verb)
    if who and sentence.follows(word, verb_group(sentence, verb)[0]) and word.id not in sentence.below(who):
        ids -= sentence.below(who)
    if word.lower == "than" and sentence.beside(word, 1) in table.UNIVERSAL | table.ANY:
        ids -= sentence.below(*sentence.children(word))
    scalar = word.lower == "only" and sentence.beside(word, 1) in ("a", "an")
    return (
        Scope(word, ids, DOWN if scalar else UP, "likely")
        if scalar or word.lower == "enough"
        else Scope(word, ids, FLAT)
    )


def _complements(sentence: Sentence, word: Word) -> Iterator[Scope]:
    denies_things = word.lower.startswith(("without", "lack", "prohibit", "forb", "ban"))
    for child in sentence.children(word, "dobj", "pobj", "pcomp", "xcomp", "ccomp", "prep", "acl", "advcl"):
        if child.dep == "advcl" and sentence.child(child, "mark"):
            continue
        denied = child.dep == "xcomp" or (denies_things and child.dep in ("dobj", "pobj", "pcomp"))
        if word.lower in table.DENYING and denied:
            yield Scope(word, sentence.below(child), DOWN)
        else:
            yield Scope(word, sentence.below(child), UP, "likely")


def _uncovered(sentence: Sentence, word: Word, own: list[Scope]) -> list[Scope]:
    """The words that run on from a non-upward operator, and that the parse leaves out of its reach."""
    covered = frozenset().union(*(scope.ids for scope in own if scope.context.polarity is not Polarity.UP))
    missed = set()
    for later in sentence.words[sentence.place[word.id] + 1 :] if covered else ():
        if later.id not in covered:
            if (
                later.text in PUNCTUATION
                or later.tag in ("VBD", "VBZ", "VBP", "MD", "CC", "PRP")
                or later.dep == "mark"
            ):
                break
            missed.add(later.id)
    clause = governor(sentence, word) if word.lower not in table.CONDITIONS else sentence.root
    return [Scope(word, frozenset(missed - {clause.id}), UP, "likely")] if missed else []


def _phrase_scopes(sentence: Sentence, word: Word) -> Iterator[Scope]:
    """The scopes that come from the shape of a phrase, and not from an operator."""
    head = sentence.parent(word)
    explains = word.dep == "ccomp" and head.is_be and not sentence.child(head, "acomp", "attr")
    if word.dep in ("ccomp", "xcomp") and head.lower not in table.TRANSPARENT | table.DENYING and not explains:
        yield Scope(head, sentence.below(word), UP, "likely")
    if word.lower in table.PERMITTING:
        verb = head if word.tag == "MD" else word
        if not (word.tag == "MD" and verb.lower in ("cause", "be", "have", "lead", "result", "contain", "include")):
            granted = [w for w in sentence.children(verb, "dobj", "xcomp", "ccomp", "prep") if w.lower != "without"]
            yield Scope(word, sentence.below(*granted) | {verb.id}, UP, "sweeping")
    if word.dep in ("advcl", "pcomp", "csubj", "csubjpass", "parataxis", "dep", "appos") or is_supplement(
        sentence, word
    ):
        marks = {child.lower for child in sentence.children(word)} | {head.lower}
        if marks.isdisjoint(table.CONDITIONS | {"without"}):
            yield Scope(word, sentence.below(word), UP, "likely")
    ranks = (
        word.tag in ("JJS", "RBS")
        or word.lower in table.RANKING
        or (word.lower[-2:] in ("th", "nd") and word.text[0].isdigit())
    )
    if ranks and word.dep in ("amod", "advmod") and word.lower not in table.OPERATORS - {"most"}:
        ranked = next((above for above in sentence.upward(head) if above.is_noun or above.is_verb), head)
        rest = (w.id for w in sentence.phrase(sentence.below(governor(sentence, word))) if sentence.follows(w, ranked))
        after = frozenset(() if ranked.dep in SUBJECTS else rest)
        yield Scope(word, (sentence.below(ranked) | after) - {w.id for w in sentence.children(ranked, "det")}, FLAT)
    if word.dep in ("amod", "compound") and word.lower in table.NOT_RESTRICTIVE:
        yield Scope(word, sentence.below(head), UP, "likely")
    if word.is_noun and word.dep not in ("compound", "nmod", "name") and not _is_quantifier(word):
        yield from _noun_scopes(sentence, word)


def _noun_scopes(sentence: Sentence, noun: Word) -> Iterator[Scope]:
    first, verb = determiner(sentence, noun), governor(sentence, noun)
    ids = own_words(sentence, noun) - {first.id} if first else own_words(sentence, noun)
    lead = next(above for above in sentence.upward(noun) if above.dep != "conj")
    is_subject, episodic = lead.dep in SUBJECTS, is_episodic(sentence, verb)
    if is_definite(sentence, noun):
        if sentence.beside(first or noun, -1) == "of" and _is_quantifier(sentence.parent(sentence.parent(noun))):
            return
        steady = episodic or not (is_subject or noun.is_plural)
        same = "" if noun.is_name else f"The phrase with “{noun.text}” refers to the same thing throughout."
        if steady and noun.is_name and not first:
            return
        # In "the use of a knife", "the" says nothing of the knife.
        owners = [
            owner
            for link in sentence.children(noun, "prep")
            if link.lower == "of"
            for owner in sentence.children(link, "pobj")
        ]
        ids -= sentence.below(
            *(owner for owner in owners if not is_subject and not is_definite(sentence, owner) and noun.dep != "attr")
        )
        yield Scope(first or noun, ids, UP, "definite" if steady else "likely", same)
        if noun.dep == "attr":
            # "The penalty for theft" is not "the penalty".
            yield Scope(first or noun, sentence.below(*sentence.children(noun, "prep")), UP, "likely")
    elif not first and lead.dep == "pobj" and not episodic:
        link = sentence.parent(lead)
        if sentence.parent(link).dep == "acomp" or (link.lower in ("to", "for") and not sentence.parent(link).is_noun):
            yield Scope(noun, ids, UP, "sweeping")
    elif (
        is_subject
        and not sentence.child(verb, "expl")
        and not any(_is_quantifier(child) and child.key != "a" for child in sentence.children(lead))
    ):
        group = verb_group(sentence, verb)
        if is_progressive(group) or (episodic and (first or not (verb.is_be or verb.key == "had"))):
            yield from _body(sentence, noun, verb, SOME, lead)
        else:
            reading: Reading = "likely" if episodic else "plain" if noun.is_plural and not first else "kind"
            yield Scope(noun, ids, DOWN, reading, f"The statement about “{noun.text}” {GENERIC}")
            yield from _body(sentence, noun, verb, EVERY, lead)


def _is_quantifier(word: Word) -> bool:
    return word.lower in table.QUANTIFIERS or word.lower in table.ANY or bool(quantity(word.text))
