"""Mend the mistakes that the small parser makes most. Words are listed by id, which is their place."""

from whyso.kernel import operators as table
from whyso.kernel.lexicon import hypernyms, is_verb_form, lemmas, senses
from whyso.kernel.sentence import ROOT, SUBJECTS, Word
from whyso.kernel.tokens import PUNCTUATION

_BEFORE_NOUN = ("amod", "compound", "nmod")
_WORKS = frozenset([6619065, 6589574, 7037465, 6367107])
"""WordNet's show, publication, musical composition and fiction."""


def repaired(words: list[Word]) -> list[Word]:
    for repair in (_punctuation, _tag, _role, _attachment):
        words = [repair(word, words) for word in words]
    return words


def _punctuation(word: Word, words: list[Word]) -> Word:
    """Punctuation hangs from the root, and nothing hangs from it."""
    if word.text in PUNCTUATION and word.head != ROOT:
        return word._replace(dep="punct", head=next(other.id for other in words if other.head == ROOT))
    while word.head != ROOT and words[word.head].text in PUNCTUATION and words[word.head].head != ROOT:
        word = word._replace(head=words[word.head].head)
    return word


def _tag(word: Word, words: list[Word]) -> Word:
    is_plural = word.is_noun and set(lemmas(word.text, "n")) - {word.lower}
    if word.is_name and (word.text.islower() or (word.id == 0 and is_plural and word.dep not in ("compound", "name"))):
        return word._replace(tag="NNS" if is_plural else "NN")
    if word.id and word.tag in ("NN", "NNS") and (word.text.istitle() or len(word.text) == 1):
        return word._replace(tag="NNP" + word.tag[2:])
    if word.tag == "JJ" and word.dep in SUBJECTS and lemmas(word.text, "n") and word.lower not in table.QUANTIFIERS:
        return word._replace(tag="NN")
    if word.head == ROOT and word.id and words[word.id - 1].is_noun:
        # "Reptiles lay eggs" is not about lying down.
        present = word.tag == "VB" or (word.lower == "lay" and any(other.dep == "dobj" for other in words))
        return word._replace(tag="VBP") if present else word
    # In "has run or caught", "caught" shares "has".
    if word.dep == "conj" and word.tag == "VBD" and words[word.head].tag == "VBN" and not _has_subject(word, words):
        return word._replace(tag="VBN") if is_verb_form(word.text, "VBN") else word
    return word


def _role(word: Word, words: list[Word]) -> Word:
    if word.is_noun and word.dep in ("npadvmod", "dep") and word.head == word.id + 1:
        verb = words[word.head]
        return word._replace(dep="nsubj") if verb.head == ROOT and not _has_subject(verb, words) else word
    return word._replace(dep="det") if word.lower in table.QUANTIFIERS and word.dep == "amod" else word


def _attachment(word: Word, words: list[Word]) -> Word:
    head = words[word.head]
    if word.lower == "most" and word.dep == "advmod" and head.dep == "amod" and words[head.head].is_plural:
        bare = all(other.head != head.head or other.dep not in ("det", "poss") for other in words)
        return word._replace(dep="det", head=head.head) if bare else word
    if word.dep in _BEFORE_NOUN and head.dep in _BEFORE_NOUN and _stacks(word, head, words):
        return word._replace(head=_noun_after(head, words).id)
    if (
        word.lower in table.RANKING - {"most", "least"}
        and word.head != ROOT
        and (head.tag, head.dep) == ("JJS", "amod")
    ):
        return word._replace(dep="amod", head=head.head)
    if word.lower == "such as" and 0 <= word.head < word.id and not head.is_noun:
        nouns = [other for other in words[max(word.id - 2, 0) : word.id] if other.is_noun and other.head == head.id]
        return word._replace(head=nouns[-1].id) if nouns else word
    return word


def _stacks(word: Word, head: Word, words: list[Word]) -> bool:
    """Whether two modifiers each belong to the noun, as adjectives and the genres of a work do."""
    if word.is_name or head.is_name or lemmas(f"{word.text} {head.text}", "n"):
        return False
    common = (sense for lemma in lemmas(_noun_after(head, words).text, "n") for sense in list(senses(lemma, "n"))[:2])
    return word.tag == head.tag == "JJ" or any(_WORKS & hypernyms(sense, "n") for sense in common)


def _noun_after(word: Word, words: list[Word]) -> Word:
    return _noun_after(words[word.head], words) if word.dep in _BEFORE_NOUN else word


def _has_subject(verb: Word, words: list[Word]) -> bool:
    return any(word.head == verb.id and word.dep in SUBJECTS for word in words)
