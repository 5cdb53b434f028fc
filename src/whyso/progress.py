"""Messages and the progress of long jobs, on standard error."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

QUIET_SECONDS = 1.0
LOG_SECONDS = 10.0
# Control codes, the marks that reorder text, and what cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

watcher: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("watcher", default=None)
"""Where it is set, `track` shows nothing and calls it with the label, the number done and the total."""


def printable(text: str) -> str:
    """Text that a terminal shows and does not obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def track(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    """Yield `items` and show how far the job has come. A short job shows nothing; a log gets a line now and then."""
    if watch := watcher.get():
        for done, item in enumerate(items):
            watch(label, done, total)
            yield item
        return
    if sys.stderr.isatty():
        from tqdm import tqdm

        yield from tqdm(items, label, total, leave=False, delay=QUIET_SECONDS, unit="")
        return
    shown = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - shown > LOG_SECONDS:
            note(f"{label}: {done:,} of {total:,}")
            shown = time.monotonic()
        yield item
