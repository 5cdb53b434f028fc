"""Build a model's graph from the hub's weights and our adapter, keep it in the cache, and open it."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from whyso.errors import ModelError
from whyso.models.devices import CUDA_FIX, PROVIDERS, provider
from whyso.models.hub import Pretrained, cache_folder
from whyso.models.tensors import Adapted, Tensors

KEPT_PER_MODEL = 4
BUILDERS = ("architectures.py", "graph.py", "products.py")
"""A cached graph is good for as long as these files stay the same."""


def bound_session(
    pretrained: Pretrained, adapter: Path | None, device: str, precision: str | None = None, build: str | None = None
) -> Any:
    """`precision` is int8, uint8 or float32; without it, the one that suits the device.

    `build` names a `Transformer` as "module:Class", in place of the model's own. It is imported only to write a graph.
    """
    runner, precision = provider(device), precision or suited_precision(device)

    def write(path: Path) -> None:
        from whyso.models.architectures import ARCHITECTURES, write_graph

        config = read_config(pretrained)
        architecture = resolve_name(build) if build else ARCHITECTURES[config["model_type"]]
        stock = Tensors(pretrained.fetch() / "model.safetensors")
        write_graph(architecture, config, Adapted(stock, adapter) if adapter else stock, precision, path)

    recipe = f"{pretrained.revision} {precision}".encode() + (adapter.read_bytes() if adapter else b"")
    if build and (module := find_spec(build.partition(":")[0])):
        recipe += build.encode() + Path(str(module.origin)).read_bytes()
    return _open(_cached(pretrained.name, recipe, write), runner)


@cache
def suited_precision(device: str) -> str:
    """CUDA has no kernel for our 8-bit product.

    Signed weights are the fastest, but x86 processors without VNNI add pairs of their products in 16 bits, which
    overflows. Those get the same numbers as unsigned weights, which are slower and exact.
    """
    if device == "cuda":
        return "float32"

    def write(path: Path) -> None:
        from whyso.models.products import overflow_probe

        path.write_bytes(overflow_probe())

    probe = _open(_cached("probe", b"", write), PROVIDERS[device])
    return "int8" if np.allclose(probe.run(None, {"words": np.ones((8, 32), np.float32)})[0], 1, 0.01) else "uint8"


def read_config(pretrained: Pretrained) -> dict[str, Any]:
    return json.loads((pretrained.fetch() / "config.json").read_bytes())


def was_bound(pretrained: Pretrained) -> bool:
    return _graphs(pretrained.name).is_dir()


def _graphs(name: str) -> Path:
    return cache_folder("models") / "graphs" / name


def _cached(name: str, recipe: bytes, write: Callable[[Path], None]) -> Path:
    digest = hashlib.sha256(recipe)
    for builder in BUILDERS:
        digest.update(Path(__file__).with_name(builder).read_bytes())
    graphs = _graphs(name)
    graph = graphs / digest.hexdigest()[:16] / "graph.onnx"
    if not graph.parent.is_dir():
        graphs.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=graphs.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            write(draft / graph.name)
            # Another process may have got there first, with the same bytes.
            with suppress(OSError):
                draft.rename(graph.parent)
                for outdated in sorted(graphs.iterdir(), key=lambda path: -path.stat().st_mtime)[KEPT_PER_MODEL:]:
                    shutil.rmtree(outdated)
    return graph


def _open(graph: Path, runner: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    # The graph is written as it should run. The runtime's fused layer norm, for one, is ten times slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        session = onnxruntime.InferenceSession(graph, options, [runner])
    except Exception as error:  # the runtime's errors share no base class
        raise ModelError(f"{graph.parent} is damaged ({error}). Delete it, and whyso will make it again.") from error
    # The runtime falls back to the CPU when CUDA does not start.
    if session.get_providers()[0] != runner:
        raise ModelError(f"ONNX Runtime found no working GPU, driver or CUDA libraries.\n{CUDA_FIX}")
    return session
