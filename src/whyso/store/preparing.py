"""The slow half of adding a document, which needs neither the library nor a model and so can run anywhere."""

import hashlib
import json
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from whyso.documents import READER_VERSION, Fact, read_document
from whyso.errors import InputError, LibraryError
from whyso.models.threads import in_order, thread_count
from whyso.store.corpus import Entry, phrases_defined_in, sections_of
from whyso.store.documents import LENGTH, Content, Record, fact_row

BYTES_WORTH_PROCESSES = 4 * 2**20
"""Less than this is read before other processes would have paid for their start."""
IDLE_SECONDS = 150
"""A process whose parent was killed ends after this, which is longer than the parent waits for a busy library."""


@dataclass(frozen=True, slots=True)
class Job:
    kind: str
    name: str
    source: str
    data: bytes

    def record(self) -> Record:
        return Record(self.kind, self.name, hashlib.sha256(self.data).hexdigest(), READER_VERSION)


@dataclass(frozen=True, slots=True)
class Prepared:
    record: Record
    source: str
    content: Content | None
    """None if the document could not be read."""
    warnings: Sequence[str] = ()
    error: str = ""


Spread = Callable[[Callable[[Job], Prepared], Iterable[Job]], Iterable[Prepared]]
"""Like `map`, but its results may come in any order."""


def prepare(job: Job) -> Prepared:
    try:
        document = read_document(Path(job.name), job.source, job.data)
    except InputError as error:
        return Prepared(job.record(), job.source, None, error=str(error))
    return Prepared(job.record(), job.source, content_of(document.text, document.facts), document.warnings)


def content_of(text: str, facts: Sequence[Fact]) -> Content:
    entries = list(map(Entry.of, facts))
    return Content(
        np.array([len(entry.terms) for entry in entries], LENGTH).tobytes(),
        json.dumps([[section.size, *section.headings] for section in sections_of(facts)]),
        "\n".join(sorted(map(" ".join, phrases_defined_in(facts)))),
        text,
        list(map(fact_row, entries)),
    )


def on_this_machine(work: Callable[[Job], Prepared], jobs: Iterable[Job]) -> Iterator[Prepared]:
    """Reading is pure Python, so a large job gets a process for each core."""
    jobs, first, size = iter(jobs), [], 0
    while size < BYTES_WORTH_PROCESSES and (job := next(jobs, None)):
        first.append(job)
        size += len(job.data)
    if size < BYTES_WORTH_PROCESSES or thread_count() == 1:
        yield from map(work, chain(first, jobs))
        return
    # Unlike multiprocessing, loky neither forks a process that has threads nor runs the user's script again.
    from loky import BrokenProcessPool, ProcessPoolExecutor

    # Ctrl-C is this process's to report.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    try:
        with ProcessPoolExecutor(
            thread_count(), timeout=IDLE_SECONDS, initializer=signal.signal, initargs=deaf
        ) as pool:
            yield from in_order(pool, work, chain(first, jobs))
    except BrokenProcessPool as error:
        raise LibraryError(
            "A process that was reading documents died, perhaps for lack of memory.\n"
            "Run the command again with WHYSO_THREADS=1; what was already written is kept."
        ) from error
