"""A pretrained transformer with its tokenizer, on ONNX Runtime."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from whyso.models.binding import bound_session, read_config
from whyso.models.devices import chosen_device
from whyso.models.hub import JUDGES, SMALL_JUDGE, Pretrained
from whyso.models.tensors import Tensors

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_loading = threading.RLock()


class Network:
    """A run has one thread and no padding, so its output does not depend on the thread count or on other inputs."""

    def __init__(self, pretrained: Pretrained, adapter: Path | None, device: str, precision: str | None = None) -> None:
        self.config = read_config(pretrained)
        self._session = bound_session(pretrained, adapter, device, precision)
        self.tokenizer = load_tokenizer(pretrained)
        # The largest table stays on disk; only the rows in use are read.
        self._weights = Tensors(pretrained.fetch() / "model.safetensors")
        self._words = next(name for name in self._weights if name.endswith("word_embeddings.weight"))

    def run(self, token_ids: Sequence[Sequence[int]]) -> np.ndarray:
        """One output for each sequence. All must have the same length; a judge takes only one."""
        return self._session.run(None, {"words": self._weights.rows(self._words, np.array(token_ids))})[0]


def load_network(pretrained: Pretrained, adapter: Path | None) -> Network:
    """Loaded once, however many libraries and threads ask for it."""
    with _loading:
        return _network(pretrained, adapter, chosen_device() or "cpu", adapter and adapter.stat().st_mtime_ns)


@lru_cache(maxsize=6)
def _network(pretrained: Pretrained, adapter: Path | None, device: str, adapter_version: int | None) -> Network:
    return Network(pretrained, adapter, device)


def load_tokenizer(pretrained: Pretrained) -> "Tokenizer":
    """Shared by all who ask for it, so leave its settings alone. The judges have one vocabulary."""
    with _loading:
        return _tokenizer(SMALL_JUDGE if pretrained in JUDGES.values() else pretrained)


@cache
def _tokenizer(pretrained: Pretrained) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(pretrained.fetch() / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # "[SEP]" in a document is text, not a separator.
    tokenizer.encode_special_tokens = True
    return tokenizer
