"""NeuNLI's networks on ONNX Runtime."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from whyso.models.binding import bound_session
from whyso.models.devices import chosen_device
from whyso.models.hub import PROPOSER, RELATIONS, SCORER, Pretrained
from whyso.models.neunli.tokens import Tokens
from whyso.models.tensors import Tensors
from whyso.models.threads import on_model_threads

BATCH_TOKENS = 384
_GRAPHS = {PROPOSER: "MaskedWord", RELATIONS: "FirstToken", SCORER: "FirstTwoTokens"}


def adapter_path(folder: Path, pretrained: Pretrained) -> Path:
    return folder / f"{pretrained.name}.safetensors"


def head_path(folder: Path, pretrained: Pretrained) -> Path:
    return folder / f"{pretrained.name}-head.safetensors"


def embedding_tables(pretrained: Pretrained) -> dict[str, np.ndarray]:
    """Of words, positions and segments. They stay on disk, and only the rows in use are read."""
    weights = Tensors(pretrained.fetch() / "model.safetensors")
    return {name.split(".")[-2]: weights.mapped(name) for name in weights if name.endswith("_embeddings.weight")}


class OnnxReader:
    """Loads its weights at first use. An output does not depend on the other inputs of its batch."""

    def __init__(self, pretrained: Pretrained, folder: Path) -> None:
        """Without an adapter in `folder`, the stock model runs."""
        self.pretrained, self._folder = pretrained, folder
        self._loading = threading.Lock()

    def head(self) -> dict[str, np.ndarray]:
        return self._head

    def read(self, inputs: Sequence[Tokens]) -> np.ndarray:
        with self._loading:
            session, tables = self._loaded
        by_length = defaultdict(list)
        for at, tokens in enumerate(inputs):
            by_length[len(tokens.ids)].append(at)
        batches = [
            alike[start : start + size]
            for length, alike in by_length.items()
            for size in [max(BATCH_TOKENS // length, 1)]
            for start in range(0, len(alike), size)
        ]

        def run(batch: list[int]) -> np.ndarray:
            return session.run(None, {"words": np.stack([inputs[at].embedded(tables) for at in batch])})[0]

        outputs = np.concatenate(list(on_model_threads(run, batches)))
        return outputs.reshape(len(inputs), -1, outputs.shape[1])[np.argsort(np.concatenate(batches))]

    @cached_property
    def _head(self) -> dict[str, np.ndarray]:
        # In 64 bits, the order in which BLAS adds cannot reach the digits that are kept.
        head = Tensors(head_path(self._folder, self.pretrained))
        return {name: weight.astype(float) for name, weight in head.items()}

    @cached_property
    def _loaded(self) -> tuple[Any, dict[str, np.ndarray]]:
        adapter = adapter_path(self._folder, self.pretrained)
        build = f"whyso.models.neunli.graphs:{_GRAPHS[self.pretrained]}"
        session = bound_session(
            self.pretrained, adapter if adapter.is_file() else None, chosen_device() or "cpu", build=build
        )
        return session, embedding_tables(self.pretrained)
