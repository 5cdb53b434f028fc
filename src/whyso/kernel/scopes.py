"""How far each operator of a parsed sentence reaches.

The parse is only an assumption, so it is not taken at its word. An operator whose place in the parse is not one that
this module knows makes the whole sentence non-monotone. So are the words that run on from it outside its scope.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from whyso.kernel import operators as table
from whyso.kernel.quantities import Quantity, date, quantity
from whyso.kernel.relations import DOWN, FLAT, NO, NOT, SOME, UP, Context, Polarity
from whyso.kernel.sentence import CLAUSES, SUBJECTS, Sentence, Word, mentions
from whyso.kernel.tokens import PUNCTUATION

Reading = Literal["plain", "definite", "sweeping", "kind", "likely"]

_ARGUMENTS = (*SUBJECTS, "dobj", "pobj", "attr", "dative", "npadvmod", "conj", "poss", "appos", "oprd")
_ASKING = table.inflected("know ask wonder check") | {"knew"}
_TRIGGERS = table.OPERATORS.union(table.DENYING, table.OPAQUE, table.OPAQUE_LINKS, ["but", ":"])
_COMPARING = ("than", "same", "different", "too", "enough", "fewer")
_ROUGHLY = table.NOT_RESTRICTIVE | {"just", "under", "below", "between"}
_BASES = table.words("two three four five six eight ten twenty 2 3 4 5 6 8 10 20 100 1,000")
_CLAUSE_BREAKS = ("VBD", "VBZ", "VBP", "MD", "CC", "PRP")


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

    @property
    def is_upward(self) -> bool:
        return self.context.polarity is Polarity.UP


def operator_scopes(sentence: Sentence, word: Word, earlier: Sequence[Scope]) -> list[Scope]:
    """The scopes of one word, given those of the words before it."""
    if word.lower not in _TRIGGERS and not quantity(word.text):
        return []
    found = list(_recognised(sentence, word, earlier))
    if word.lower not in table.OPERATORS or word.lower in table.MODALS or (word.dep, word.key) == ("name", "a"):
        return found
    if not found:
        return [Scope(word, frozenset(sentence.place), FLAT)]
    return found if _compares_with_all(sentence, word) else [*found, *_run_on(sentence, word, found)]


def _recognised(sentence: Sentence, word: Word, earlier: Sequence[Scope]) -> Iterator[Scope]:
    text, head = word.lower, sentence.parent(word)
    if text in table.ANY:
        over = {scope.operator.lower for scope in earlier if word.id in scope.ids and not scope.is_upward}
        licensed = over & table.OPERATORS or over & table.DENYING
        yield from _quantifier(sentence, word, *((SOME, SOME) if licensed else (NO, UP)))
    elif text in ("most", "both", "either") and word.dep in ("advmod", "preconj"):
        # "Most brown dogs" is no superlative, whatever the parse says.
        if text != "most" or head.dep != "amod" or sentence.determiner(sentence.parent(head)):
            yield Scope(word, sentence.below(head), FLAT if text == "most" else UP)
    elif text in table.QUANTIFIERS:
        # "Did not eat some apples" is seldom "ate none".
        escapes = text.startswith(("some", "several")) and any(s.context is NOT and word.id in s.ids for s in earlier)
        yield from _quantifier(sentence, word, *table.QUANTIFIERS[text], "likely" if escapes else "plain")
    elif text in table.NEGATIONS or text in table.RARELY:
        if word.dep in ("neg", "advmod") and head.is_verb and head.dep not in ("aux", "auxpass", "amod"):
            yield from body(sentence, word, head, {"not": NOT, "never": NO}.get(text, DOWN))
    elif text in table.CONDITIONS:
        yield from _condition(sentence, word, head)
    elif text in table.FOCUSING or (text == "but" and _excepts(sentence, word)):
        yield _focus(sentence, word)
    elif text in table.DENYING or is_opaque(sentence, word):
        yield from _complements(sentence, word)
    elif text == ":" and word.dep != "name":
        yield _colon(sentence, word)
    elif (amount := quantity(word.text)) and (head.is_plural or not date(word.text)):
        # The 5 of "Apollo 5" counts nothing.
        labels = word.dep == "name" and head.is_name and sentence.follows(word, head)
        yield from () if labels else _number(sentence, word, amount)


def _excepts(sentence: Sentence, but: Word) -> bool:
    """As in "nothing but" and "all staff but interns"."""
    noun = sentence.parent(but)
    total = not noun.is_verb and mentions(sentence.children(noun, "det"), table.UNIVERSAL | table.NEGATIVE)
    return total or sentence.beside(but, -1) in table.OPERATORS


def is_opaque(sentence: Sentence, word: Word) -> bool:
    return word.lower in table.OPAQUE or bool(_opaque_links(sentence, word))


def _opaque_links(sentence: Sentence, word: Word) -> list[Word]:
    """The "from" of "protects crops from frost", wherever in the clause the parse hangs it."""
    if not (link := table.OPAQUE_LINKS.get(word.lower)):
        return []
    clause = sentence.below(sentence.governor(word))
    return [other for other in sentence.after(word) if other.lower == link and other.id in clause]


def _quantifier(
    sentence: Sentence, word: Word, restrictor: Context, rest: Context, reading: Reading = "plain", assumption: str = ""
) -> Iterator[Scope]:
    noun = sentence.parent(word) if word.dep in ("det", "predet", "amod", "nummod") else word
    if noun.dep not in _ARGUMENTS:
        return
    apart = [member for member in sentence.conjuncts(noun)[1:] if sentence.determiner(member)]
    apart += [child for child in sentence.children(noun) if sentence.is_supplement(child)]
    # "Few" and "almost every" are about proportions, which a narrower noun can upset.
    if word.lower in ("few", "very few") or sentence.beside(word, -1) in table.NOT_RESTRICTIVE:
        reading = "likely"
    yield Scope(word, sentence.below(noun) - sentence.below(*apart) - {word.id}, restrictor, reading, assumption)
    verb = sentence.governor(noun)
    path = list(takewhile(lambda above: above is not verb, sentence.upward(noun)))
    if rest.polarity is not Polarity.UP and any(above.is_noun for above in path[1:]):
        # "A man with no hat left" says that someone left; "a friend of no one left" may not.
        if sentence.parent(noun).lower != "with":
            yield Scope(word, sentence.below(verb) - sentence.below(noun), FLAT)
    elif path:
        yield from body(sentence, word, verb, rest, path[-1])


def body(sentence: Sentence, word: Word, verb: Word, context: Context, phrase: Word | None = None) -> Iterator[Scope]:
    """The part of a clause that an operator in `phrase` governs: the verb, and what does not outrank the operator."""
    inside, unsure = {verb.id}, set[int]()
    is_subject = phrase is not None and (phrase.dep in SUBJECTS or bool(sentence.child(verb, "expl")))
    for child in sentence.children(verb):
        ids, later = sentence.below(child), sentence.follows(child, word)
        if child in (word, phrase) or child.dep in (*SUBJECTS, "mark", "punct", "expl", "cc"):
            continue
        if child.dep == "conj":
            finite = child.tag in ("VBD", "VBZ", "VBP") or sentence.child(child, "aux")
            denied_too = not phrase and all(link.lower == "or" for link in sentence.children(verb, "cc"))
            if not sentence.subject(child) and (is_subject or not finite):
                clauses = [member for member in sentence.conjuncts(child) if sentence.subject(member)]
                (inside if is_subject or denied_too else unsure).update(ids - sentence.below(*clauses))
        elif child.dep in ("aux", "auxpass", "neg"):
            inside.update(ids if later else ())
        elif child.dep == "advcl" and sentence.child(child, "mark", "advmod"):
            conditional = mentions(sentence.children(child), table.CONDITIONS)
            unsure.update(ids if later and not conditional else ())
        else:
            outranks = sentence.follows(verb, child) or mentions(sentence.phrase(ids), table.OPERATORS)
            (inside if later or not outranks else unsure).update(ids)
    if context.polarity is not Polarity.UP:
        # What follows "but" in "not a teacher but a student" is affirmed.
        for contrast in (other for other in sentence.phrase(inside) if other.lower == "but"):
            unsure.update(id_ for id_ in inside if sentence.follows(sentence[id_], contrast))
        yield Scope(word, frozenset(unsure), FLAT)
    yield Scope(word, frozenset(inside), context)


def _condition(sentence: Sentence, word: Word, verb: Word) -> Iterator[Scope]:
    if word.dep in ("mark", "advmod") and verb.dep == "advcl":
        one_occasion = word.lower in ("when", "once") and sentence.is_episodic(verb)
        yield Scope(word, sentence.below(verb) - {word.id}, DOWN, "likely" if one_occasion else "plain")
    elif word.lower == "once" and word.dep == "advmod":
        yield Scope(word, frozenset(), UP)
    elif verb.dep in ("ccomp", "relcl", "xcomp") and (word.lower == "when" or sentence.parent(verb).lower in _ASKING):
        yield Scope(word, sentence.below(verb), FLAT)


def _number(sentence: Sentence, word: Word, amount: Quantity) -> Iterator[Scope]:
    verb = sentence.governor(word)
    hedged = sentence.beside(word, -1) in _ROUGHLY or [sentence.beside(word, n) for n in (-2, -1)] == ["up", "to"]
    # "One in five", "nine out of ten"
    hedged |= any(sentence.beside(word, n - 1) in ("in", "of") and sentence.beside(word, n) in _BASES for n in (2, 3))
    if not amount.bare or (word.dep != "pobj" and not amount.dimension and hedged) or amount.dimension == "share":
        context = UP if amount.above else DOWN if amount.below and amount.dimension in ("", "share") else FLAT
        found = list(_quantifier(sentence, word, FLAT if amount.dimension else context, context))
        yield from found or [Scope(word, frozenset(sentence.place) - {word.id}, FLAT)]
    elif not amount.value:
        yield Scope(word, sentence.below(verb) - {word.id}, FLAT)
    elif sentence.is_episodic(verb) and not amount.dimension and verb.key != "had":
        yield from _quantifier(sentence, word, UP, UP, assumption=f"“{word.text}” means at least that many.")
    else:
        yield from _quantifier(sentence, word, UP, UP, "likely")


def _focus(sentence: Sentence, word: Word) -> Scope:
    """Words such as "only", "except" and "than" fix all of their clause but a subject that stands clear of them."""
    verb = sentence.governor(sentence.parent(word) if word.dep in CLAUSES else word)
    if verb.dep in ("advcl", "pcomp", "xcomp"):
        verb = sentence.governor(sentence.parent(verb))
    ids, who = sentence.below(verb), sentence.subject(verb)
    if who and sentence.follows(word, sentence.verb_group(verb)[0]) and word.id not in sentence.below(who):
        ids -= sentence.below(who)
        # A comparison stays in its own clause, where "only" and "unless" may not.
        ids -= sentence.below(*sentence.children(verb, "conj", "cc")) if word.lower in _COMPARING else frozenset()
    if _compares_with_all(sentence, word):
        ids -= sentence.below(*sentence.children(word))
    if word.lower == "only" and sentence.beside(word, 1) in ("a", "an"):
        return Scope(word, ids, DOWN, "likely")
    if word.lower != "enough":
        return Scope(word, ids, FLAT)
    # Once the purpose is named, enough red paint for it is enough paint for it.
    noun, aims = sentence.parent(word), [other for other in sentence.phrase(ids) if other.tag == "TO"]
    if noun.is_noun and aims and sentence.follows(aims[-1], noun):
        ids -= sentence.below(*sentence.children(noun, "amod", "compound")) - {word.id} | {noun.id}
    return Scope(word, ids, UP, "likely")


def _compares_with_all(sentence: Sentence, word: Word) -> bool:
    """In "taller than every boy", only the quantifier bears on "boy"."""
    return word.lower == "than" and sentence.beside(word, 1) in table.UNIVERSAL | table.ANY


def _complements(sentence: Sentence, word: Word) -> Iterator[Scope]:
    complements = sentence.children(word, "dobj", "pobj", "pcomp", "xcomp", "ccomp", "prep", "acl", "advcl")
    for child in complements + _opaque_links(sentence, word):
        deniers = table.DENYING if child.dep == "xcomp" else table.DENYING_THINGS
        if word.lower in deniers and child.dep in ("xcomp", "dobj", "pobj", "pcomp"):
            yield Scope(word, sentence.below(child), DOWN)
        elif child.dep == "dobj" and mentions(sentence.children(child, "det"), table.UNIVERSAL):
            # What removes all stains removes all ink stains.
            yield Scope(word, frozenset([child.id]), UP)
        elif child.dep == "dobj" and mentions(sentence.children(child, "det"), ("a", "an", "any")):
            # Who never misses a game never misses a home game.
            yield Scope(word, sentence.below(child), UP, "sweeping")
        elif not (child.dep == "advcl" and sentence.child(child, "mark")):
            yield Scope(word, sentence.below(child), UP, "likely")


def _colon(sentence: Sentence, colon: Word) -> Scope:
    """What leads up to a colon can deny what follows. It is itself complete only if a whole clause follows."""
    clauses = [clause for clause in sentence.children(sentence.root, "conj") if sentence.subject(clause)]
    complete = any(sentence.follows(clause, colon) for clause in clauses)
    words = sentence.words[sentence.place[colon.id] if complete else 0 :]
    return Scope(colon, frozenset(word.id for word in words), UP, "likely")


def _run_on(sentence: Sentence, word: Word, own: list[Scope]) -> Iterator[Scope]:
    """The words that follow a non-upward operator with no break, and that the parse leaves out of its reach."""
    covered = frozenset().union(*(scope.ids for scope in own if not scope.is_upward))
    later = (other for other in sentence.after(word) if other.id not in covered)
    missed = takewhile(lambda w: not (w.text in PUNCTUATION or w.tag in _CLAUSE_BREAKS or w.dep == "mark"), later)
    clause = sentence.root if word.lower in table.CONDITIONS else sentence.governor(word)
    if covered and (ids := frozenset(other.id for other in missed) - {clause.id}):
        yield Scope(word, ids, UP, "likely")
