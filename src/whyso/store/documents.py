"""Documents and their facts as rows of the library file."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from whyso.documents.fact import Context, Fact
from whyso.store.index import Entry

DOCUMENT_KINDS = FILE, UPLOAD = "file", "upload"
_VECTOR = np.dtype("<f2")
_SAME = "(kind, name, digest, reader, encoder) = (?, ?, ?, ?, ?)"


@dataclass(frozen=True, slots=True)
class Record:
    """What the library knows of a document without reading its facts."""

    kind: str
    name: str
    digest: str
    reader: int
    encoder: str

    def path(self, library: Path) -> Path:
        return library.parent / self.name

    def source(self, library: Path) -> str:
        """The name that citations give."""
        return cited_name(self.path(library)) if self.kind == FILE else self.name


def stored_name(file: Path, library: Path) -> str:
    """Relative where it can be, so that a folder can be moved with its library."""
    return _within(file, library.parent)


def cited_name(file: Path) -> str:
    """A path that opens from the working folder."""
    return _within(file, Path.cwd())


def _within(file: Path, folder: Path) -> str:
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def records(database: sqlite3.Connection) -> list[Record]:
    """In an order that does not depend on when each was added."""
    rows = database.execute("SELECT kind, name, digest, reader, encoder FROM documents ORDER BY kind, name")
    return [Record(*row) for row in rows]


def put(database: sqlite3.Connection, record: Record, text: str, entries: Sequence[Entry]) -> None:
    delete(database, record.kind, record.name)
    values = (*astuple(record), text)
    document = database.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid
    database.executemany(
        "INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ((document, *_row(e)) for e in entries)
    )


def delete(database: sqlite3.Connection, kind: str, name: str) -> None:
    database.execute("DELETE FROM documents WHERE kind = ? AND name = ?", (kind, name))


def holds(database: sqlite3.Connection, record: Record) -> bool:
    return database.execute(f"SELECT 1 FROM documents WHERE {_SAME}", astuple(record)).fetchone() is not None


def load(database: sqlite3.Connection, record: Record, source: str) -> tuple[str, list[Entry]]:
    """A document's text and facts; nothing if it is gone or is no longer as `record` has it."""
    if not holds(database, record):
        return "", []
    document, text = database.execute(f"SELECT id, text FROM documents WHERE {_SAME}", astuple(record)).fetchone()
    rows = database.execute("SELECT * FROM facts WHERE document = ? ORDER BY rowid", (document,))
    return text, [_entry(row, source, text) for row in rows]


def fact_counts(database: sqlite3.Connection) -> dict[tuple[str, str], int]:
    """By kind and name."""
    count = "SELECT count(*) FROM facts WHERE document = id"
    return {
        (kind, name): facts for kind, name, facts in database.execute(f"SELECT kind, name, ({count}) FROM documents")
    }


def _row(entry: Entry) -> tuple[object, ...]:
    fact = entry.fact
    context = (
        json.dumps([[p.kind, p.start, p.end, p.text, p.line, p.page] for p in fact.context]) if fact.context else None
    )
    place = (fact.block, fact.line, fact.page, fact.heading, fact.clause, fact.partial)
    return (
        fact.start,
        fact.end,
        fact.text,
        *place,
        context,
        "\n".join(fact.chapters),
        " ".join(entry.terms),
        entry.vector.astype(_VECTOR).tobytes(),
    )


def _entry(row: tuple[Any, ...], source: str, text: str) -> Entry:
    _, start, end, *place, partial, context, chapters, terms, vector = row
    parts = [Context(kind, text[a:b], a, b, *rest) for kind, a, b, *rest in json.loads(context)] if context else []
    fields: tuple[Any, ...] = (*place, tuple(parts), bool(partial), tuple(chapters.splitlines()))
    return Entry(Fact(source, text[start:end], start, end, *fields), terms.split(), np.frombuffer(vector, _VECTOR))
