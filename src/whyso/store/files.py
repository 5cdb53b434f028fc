"""Which files a path stands for."""

import os
from collections.abc import Iterator
from pathlib import Path

from whyso.documents import SUFFIXES
from whyso.errors import InputError

# Word and LibreOffice leave lock files that start with "~$" and ".~".
_HIDDEN = (".", "~$")
_GENERATED = ("node_modules", "__pycache__", "__MACOSX")


def resolved(path: str | Path) -> Path:
    return Path(path).expanduser().resolve()


def existing(path: str | Path) -> Path:
    if not str(path) or not resolved(path).exists():
        raise InputError(f"{str(path)!r} does not exist. Give the path of a document or of a folder of documents.")
    return resolved(path)


def files_under(root: Path) -> Iterator[Path]:
    """`root` itself, or the visible files below it. Links to folders are not followed."""
    if not root.is_dir():
        yield root
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(_HIDDEN) and name not in _GENERATED)
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith(_HIDDEN))


def is_document(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES
