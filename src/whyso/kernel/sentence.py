"""A sentence with its parse, and the result of rewriting one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from whyso.kernel.relations import Polarity, Relation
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
    lemma: str
    tag: str
    dep: str
    head: int

    @property
    def lower(self) -> str:
        return self.text.lower()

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
        return self.is_verb and key(self.text) in ("is", "was", "be", "been", "being", "'s")


class Sentence:
    """Words in order. `loosened` holds the words that earlier steps made to say less than the quote did."""

    def __init__(self, words: Iterable[Word], loosened: Iterable[int] = ()) -> None:
        self.words = tuple(words)
        self.loosened = frozenset(loosened)
        self.place = {word.id: place for place, word in enumerate(self.words)}
        require(len(self.place) == len(self.words) <= LONGEST and ROOT not in self.place, "the parse is not a tree")
        self._children: dict[int, list[Word]] = {}
        for word in self.words:
            self._children.setdefault(word.head, []).append(word)
        require(len(self._children.get(ROOT, ())) == 1, "the parse has no single root")
        self.root = self._children[ROOT][0]
        self._below: dict[int, frozenset[int]] = {}
        require(len(self.below(self.root)) == len(self.words), "the parse is not a tree")

    def __getitem__(self, id_: int) -> Word:
        require(id_ in self.place, f"the sentence has no word {id_}")
        return self.words[self.place[id_]]

    def __str__(self) -> str:
        text = spell(word.text for word in self.words)
        return text[0].upper() + text[1:]

    def children(self, word: Word, *deps: str) -> list[Word]:
        return [child for child in self._children.get(word.id, ()) if not deps or child.dep in deps]

    def child(self, word: Word, *deps: str) -> Word | None:
        return next(iter(self.children(word, *deps)), None)

    def parent(self, word: Word) -> Word:
        """The word's head; the root is its own."""
        return word if word.head == ROOT else self[word.head]

    def upward(self, word: Word) -> Iterator[Word]:
        """The word, then its ancestors."""
        yield word
        while word.head != ROOT:
            word = self[word.head]
            yield word

    def below(self, *words: Word) -> frozenset[int]:
        """The ids of the words and of all that depends on them."""
        for word in words:
            if word.id not in self._below:
                self._below[word.id] = self.below(*self._children.get(word.id, ())) | {word.id}
        return frozenset().union(*(self._below[word.id] for word in words))

    def phrase(self, ids: Iterable[int]) -> list[Word]:
        return [self.words[place] for place in sorted(self.place[id_] for id_ in ids)]

    def beside(self, word: Word, offset: int) -> str:
        """The lower-cased token so many places away, or nothing."""
        place = self.place[word.id] + offset
        return self.words[place].lower if 0 <= place < len(self.words) else ""

    def rewritten(self, words: Iterable[Word], loosened: Iterable[int] = ()) -> "Sentence":
        """A sentence of these words, less the punctuation that an edit has left stranded."""
        words = list(words)
        root = next((word.id for word in words if word.head == ROOT), ROOT)
        kept: list[Word] = []
        for word in words:
            if word.dep == "punct" and word.text in PUNCTUATION:
                if kept and kept[-1].dep == "punct" and kept[-1].text == "," and word.text in ",.;":
                    kept.pop()
                if kept or word.text == '"':
                    kept.append(word._replace(head=root))
            else:
                kept.append(word)
        return Sentence(kept, self.loosened | set(loosened))


def text_of(words: Iterable[Word]) -> str:
    return spell(word.text for word in words if word.text not in PUNCTUATION)


def read_words(rows: list[list]) -> list[Word]:
    words = [Word(*row) for row in rows]
    require(all(list(map(type, word)) == [int, str, str, str, str, int] for word in words), "a word is malformed")
    require(all(word.text for word in words), "a word is empty")
    return words


@dataclass(frozen=True, slots=True)
class Rewrite:
    """What a rule makes of a sentence."""

    sentence: Sentence
    relation: Relation
    """Of the old sentence to the new."""
    reason: str
    old: str = ""
    new: str = ""
    polarity: Polarity = Polarity.UP
    operators: tuple[str, ...] = ()
    """The operators that have the changed words in their scope, innermost first."""
    assumptions: tuple[str, ...] = ()
