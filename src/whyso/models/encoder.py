"""Sentence vectors."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import ceil
from pathlib import Path

import numpy as np

from whyso.models.hub import MINILM, Pretrained
from whyso.models.network import Network, load_network
from whyso.models.threads import on_model_threads
from whyso.progress import track

BATCH_TOKENS = 256
NUMERICS = "rotated 8-bit"
"""Change this when the graph's vectors change, so that stored ones are made again."""
SILENT_BELOW = 500
"""Fewer texts than this take about a second, and get no progress bar."""


class Encoder:
    """Loads its weights at first use."""

    def __init__(self, pretrained: Pretrained = MINILM, adapter: Path | None = None) -> None:
        self.pretrained = pretrained
        self.adapter = adapter

    @cached_property
    def fingerprint(self) -> str:
        """Differs between any two encoders whose vectors must not be mixed."""
        digest = hashlib.sha256(f"{self.pretrained.revision} {NUMERICS}".encode())
        digest.update(self.adapter.read_bytes() if self.adapter else b"")
        return f"{self.pretrained.name}-{digest.hexdigest()[:12]}"

    @cached_property
    def _network(self) -> Network:
        return load_network(self.pretrained, self.adapter)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors [texts, width]. A text longer than the model's window is the mean of its pieces.

        A text's vector is the same to the last bit, whatever is encoded with it.
        """
        network = self._network
        room = self.pretrained.max_tokens - 2
        by_length: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        for row, encoding in enumerate(network.tokenizer.encode_batch_fast(list(texts))):
            first, *ids, last = encoding.ids
            for start in range(0, len(ids) or 1, room):
                piece = [first, *ids[start : start + room], last]
                by_length[len(piece)].append((row, piece))
        batches = [
            pieces[start : start + ceil(BATCH_TOKENS / length)]
            for length, pieces in sorted(by_length.items())
            for start in range(0, len(pieces), ceil(BATCH_TOKENS / length))
        ]
        vectors = np.zeros((len(texts), network.config["hidden_size"]), np.float32)
        sums = on_model_threads(lambda batch: network.run([piece for _, piece in batch]).sum(1), batches)
        shown = sums if len(texts) < SILENT_BELOW else track(sums, "Encoding sentences", len(batches))
        for batch, output in zip(batches, shown, strict=True):
            np.add.at(vectors, [row for row, _ in batch], output)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
