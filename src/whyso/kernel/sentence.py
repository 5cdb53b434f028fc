"""A sentence with its parse."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from whyso.kernel.tokens import PUNCTUATION, key, spell

ROOT = -1
LONGEST = 150
"""The most tokens in a sentence that is rewritten."""
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")


class RejectedError(Exception):
    """A step that its rule does not allow."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise RejectedError(reason)


class Word(NamedTuple):
    """A token with its Penn tag and its place in a ClearNLP dependency tree. It keeps its id from step to step."""

    id: int
    text: str
    tag: str
    dep: str
    head: int

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def key(self) -> str:
        return key(self.text)

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB") or self.tag == "MD"

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("NNP")

    @property
    def is_aside(self) -> bool:
        return self.text[0] == "(" and len(self.text) > 1

    @property
    def is_be(self) -> bool:
        return self.is_verb and self.key in ("is", "was", "be", "been", "being", "'s")


class Sentence:
    """Words in order, which form one tree."""

    def __init__(self, words: Iterable[Word]) -> None:
        self.words = tuple(words)
        self.place = {word.id: place for place, word in enumerate(self.words)}
        require(len(self.place) == len(self.words) <= LONGEST and ROOT not in self.place, "the parse is not a tree")
        self._children: dict[int, list[Word]] = {}
        for word in self.words:
            self._children.setdefault(word.head, []).append(word)
        require(len(self._children.get(ROOT, ())) == 1, "the parse has no single root")
        self.root = self._children[ROOT][0]
        self.spoken = [word for word in self.words if word.text not in PUNCTUATION]
        self._below: dict[int, frozenset[int]] = {}
        require(len(self._collect(self.root)) == len(self.words), "the parse is not a tree")

    def _collect(self, word: Word) -> frozenset[int]:
        self._below[word.id] = frozenset([word.id]).union(*map(self._collect, self._children.get(word.id, ())))
        return self._below[word.id]

    def __getitem__(self, id_: int) -> Word:
        if id_ not in self.place:
            raise RejectedError(f"the sentence has no word {id_}")
        return self.words[self.place[id_]]

    def __str__(self) -> str:
        text = spell(word.text for word in self.words).rstrip(",;")
        return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", '"')) else ".")

    def children(self, word: Word, *deps: str) -> list[Word]:
        return [child for child in self._children.get(word.id, ()) if not deps or child.dep in deps]

    def child(self, word: Word, *deps: str) -> Word | None:
        for child in self._children.get(word.id, ()):
            if child.dep in deps:
                return child
        return None

    def parent(self, word: Word) -> Word:
        """The word's head; the root is its own."""
        return word if word.head == ROOT else self.words[self.place[word.head]]

    def upward(self, word: Word) -> Iterator[Word]:
        """The word, then its ancestors."""
        yield word
        while word.head != ROOT:
            word = self.parent(word)
            yield word

    def below(self, *words: Word) -> frozenset[int]:
        """The ids of the words and of all that depends on them."""
        return frozenset().union(*[self._below[word.id] for word in words])

    def phrase(self, ids: Iterable[int]) -> list[Word]:
        return [self.words[place] for place in sorted(self.place[id_] for id_ in ids)]

    def beside(self, word: Word, offset: int) -> str:
        """The lower-cased token so many places away, or nothing."""
        place = self.place[word.id] + offset
        return self.words[place].lower if 0 <= place < len(self.words) else ""

    def after(self, word: Word) -> tuple[Word, ...]:
        return self.words[self.place[word.id] + 1 :]

    def follows(self, word: Word, other: Word) -> bool:
        return self.place[word.id] > self.place[other.id]

    def tree(self, word: Word, **changes: Any) -> list[Word]:
        """The word's phrase and the commas in it, with some fields of the word itself changed."""
        ids = self.below(word)
        stretch = self.words[min(map(self.place.__getitem__, ids)) : max(map(self.place.__getitem__, ids)) + 1]
        return [word._replace(**changes) if w.id == word.id else w for w in stretch if w.id in ids or w.text == ","]

    def edited(self, without: Iterable[int] = (), changed: Iterable[Word] = ()) -> "Sentence":
        gone, new = set(without), {word.id: word for word in changed}
        return assemble(new.get(word.id, word) for word in self.words if word.id not in gone)

    def coin(self, text: str, tag: str, dep: str, head: int, nth: int = 1) -> Word:
        """A new word. Words coined in one step need different `nth`."""
        return Word(max(self.place) + nth, text, tag, dep, head)


def assemble(words: Iterable[Word]) -> Sentence:
    """A sentence of these words, less the punctuation that an edit has left stranded."""
    kept: list[Word] = []
    for word in words:
        if word.text in (",", ".", ";") and kept and kept[-1].text in (",", ";"):
            kept.pop()
        if kept or word.text not in (",", ".", ";"):
            kept.append(word)
    root = next((word.id for word in kept if word.head == ROOT), ROOT)
    return Sentence([w._replace(head=root) if w.text in PUNCTUATION and w.head != root else w for w in kept])


def lowered(words: list[Word]) -> list[Word]:
    """The words without the capital that they had for opening a sentence."""
    first = words[0]
    capital = first.id or first.is_name or first.text == "I" or not first.text.istitle()
    return [first if capital else first._replace(text=first.lower), *words[1:]]


def text_of(words: Iterable[Word]) -> str:
    return spell(word.text for word in words if word.text not in PUNCTUATION)


def same_word(one: Word, other: Word) -> bool:
    """Apart from capitals, and a verb's agreement with its subject."""
    short, long = sorted((one.key, other.key), key=len)
    agreeing = (short + "s", short + "es", short[:-1] + "ies")
    return short == long or (one.is_verb and other.is_verb and long in agreeing)


def read_words(rows: list[list]) -> list[Word]:
    words = [Word(*row) for row in rows]
    require(all(list(map(type, word)) == [int, str, str, str, int] for word in words), "a word is malformed")
    require(all(word.text for word in words), "a word is empty")
    return words
