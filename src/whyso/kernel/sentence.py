"""A sentence with its parse."""

from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from whyso.kernel.operators import DEFINITE, MODALS
from whyso.kernel.tokens import PUNCTUATION, key, spell

ROOT = -1
LONGEST = 150
"""The most tokens in a sentence that is rewritten."""
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
CLAUSES = ("relcl", "acl", "advcl", "ccomp", "xcomp", "pcomp", "csubj", "csubjpass", "parataxis")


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
        require(len(self.below(self.root)) == len(self.words), "the parse is not a tree")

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
        return next((child for child in self._children.get(word.id, ()) if child.dep in deps), None)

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
        reached = list(words)
        for word in reached:
            reached += self._children.get(word.id, ())
        return frozenset([word.id for word in reached])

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

    def subject(self, verb: Word) -> Word | None:
        return self.child(verb, *SUBJECTS)

    def determiner(self, noun: Word) -> Word | None:
        return self.child(noun, "predet", "det", "poss", "nummod")

    def governor(self, word: Word) -> Word:
        """The nearest word, from this one upward, that heads a clause."""
        for above in self.upward(word):
            if above.head == ROOT or above.dep in CLAUSES or (above.dep == "conj" and above.is_verb):
                break
        return above

    def verb_group(self, verb: Word) -> list[Word]:
        """The auxiliaries and verb that carry the clause's tense. A clause without any borrows its governor's."""
        while True:
            group = [*self.children(verb, "aux", "auxpass"), verb]
            if verb.head == ROOT or group[0].tag in ("VBD", "VBZ", "VBP", "MD"):
                return group
            verb = self.governor(self.parent(verb))

    def conjuncts(self, first: Word) -> list[Word]:
        return [first, *(word for child in self.children(first, "conj") for word in self.conjuncts(child))]

    def lead(self, word: Word) -> Word:
        """The first member of the word's coordination, which bears its role in the clause."""
        return next(above for above in self.upward(word) if above.dep != "conj")

    def own_words(self, word: Word) -> frozenset[int]:
        """The word's phrase without the conjuncts that follow it."""
        return self.below(word) - self.below(*self.children(word, "conj", "cc"))

    def is_definite(self, noun: Word) -> bool:
        """Whether the phrase picks out its thing by a name, a pronoun, "the" or an owner."""
        first = self.determiner(noun)
        if first is None:
            named = any(word.is_name for word in (noun, *self.children(noun, "appos")))
            return (named and noun.tag != "NNS") or noun.tag == "PRP" or noun.lower in DEFINITE
        return first.dep == "poss" or first.lower in DEFINITE

    def is_episodic(self, verb: Word) -> bool:
        """Whether the clause tells of what happened or is happening, and not of a rule or a habit."""
        group = self.verb_group(verb)
        perfect = len(group) > 1 and group[0].key == "have"
        return group[0].lower not in MODALS and (group[0].tag == "VBD" or perfect or self.is_progressive(verb))

    def is_supplement(self, word: Word) -> bool:
        """Whether the word heads a remark on a noun that commas or brackets set off."""
        if word.is_aside:
            return True
        remark = word.dep in ("appos", "relcl", "acl") or word.lower in ("including", "such as")
        return remark and self.beside(self.phrase(self.below(word))[0], -1) in (",", "—")

    def is_progressive(self, verb: Word) -> bool:
        group = self.verb_group(verb)
        return any(word.is_be for word in group[:-1]) and any(word.tag == "VBG" for word in group)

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


def mentions(words: Iterable[Word], vocabulary: Container[str]) -> bool:
    return any(word.lower in vocabulary for word in words)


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
