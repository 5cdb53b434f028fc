"""A second parse of a sentence, where a sentence with nearly the same words shows that the first went wrong.

A parse that is made to fit could fit anything, so each hint is one that the words alone bear out.
"""

from collections.abc import Iterator
from itertools import pairwise

from whyso.kernel.grammar import is_well_formed
from whyso.kernel.lexicon import lemmas, same_term
from whyso.kernel.operators import FUNCTION_WORDS, OPERATORS
from whyso.kernel.sentence import Sentence
from whyso.logic.parsing import Hint, parse, verb_like

_VERBS = ("is", "was", "has", "had")
_SMALL = ("a", "the", "of", "to", "in", "on", "and", ":")


def second_parse(sentence: Sentence, twin: Sentence) -> Sentence:
    hints = tuple(next(filter(None, (list(find(sentence, twin)) for find in (_title, _adjectives, _verbs))), ()))
    first = sentence.words[0]
    if first.is_name and any(word.text == first.lower for word in twin.words):
        return sentence.edited(changed=[first._replace(tag=first.tag.replace("P", ""))])
    return (parse(tuple(word.text for word in sentence.words), hints) if hints else None) or sentence


def _title(sentence: Sentence, twin: Sentence) -> Iterator[Hint]:
    """Capitalised words that open both sentences, and come right before the verb in one, are a name."""
    texts, others = ([word.text for word in side.words if word.text != '"'] for side in (sentence, twin))
    size = next((place for place, text in enumerate(others) if text in _VERBS), 0)
    titled = all(text[0].isupper() or text.isdigit() or text in _SMALL for text in others[:size])
    if size and titled and texts[:size] == others[:size] and others[size - 1] not in _SMALL:
        last = [word for word in sentence.words if word.text != '"'][size - 1]
        who = sentence.subject(sentence.root)
        if others[0].lower() not in OPERATORS and not (who and who.is_noun and sentence.below(who) >= {0, last.id}):
            yield range(last.id + 1), "Smith"


def _adjectives(sentence: Sentence, twin: Sentence) -> Iterator[Hint]:
    """An adjective that the twin lacks, in front of one of the twin's nouns, modifies that noun."""
    nouns = {word.lower for word in twin.words if word.is_noun or word.dep == "amod"}
    said = {word.lower for word in twin.words} | FUNCTION_WORDS | OPERATORS
    if len(sentence.spoken) - len(twin.spoken) in (1, 2):
        for word in sentence.words:
            placed = word.dep == "amod" and not sentence.children(word) and sentence.parent(word).lower in nouns
            inserted = word.lower not in said and sentence.beside(word, 1) in nouns and lemmas(word.text, "a")
            # "Has sold shares" is not "has shares".
            if inserted and not sentence.child(word, "aux", "auxpass") and not (placed and is_well_formed(sentence)):
                yield range(word.id, word.id + 1), "new"


def _verbs(sentence: Sentence, twin: Sentence) -> Iterator[Hint]:
    """A verb of the twin was taken for a noun, after "and" or in a parse that has lost track of the clauses."""
    verbs = [word.text for word in twin.words if word.tag in ("VBZ", "VBP", "VBD")] if is_well_formed(twin) else []
    for word, following in pairwise(sentence.words[1:]):
        if word.is_noun and word.text.islower() and any(same_term(word.text, verb) for verb in verbs):
            parallel = following.is_noun and sentence.root.tag == ("VBZ" if word.text.endswith("s") else "VBP")
            if (parallel and sentence.beside(word, -1) == "and") or not is_well_formed(sentence):
                yield range(word.id, word.id + 1), verb_like(word.text)
