"""Documents and their facts as rows of the library file."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from whyso.documents.fact import Context, Fact
from whyso.store.corpus import Entry
from whyso.store.database import ERA, renew

DOCUMENT_KINDS = FILE, UPLOAD = "file", "upload"
VECTOR, LENGTH = np.dtype("<f2"), np.dtype("<u4")
Origin = tuple[Path, Path]
"""The library's path and the working folder, which between them decide how a file is cited."""
Row = Sequence[Any]
"""The columns of `facts` after the id."""


@dataclass(frozen=True, slots=True)
class Record:
    """What the library knows of a document without reading its facts."""

    kind: str
    name: str
    digest: str
    reader: int

    def path(self, library: Path) -> Path:
        return library.parent / self.name

    def source(self, library: Path, working_folder: Path | None = None) -> str:
        """The name that citations give."""
        return cited_name(self.path(library), working_folder) if self.kind == FILE else self.name


@dataclass(frozen=True, slots=True)
class Place:
    """Where a document's rows are."""

    id: int
    first: int
    size: int
    record: Record


@dataclass(frozen=True, slots=True)
class Content:
    """A document, ready to be written. The schema says what each field holds."""

    lengths: bytes
    sections: str
    defined: str
    text: str
    rows: Sequence[Row]


def stored_name(file: Path, library: Path) -> str:
    """Relative where it can be, so that a folder can be moved with its library."""
    return _within(file, library.parent)


def cited_name(file: Path, working_folder: Path | None = None) -> str:
    """A path that opens from the working folder."""
    return _within(file, working_folder or Path.cwd())


def _within(file: Path, folder: Path) -> str:
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()


def records(database: sqlite3.Connection) -> list[Record]:
    return [place.record for place in places(database)]


def places(database: sqlite3.Connection) -> list[Place]:
    """In an order that does not depend on when each document was added."""
    rows = database.execute("SELECT id, first, size, kind, name, digest, reader FROM documents ORDER BY kind, name")
    return [Place(number, first, size, Record(*record)) for number, first, size, *record in rows]


def put(database: sqlite3.Connection, contents: Sequence[tuple[Record, Content]]) -> None:
    """Write documents in place of their earlier editions. A sentence that stays keeps its vector."""
    kept = [_vectors_by_reading(database, record) for record, _ in contents]
    for record, _ in contents:
        delete(database, record.kind, record.name)
    start = first = database.execute("SELECT coalesce(max(id), 0) + 1 FROM facts").fetchone()[0]
    for (record, content), vectors in zip(contents, kept, strict=True):
        values = (record.kind, record.name, record.digest, record.reader, first, len(content.rows))
        number = database.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid
        summary = (number, content.lengths, content.sections, content.defined)
        database.execute("INSERT INTO summaries VALUES (?, ?, ?, ?)", summary)
        database.execute("INSERT INTO texts VALUES (?, ?)", (number, content.text))
        rows = [(fact, *row) for fact, row in enumerate(content.rows, first)]
        database.executemany("INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        if vectors:
            found = ((fact, vectors.get(entry_of(row, "").fact.reading)) for fact, *row in rows)
            put_vectors(database, ((fact, *vector) for fact, vector in found if vector))
        first += len(rows)
    database.execute("INSERT INTO words (rowid, terms) SELECT id, terms FROM facts WHERE id >= ?", (start,))


def put_vectors(database: sqlite3.Connection, rows: Iterable[tuple[int, str, bytes]]) -> None:
    database.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)


def delete(database: sqlite3.Connection, kind: str, name: str) -> None:
    if not (ids := _fact_ids(database, kind, name)):
        return
    database.execute(
        "INSERT INTO words (words, rowid, terms) SELECT 'delete', id, terms FROM facts WHERE id BETWEEN ? AND ?", ids
    )
    database.execute("DELETE FROM facts WHERE id BETWEEN ? AND ?", ids)
    database.execute("DELETE FROM vectors WHERE fact BETWEEN ? AND ?", ids)
    database.execute("DELETE FROM documents WHERE kind = ? AND name = ?", (kind, name))
    renew(database, ERA)


def load(database: sqlite3.Connection, record: Record, source: str) -> tuple[str, list[Entry]]:
    """One document's text and facts; nothing if it is gone."""
    if not (ids := _fact_ids(database, record.kind, record.name)):
        return "", []
    query = "SELECT text FROM texts JOIN documents ON id = document WHERE kind = ? AND name = ?"
    (text,) = database.execute(query, (record.kind, record.name)).fetchone()
    rows = database.execute("SELECT * FROM facts WHERE id BETWEEN ? AND ?", ids)
    return text, [entry_of(row, source) for _, *row in rows]


def _fact_ids(database: sqlite3.Connection, kind: str, name: str) -> tuple[int, int] | None:
    """The first and the last."""
    query = "SELECT first, first + size - 1 FROM documents WHERE kind = ? AND name = ?"
    return database.execute(query, (kind, name)).fetchone()


def _vectors_by_reading(database: sqlite3.Connection, record: Record) -> dict[str, tuple[str, bytes]]:
    query = "SELECT encoder, vector, facts.* FROM vectors JOIN facts ON id = fact WHERE fact BETWEEN ? AND ?"
    rows = database.execute(query, ids) if (ids := _fact_ids(database, record.kind, record.name)) else ()
    return {entry_of(row, "").fact.reading: (encoder, vector) for encoder, vector, _, *row in rows}


def fact_row(entry: Entry) -> Row:
    fact = entry.fact
    context = [[part.kind, part.quote, part.start, part.end, part.text, part.line, part.page] for part in fact.context]
    return (
        " ".join(entry.terms),
        None if fact.quote == fact.text else fact.quote,
        *(fact.start, fact.end, fact.text, fact.block, fact.line, fact.page, fact.heading, fact.clause),
        json.dumps(context, ensure_ascii=False) if context else None,
        fact.partial,
        "\n".join(fact.chapters),
    )


def entry_of(row: Row, source: str, vector: bytes | None = None) -> Entry:
    terms, quote, start, end, text, *place, context, partial, chapters = row
    parts = tuple(Context(*part) for part in json.loads(context)) if context else ()
    fields: tuple[Any, ...] = (start, end, text, *place, parts, bool(partial), tuple(chapters.splitlines()))
    fact = Fact(source, text if quote is None else quote, *fields)
    return Entry(fact, terms.split(), np.frombuffer(vector, VECTOR) if vector else None)
