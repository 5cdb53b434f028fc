"""A book alone, and hidden among over a million other sentences: time, memory and accuracy of whole processes.

    python benchmarks/scale.py SUITE FOLDER [--questions N] [--book-only]

SUITE holds docs/ and questions.jsonl. The corpus is built in FOLDER the first time, and the libraries every time.
"""

import argparse
import json
import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil
import scale_corpus

from whyso import Library
from whyso.models.hub import cache_folder
from whyso.questions import read_questions
from whyso.questions.hypotheses import hypotheses
from whyso.reasoning.evidence import gather
from whyso.reasoning.retrieval import queries_for
from whyso.selection import Requirements

WHYSO = Path(sys.executable).with_name("whyso")
SECONDS_BETWEEN_SAMPLES = 0.25


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float
    gigabytes: float

    def __str__(self):
        return f"{self.seconds:7.2f} s {self.cpu_seconds:7.2f} CPU s {self.gigabytes:5.2f} GB"


def whyso(folder, *arguments):
    """Memory is the peak of the process and its workers together."""
    output, log, peak = folder / "output", folder / "log", 0
    with output.open("w") as out, log.open("w") as err:
        started = time.perf_counter()
        process = psutil.Popen([WHYSO, *arguments], stdout=out, stderr=err, cwd=folder)
        with ThreadPoolExecutor(1) as waiter:
            finished = waiter.submit(lambda: (os.wait4(process.pid, 0), time.perf_counter()))
            while wait([finished], SECONDS_BETWEEN_SAMPLES).not_done:
                with suppress(psutil.Error):
                    peak = max(peak, sum(part.memory_info().rss for part in (process, *process.children(True))))
    (_, status, usage), ended = finished.result()
    if status:
        sys.exit(log.read_text())
    return Run(
        output.read_text(), ended - started, usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss << 10) / 2**30
    )


def measure(folder, name, sources, rows):
    """Returns the seconds that each further question of a file takes, and the accuracy."""
    library = ("--library", f"{name}.db")
    (folder / f"{name}.db").unlink(missing_ok=True)
    added = whyso(folder, "add", *sources, *library)
    facts = sum(Library(folder / f"{name}.db").info().sources.values())
    print(
        f"{name}: {facts:,} facts, {(folder / f'{name}.db').stat().st_size / 2**20:.0f} MB\n  add              {added}"
    )
    with min((folder / "book").iterdir()).open("a") as file:
        file.write(f"\nThe {name} library has a second edition.\n")
    again = whyso(folder, "add", *sources, *library)
    print(f"  add one change   {again}  {again.seconds / added.seconds:.1%} of the first")
    one = whyso(folder, "ask", "--file", "one.jsonl", "--json", *library)
    print(f"  one question     {one}")
    every = whyso(folder, "ask", "--file", "all.jsonl", "--json", *library)
    guesses = [json.loads(line)["best_guess"] for line in every.output.splitlines()]
    accuracy = 100 * sum(guess == row["answerKey"] for guess, row in zip(guesses, rows, strict=True)) / len(rows)
    print(f"  {len(rows):3} questions    {every}  accuracy {accuracy:.1f}", flush=True)
    return (every.seconds - one.seconds) / (len(rows) - 1), accuracy


def agreement(folder):
    """The share of hypotheses for which the short list leaves the selected facts as comparing every vector has them."""
    library = Library(folder / "book.db")
    assessor, knowledge = library.pipeline.assessor, library.knowledge()
    exhaustive, same = replace(knowledge, shortlists=()), []
    for question in read_questions(folder / "all.jsonl"):
        options = [option.text for option in question.options]
        texts = [hypothesis.text for hypothesis in hypotheses(question.stem, options)]
        for query in queries_for(texts, options, assessor.encoder):
            ours, exact = (
                gather(query, among, assessor.method, assessor.theta, Requirements()).selected
                for among in (knowledge, exhaustive)
            )
            same.append(ours == exact)
    return sum(same) / len(same)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--questions", type=int, help="an evenly spread sample of about this many")
    parser.add_argument("--book-only", action="store_true")
    args = parser.parse_args()
    folder = args.folder.resolve()
    for fresh in ("book", "cache"):
        shutil.rmtree(folder / fresh, ignore_errors=True)
        (folder / fresh).mkdir(parents=True)
    for file in (args.suite / "docs").iterdir():
        shutil.copyfile(file, folder / "book" / file.name)
    (folder / "cache" / "models").symlink_to(cache_folder("models"))
    os.environ["WHYSO_CACHE"] = str(folder / "cache")
    lines = (args.suite / "questions.jsonl").read_text().strip().split("\n")
    lines = lines[:: max(len(lines) // (args.questions or len(lines)), 1)]
    (folder / "all.jsonl").write_text("\n".join(lines) + "\n")
    (folder / "one.jsonl").write_text(lines[0] + "\n")
    rows = list(map(json.loads, lines))

    # The models are bound at their first use, which is no part of any figure here.
    whyso(folder, "check", "--docs", min((folder / "book").iterdir()), "Memory is studied by some people.")
    print(
        f"new book to first answer, with --docs\n{'':19}{whyso(folder, 'ask', '--file', 'one.jsonl', '--docs', 'book')}"
    )
    alone = measure(folder, "book", ["book"], rows)
    print(f"  the same selection as without a short list: {agreement(folder):.1%}")
    if args.book_only:
        return
    if not (folder / "corpus").exists():
        scale_corpus.build(folder / "corpus")
    hidden = measure(folder, "all", ["book", "corpus"], rows)
    print(f"a question takes {hidden[0] / alone[0]:.2f} times as long; accuracy moves by {hidden[1] - alone[1]:+.1f}")


if __name__ == "__main__":
    main()
