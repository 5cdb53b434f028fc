"""Section 3.1: the premises whose averaged word vectors are nearest to the hypothesis's."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

import numpy as np
from anyascii import anyascii

from whyso.models.neunli.vectors import WordVectors
from whyso.models.terms import STOP_WORDS, stem
from whyso.store.index import best

OPTION_WEIGHT = 1.5
"""What a word counts for if the question's other hypotheses do not all have it."""


def content_words(text: str) -> list[str]:
    """Each once, in lower case."""
    words = re.findall(r"[a-z0-9]+", anyascii(text).lower())
    return [word for word in dict.fromkeys(words) if word not in STOP_WORDS]


class PremiseIndex:
    """The paper's average is plain. Here a word counts by the root of its rarity, which finds more gold facts."""

    def __init__(self, texts: Sequence[str], vectors: WordVectors, rarity: Callable[[str], float] | None = None):
        """`rarity` is a term's inverse document frequency; by default, among `texts`."""
        words = list(map(content_words, texts))
        self._holders = Counter(term for own in words for term in set(map(stem, own)))
        self._count, self._vectors, self._rarity = len(texts), vectors, rarity or self._own_rarity
        places = {word: at for at, word in enumerate(dict.fromkeys(word for own in words for word in own))}
        table = self._weighted(list(places))
        sums = [table[[places[word] for word in own]].sum(0) for own in words]
        self._averages = _unit(np.array(sums, np.float32).reshape(len(texts), table.shape[1]))
        self._texts = texts

    def cosines(self, hypothesis: str, shared: Collection[str] = ()) -> np.ndarray:
        """Of every text. `shared` are the words that all of a question's hypotheses have."""
        words = content_words(hypothesis)
        weights = np.array([1 if word in shared else OPTION_WEIGHT for word in words], np.float32)
        return np.einsum("fw,w->f", self._averages, _unit((self._weighted(words) * weights[:, None]).sum(0)))

    def nearest(self, hypotheses: Sequence[str], count: int) -> list[list[int]]:
        """For each of a question's hypotheses, the places of the nearest texts that read differently."""
        shared, found = shared_words(hypotheses), []
        for hypothesis in hypotheses:
            distinct: dict[tuple[str, ...], int] = {}
            for at in best(self.cosines(hypothesis, shared), 4 * count):
                distinct.setdefault(tuple(re.findall(r"\w+", self._texts[at].lower())), at)
            found.append(list(distinct.values())[:count])
        return found

    def _weighted(self, words: Sequence[str]) -> np.ndarray:
        rarities = np.array([self._rarity(stem(word)) for word in words], np.float32)
        return _unit(self._vectors(words)) * np.sqrt(rarities)[:, None]

    def _own_rarity(self, term: str) -> float:
        return float(np.log((self._count + 1) / (self._holders[term] + 0.5)))


def shared_words(hypotheses: Sequence[str]) -> set[str]:
    return set.intersection(*(set(content_words(hypothesis)) for hypothesis in hypotheses))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
