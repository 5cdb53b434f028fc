"""The classifier that predicts the natural-logic relation of one word to another.

Its logits are the sum of two parts, which err in different places. One is the paper's: a fine-tuned transformer that
reads "[CLS] word [SEP] word [SEP]". The other is a small network over the two words' own vectors and prefixes.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from types import ModuleType

import numpy as np

from whyso.kernel import Relation
from whyso.models.encoder import Encoder
from whyso.models.hub import PROPOSER
from whyso.models.neunli.reader import embedding_tables
from whyso.models.neunli.tokens import Array, Reader, Tokens, paired, pieces

RELATIONS = tuple(Relation)
"""The order of the classifier's columns."""
NEGATING = ("non", "un", "in", "im", "il", "ir")
MOST_REMEMBERED = 200_000

WordPair = tuple[str, str]


def pair_tokens(pair: WordPair) -> Tokens:
    return paired(pieces(pair[0]), pieces(pair[1]))


def word_features(words: Sequence[str]) -> np.ndarray:
    """[words, 1152]: BERT's input embedding beside the encoder's vector, each with values of about unit size."""
    table, shared = _bert_words()
    embedded = np.array([table[list(pieces(word))].mean(0) for word in words]) - shared
    parts = (embedded, Encoder().encode(words))
    return np.hstack([part / np.sqrt((part * part).mean(1, keepdims=True)) for part in parts])


def prefix_features(pairs: Sequence[WordPair]) -> np.ndarray:
    """[pairs, 4]: is either word the other with a negating prefix, and does either start like a negation."""
    rows = [
        [one in (prefix + other for prefix in NEGATING) for one, other in (pair, pair[::-1])]
        + [word.startswith(NEGATING[:2]) for word in pair]
        for pair in pairs
    ]
    # Scaled to be heard among the vectors' many features.
    return 10 * np.array(rows, np.float32)


def reading_logits(head: Mapping[str, Array], states: Array) -> Array:
    """[pairs, RELATIONS], from the states at [CLS], [pairs, 1, width]."""
    return states[:, 0] @ head["weight"] + head["bias"]


def feature_logits(xp: ModuleType, head: Mapping[str, Array], words: Array, prefixes: Array) -> Array:
    """[pairs, RELATIONS], from `word_features` [pairs, 2, features]. `xp` is numpy or torch."""
    projected = words @ head["project"]
    left, right = projected[:, 0], projected[:, 1]
    hidden = xp.hstack([left, right, left * right, abs(left - right), prefixes]) @ head["hidden"] + head["hidden_bias"]
    return hidden.clip(min=0) @ head["output"] + head["output_bias"]


class RelationClassifier:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._known: dict[WordPair, np.ndarray] = {}

    def probabilities(self, pairs: Sequence[WordPair]) -> np.ndarray:
        """[pairs, RELATIONS]. The words are read without their sentence, so each pair is run only once."""
        known = self._known = self._known if len(self._known) < MOST_REMEMBERED else {}
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in known]:
            logits = np.add(*self.parts(new))
            known.update(zip(new, np.exp(logits - np.logaddexp.reduce(logits, 1, keepdims=True)), strict=True))
        return np.array([known[pair] for pair in pairs]).reshape(-1, len(RELATIONS))

    def parts(self, pairs: Sequence[WordPair]) -> tuple[np.ndarray, np.ndarray]:
        """The logits of the transformer, and those of the small network."""
        head, (words, places) = self.reader.head(), np.unique(pairs, return_inverse=True)
        reading = reading_logits(head, self.reader.read(list(map(pair_tokens, pairs))))
        return reading, feature_logits(np, head, word_features(words.tolist())[places], prefix_features(pairs))


@cache
def _bert_words() -> tuple[np.ndarray, np.ndarray]:
    table = embedding_tables(PROPOSER)["word_embeddings"]
    return table, table.mean(0)
