"""Time the peer's own code: `peer_worker.py JOBS PEER_PY JUDGE RUNTIME INDEXES EXPORTS`, in the peer's environment.

Only what is left out of its times is changed: models load once, and the book's index is kept in the folder INDEXES.
RUNTIME is torch, onnx or onnx-int8; the last two are exported once, into the folder EXPORTS.
"""

import hashlib
import io
import json
import os
import pickle
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import torch


class OnOnnxRuntime:
    """A CrossEncoder's `predict`, on the graph that PyTorch exports, with the runtime's default optimisations."""

    def __init__(self, stock, path, rounded):
        import onnxruntime

        self.model, self.tokenizer = stock.model, stock.tokenizer
        chosen = path.with_suffix(".int8.onnx") if rounded else path
        if not chosen.exists():
            self._export(path)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = len(os.sched_getaffinity(0))
        self.session = onnxruntime.InferenceSession(chosen, options)

    def predict(self, pairs, batch_size):
        batches = (self._inputs(pairs[at : at + batch_size], "np") for at in range(0, len(pairs), batch_size))
        return np.concatenate([self.session.run(None, inputs)[0] for inputs in batches])

    def _inputs(self, pairs, kind):
        encoded = self.tokenizer(
            *map(list, zip(*pairs, strict=True)), padding=True, truncation=True, return_tensors=kind
        )
        return {name: encoded[name] for name in ("input_ids", "attention_mask")}

    def _export(self, path):
        from onnxruntime.quantization import quantize_dynamic

        inputs = self._inputs([("A premise of some length.", "A claim."), ("Another.", "One more.")], "pt")
        axes = {name: {0: "batch", 1: "length"} for name in inputs}
        torch.onnx.export(
            self.model.eval(), tuple(inputs.values()), path, input_names=list(inputs), dynamic_axes=axes, dynamo=False
        )
        quantize_dynamic(path, path.with_suffix(".int8.onnx"), per_channel=True, op_types_to_quantize=["MatMul"])


class Peer:
    def __init__(self, script, judge, runtime, indexes, exports):
        sys.path.append(str(Path(script).parent))
        self.module, self.judge, self.folder = import_module(Path(script).stem), judge, Path(indexes)
        encoder = self.module.SentenceTransformer(self.module.ENCODER)
        model = self.module.CrossEncoder(judge, model_kwargs={"dtype": torch.float32})
        if runtime != "torch":
            model = OnOnnxRuntime(model, Path(exports, f"{Path(judge).name}.onnx"), runtime == "onnx-int8")
        self.module.SentenceTransformer = lambda name: encoder
        self.module.CrossEncoder = lambda name, model_kwargs: model
        self.module.cache = self._keeping_books
        self.books, self.indexing = {}, 0.0

    def run(self, rows, docs):
        """The seconds in all, and those spent on indexing."""
        sys.argv = ["peer", str(rows), "--judge", self.judge, *(["--docs", docs] if docs else [])]
        self.indexing, started = 0.0, time.perf_counter()
        with redirect_stderr(io.StringIO()):
            self.module.main()
        return {"seconds": time.perf_counter() - started, "indexing": self.indexing}

    def _keeping_books(self, index):
        @cache
        def timed(text):
            started = time.perf_counter()
            found = self._book(index, text) if "--docs" in sys.argv else index(text)
            self.indexing += time.perf_counter() - started
            return found

        return timed

    def _book(self, index, text):
        kept = self.folder / f"{hashlib.sha256(text.encode()).hexdigest()}.pickle"
        if kept not in self.books:
            self.books[kept] = pickle.loads(kept.read_bytes()) if kept.exists() else index(text)
            kept.write_bytes(pickle.dumps(self.books[kept]))
        return self.books[kept]


def run_singly(peer, job):
    """The peer reads the book's files for each run; that is timed on its own, and left out as indexing is."""
    single, seconds = Path(job["rows"]).with_suffix(".single"), []
    for line in Path(job["rows"]).read_text().splitlines():
        single.write_text(line)
        started = time.perf_counter()
        "\n".join(path.read_text() for path in sorted(Path(job["docs"]).rglob("*")) if path.is_file())
        reading = time.perf_counter() - started
        timing = peer.run(single, job["docs"])
        seconds.append(timing["seconds"] - timing["indexing"] - reading)
    return {"each": seconds}


if __name__ == "__main__":
    jobs, loaded = json.loads(sys.argv[1]), Peer(*sys.argv[2:])
    for job in jobs:
        with Path(job["results"]).open("w") as results, redirect_stdout(results):
            timing = run_singly(loaded, job) if job["singly"] else loaded.run(job["rows"], job["docs"])
        print(json.dumps(timing))
