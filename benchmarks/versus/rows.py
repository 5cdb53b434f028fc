"""The measurements. Each prints a Markdown table."""

import sys
import tomllib
from statistics import median

from versus.bench import HERE, PEER_SETTINGS, Job
from versus.plot import plot
from versus.samples import claims_from, sample

QUESTIONS = 100
CLAIMS = {"med": 200, "fever": 120, "contracts": 51, "wice": 24}
FASTEST_PEER = "peer, xsmall on ONNX Runtime in 8 bits"
WARM_CLAIMS = 40
WARM_UP = 2
"""Rows that each process runs first, untimed, so that its models are loaded."""
SINGLE_ASKS = 5
PEER_PACKAGES = ("sentence-transformers", "sentencepiece", "bm25s", "PyStemmer")
ADDED_SENTENCE = "\n\nA quillet is a kind of marsupial.\n"


def table(heading, *rows):
    print(f"\n| {heading} |\n|{'---|' * (heading.count('|') + 1)}")
    for row in rows:
        print("|", " | ".join(map(_cell, row)), "|", flush=True)


def _cell(value):
    return "" if value is None else f"{value:.3g}" if isinstance(value, float) else str(value)


class Rows:
    def __init__(self, bench, arguments):
        self.bench, self.arguments, self.suites = bench, arguments, arguments.shared / "data" / "suites"
        self.asked = sample(self.suites / arguments.book, None)
        self.spare, self.asked = self.asked[-WARM_UP:], self.asked[:-WARM_UP]
        self.memory = {"whyso": [], "peer": []}

    def start(self):
        """Whole processes: a new book to the first answer, adding it, adding again, and one question."""
        bench, first = self.bench, self.asked[-1]
        library = ["--library", bench.library()]
        # The first run of all also builds the graphs. It counts for memory, as the peer's counts after its downloads.
        built = bench.whyso("ask", "--file", bench.write(self.asked[:8]), "--docs", min(bench.book.rglob("*.*")))
        fresh = bench.whyso(*_ask(first), "--docs", bench.book)
        added = bench.whyso("add", bench.book, *library)
        asks = [bench.whyso(*_ask(row), *library) for row in self.asked[-self._size(SINGLE_ASKS) :]]
        (indexed,), peer = bench.peer([Job([first], on_book=True)])

        changed = sorted(bench.book.rglob("*.*"), key=lambda path: path.stat().st_size)
        changed = changed[len(changed) // 2]
        text = changed.read_bytes()
        changed.write_bytes(text + ADDED_SENTENCE.encode())
        again = bench.whyso("add", bench.book, *library)
        changed.write_bytes(text)
        bench.whyso("add", bench.book, *library)

        one, peers_one = median(ask.seconds for ask in asks), peer.seconds - indexed["indexing"]
        pairs = {
            f"One `ask` on the indexed book, median of {len(asks)}": (one, peers_one),
            "A new book to the first answer, with `--docs`": (fresh.seconds, peer.seconds),
            "The same with `add`, which encodes every sentence": (added.seconds + one, peer.seconds),
        }
        table("Whole process | whyso, s | Peer, s | Times faster", *((k, a, b, b / a) for k, (a, b) in pairs.items()))
        share = 100 * again.seconds / added.seconds
        table("First `add`, s | Again after one file changed, s | Share, %", (added.seconds, again.seconds, share))
        self.memory["whyso"] += [run.gigabytes for run in (built, fresh, added, *asks)]
        self.memory["peer"].append(peer.gigabytes)

    def questions(self):
        """Every method and every setting of the peer, on the indexed book."""
        rows = self.asked[: self._size(QUESTIONS)]
        jobs = [Job(self.spare, on_book=True), Job(rows, on_book=True)]
        runs = {f"whyso, {method}": self.bench.ours(jobs, method) for method in self.arguments.methods}
        runs |= {setting: self.bench.peer(jobs, setting) for setting in PEER_SETTINGS}
        found = {name: scores[-1] for name, (scores, _) in runs.items()}
        rates = {name: len(rows) / (run["seconds"] - run.get("indexing", 0)) for name, run in found.items()}
        table(
            f"{len(rows)} questions | Accuracy | Right when it answers | Rows a second | Times the peer's",
            *((k, run["accuracy"], run["precision"], rates[k], rates[k] / rates["peer"]) for k, run in found.items()),
        )
        self._note_memory(runs.get("whyso, default"), runs["peer"])
        if self.arguments.plot:
            plot({name: (rates[name], run["accuracy"]) for name, run in found.items()}, len(rows), self.arguments.plot)

    def claims(self):
        """Files whose rows bring their own evidence. The peer's own figure leaves out indexing it; ours cannot."""
        files = {name: sample(self.suites / name, self._size(size)) for name, size in CLAIMS.items()}
        jobs = [Job(self._warm_up_claims()), *map(Job, files.values())]
        runs = {"whyso": self.bench.ours(jobs)} | {name: self.bench.peer(jobs, name) for name in ("peer", FASTEST_PEER)}
        lines = []
        for at, (suite, rows) in enumerate(files.items(), 1):
            ours = runs["whyso"][0][at]["seconds"]
            for name, (scores, _) in runs.items():
                run = scores[at]
                ratios = (run["seconds"] / ours, (run["seconds"] - run["indexing"]) / ours) if "indexing" in run else ()
                figures = run["balanced"], run["precision"], len(rows) / run["seconds"], *(ratios or (None, None))
                lines.append((f"{suite} ({len(rows)})", name, *figures))
        table(
            "Claims | | Balanced accuracy | `supported` that are right | Rows a second | whyso is faster by "
            "| Leaving out only the peer's indexing",
            *lines,
        )
        self._note_memory(runs["whyso"], runs["peer"])

    def warm(self):
        """One new claim about the book at a time."""
        claims = claims_from(self.asked)[: WARM_UP + self._size(WARM_CLAIMS)]
        jobs = [Job(claims, on_book=True, singly=True)]
        (ours,), (peer,) = self.bench.ours(jobs)[0], self.bench.peer(jobs)[0]
        our_time, peer_time = (1000 * median(run["each"][WARM_UP:]) for run in (ours, peer))
        table(
            f"One of {len(claims) - WARM_UP} claims, warm | Balanced accuracy | Median, ms | Times faster",
            ("whyso", ours["balanced"], our_time, peer_time / our_time),
            ("peer", peer["balanced"], peer_time, None),
        )

    def disk(self):
        """The base install, and the peer's packages with the PyTorch that its environment has."""
        wanted = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["dependencies"]
        sides = ((sys.executable, "whyso", wanted), (self.bench.peer_python, "peer", PEER_PACKAGES))
        ours, peer = (
            int(self.bench.process([python, HERE / "disk.py", side, *packages]).output) // 2**20
            for python, side, packages in sides
        )
        table("Install | whyso, MB | Peer, MB | Share", ("Without models", ours, peer, ours / peer))

    def peak_memory(self):
        """The highest of the runs so far, with each side's defaults."""
        if all(self.memory.values()):
            ours, peer = map(max, self.memory.values())
            table("Memory | whyso, GB | Peer, GB | Share", ("Peak of the runs above", ours, peer, ours / peer))

    def _warm_up_claims(self):
        """Rows from outside the sample, enough that one reaches each judge."""
        return sample(self.suites / "fever", None)[-10 * WARM_UP :]

    def _note_memory(self, ours, peer):
        if ours:
            self.memory["whyso"].append(ours[1].gigabytes)
            self.memory["peer"].append(peer[1].gigabytes)

    def _size(self, usual):
        return max(round(usual * self.arguments.scale), 1)


def _ask(row):
    options = (part for choice in row["question"]["choices"] for part in ("-o", choice["text"]))
    return ["ask", row["question"]["stem"], *options]
