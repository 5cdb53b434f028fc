"""Settings for a process that runs whyso and nothing else. A library has no right to make them."""

import atexit
import gc

from whyso.models.parser import import_spacy_leanly

YOUNG_OBJECTS = 100_000


def own_process() -> None:
    # Imports make millions of objects that all stay, and the collector would go through them again and again.
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)
    import_spacy_leanly()
