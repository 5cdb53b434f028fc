"""Work on several threads, with its results in order."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from whyso.errors import InputError

Job = TypeVar("Job")
Output = TypeVar("Output")

SWITCH_SECONDS = 0.0005


def thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    threads = os.environ.get("WHYSO_THREADS") or str(cores)
    if not threads.isdecimal() or int(threads) < 1:
        raise InputError(f"WHYSO_THREADS is {threads!r}. Set it to a number of threads, 1 or more.")
    return int(threads)


def on_model_threads(work: Callable[[Job], Output], jobs: Iterable[Job]) -> Iterator[Output]:
    """The whole process shares these threads, one for each core."""
    return in_order(_model_threads(), work, jobs)


def on_row_threads(work: Callable[[Job], Output], rows: Iterable[Job]) -> Iterator[Output]:
    """One row more than there are cores is under way, so that the models stay busy while another row is parsed."""
    with ThreadPoolExecutor(thread_count() + 1, "whyso-row") as pool:
        yield from in_order(pool, work, rows)


def in_order(pool: Executor, work: Callable[[Job], Output], jobs: Iterable[Job]) -> Iterator[Output]:
    """Only a few jobs are queued at a time, so a question does not wait for a whole book to be encoded."""
    window = 2 * thread_count() + 2
    pending: deque[Future[Output]] = deque()
    for job in jobs:
        pending.append(pool.submit(work, job))
        if len(pending) > window:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@cache
def _model_threads() -> ThreadPoolExecutor:
    # A model thread needs the GIL for a moment between runs, and would idle for Python's usual 5 ms each time.
    sys.setswitchinterval(min(sys.getswitchinterval(), SWITCH_SECONDS))
    return ThreadPoolExecutor(thread_count(), "whyso-model")


if hasattr(os, "register_at_fork"):
    # A forked child inherits the pool but not its threads.
    os.register_at_fork(after_in_child=_model_threads.cache_clear)
