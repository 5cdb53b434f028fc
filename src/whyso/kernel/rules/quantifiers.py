"""Change a `quantifier`, and `negate` a denial."""

from collections.abc import Sequence

from whyso.kernel import operators as table
from whyso.kernel.grammar import is_well_formed
from whyso.kernel.lexicon import is_a, is_verb_form, same_term, stems
from whyso.kernel.quantities import quantity
from whyso.kernel.relations import Relation, relation_of
from whyso.kernel.rewrite import Cited, Rewrite, Step, lifted, position
from whyso.kernel.sentence import SUBJECTS, RejectedError, Sentence, Word, assemble, require, text_of
from whyso.kernel.tokens import key, tokenize

INDEFINITES = ("someone", "somebody", "something")

# Each entails those to its right, and those between two commas are equivalent. Capitals stand for the lack of a
# determiner, on the subject or the object of a rule, and for a number.
_SCALES = [
    [group.split("/") for group in scale.split(", ")]
    for scale in (
        "all/every/each, most, some/a",
        "everyone/everybody, someone/somebody",
        "all/every/each, GENERIC, some",
        "BARE, some/a",
        "a lot of/lots of/plenty of/many, several/a few, some/a",
        "THREE, several, some/a",
        "both, the, some/a",
        "ONE, some/a",
        "another, some/a",
        "a little, some/a",
        "no, not all/not every",
        "no one/nobody",
        "very few, few/not many",
        "must/shall, may",
        "who/which/that",
    )
]
_AFFIRMED = {"no": "some", "none": "some", "no one": "someone", "nobody": "someone", "nothing": "something"}
_AFFIRMED |= {"not all": "all", "not every": "every"}
DENIALS = table.NEGATIONS.union(_AFFIRMED)


def quantifier(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Change the quantifier or modal at `at`; or change, add or remove the determiner of the noun there."""
    word, new = sentence[step["at"]], step["with"]
    require(tokenize(new) == ((new,) if new else ()), "the new quantifier is not one word")
    if not word.is_noun or word.lower in table.QUANTIFIERS or word.lower in table.ANY:
        require(new and word.dep not in ("det", "predet", "nummod", "mark"), "it stands for no quantifier")
        require(word.lower not in ("who", "which", "that") or sentence.parent(word).dep == "relcl", "it is no relative")
        rest, old = sentence.edited(changed=[word._replace(text=new)]), word.text
        relation = _compare(_entry(sentence, word, word.lower), _entry(sentence, word, key(new)))
    elif new in INDEFINITES:
        rest, old, relation = _indefinite(sentence, word, new)
    else:
        rest, old, relation = _redetermined(sentence, word, new, step.get("noun", word.text))
    own = {child.id for child in sentence.children(word) if child.lower not in table.NOT_RESTRICTIVE}
    at = position(sentence, word, apart=own | {word.id} | (sentence.place.keys() - rest.place.keys()))
    general = {old.lower(), new} & (table.UNIVERSAL | table.NEGATIVE) or (word.dep in SUBJECTS and not (old and new))
    needs_members = general and relation is not Relation.EQUIVALENCE
    assumed = [f"There is something that “{word.text}” describes."] if needs_members else []
    pair = [f"“{text}”" if text else "the bare noun" for text in (old, new)]
    link = " says the same as " if relation is Relation.EQUIVALENCE else " implies "
    reason = "Here " + link.join(reversed(pair) if relation is Relation.REVERSE else pair) + "."
    done = lifted(rest, relation, at, reason, old, new, *assumed)
    return done if old else done._replace(loosens=False)


def _redetermined(sentence: Sentence, noun: Word, new: str, form: str) -> tuple[Sentence, str, Relation]:
    first = sentence.determiner(noun)
    gone = sentence.phrase(sentence.below(first)) if first else []
    owned = first is not None and first.dep == "poss"
    require(not noun.is_name and (owned or len(gone) < 2), "the noun is a name, or its quantifier is modified")
    require(not owned or all(word.lower not in table.OPERATORS for word in gone), "the owner is quantified")
    old, article = "the" if owned else first.key if first else "", key(new) if new else ""
    if not (first or noun.is_plural) and article in ("a", "the"):
        defining = noun.dep == "attr" or (noun.dep in SUBJECTS and not sentence.is_episodic(sentence.parent(noun)))
        require(defining or article == "a", f"“{noun.text}” is not missing an article")
        relation = Relation.FORWARD
    else:
        require(new or noun.is_plural or old != "a", f"“{noun.text}” needs its article")
        relation = _compare(_entry(sentence, noun, old), _entry(sentence, noun, article))
    if form != noun.text:
        singular = article in ("a", "every", "each", "not every") or (article == "some" and bool(quantity(old or "-")))
        free = (singular and old != "the") or old in table.UNIVERSAL or old == "no" or (old, new) == ("some", "")
        agrees = singular == noun.is_plural or article == "no"
        require(same_term(noun.text, form) and free and agrees, "the noun or its number changes")
    changed = noun if form == noun.text else noun._replace(text=form, tag="NN" if noun.is_plural else "NNS")
    words = [changed if word is noun else word for word in sentence.words if word not in gone]
    if new:
        start = min(sentence.place[id_] for id_ in sentence.own_words(noun))
        words.insert(start, sentence.coin(new, "DT", "det", noun.id))
    return assemble(words), text_of(gone), relation


def _indefinite(sentence: Sentence, noun: Word, new: str) -> tuple[Sentence, str, Relation]:
    """A man is someone, and an onion is something."""
    phrase, first = sentence.phrase(sentence.below(noun)), sentence.determiner(noun)
    require(first and _entry(sentence, noun, first.key) in ("a", "some", "the", "ONE", "THREE"), "it may not exist")
    plain = (table.OPERATORS | table.NOT_RESTRICTIVE).isdisjoint(word.lower for word in phrase if word is not first)
    require(plain and not sentence.child(noun, "conj"), "the phrase holds an operator")
    require(new == "something" or is_a(noun.text, "person"), f"“{noun.text}” need not be a person")
    rest = sentence.edited(sentence.below(noun) - {noun.id}, [noun._replace(text=new, tag="NN")])
    return rest, text_of(phrase), Relation.FORWARD


def _entry(sentence: Sentence, noun: Word, text: str) -> str:
    """The entry of the scales that a determiner, or the lack of one, counts as on this noun."""
    amount, episodic = quantity(text), sentence.is_episodic(sentence.governor(noun))
    deniers = {word.lower for word in position(sentence, noun, apart=sentence.below(noun)).deniers}
    if amount and not amount.dimension and not amount.below and amount.value >= 1:
        return "ONE" if amount.value < 3 else "THREE"
    if text in table.ANY and deniers:
        return {"any": "some", "anything": "something"}.get(text, "someone")
    if text in ("", "a") and noun.dep in SUBJECTS and not episodic:
        return "GENERIC"
    if not text:
        return "some" if episodic or deniers else "BARE"
    if text.startswith(("some", "several")) and "not" in deniers:
        raise RejectedError(f"“{text}” may stand outside the denial")
    return "the" if text in table.DEFINITE and noun.is_noun else text


def _compare(old: str, new: str) -> Relation:
    if old == new and old in ("some", "no", "someone", "something", "GENERIC"):
        return Relation.EQUIVALENCE
    for scale in _SCALES if old != new else ():
        ranks = [rank for word in (old, new) for rank, group in enumerate(scale) if word in group]
        if len(ranks) == 2:
            return relation_of(ranks[0] <= ranks[1], ranks[0] >= ranks[1])
    raise RejectedError("neither quantifier implies the other")


def negate(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Take the denial out of the main clause, which gives a sentence that cannot be true with it."""
    word, root = sentence[step["at"]], sentence.root
    later = sentence.after(word)
    _check_denial(sentence, word, later)
    gone, changed = set(), [other._replace(text="some") for other in later if other.lower == "any"]
    apart = {word.id, *(other.id for other in later)}
    if word.lower in _AFFIRMED:
        changed.append(word._replace(text=_AFFIRMED[word.lower]))
    else:
        tense, who = sentence.verb_group(root)[0], sentence.subject(root)
        gone.add(word.id)
        if tense.key in ("do", "did") and tense is not root:
            same = root.lower in stems(step["verb"], "v")
            require(same and is_verb_form(step["verb"], tense.tag), "the verb changes")
            gone.add(tense.id)
            changed.append(root._replace(text=step["verb"], tag=tense.tag))
        if tense.lower in ("must", "shall"):
            changed.append(tense._replace(text="may"))
        if who and (first := sentence.determiner(who)) and first.lower == "some":
            # "Some do not" is the denial of "all do".
            changed.append(first._replace(text="all"))
            apart.add(first.id)
    relation = Relation.ALTERNATION if word.lower in ("never", "no longer") else Relation.NEGATION
    at = position(sentence, root, apart=apart)
    require(at.lift(relation).excludes, "the subject could be two different things")
    reason = f"A sentence and its denial with “{word.text}” cannot both be true."
    return lifted(sentence.edited(gone, changed), relation, at, reason, word.text, "")


def _check_denial(sentence: Sentence, word: Word, later: Sequence[Word]) -> None:
    root = sentence.root
    sole = word.lower in DENIALS and position(sentence, root).deniers == [word]
    require(is_well_formed(sentence), "the parse has lost track of the clauses")
    require(sole, f"“{word.text}” is not the one denial of the main clause")
    covered = all(position(sentence, verb).deniers == [word] for verb in sentence.conjuncts(root)[1:])
    others = sentence.child(root, "advcl", "parataxis", *(() if word.lower in _AFFIRMED else ["conj"]))
    require(covered and not others, "another clause may share or limit the denial")
    for other in sentence.children(root, "aux", "advmod"):
        uncertain = other.lower in ("may", "might", "could") or other.lower in table.NOT_RESTRICTIVE
        require(not uncertain or other in later, f"with “{other.text}”, both the sentence and its denial can hold")
    escaping = [other.text for other in later if other.lower in table.EXISTENTIAL and other.key != "a"]
    require(not escaping, f"“{' '.join(escaping)}” may stand outside the denial")
