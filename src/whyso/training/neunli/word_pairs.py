"""The relation classifier's corpus: pairs of words from WordNet, in the seven relations.

    python -m whyso.training.neunli.word_pairs > pairs.tsv

The paper's recipe is corrected. Antonyms only exclude each other, unless one is the other's plain negation. Cover
needs a hypernym and a complement. Two hypernyms of one synset overlap, so they are no alternation.
"""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from lemminflect import getAllInflections

from whyso.kernel import Relation, lexicon
from whyso.models.hub import MINILM
from whyso.models.network import load_tokenizer
from whyso.models.neunli.relations import NEGATING

PER_RELATION = 10_000
SENSES = 2
"""A word stands only for its commonest senses: the classifier sees no sentence that could tell it of a rarer one."""
UNSEEN_SHARE = 0.3

Word = tuple[str, str]
"""A lemma, and WordNet's letter for its part of speech."""
Sense = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Pair:
    left: str
    right: str
    relation: Relation

    @property
    def converse(self) -> "Pair":
        return Pair(self.right, self.left, self.relation.converse)


@dataclass(frozen=True)
class Splits:
    train: list[Pair]
    dev: list[Pair]
    test: list[Pair]


def word_pairs(seed: int = 0) -> list[Pair]:
    """Up to PER_RELATION pairs of each relation. Each comes with its converse, and none has two labels.

    Another seed draws other pairs where WordNet has more. A pair falls into the same split whatever the seed.
    """
    chance, by_relation = random.Random(seed), defaultdict(list)
    for (left, right), found in _labels().items():
        if len(found) == 1 and left != right:
            pair = Pair(left, right, *found)
            pair = pair.converse if pair.relation is Relation.REVERSE else pair
            by_relation[pair.relation].append(pair)
    chosen = []
    for relation, pairs in by_relation.items():
        wanted = PER_RELATION if relation is Relation.FORWARD else PER_RELATION // 2
        chosen += chance.sample(pairs, min(wanted, len(pairs)))
    chosen += _independent(chosen, chance)
    return [either for pair in chosen for either in (pair, pair.converse)]


def split_by_pair(pairs: list[Pair]) -> Splits:
    """The paper's 8:1:1. A pair and its converse stay together, since either gives the other away."""
    tenths = [int(10 * _lot(" ".join(sorted((pair.left, pair.right))))) for pair in pairs]
    parts = (range(8), (8,), (9,))
    return Splits(*([pair for pair, tenth in zip(pairs, tenths, strict=True) if tenth in part] for part in parts))


def split_by_word(pairs: list[Pair]) -> Splits:
    """No word of dev or test is in train. Pairs with a word on each side are left out."""
    unseen = {pair: sum(_lot(word) < UNSEEN_SHARE for word in (pair.left, pair.right)) for pair in pairs}
    held = split_by_pair([pair for pair in pairs if unseen[pair] == 2])
    return Splits([pair for pair in pairs if not unseen[pair]], held.dev + held.test, held.train)


def _lot(text: str) -> float:
    return zlib.crc32(text.encode()) / 2**32


@cache
def _labels() -> dict[tuple[str, str], set[Relation]]:
    """By the two words in alphabetical order."""
    labels = defaultdict(set)
    for pair in _related():
        first = pair if pair.left < pair.right else pair.converse
        labels[first.left, first.right].add(first.relation)
    return dict(sorted(labels.items()))


def _related() -> Iterator[Pair]:
    words = _words_by_sense()
    children = defaultdict(list)
    for sense, own in words.items():
        yield from (Pair(*two, Relation.EQUIVALENCE) for two in combinations(own, 2))
        parents = _parents(sense)
        above = [*parents, *(higher for parent in parents for higher in _parents(parent) if sense[1] == "n")]
        broader = [word for parent in above for word in words.get(parent, ())]
        yield from (Pair(*two, Relation.FORWARD) for two in product(own, broader))
        for parent in parents if sense[1] == "n" else ():
            children[parent].append(sense)
        for word in own:
            yield from _opposites((word, sense[1]), sense, broader)
    overlapping = {frozenset(two) for sense in words for two in combinations(_parents(sense), 2)}
    for sisters in children.values():
        for one, other in combinations(sisters, 2):
            if frozenset((one, other)) not in overlapping:
                yield Pair(words[one][0], words[other][0], Relation.ALTERNATION)


def _opposites(word: Word, sense: Sense, broader: list[str]) -> Iterator[Pair]:
    lemma, part = word
    complements = _complements(word)
    for offset, opposite in lexicon.antonyms(lemma, part):
        plain = opposite in complements or lemma in _complements((opposite, part))
        if offset == sense[0] and opposite.isalpha() and not plain:
            yield Pair(lemma, opposite, Relation.ALTERNATION)
    for complement in complements:
        yield Pair(lemma, complement, Relation.NEGATION)
        # What is not a metal, and what is an element, together leave nothing out.
        yield from (Pair(wider, complement, Relation.COVER) for wider in broader if wider not in _ancestors(complement))


def _complements(word: Word) -> list[str]:
    """The word's negations by a prefix. One with degrees has none: who is not happy need not be unhappy."""
    lemma, part = word
    if part not in "an" or (part == "a" and "JJR" in getAllInflections(lemma, "ADJ")):
        return []
    opposites = {opposite for _, opposite in lexicon.antonyms(lemma, part)}
    negations = (prefix + lemma for prefix in (NEGATING if part == "a" else NEGATING[:1]))
    return [w for w in negations if w in opposites or (w.startswith(NEGATING[:2]) and lexicon.senses(w, part))]


def _ancestors(noun: str) -> set[str]:
    above = (higher for sense in lexicon.senses(noun, "n") for higher in lexicon.hypernyms(sense, "n"))
    return {word for sense in above for word in _words_by_sense().get((sense, "n"), ())}


def _independent(related: list[Pair], chance: random.Random) -> list[Pair]:
    """Drawn from the words of the related pairs, so that no word gives the label away by itself."""
    found: dict[tuple[str, ...], Pair] = {}
    while len(found) < PER_RELATION // 2:
        one, other = chance.choices(related, k=2)
        left, right = sorted(chance.choice((pair.left, pair.right)) for pair in (one, other))
        parts = [part for part in "nvar" if lexicon.senses(left, part) and lexicon.senses(right, part)]
        if parts and (left, right) not in _labels() and not any(_linked(left, right, part) for part in parts):
            found[left, right] = Pair(left, right, Relation.INDEPENDENCE)
    return list(found.values())


def _linked(left: str, right: str, part: str) -> bool:
    senses = product(lexicon.senses(left, part), lexicon.senses(right, part))
    return any(
        lexicon.sense_relation(part, (left, one), (right, other)) is not Relation.INDEPENDENCE for one, other in senses
    )


def _parents(sense: Sense) -> list[Sense]:
    return [(parent, sense[1]) for parent in lexicon.parents(*sense)]


@cache
def _words_by_sense() -> dict[Sense, list[str]]:
    """Single words that BERT can propose, that tagged text holds, or that have a complement."""
    proposable = load_tokenizer(MINILM).get_vocab()
    words = defaultdict(list)
    for lemma, part in lexicon.words():
        if lemma.isalpha() and len(lemma) > 2:
            senses = lexicon.senses(lemma, part)
            if lemma in proposable or any(senses.values()) or (part == "a" and _complements((lemma, part))):
                for rank, (sense, count) in enumerate(list(senses.items())[:SENSES]):
                    if not rank or count:
                        words[sense, part].append(lemma)
    return dict(words)


if __name__ == "__main__":
    for name, part_of_corpus in vars(split_by_pair(word_pairs())).items():
        for row in part_of_corpus:
            print(row.left, row.right, row.relation.label, name, sep="\t")
