"""Keep `whyso serve` busy with clients on loopback while documents are added, and compare it with `ask --file`.

    python benchmarks/serve_load.py --docs examples/handbook --questions examples/questions.jsonl --seconds 300

It starts its own server, on a library in a temporary folder, and stops it. The command line then answers the first
thousand of the same questions, in the same order.
"""

import argparse
import itertools
import json
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import httpx
import psutil

from whyso.questions import read_questions
from whyso.questions.question import good_rows

WHYSO = [sys.executable, "-c", "import sys; from whyso.cli.main import main; sys.exit(main())"]
SENTENCES_IN_AN_UPLOAD = 50
FILE_ROWS = 1000
COMPARED = 100
"""About this many replies, spread over the run, are compared with the command line's."""


@dataclass(frozen=True)
class Reply:
    asked: dict
    result: dict
    seconds: float
    versions: range
    """The library may have held any of these numbers of uploads when it was answered."""


@dataclass
class Load:
    folder: Path
    client: httpx.Client
    questions: Iterator[dict]
    over: threading.Event = field(default_factory=threading.Event)
    replies: list[Reply] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    uploads_begun: int = 0
    uploads_done: int = 0

    def keep_asking(self) -> None:
        while not self.over.is_set():
            asked, began, oldest = next(self.questions), time.monotonic(), self.uploads_done
            if result := self._post("/api/ask", json=asked):
                self.replies.append(
                    Reply(asked, result, time.monotonic() - began, range(oldest, self.uploads_begun + 1))
                )

    def keep_uploading(self, interval: float) -> None:
        while not self.over.wait(interval):
            number = self.uploads_begun = self.uploads_begun + 1
            text = " ".join(f"Crate {number}-{n} of the depot holds {n} bolts." for n in range(SENTENCES_IN_AN_UPLOAD))
            self._post("/api/documents", params={"name": f"depot-{number}.md"}, content=text)
            shutil.copy(self.folder / "served.db", self.folder / f"{number}.db")
            self.uploads_done = number

    def _post(self, path: str, **request) -> dict | None:
        try:
            return self.client.post(path, **request).raise_for_status().json()
        except httpx.HTTPError as error:
            self.errors.append(repr(error))
            self.over.wait(1)
            return None


@contextmanager
def served(library: Path) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with subprocess.Popen([*WHYSO, "serve", "--port", "0", "--library", library], stderr=subprocess.PIPE) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line.decode())))
            threading.Thread(target=sys.stderr.buffer.writelines, args=(server.stderr,), daemon=True).start()
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()


def command_line(library: Path, questions: Sequence[dict]) -> tuple[list[dict], float]:
    """The results, and the rows a second from the first result to the last, which leaves out the start."""
    rows = library.with_name("rows.jsonl")
    rows.write_text("\n".join(map(json.dumps, questions)))
    with subprocess.Popen(
        [*WHYSO, "ask", "--file", rows, "--json", "--library", library], stdout=subprocess.PIPE
    ) as run:
        lines = [(time.monotonic(), line) for line in run.stdout]
    return [json.loads(line) for _, line in lines], (len(lines) - 1) / (lines[-1][0] - lines[0][0] or 1)


def count_equal(folder: Path, replies: Sequence[Reply]) -> int:
    """An added document shifts every score a little, so each reply is set against the library as it then stood."""
    unmatched = list(replies)
    for version in sorted({version for reply in replies for version in reply.versions}):
        if due := [reply for reply in unmatched if version in reply.versions]:
            printed, _ = command_line(folder / f"{version}.db", [reply.asked for reply in due])
            for reply, result in zip(due, printed, strict=True):
                if reply.result == result:
                    unmatched.remove(reply)
    return len(replies) - len(unmatched)


def measure(folder: Path, questions: Sequence[dict], clients: int, seconds: int, interval: float) -> dict:
    shutil.copy(folder / "served.db", folder / "0.db")
    with served(folder / "served.db") as (client, process), ThreadPoolExecutor(clients + 1) as threads:
        load, megabytes, began = Load(folder, client, itertools.cycle(questions)), [], time.monotonic()
        running = [threads.submit(load.keep_asking) for _ in range(clients)]
        running.append(threads.submit(load.keep_uploading, interval))
        try:
            for _ in range(seconds):
                time.sleep(1)
                megabytes.append(process.memory_info().rss / 2**20)
        finally:
            load.over.set()
        for thread in running:
            thread.result()
        rate = len(load.replies) / (time.monotonic() - began)
    _, file_rate = command_line(folder / "served.db", [reply.asked for reply in load.replies[:FILE_ROWS]])
    sample = load.replies[:: max(len(load.replies) // COMPARED, 1)]
    waits = quantiles([reply.seconds for reply in load.replies], n=20)
    return {
        "replies": len(load.replies),
        "uploads": load.uploads_done,
        "errors": load.errors,
        "compared": len(sample),
        "equal to the command line": count_equal(folder, sample),
        "rows a second": round(rate, 2),
        "rows a second with --file": round(file_rate, 2),
        "share of --file": round(rate / file_rate, 3),
        "seconds to a reply, median and 95th percentile": [round(waits[9], 2), round(waits[18], 2)],
        "resident MB in each fifth of the run": [
            round(median(megabytes[seconds * part // 5 : seconds * (part + 1) // 5])) for part in range(5)
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--docs", type=Path, help="a file or folder to index")
    source.add_argument("--library", type=Path, help="a library, which is copied")
    parser.add_argument("--questions", type=Path, required=True, help="a quiz file, asked round and round")
    parser.add_argument("--seconds", type=int, default=300, choices=range(5, 3601), metavar="5..3600")
    parser.add_argument("--clients", type=int, default=16, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--upload-every", type=float, default=20, metavar="SECONDS")
    given = parser.parse_args()
    questions = [
        {"question": row.stem, "options": {option.label: option.text for option in row.options}}
        for row in good_rows(read_questions(given.questions, with_keys=False))
    ]
    with TemporaryDirectory() as folder:
        library = Path(folder, "served.db")
        if given.library:
            shutil.copy(given.library, library)
        else:
            subprocess.run([*WHYSO, "add", given.docs, "--library", library], check=True, stdout=sys.stderr)
        print(json.dumps(measure(Path(folder), questions, given.clients, given.seconds, given.upload_every), indent=2))


if __name__ == "__main__":
    main()
