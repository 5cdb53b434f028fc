"""The marks of a bad parse and of a nationality, and how a new "X is Y" is put together."""

from collections.abc import Iterable

from whyso.kernel.lexicon import lemmas
from whyso.kernel.operators import words
from whyso.kernel.sentence import ROOT, SUBJECTS, Sentence, Word, assemble, lowered

NATIONAL = ("an", "sh", "ese", "ch", "ek", "i", "ss")
_TRADES = words("retired film television stage voice record recording rock pop jazz soccer tennis basketball")
_STUDYING = words(
    "teacher tutor professor lecturer student scholar translator speaker expert specialist historian major instructor "
    "interpreter spy agent chef cook champion correspondent ambassador coach fan shepherd"
)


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
    remarks = [child for child in sentence.children(noun) if sentence.is_supplement(child) and not child.is_aside]
    ids = sentence.below(noun) if noun.dep in SUBJECTS else sentence.own_words(noun)
    ids -= sentence.below(*remarks, *apart)
    return [word for word in sentence.tree(noun, dep="nsubj", head=verb) if word.id in ids]
