"""Bind one of our weight-free graphs to the hub's weights and our adapter, and cache the outcome."""

import hashlib
import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from whyso.errors import ModelError
from whyso.models.hub import Pretrained, cache_folder

KEPT_PER_MODEL = 4
_FLOATS = {"F32": np.float32, "F16": np.float16}


def bound_session(pretrained: Pretrained, weights: dict[str, np.ndarray], adapter: Path | None) -> Any:
    """Folding and rounding the weights takes seconds, so it is done once for each adapter."""
    import onnxruntime

    digest = hashlib.sha256(f"{pretrained.revision} {onnxruntime.__version__}".encode())
    for path in filter(None, (graph_path(pretrained), adapter)):
        digest.update(path.read_bytes())
    bound = cache_folder("models") / f"{pretrained.name}-{digest.hexdigest()[:16]}.onnx"
    if not bound.is_file():
        _bind(pretrained, adapted(weights, adapter) if adapter else weights, bound)
    options = _options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        return onnxruntime.InferenceSession(bound, options, ["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no base class
        raise ModelError(f"{bound} is damaged ({error}). Delete it, and whyso will make it again.") from error


def _bind(pretrained: Pretrained, weights: dict[str, np.ndarray], bound: Path) -> None:
    import onnxruntime

    names = graph_path(pretrained).with_suffix(".txt").read_text(encoding="utf-8").split()
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(np.asarray(weights[name], np.float32)) for name in names]
    options = _options()
    options.add_external_initializers(names, values)
    # The level above this one writes a graph that suits only this processor.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    with tempfile.TemporaryDirectory(dir=bound.parent) as folder:
        options.optimized_model_filepath = str(Path(folder, bound.name))
        onnxruntime.InferenceSession(graph_path(pretrained), options, ["CPUExecutionProvider"])
        Path(folder, bound.name).replace(bound)
    by_age = sorted(bound.parent.glob(f"{pretrained.name}-*.onnx"), key=lambda path: -path.stat().st_mtime)
    for outdated in by_age[KEPT_PER_MODEL:]:
        outdated.unlink(missing_ok=True)


def _options() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return options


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


def adapted(stock: dict[str, np.ndarray], adapter: Path) -> dict[str, np.ndarray]:
    """An adapter holds whole tensors, or NAME.lora_a and NAME.lora_b, whose product is added to NAME."""
    weights, changes = dict(stock), map_tensors(adapter)
    for key, change in changes.items():
        name = key.removesuffix(".lora_a").removesuffix(".lora_b")
        if name not in weights:
            raise ModelError(f"{adapter} was trained for another model: this one has no weight {name}.")
        if key == name:
            weights[name] = change
        elif key.endswith(".lora_a"):
            weights[name] = weights[name] + changes[f"{name}.lora_b"].astype(np.float32) @ change.astype(np.float32)
    return weights
