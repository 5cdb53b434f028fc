"""The rules that change words in place: `replace` a term, change a `quantifier`, compare a `value`, and `negate`."""

from collections.abc import Sequence

from whyso.kernel import operators as table
from whyso.kernel.definitions import stated_relations
from whyso.kernel.grammar import (
    DEFINITE,
    determiner,
    governor,
    is_definite,
    is_episodic,
    own_words,
    subject,
    verb_group,
)
from whyso.kernel.lexicon import hypernyms, is_verb_form, lemmas, part_of_speech, sense_relation, senses, stems
from whyso.kernel.polarity import position, scopes
from whyso.kernel.premises import Premise, read_premise
from whyso.kernel.quantities import compare_dates, compare_quantities, date, quantity
from whyso.kernel.relations import EVERY, Polarity, Relation
from whyso.kernel.rewrite import Rewrite, Step, lifted
from whyso.kernel.sentence import ROOT, SUBJECTS, RejectedError, Sentence, Word, assemble, require, text_of
from whyso.kernel.tokens import key, spell, tokenize

_RELATIVE = frozenset(
    "big small large little huge tiny giant tall short long high low heavy light fast slow good bad great poor young old "
    "new cheap expensive skillful skilled talented famous rare common typical major minor strong weak favorite".split()
)
_NAMING = frozenset("called named termed titled known spelled word term name stands".split())
_ONCE = frozenset(
    "born died founded established opened closed released discovered invented built completed published premiered "
    "launched signed created formed began started ended expires expired begins starts ends debuted".split()
)
_WORDINGS = {
    Relation.EQUIVALENCE: "“{}” means the same as “{}”",
    Relation.FORWARD: "“{}” is a kind of “{}”",
    Relation.REVERSE: "“{1}” is a kind of “{0}”",
    Relation.ALTERNATION: "“{}” is the opposite of “{}”",
}


def replace(sentence: Sentence, step: Step, cited: Sequence[Premise]) -> Rewrite:
    """Put one term for another, by WordNet senses that the step names or by a quote that it cites."""
    span, new = sentence.phrase(step["at"]), tokenize(step["with"])
    tops = [word for word in span if word.head not in step["at"]]
    require(
        new and len(tops) == 1 and tuple(span) == sentence.words[sentence.place[span[0].id] :][: len(span)],
        "it names no phrase",
    )
    top, old = tops[0], text_of(span)
    for text in (*(word.text for word in span), *new):
        logical = text.lower() in table.OPERATORS or key(text) in ("is", "was", "have", "had", "do")
        require(not logical and not quantity(text) and text[0].isalnum(), f"“{text}” is not a term")
    relation, assumed = _cited(old, spell(new), cited) if cited else _looked_up(sentence, top, old, spell(new), step)
    require(relation in _WORDINGS, f"nothing relates “{old}” to “{spell(new)}”")
    named = (
        any(word.lower in _NAMING for word in sentence.upward(sentence.parent(top)))
        or sentence.beside(span[0], -1) == '"'
    )
    require(not named, f"“{old}” is mentioned as a word")
    require(not top.is_verb or len(new) > 1 or is_verb_form(new[0], top.tag), "the tense changes")
    if relation is not Relation.EQUIVALENCE:
        relative = [
            child.text for child in sentence.children(top, "amod") if child.lower in _RELATIVE and child not in span
        ]
        require(not relative, f"“{' '.join(relative)}” is relative to its noun")
        require(
            {top.lower, new[-1].lower()}.isdisjoint(table.DENYING | table.OPAQUE | table.NOT_RESTRICTIVE),
            "it changes an operator",
        )
    words = [sentence.coin(text, "NN", "compound", top.id, nth) for nth, text in enumerate(new[:-1], 1)]
    words.append(top._replace(text=new[-1]))
    rest = [word._replace(head=top.id) if word.head in step["at"] else word for word in sentence.words]
    rest[sentence.place[span[0].id] : sentence.place[span[-1].id] + 1] = words
    at = position(sentence, top, accept=("kind",) if cited else (), apart=set(step["at"]) - {top.id})
    if relation.excludes:
        require(
            top.dep == "acomp" and not sentence.children(top), "opposites exclude each other only as whole predicates"
        )
        _check_single_valued(sentence, top)
    reason = _WORDINGS[relation].format(old, spell(new)) + (", says the source." if cited else ".")
    return lifted(assemble(rest), relation, at, reason, old, spell(new), *assumed, exact=relation.excludes)


def same_term(one: str, other: str) -> bool:
    """Whether two spellings are forms of one noun or verb."""
    return any(set(stems(one, part)) & set(stems(other, part)) for part in "nv")


def _cited(old: str, new: str, cited: Sequence[Premise]) -> tuple[Relation, tuple[str, ...]]:
    tokens, assumed = read_premise(cited[0])
    for stated in stated_relations(tokens):
        if same_term(stated.left, old) and same_term(stated.right, new):
            return stated.relation, assumed
        if same_term(stated.left, new) and same_term(stated.right, old):
            return stated.relation.converse, assumed
    return Relation.INDEPENDENCE, ()


def _looked_up(sentence: Sentence, top: Word, old: str, new: str, step: Step) -> tuple[Relation, tuple[str, ...]]:
    part, (before, after) = part_of_speech(top.tag), step["senses"]
    require(part and not top.is_name and not sentence.child(top, "prt"), f"“{old}” is not an entry of the lexicon")
    require(before[0] in lemmas(old, part) and after[0] in lemmas(new, part), "the senses are of other words")
    relation = sense_relation(part, tuple(before), tuple(after))
    first = determiner(sentence, top)
    if part == "n" and first and first.lower not in ("some", "any", "no"):
        require(
            (before[0] == old.lower().replace(" ", "_")) == (after[0] == new.lower().replace(" ", "_")),
            "the number changes",
        )
    if relation is not Relation.EQUIVALENCE:
        require(not sentence.child(top, "ccomp", "xcomp"), f"“{old}” governs a clause")
        defined = top.dep in SUBJECTS and sentence.child(sentence.parent(top), "attr")
        require(not defined or determiner(sentence, top), f"the sentence may define “{old}”")
    stated = _WORDINGS.get(relation, "").format(*(lemma.replace("_", " ") for lemma, _ in (before, after)))
    return relation, (f"{stated} here (WordNet senses {before[1]:08}-{part} and {after[1]:08}-{part}).",)


INDEFINITES = ("someone", "somebody", "something")
_PERSON = 7846
"""The WordNet sense."""
# Each determiner entails those to its right. Those in one group are equivalent.
_SCALES = [
    [group.split("/") for group in scale.split(", ")]
    for scale in (
        "all/every/each/everyone/everybody, most, some/a/someone/somebody",
        "a lot of/lots of/plenty of/many, several/a few, some/a",
        "both, the, some/a",
        "another, some/a",
        "a little, some/a",
        "no/none/no one/nobody, not all/not every",
        "very few, few/not many",
        "must/shall, may",
        "who/which/that",
    )
]


def quantifier(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Change, add or remove the determiner of the noun at `at`, or change the quantifier or modal that stands there."""
    word, new = sentence[step["at"]], step["with"]
    require(tokenize(new) == ((new,) if new else ()), "the new quantifier is not one word")
    if new in INDEFINITES and word.lower not in table.QUANTIFIERS:
        return _to_indefinite(sentence, word, new)
    old = determiner(sentence, word) if word.is_noun and word.lower not in table.QUANTIFIERS else word
    gone = sentence.below(old) if old and old is not word else frozenset()
    before, after = (
        _kind_of(sentence, word, old.lower if old else ""),
        _kind_of(sentence, word, key(new) if new else ""),
    )
    assumed: tuple[str, ...] = ()
    require(len(gone) < 2 or (old and old.dep == "poss"), "the quantifier is itself modified")
    if old and old.dep == "poss":
        require(all(other.lower not in table.OPERATORS for other in sentence.phrase(gone)), "the owner is quantified")
        before = "the"
    if old is None and not word.is_plural and key(new or "-") in ("a", "the") and not word.is_name:
        defining = word.dep == "attr" or (word.dep in SUBJECTS and not is_episodic(sentence, sentence.parent(word)))
        require(defining or after == "a", f"“{word.text}” is not missing an article")
        relation = Relation.FORWARD
    else:
        require(new or word.is_plural or before != "a", f"“{word.text}” needs its article")
        require(
            not word.is_name and (word.tag != "WDT" or sentence.parent(word).dep == "relcl"), "it has no quantifier"
        )
        require(before != "that" or word.tag == "WDT", "it has no quantifier")
        relation = _compare_quantifiers(before, after)
        if {before, after} & (table.UNIVERSAL | table.NEGATIVE | {"generic"}) and relation is not Relation.EQUIVALENCE:
            assumed = (f"There is something that “{word.text}” describes.",)
    noun = word._replace(text=step.get("noun", word.text))
    if noun != word:
        singular = key(new or "-") in ("a", "every", "each", "not every")
        agrees = singular == word.is_plural or after == "no"
        free = (singular and before != "the") or before in table.UNIVERSAL | {"no"}
        require(word.is_noun and same_term(word.text, noun.text) and agrees and free, "the noun or its number changes")
        noun = noun._replace(tag="NN" if word.is_plural else "NNS")
    words = [noun if other is word else other for other in sentence.words if other.id not in gone]
    if old is word:
        require(new, "a quantifier cannot be left out")
        words[words.index(noun)] = word._replace(text=new)
    elif new:
        start = min(sentence.place[id_] for id_ in own_words(sentence, word))
        words.insert(start, sentence.coin(new, "DT", "det", word.id))
    own = {
        word.id,
        *gone,
        *(child.id for child in sentence.children(word, "amod") if child.lower not in table.NOT_RESTRICTIVE),
    }
    at = position(sentence, word, apart=own)
    was = text_of(sentence.phrase(gone)) if gone else old.text if old else ""
    pair = [
        f"“{text}”" if text else "the bare noun"
        for text in ((new, was) if relation is Relation.REVERSE else (was, new))
    ]
    reason = (" says the same as " if relation is Relation.EQUIVALENCE else " implies ").join(pair)
    return lifted(
        assemble(words), relation, at, reason[0].upper() + reason[1:] + ".", was, new, *assumed, loosens=bool(old)
    )


def _to_indefinite(sentence: Sentence, noun: Word, new: str) -> Rewrite:
    """A man is someone, and an onion is something."""
    phrase, first = sentence.phrase(sentence.below(noun)), determiner(sentence, noun)
    existential = first and _kind_of(sentence, noun, first.key) in ("a", "some", "the")
    logical = [word for word in phrase if word is not first and word.lower in table.OPERATORS | table.NOT_RESTRICTIVE]
    require(
        noun.is_noun and existential and not logical and not sentence.child(noun, "conj"),
        "it is not plainly indefinite",
    )
    commonest = [next(iter(senses(lemma, "n"))) for lemma in lemmas(noun.text, "n")]
    is_person = any(_PERSON in {sense, *hypernyms(sense, "n")} for sense in commonest)
    require(is_person or new == "something", f"“{noun.text}” need not be a person")
    rest = sentence.edited(sentence.below(noun) - {noun.id}, [noun._replace(text=new, tag="NN")])
    at = position(sentence, noun, apart=sentence.below(noun))
    return lifted(rest, Relation.FORWARD, at, f"“{text_of(phrase)}” is {new}.", text_of(phrase), new)


def _kind_of(sentence: Sentence, noun: Word, text: str) -> str:
    """The entry of the scales that a determiner, or the lack of one, counts as on this noun."""
    amount = quantity(text)
    generic = noun.dep in SUBJECTS and not is_episodic(sentence, governor(sentence, noun))
    if amount and not amount.dimension and not amount.below and amount.value >= 1:
        return "another" if amount.value < 3 else "number"
    if text in table.ANY:
        denied = any(
            context.polarity is Polarity.DOWN
            for _, context in position(sentence, noun, (), sentence.below(noun)).scopes
        )
        return {"any": "some", "anything": "something"}.get(text, "someone") if denied else text
    if text in ("", "a", "an"):
        return "generic" if generic else "a" if text else "some"
    return "the" if text in DEFINITE and noun.is_noun else text


def _compare_quantifiers(old: str, new: str) -> Relation:
    if old == new:
        return Relation.EQUIVALENCE if old not in ("the", "another", "number") else Relation.INDEPENDENCE
    for scale in (*_SCALES, [["number"], ["several"], ["some", "a"]], [["all", "every", "each"], ["generic"]]):
        ranks = [next((rank for rank, group in enumerate(scale) if word in group), None) for word in (old, new)]
        if ranks[0] is not None and ranks[1] is not None:
            return Relation((ranks[0] <= ranks[1], ranks[0] >= ranks[1], False, False))
    raise RejectedError(f"neither of “{old}” and “{new}” implies the other")


def value(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Put one number, quantity or date for another."""
    word, new = sentence[step["at"]], step["with"]
    head = sentence.parent(word)
    changed = [word._replace(text=new)]
    dates, amounts = (date(word.text), date(new)), (quantity(word.text), quantity(new))
    hedged = any(child.dep != "prep" and not child.is_aside for child in sentence.children(word))
    if dates[0] and dates[1] and not (word.dep == "nummod" and head.is_plural):
        relation, exact = compare_dates(dates[0], dates[1]), False
        placed = head.lower in ("on", "in") and word.dep == "pobj"
        if placed:
            changed.append(head._replace(text="on" if "day" in dates[1] else "in"))
        if relation.excludes:
            once = placed and sentence.parent(head).lower in _ONCE
            require(once or (word.dep == "nummod" and head.dep == "attr"), "the event may have happened twice")
        hedged |= not placed and word.dep != "nummod"
    elif amounts[0] and amounts[1]:
        relation = compare_quantities(amounts[0], amounts[1])
        # "Has three dogs" is true of someone with four. What turns on there being no more needs the exact reading.
        exact = (amounts[0].bare and relation.entails and not (amounts[1].above or amounts[1].bare)) or (
            amounts[1].bare and relation.follows and not (amounts[0].above or amounts[0].bare)
        )
        holder = sentence.parent(head) if word.dep == "nummod" else head
        hedged |= holder.tag == "IN" and holder.lower not in ("of", "at", "for", "with")
        hedged |= word.dep == "nummod" and (sentence.follows(word, head) or determiner(sentence, head) is not word)
    else:
        raise RejectedError(f"“{word.text}” and “{new}” are not two quantities or two dates")
    require(relation is Relation.EQUIVALENCE or not hedged, f"“{word.text}” is a label, a limit or an estimate")
    at, assumed = position(sentence, word, apart={word.id}), ()
    exact = relation.excludes or (exact and at.polarity is Polarity.UP and relation is not Relation.EQUIVALENCE)
    if exact:
        _check_single_valued(sentence, word)
        assumed = (f"“{word.text}” is the one exact value here.",)
    verb = "is" if relation is Relation.EQUIVALENCE else "rules out" if relation.excludes else "is a case of"
    pair = (new, word.text) if relation is Relation.REVERSE else (word.text, new)
    reason = f"By value, “{pair[0]}” {verb} “{pair[1]}”."
    return lifted(sentence.edited(changed=changed), relation, at, reason, word.text, new, *assumed, exact=exact)


def _check_single_valued(sentence: Sentence, word: Word) -> None:
    """Require that the main clause gives the word as the one value of something definite."""
    root = sentence.root
    for above in sentence.upward(word):
        direct = above.dep in ("dobj", "attr", "acomp", "prep", "pobj", "npadvmod", "nummod") or above.head == ROOT
        require(direct and not sentence.child(above, "conj"), f"“{word.text}” is not the main clause's one value")
    require(
        verb_group(sentence, root)[0].lower not in table.MODALS - {"must", "shall"}, "a possibility excludes nothing"
    )
    who = subject(sentence, root)
    general = any(scope.context is EVERY and root.id in scope.ids for scope in scopes(sentence))
    require(who and (is_definite(sentence, who) or general), "the subject could be two different things")


_AFFIRMED = {"no": "some", "none": "some", "no one": "someone", "nobody": "someone", "nothing": "something"}
_AFFIRMED |= {"not all": "all", "not every": "every"}


def negate(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Take the denial out of the main clause, which gives a sentence that cannot be true with it."""
    word, root = sentence[step["at"]], sentence.root
    require(
        any(s.operator is word and root.id in s.ids and s.context.polarity is Polarity.DOWN for s in scopes(sentence)),
        f"“{word.text}” does not deny the main clause",
    )
    require(not sentence.child(root, "conj", "advcl", "parataxis"), "another clause may share or limit the denial")
    deniers = {
        scope.operator for scope, context in position(sentence, root).scopes if context.polarity is Polarity.DOWN
    }
    require(deniers <= {word}, "the clause is denied twice")
    at = position(sentence, root, apart={word.id, *(w.id for w in sentence.words if sentence.follows(w, word))})
    group = verb_group(sentence, root)
    require(
        group[0].lower not in ("might", "could") and (group[0].lower != "may" or sentence.follows(group[0], word)),
        "what may not be so may also be so",
    )
    gone, changed = (
        set(),
        [w._replace(text="some") for w in sentence.words if w.lower == "any" and sentence.follows(w, word)],
    )
    require(
        not any(w.lower in table.EXISTENTIAL - {"a", "an"} and sentence.follows(w, word) for w in sentence.words),
        "“some” may stand outside the denial",
    )
    who = subject(sentence, root)
    relation = Relation.NEGATION
    if word.lower in _AFFIRMED:
        changed.append(word._replace(text=_AFFIRMED[word.lower]))
    else:
        require(word.lower in table.NEGATIONS, f"“{word.text}” is not a denial")
        gone.add(word.id)
        if group[0].key in ("do", "did") and len(group) > 1:
            tag, form = group[0].tag, step["verb"]
            require(root.lower in stems(form, "v") and is_verb_form(form, tag), "the verb or its tense changes")
            gone.add(group[0].id)
            changed.append(root._replace(text=form, tag=tag))
        if group[0].lower in ("must", "shall"):
            changed.append(group[0]._replace(text="may"))
        first = determiner(sentence, who) if who else None
        if first and first.lower == "some":
            # "Some do not" is the denial of "all do".
            changed.append(first._replace(text="all"))
            at = position(
                sentence, root, apart={s.operator.id for s, _ in at.scopes if s.operator in (first, who)} | {word.id}
            )
    reason = f"A sentence and its denial with “{word.text}” cannot both be true."
    return lifted(sentence.edited(gone, changed), relation, at, reason, word.text, "")
