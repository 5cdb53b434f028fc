"""Sentence vectors."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from whyso.models.hub import MINILM, Pretrained
from whyso.models.network import Network, in_parallel, load_network
from whyso.progress import track


class Encoder:
    """Loads its weights at first use."""

    def __init__(self, pretrained: Pretrained = MINILM, adapter: Path | None = None) -> None:
        self.pretrained = pretrained
        self.adapter = adapter

    @cached_property
    def fingerprint(self) -> str:
        """Differs between any two encoders whose vectors must not be mixed."""
        digest = hashlib.sha256(
            self.pretrained.revision.encode() + (self.adapter.read_bytes() if self.adapter else b"")
        )
        return f"{self.pretrained.name}-{digest.hexdigest()[:12]}"

    @cached_property
    def _network(self) -> Network:
        return load_network(self.pretrained, self.adapter)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors [texts, width]. A text longer than the model's window is the mean of its pieces."""
        network = self._network
        room = self.pretrained.max_tokens - 2

        def vector(token_ids: list[int]) -> np.ndarray:
            first, *ids, last = token_ids
            pieces = [[first, *ids[start : start + room], last] for start in range(0, len(ids) or 1, room)]
            total = np.sum([network.run(piece) * len(piece) for piece in pieces], axis=0)
            return total / np.linalg.norm(total)

        sequences = [encoding.ids for encoding in network.tokenizer.encode_batch_fast(list(texts))]
        vectors = track(in_parallel(vector, sequences), "Encoding sentences", len(sequences))
        return np.array(list(vectors), np.float32).reshape(len(texts), network.config["hidden_size"])
