"""Relations between words, from WordNet in their likely senses and from the library's own sentences."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from whyso.documents.fact import Fact
from whyso.kernel import Relation
from whyso.kernel import operators as table
from whyso.kernel.definitions import stated_relations
from whyso.kernel.lexicon import (
    antonyms,
    frames,
    hypernyms,
    lemmas,
    names_whole,
    parents,
    same_term,
    sense_relation,
    senses,
    stems,
)
from whyso.kernel.quantities import date, quantity
from whyso.kernel.relations import join
from whyso.kernel.sentence import Sentence
from whyso.kernel.tokens import tokenize
from whyso.logic.drafts import asserted
from whyso.logic.parsing import parse

Sense = tuple[str, int]

_LEAST_SHARE = 0.15
_LONGEST_CHAIN = 4
_THINGS = frozenset([21939, 13385913])
# Words that a rule can supply or remove, so that one sentence need not have them for the other to follow.
_SUPPLIED = table.FUNCTION_WORDS | table.OPERATORS | {"called", "known", "termed", "refers", "refer", "referred"}
_SUPPLIED |= {"defined", "kind", "type", "sort", "form", "born", "died", "at all", "ever", "even", "really"}
_SUPPLIED |= {"best", "term", "means", "example", "located", "situated"}


@dataclass(frozen=True, slots=True)
class Link:
    """A term that may stand for another, by WordNet's `senses` or on the word of a `fact`."""

    term: str
    relation: Relation
    senses: tuple[Sense, Sense] | None = None
    fact: Fact | None = None


@lru_cache(maxsize=16384)
def likely_senses(text: str, part: str) -> tuple[Sense, ...]:
    """A word's first sense and those that are common in tagged text. A rare word keeps its first two."""
    found: list[Sense] = []
    for lemma in lemmas(text, part):
        counts = senses(lemma, part)
        total = sum(counts.values())
        for rank, (sense, count) in enumerate(counts.items()):
            if rank == 0 or (rank == 1 if total < 5 else count >= _LEAST_SHARE * total):
                found.append((lemma, sense))
    return tuple(found)


@lru_cache(maxsize=65536)
def lexical_link(old: str, new: str, part: str, frame: str = "") -> Link | None:
    """The closest relation between likely senses. A verb's senses must both fit its `frame`, "t" or "i"."""
    for before in likely_senses(old, part):
        for after in likely_senses(new, part):
            fits = part != "v" or all(frame in frames(sense) for _, sense in (before, after))
            relation = sense_relation(part, before, after)
            if fits and before[0] != after[0] and relation is not Relation.INDEPENDENCE:
                return Link(new, relation, (before, after))
    for narrow, wide, relation in ((old, new, Relation.FORWARD), (new, old, Relation.REVERSE)) if part == "n" else ():
        for sense in _every_sense(narrow):
            for parent in likely_senses(wide, part):
                # Beside "coin", "quarter" is the coin, however rare that sense is.
                if parent[1] in parents(sense[1], part) and _is_thing(parent):
                    return Link(new, relation, (sense, parent) if narrow is old else (parent, sense))
    return None


def _every_sense(noun: str) -> list[Sense]:
    return [(lemma, sense) for lemma in lemmas(noun, "n") for sense in senses(lemma, "n")]


def _is_thing(sense: Sense) -> bool:
    """Artifacts and money are told apart sharply. WordNet's abstract senses shade into each other."""
    return not _THINGS.isdisjoint(hypernyms(sense[1], "n"))


@lru_cache(maxsize=16384)
def forms(word: str) -> frozenset[str]:
    """All that a word could be an inflection of. Any number may be compared with any other."""
    if quantity(word) or date(word):
        return frozenset(["#"])
    return frozenset([*stems(word, "n"), *stems(word, "v")])


@lru_cache(maxsize=16384)
def _kin(word: str) -> tuple[frozenset[tuple[str, int]], frozenset[tuple[str, int]]]:
    """The word's likely senses; and those with their hypernyms and opposites."""
    own = {(part, sense) for part in "nvar" for _, sense in likely_senses(word, part)}
    above = {(part, parent) for part, sense in own for parent in hypernyms(sense, part)}
    above |= {("n", parent) for _, sense in _every_sense(word) for parent in parents(sense, "n")}
    opposed = {("a", sense) for _, other in antonyms(word.lower(), "a") for sense in senses(other, "a")}
    return frozenset(own), frozenset(own | above | opposed)


@dataclass(frozen=True, slots=True)
class Content:
    """A sentence's content words, for telling without a parse whether it could lead to another."""

    words: tuple[str, ...]
    forms: frozenset[str]

    def lacking(self, other: "Content") -> list[str]:
        """The other's words that this has in no form."""
        return [word for word in other.words if self.forms.isdisjoint(forms(word))]

    def has_kin(self, word: str) -> bool:
        own, wider = _kin(word)
        return any(not (own.isdisjoint(_kin(mine)[1]) and wider.isdisjoint(_kin(mine)[0])) for mine in self.words)


@lru_cache(maxsize=8192)
def content(tokens: tuple[str, ...]) -> Content:
    inner = [word for token in tokens if token[0] == "(" for word in tokenize(token[1:-1] or " ")]
    words = [token for token in tokens if token[0] not in "('" and any(map(str.isalnum, token))]
    words = list(dict.fromkeys(word for word in words if word.lower() not in _SUPPLIED))
    return Content(tuple(words), frozenset().union(*map(forms, words + inner)))


class Vocabulary:
    """WordNet, and the facts at hand that say only "X is a Y" or "X means Y"."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._links: list[tuple[str, Link]] = []
        for fact in facts:
            for stated in stated_relations(asserted(fact), fact.heading or ""):
                self._links.append((stated.left, Link(stated.right, stated.relation, fact=fact)))
                self._links.append((stated.right, Link(stated.left, stated.relation.converse, fact=fact)))
        self._term_forms = frozenset().union(*(forms(word) for term, _ in self._links for word in term.split()))
        self._terms = frozenset().union(*(forms(term) for term, _ in self._links))

    def unexplained(self, wanted: Content, offered: Content, most: int | None = None) -> list[str]:
        """The wanted words that nothing offered is, or is related to; no more of them than `most`."""
        lacking = (word for word in offered.lacking(wanted) if self._term_forms.isdisjoint(forms(word)))
        cited = None if offered.forms.isdisjoint(self._term_forms) else content(tuple(term for term, _ in self._links))
        strangers = (word for word in lacking if not offered.has_kin(word) and not (cited and cited.has_kin(word)))
        return list(islice(strangers, most))

    def parse(self, tokens: tuple[str, ...]) -> Sentence | None:
        """The parse, made again if it splits a term of the library, as in "receive paid time off"."""
        sentence = parse(tokens)
        broken: list[range] = []
        lengths = sorted({len(term.split()) for term, _ in self._links} - {1}, reverse=True)
        for span in (range(at, at + length) for length in lengths for at in range(len(tokens) - length + 1)):
            if sentence and self.is_term(" ".join(tokens[span.start : span.stop])):
                tops = [word for word in sentence.words[span.start : span.stop] if word.head not in span]
                apart = all(span.stop <= other.start or other.stop <= span.start for other in broken)
                broken += [span] if apart and (len(tops) > 1 or not tops[0].is_noun) else []
        hints = tuple((span, "goods" if tokens[span[-1]].endswith("s") else "cargo") for span in broken)
        return parse(tokens, hints) if hints else sentence

    def is_term(self, text: str) -> bool:
        return not self._terms.isdisjoint(forms(text))

    def chain(self, old: str, new: str, part: str, frame: str = "") -> Sequence[Link]:
        """The links from one term to another. The library's own word outranks WordNet's."""
        if self.is_term(old) or self.is_term(new):
            queue: deque[tuple[str, Relation, list[Link]]] = deque([(old, Relation.EQUIVALENCE, [])])
            seen = {old.lower()}
            while queue:
                term, relation, links = queue.popleft()
                for link in self._onward(term, new, part, frame, after_wordnet=any(link.senses for link in links)):
                    joined = join(relation, link.relation)
                    if joined.entails or joined.follows:
                        if same_term(link.term, new):
                            return [*links, Link(new, link.relation, link.senses, link.fact)]
                        if link.term.lower() not in seen and len(links) + 1 < _LONGEST_CHAIN:
                            seen.add(link.term.lower())
                            queue.append((link.term, joined, [*links, link]))
        for pair, alone, relation in ((old, new, Relation.FORWARD), (new, old, Relation.REVERSE)):
            if names_whole(*pair.partition(" ")[::2]) and same_term(pair.split()[0], alone):
                return [Link(new, relation)]
        direct = lexical_link(old, new, part, frame) if part else None
        return [direct] if direct else []

    def _onward(self, term: str, goal: str, part: str, frame: str, after_wordnet: bool) -> Iterator[Link]:
        yield from (link for start, link in self._links if same_term(start, term))
        if part and not after_wordnet:
            for target in dict.fromkeys([goal, *(start for start, _ in self._links)]):
                if link := lexical_link(term, target, part, frame):
                    yield link


def wide_relation(old: str, new: str, part: str) -> Relation | None:
    """The relation between two words in any of their senses, commonest first."""
    every = [[(lemma, sense) for lemma in lemmas(text, part) for sense in senses(lemma, part)] for text in (old, new)]
    found = (sense_relation(part, before, after) for before in every[0] for after in every[1])
    return next((relation for relation in found if relation.entails or relation.follows), None)
