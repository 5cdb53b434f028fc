"""The input of a BERT of which only a few tokens are read."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from whyso.models.hub import MINILM
from whyso.models.network import load_tokenizer

CLS, SEP, MASK = 101, 102, 103

Array = Any
"""NumPy's or PyTorch's."""


class Tokens(NamedTuple):
    ids: tuple[int, ...]
    read: tuple[int, ...]
    """The places whose output is wanted."""
    second: int
    """Where the second segment starts; the length, if there is none."""

    @property
    def order(self) -> list[int]:
        """The places to read, then the others. Once positions are embedded, BERT does not mind the order."""
        return [*self.read, *(place for place in range(len(self.ids)) if place not in self.read)]

    def embedded(self, tables: Mapping[str, Array]) -> Array:
        """[length, width], in `order`."""
        order = self.order
        return (
            tables["word_embeddings"][[self.ids[place] for place in order]]
            + tables["position_embeddings"][order]
            + tables["token_type_embeddings"][[int(place >= self.second) for place in order]]
        )


class Reader(Protocol):
    def head(self) -> Mapping[str, np.ndarray]:
        """The trained weights that follow the transformer."""

    def read(self, inputs: Sequence[Tokens]) -> np.ndarray:
        """[inputs, places read, width]: last states, or for the masked language model logits."""


@lru_cache(maxsize=1 << 16)
def pieces(text: str) -> tuple[int, ...]:
    return tuple(load_tokenizer(MINILM).encode(text, add_special_tokens=False).ids)


def paired(first: Sequence[int], second: Sequence[int], read_separator: bool = False) -> Tokens:
    """[CLS] first [SEP] second [SEP], read at [CLS] and perhaps at the middle [SEP]."""
    middle = len(first) + 1
    return Tokens((CLS, *first, SEP, *second, SEP), (0, middle) if read_separator else (0,), middle + 1)


def masked(before: Sequence[int], after: Sequence[int]) -> Tokens:
    ids = (CLS, *before, MASK, *after, SEP)
    return Tokens(ids, (len(before) + 1,), len(ids))
