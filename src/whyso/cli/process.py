"""Settings for a process that runs whyso and nothing else. A library has no right to make them."""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from whyso.models.parser import import_spacy_leanly

YOUNG_OBJECTS = 100_000


def as_whole_process(work: Callable[[], int]) -> int:
    """Run `work`, whose result is the exit status."""
    # Imports make millions of objects that all stay, and the collector would go through them again and again.
    gc.set_threshold(YOUNG_OBJECTS)
    import_spacy_leanly()
    statuses: list[int] = []
    # Registered first, so it runs after the threads have ended and all other handlers have cleaned up.
    atexit.register(_leave, statuses)
    statuses.append(work())
    return statuses[0]


def _leave(statuses: list[int]) -> None:
    """Skip freeing the models object by object, which is a tenth of the time of one question.

    After an exception, or if the output cannot be written, Python ends in its usual way and reports it.
    """
    with suppress(IndexError, OSError, ValueError, AttributeError):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(statuses[0])
