"""Equation 1: the words that the masked language model would put in a gap."""

from collections.abc import Sequence

import numpy as np

from whyso.models.hub import MINILM
from whyso.models.network import load_tokenizer
from whyso.models.neunli.tokens import Reader, Tokens

SCANNED = 40
"""How many of the likeliest tokens go on to the part-of-speech filter."""
GAPS_AT_ONCE = 128


class Proposer:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    def words(self, gaps: Sequence[Tokens]) -> list[list[str]]:
        """For each gap, whole words, the likeliest first."""
        found: list[list[str]] = []
        for start in range(0, len(gaps), GAPS_AT_ONCE):
            found += map(_likeliest, self.logits(gaps[start : start + GAPS_AT_ONCE]))
        return found

    def logits(self, gaps: Sequence[Tokens]) -> np.ndarray:
        """[gaps, vocabulary]"""
        return self.reader.read(gaps)[:, 0]


def _likeliest(logits: np.ndarray) -> list[str]:
    top = np.sort(np.argpartition(logits, -SCANNED)[-SCANNED:])
    tokens = map(load_tokenizer(MINILM).id_to_token, top[np.argsort(-logits[top], kind="stable")].tolist())
    return [token for token in tokens if token and token.isascii() and token.isalpha()]
