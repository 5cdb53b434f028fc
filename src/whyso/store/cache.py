"""Libraries that --docs builds in the user's cache."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from whyso.models.encoder import Encoder
from whyso.models.hub import cache_folder
from whyso.store.database import FORMAT
from whyso.store.files import existing
from whyso.store.preparing import Spread
from whyso.store.shelf import Changes, Shelf

MAX_CACHE_BYTES = 2 * 1024**3


def cached_shelf(paths: Sequence[str | Path], encoder: Encoder, spread: Spread | None = None) -> tuple[Shelf, Changes]:
    """A library that holds just these documents, as they are now. Its vectors are made as questions need them."""
    key = repr((sorted({str(existing(path)) for path in paths}), encoder.fingerprint, FORMAT))
    shelf = Shelf(cache_folder("docs") / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.db", encoder)
    # Touching marks the library as used.
    shelf.path.touch(0o600)
    changes = shelf.add(paths, spread, ahead=False)
    stored = (record.source(shelf.path) for record in shelf.records() if changes.failed)
    if stale := [source for source in stored if source in changes.failed]:
        shelf.remove(stale)
    trim_cache(MAX_CACHE_BYTES, keep=shelf.path)
    return shelf, changes


def cached_libraries() -> list[Path]:
    """The most recently used first."""
    return sorted(cache_folder("docs").glob("*.db"), key=lambda library: -library.stat().st_mtime)


def trim_cache(max_bytes: int, keep: Path | None = None) -> None:
    for library in cached_libraries():
        max_bytes -= library.stat().st_size
        if max_bytes <= 0 and library != keep:
            library.unlink(missing_ok=True)
            library.with_suffix(".db-journal").unlink(missing_ok=True)
