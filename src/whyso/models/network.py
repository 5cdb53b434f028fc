"""A pretrained transformer with its tokenizer, on ONNX Runtime."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np

from whyso.errors import WhysoError
from whyso.models.binding import bound_session, read_config, was_bound
from whyso.models.devices import chosen_device
from whyso.models.hub import JUDGES, SMALL_JUDGE, Pretrained
from whyso.models.tensors import Tensors
from whyso.models.threads import thread_count

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_loading: dict[object, threading.Lock] = {}


class Model(Protocol):
    pretrained: Pretrained
    adapter: Path | None


class Network:
    """A run has one thread and no padding, so its output does not depend on the thread count or on other inputs."""

    def __init__(self, pretrained: Pretrained, adapter: Path | None, device: str, precision: str | None = None) -> None:
        self.pretrained, self.config = pretrained, read_config(pretrained)
        self._session = bound_session(pretrained, adapter, device, precision)
        # The largest table stays on disk; only the rows in use are read.
        self._weights = Tensors(pretrained.fetch() / "model.safetensors")
        self._words = next(name for name in self._weights if name.endswith("word_embeddings.weight"))

    @property
    def tokenizer(self) -> "Tokenizer":
        return load_tokenizer(self.pretrained)

    def run(self, token_ids: Sequence[Sequence[int]]) -> np.ndarray:
        """One output for each sequence. All must have the same length; a judge takes only one."""
        return self._session.run(None, {"words": self._weights.rows(self._words, np.array(token_ids))})[0]


def load_network(pretrained: Pretrained, adapter: Path | None) -> Network:
    """Loaded once, however many libraries and threads ask for it."""
    with _loading.setdefault(pretrained, threading.Lock()):
        return _network(pretrained, adapter, chosen_device() or "cpu", adapter and adapter.stat().st_mtime_ns)


def preload(*models: Model) -> None:
    """Start to load, on another thread, those that have been used before; nothing is downloaded on a guess.

    The runtime loads without the GIL, so on a second core this costs no time. A fault shows when the model is used.
    """

    def load() -> None:
        for model in models:
            with suppress(WhysoError, OSError):
                if was_bound(model.pretrained):
                    load_network(model.pretrained, model.adapter)

    if thread_count() > 1:
        threading.Thread(target=load, name="whyso-preload").start()


@lru_cache(maxsize=6)
def _network(pretrained: Pretrained, adapter: Path | None, device: str, adapter_version: int | None) -> Network:
    return Network(pretrained, adapter, device)


def load_tokenizer(pretrained: Pretrained) -> "Tokenizer":
    """Shared by all who ask for it, so leave its settings alone. The judges have one vocabulary."""
    with _loading.setdefault("tokenizers", threading.Lock()):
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
