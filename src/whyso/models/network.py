"""A pretrained transformer on ONNX Runtime: our weight-free graph, bound to the hub's weights and our adapter."""

import json
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from whyso.errors import ModelError
from whyso.models.hub import ENCODERS, JUDGES, Pretrained

_FLOATS = {"F32": np.float32, "F16": np.float16}
_loading = {model: threading.Lock() for model in (ENCODERS | JUDGES).values()}


class Network:
    """A run has one thread and no padding, so its output does not depend on the thread count or on other inputs."""

    def __init__(self, pretrained: Pretrained, adapter: Path | None) -> None:
        import onnxruntime

        folder = pretrained.fetch()
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.tokenizer = load_tokenizer(pretrained)

        weights = map_tensors(folder / "model.safetensors")
        if adapter:
            _adapt(weights, adapter)
        # The largest table stays on disk; only the rows in use are read.
        self._words = next(table for name, table in weights.items() if name.endswith("word_embeddings.weight"))
        names = graph_path(pretrained).with_suffix(".txt").read_text(encoding="utf-8").split()
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(np.asarray(weights[name], np.float32)) for name in names]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        options.add_external_initializers(names, values)
        self._session = onnxruntime.InferenceSession(graph_path(pretrained), options, ["CPUExecutionProvider"])

    def run(self, token_ids: Sequence[Sequence[int]]) -> np.ndarray:
        """One output row for each sequence. All must have the same length."""
        words = np.asarray(self._words[np.array(token_ids)], np.float32)
        return self._session.run(None, {"words": words})[0]


def load_network(pretrained: Pretrained, adapter: Path | None) -> Network:
    """Loaded once, however many libraries and threads ask for it."""
    with _loading[pretrained]:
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


def graph_path(pretrained: Pretrained) -> Path:
    """The graph. A .txt file beside it lists the weights that it needs."""
    return Path(__file__).with_name("graphs") / f"{pretrained.name}.onnx"


def map_tensors(path: Path) -> dict[str, np.ndarray]:
    """The float tensors of a safetensors file, mapped into memory; the safetensors library would copy them."""
    try:
        file = np.asarray(np.memmap(path, np.uint8, "r"))
        data_start = 8 + int.from_bytes(file[:8].tobytes(), "little")
        return {
            name: file[data_start:][slice(*entry["data_offsets"])].view(_FLOATS[entry["dtype"]]).reshape(entry["shape"])
            for name, entry in json.loads(file[8:data_start].tobytes()).items()
            if entry.get("dtype") in _FLOATS
        }
    except (OSError, ValueError) as error:
        raise ModelError(f"{path} is damaged ({error}). Delete it, then download or train the model again.") from error


def _adapt(weights: dict[str, np.ndarray], adapter: Path) -> None:
    """An adapter holds whole tensors, or NAME.lora_a and NAME.lora_b, whose product is added to NAME."""
    changes = map_tensors(adapter)
    for key, change in changes.items():
        name = key.removesuffix(".lora_a").removesuffix(".lora_b")
        if name not in weights:
            raise ModelError(f"{adapter} was trained for another model: this one has no weight {name}.")
        if key == name:
            weights[name] = change
        elif key.endswith(".lora_a"):
            weights[name] = weights[name] + changes[f"{name}.lora_b"].astype(np.float32) @ change.astype(np.float32)
