"""whyso beside the usual stack, in one run: speed, memory and disk, with accuracy beside them.

    python benchmarks/versus_peer.py SHARED --peer-python PYTHON [--plot FILE.png] [--rows ROW...] [--scale N]

SHARED holds tools/peer.py, tools/score.py and data/suites. PYTHON has the packages that peer.py needs, with a CPU-only
PyTorch, and also onnx and onnxruntime. Run it on an idle machine, after `whyso download`. A rate is that of a process
whose models are loaded, on rows that it has not seen, and leaves out indexing the book. The first run exports the
peer's judge to ONNX, into the folder peer of whyso's cache.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from versus.bench import Bench
from versus.rows import Rows

from whyso.reasoning.methods import METHODS

ROWS = ("start", "questions", "claims", "warm", "disk")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--peer-python", default=sys.executable)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS, help="for the questions")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the size of each sample")
    parser.add_argument("--book", default="psychology", help="a suite with questions and a docs folder")
    parser.add_argument("--plot", type=Path, help="draw accuracy against speed on the questions")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        book = arguments.shared / "data" / "suites" / arguments.book / "docs"
        rows = Rows(Bench(arguments.shared, arguments.peer_python, Path(folder), book), arguments)
        for name in (name for name in ROWS if name in arguments.rows):
            started = time.perf_counter()
            getattr(rows, name)()
            print(f"{name} took {time.perf_counter() - started:.0f} s", file=sys.stderr)
        rows.peak_memory()


if __name__ == "__main__":
    main()
