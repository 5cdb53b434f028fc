"""A pretrained transformer with its tokenizer, on ONNX Runtime."""

import json
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from whyso.models.binding import bound_session, map_tensors
from whyso.models.hub import Pretrained

_loading: dict[Pretrained, threading.Lock] = {}


class Network:
    """A run has one thread and no padding, so its output does not depend on the thread count or on other inputs."""

    def __init__(self, pretrained: Pretrained, adapter: Path | None) -> None:
        folder = pretrained.fetch()
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.tokenizer = load_tokenizer(pretrained)
        weights = map_tensors(folder / "model.safetensors")
        # The largest table stays on disk; only the rows in use are read.
        self._words = next(table for name, table in weights.items() if name.endswith("word_embeddings.weight"))
        self._session = bound_session(pretrained, weights, adapter)

    def run(self, token_ids: Sequence[Sequence[int]]) -> np.ndarray:
        """One output row for each sequence. All must have the same length."""
        words = np.asarray(self._words[np.array(token_ids)], np.float32)
        return self._session.run(None, {"words": words})[0]


def load_network(pretrained: Pretrained, adapter: Path | None) -> Network:
    """Loaded once, however many libraries and threads ask for it."""
    with _loading.setdefault(pretrained, threading.Lock()):
        return _loaded(pretrained, adapter, adapter and adapter.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _loaded(pretrained: Pretrained, adapter: Path | None, adapter_version: int | None) -> Network:
    return Network(pretrained, adapter)


def load_tokenizer(pretrained: Pretrained) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(pretrained.fetch() / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # "[SEP]" in a document is text, not a separator.
    tokenizer.encode_special_tokens = True
    return tokenizer
