"""The costs that docs/clusters.md extends to 100 million sentences, in CPU time. It needs no cluster.

    python benchmarks/cluster_sizing.py DATA/suites/psychology

The book is stored many times, so that each word's list of sentences grows as in a library on one subject.
"""

import argparse
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from whyso import Library
from whyso.questions import read_questions
from whyso.store import documents
from whyso.store.database import writing
from whyso.store.preparing import Job, prepare

FEW, MANY = 5, 40
"""Copies of the book. Both are past the size at which the short list is at its shortest."""
QUESTIONS = 12
TARGET = 100_000_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    suite = parser.parse_args().suite
    rows = read_questions(suite / "questions.jsonl")[:QUESTIONS]
    jobs = [Job("upload", path.name, path.name, path.read_bytes()) for path in sorted(suite.glob("docs/**/*.md"))]
    start = time.process_time()
    book = [read for read in map(prepare, jobs) if read.content]
    reading, sentences = time.process_time() - start, sum(len(read.content.rows) for read in book)

    with TemporaryDirectory() as folder:
        path, written, asking, working = Path(folder, "library.db"), 0.0, {}, {}
        for copy in range(1, MANY + 1):
            start = time.process_time()
            with writing(path) as database:
                named = [(replace(read.record, name=f"{copy}/{read.record.name}"), read.content) for read in book]
                documents.put(database, named)
            written += time.process_time() - start
            if copy in (FEW, MANY):
                # The first pass loads the models, and fills the caches alike for both sizes.
                list(Library(path).run(rows))
                start = time.process_time()
                list(Library(path).run(rows))
                asking[copy] = (time.process_time() - start) / len(rows)
                tracemalloc.start()
                Library(path).ask(rows[0].stem, [option.text for option in rows[0].options])
                working[copy] = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
        stored = path.stat().st_size / (MANY * sentences)

    def extended(measured: dict[int, float]) -> float:
        return measured[FEW] + (measured[MANY] - measured[FEW]) * (TARGET / sentences - FEW) / (MANY - FEW)

    print(f"{sentences:,} sentences, stored {FEW} and {MANY} times")
    for name, seconds in (("Reading", reading / sentences), ("Writing", written / (MANY * sentences))):
        print(f"{name}: {seconds * 1e6:.0f} µs a sentence; {seconds * TARGET / 3600:.1f} hours")
    print(f"File: {stored:.0f} bytes a sentence; {stored * TARGET / 1e9:.0f} GB")
    print(f"A question: {asking[FEW]:.2f} s and {asking[MANY]:.2f} s; {extended(asking):.0f} s")
    print(f"Its arrays: {working[FEW] / 1e6:.0f} MB and {working[MANY] / 1e6:.0f} MB; {extended(working) / 1e9:.1f} GB")


if __name__ == "__main__":
    main()
