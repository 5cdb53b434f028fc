"""Run rows side by side, and hand their results back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from whyso.models.network import thread_count

Row = TypeVar("Row")
Output = TypeVar("Output")


def in_order(work: Callable[[Row], Output], rows: Iterable[Row]) -> Iterator[Output]:
    """One row more than there are threads is under way, so that the models stay busy while another is parsed."""
    workers = thread_count() + 1
    pool = ThreadPoolExecutor(workers, "whyso-row")
    pending: deque[Future[Output]] = deque()
    try:
        for row in rows:
            pending.append(pool.submit(work, row))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
