"""Run either side in a process of its own, and score what it printed."""

import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

from whyso.models.hub import BASE_JUDGE, SMALL_JUDGE, cache_folder
from whyso.models.parser import fetch_parser

HERE = Path(__file__).parent
WHYSO = [sys.executable, "-c", "import sys; from whyso.cli.main import main; sys.exit(main())"]
PEER_SETTINGS = {
    "peer": (BASE_JUDGE.repository, "torch"),
    "peer, xsmall": (SMALL_JUDGE.repository, "torch"),
    "peer, xsmall on ONNX Runtime": (SMALL_JUDGE.repository, "onnx"),
    "peer, xsmall on ONNX Runtime in 8 bits": (SMALL_JUDGE.repository, "onnx-int8"),
}


@dataclass(frozen=True)
class Job:
    rows: list[dict]
    on_book: bool = False
    singly: bool = False
    """One call for each claim, in place of one for the file."""


@dataclass(frozen=True)
class Process:
    output: str
    seconds: float
    gigabytes: float


@dataclass
class Bench:
    shared: Path
    peer_python: str
    folder: Path
    book: Path
    _numbers: itertools.count = field(default_factory=itertools.count)

    def __post_init__(self):
        """The book is copied, so that it can be changed. whyso's cache starts with nothing but the downloads."""
        self.book = shutil.copytree(self.book, self.folder / "book", copy_function=shutil.copyfile)
        models = self.folder / "cache" / "models"
        models.mkdir(parents=True)
        if isinstance(parser := fetch_parser(), Path):
            (models / parser.name).symlink_to(parser)
        # An installed package has its bytecode.
        self.environment = os.environ | {"WHYSO_CACHE": str(models.parent), "PYTHONDONTWRITEBYTECODE": ""}

    def process(self, command, environment=None):
        output, log = self.folder / "output", self.folder / "log"
        with output.open("w") as out, log.open("w") as err:
            started = time.perf_counter()
            child = subprocess.Popen(list(map(str, command)), stdout=out, stderr=err, env=environment)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
        if status:
            sys.exit(log.read_text())
        return Process(output.read_text(), seconds, usage.ru_maxrss / 2**20)

    def whyso(self, *arguments):
        return self.process([*WHYSO, *arguments], self.environment)

    def library(self, method="default"):
        """Methods that have the same encoder share a library."""
        from whyso.models.weights import Weights
        from whyso.reasoning.methods import METHODS

        return self.folder / f"{Weights.load(METHODS[method].weights).encoder().fingerprint}.db"

    def ours(self, jobs, method="default"):
        """The worker takes the jobs as JSON, writes each one's results to a file, and prints a line of its times."""
        library = self.library(method)
        if any(job.on_book for job in jobs) and not library.exists():
            self.whyso("add", self.book, "--library", library, "--method", method)
        return self._work([sys.executable, HERE / "our_worker.py"], [method], jobs, library, self.environment)

    def peer(self, jobs, setting="peer"):
        arguments = [self.shared / "tools" / "peer.py", *PEER_SETTINGS[setting], self.folder, cache_folder("peer")]
        return self._work([self.peer_python, HERE / "peer_worker.py"], arguments, jobs)

    def write(self, rows):
        path = self.folder / f"{next(self._numbers)}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    def _work(self, worker, arguments, jobs, library=None, environment=None):
        """Each job's times and scores, and the process."""
        specs = [
            {
                "rows": str(self.write(job.rows)),
                "results": str(self.write([])),
                "verb": "check" if "claim" in job.rows[0] else "ask",
                "docs": str(self.book) if job.on_book else None,
                "library": str(library) if job.on_book else None,
                "singly": job.singly,
            }
            for job in jobs
        ]
        process = self.process([*worker, json.dumps(specs), *arguments], environment)
        scorer = [sys.executable, self.shared / "tools" / "score.py"]
        return [
            json.loads(line) | json.loads(subprocess.check_output([*scorer, spec["rows"], spec["results"]]))
            for spec, line in zip(specs, process.output.splitlines()[-len(specs) :], strict=True)
        ], process
