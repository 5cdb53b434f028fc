"""Questions about a parse that several rules ask."""

from collections.abc import Container, Iterable

from whyso.kernel.lexicon import lemmas
from whyso.kernel.operators import MODALS, words
from whyso.kernel.sentence import ROOT, SUBJECTS, Sentence, Word, assemble, lowered

CLAUSES = ("relcl", "acl", "advcl", "ccomp", "xcomp", "pcomp", "csubj", "csubjpass", "parataxis")
DEFINITE = ("the", "this", "that", "these", "those")
RELATIVE_PRONOUNS = ("who", "which", "that")

NATIONAL = ("an", "sh", "ese", "ch", "ek", "i", "ss")
_TRADES = words("retired film television stage voice record recording rock pop jazz soccer tennis basketball")
_STUDYING = words("teacher tutor professor lecturer student scholar translator speaker expert specialist historian")


def is_well_formed(sentence: Sentence) -> bool:
    """False for the marks of a parse that has lost track of the clauses."""
    for word in sentence.words:
        head = sentence.parent(word)
        if word.tag in ("VBD", "VBZ", "VBP") and word.dep in ("nsubj", "dobj", "pobj", "attr", "acl"):
            return False
        if word.dep == "mark" and (head.head == ROOT or (head.dep == "advcl" and head.is_noun)):
            return False
        if word.dep == "relcl" and not sentence.child(word, *SUBJECTS, "expl", "aux"):
            return False
        # After a comma, "and" joins clauses or ends a list. It seldom joins just two nouns.
        if word.dep == "cc" and sentence.beside(word, -1) == "," and (head.is_verb or head.dep != "conj"):
            verbs = [verb for verb in sentence.children(head, "conj") if verb.is_verb and sentence.follows(verb, word)]
            if not (verbs and head.is_verb) or head.dep == "relcl":
                return False
    lacks_subject = sentence.root.tag in ("VBD", "VBZ") and not sentence.child(sentence.root, *SUBJECTS, "expl")
    return sentence.root.is_verb and not lacks_subject


def mentions(words: Iterable[Word], vocabulary: Container[str]) -> bool:
    return any(word.lower in vocabulary for word in words)


def subject(sentence: Sentence, verb: Word) -> Word | None:
    return sentence.child(verb, *SUBJECTS)


def determiner(sentence: Sentence, noun: Word) -> Word | None:
    return sentence.child(noun, "predet", "det", "poss", "nummod")


def is_definite(sentence: Sentence, noun: Word) -> bool:
    """Whether the phrase picks out its thing by a name, a pronoun, "the" or an owner."""
    first = determiner(sentence, noun)
    if first is None:
        named = any(word.is_name for word in (noun, *sentence.children(noun, "appos")))
        return (named and noun.tag != "NNS") or noun.tag == "PRP" or noun.lower in DEFINITE
    return first.dep == "poss" or first.lower in DEFINITE


def governor(sentence: Sentence, word: Word) -> Word:
    """The nearest word, from this one upward, that heads a clause."""
    for above in sentence.upward(word):
        if above.head == ROOT or above.dep in CLAUSES or (above.dep == "conj" and above.is_verb):
            break
    return above


def verb_group(sentence: Sentence, verb: Word) -> list[Word]:
    """The auxiliaries and verb that carry the clause's tense. A clause without any borrows its governor's."""
    while True:
        group = [*sentence.children(verb, "aux", "auxpass"), verb]
        if verb.head == ROOT or group[0].tag in ("VBD", "VBZ", "VBP", "MD"):
            return group
        verb = governor(sentence, sentence.parent(verb))


def is_progressive(group: list[Word]) -> bool:
    return any(word.is_be for word in group[:-1]) and any(word.tag == "VBG" for word in group)


def is_episodic(sentence: Sentence, verb: Word) -> bool:
    """Whether the clause tells of what happened or is happening, and not of a rule or a habit."""
    group = verb_group(sentence, verb)
    perfect = len(group) > 1 and group[0].key == "have"
    return group[0].lower not in MODALS and (group[0].tag == "VBD" or perfect or is_progressive(group))


def conjuncts(sentence: Sentence, first: Word) -> list[Word]:
    return [first, *(word for child in sentence.children(first, "conj") for word in conjuncts(sentence, child))]


def own_words(sentence: Sentence, word: Word) -> frozenset[int]:
    """The word's phrase without the conjuncts that follow it."""
    return sentence.below(word) - sentence.below(*sentence.children(word, "conj", "cc"))


def is_supplement(sentence: Sentence, word: Word) -> bool:
    """Whether the word heads a remark on a noun that commas or brackets set off."""
    if word.is_aside:
        return True
    remark = word.dep in ("appos", "relcl", "acl") or word.lower in ("including", "such as")
    return remark and sentence.beside(sentence.phrase(sentence.below(word))[0], -1) in (",", "—")


def is_nationality(sentence: Sentence, word: Word) -> bool:
    """As in "is a Greek singer". A Greek teacher or a Greek food critic need not be Greek."""
    noun = sentence.parent(word)
    if not (word.dep == "amod" and noun.dep == "attr" and word.text.istitle() and word.lower.endswith(NATIONAL)):
        return False
    between = sentence.words[sentence.place[word.id] + 1 : sentence.place[noun.id]]
    plain = all(other.tag == "JJ" or other.lower in _TRADES for other in between)
    return plain and noun.lower not in _STUDYING and not lemmas(f"{word.text} {sentence.beside(word, 1)}", "n")


def copula(sentence: Sentence, who: Word, be: str, said: Iterable[Word], *apart: Word) -> Sentence:
    """The sentence "WHO BE SAID". The words of `said` that hang from nothing in it come to hang from the verb."""
    said, verb = lowered(list(said)), sentence.coin(be, "VBD" if be == "was" else "VBZ", "ROOT", ROOT)
    ids = {word.id for word in said}
    said = [word if word.head in ids else word._replace(head=verb.id) for word in said]
    return assemble([*as_subject(sentence, who, verb.id, *apart), verb, *said])


def as_subject(sentence: Sentence, noun: Word, verb: int, *apart: Word) -> list[Word]:
    """The noun's phrase as the subject of a new verb, less the remarks on it."""
    remarks = [child for child in sentence.children(noun) if is_supplement(sentence, child) and not child.is_aside]
    ids = sentence.below(noun) if noun.dep in SUBJECTS else own_words(sentence, noun)
    ids -= sentence.below(*remarks, *apart)
    return [word for word in sentence.tree(noun, dep="nsubj", head=verb) if word.id in ids]
