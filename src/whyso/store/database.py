"""The library file: its schema, its format number and its transactions."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

from whyso.errors import LibraryError

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"whys", "big")
BUSY_SECONDS = 120
MEMO_BUSY_SECONDS = 0.05

REVISION = "revision"
"""The setting that changes whenever a document or a lesson does."""
ERA = "era"
"""The setting that changes whenever facts are deleted. While it stays the same, so does the fact that an id names."""

Outcome = TypeVar("Outcome")

SCHEMA = (
    """CREATE TABLE lessons (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,     -- fact, solved, wrong or supersedes
        content TEXT NOT NULL,  -- JSON
        UNIQUE (kind, content))""",
    """CREATE TABLE documents (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,     -- file, upload, or the kind of the lesson whose text this is
        name TEXT NOT NULL,     -- of a file: its path, from the library's folder if it lies inside it
        digest TEXT NOT NULL,   -- SHA-256 of the bytes that were read
        reader INTEGER NOT NULL,
        first INTEGER NOT NULL, -- its facts have the ids from `first` on
        size INTEGER NOT NULL,
        UNIQUE (kind, name))""",
    # Apart from the texts, so that reading all of these touches few pages.
    """CREATE TABLE summaries (
        document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
        lengths BLOB NOT NULL,  -- the number of terms in each fact, little-endian uint32
        sections TEXT NOT NULL, -- JSON: [[number of facts, outermost heading, ...], ...]
        defined TEXT NOT NULL)  -- the terms of each phrase that it defines, a line each""",
    """CREATE TABLE texts (
        document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
        text TEXT NOT NULL)""",
    """CREATE TABLE facts (
        id INTEGER PRIMARY KEY,
        terms TEXT NOT NULL,
        quote TEXT,             -- NULL if it is the same as `text`
        start INTEGER NOT NULL,
        end INTEGER NOT NULL,
        text TEXT NOT NULL,
        block INTEGER NOT NULL,
        line INTEGER,
        page INTEGER,
        heading TEXT,
        clause TEXT,
        context TEXT,           -- JSON: [[kind, quote, start, end, text, line, page], ...]
        partial INTEGER NOT NULL,
        chapters TEXT NOT NULL) -- the headings above `heading`, a line each""",
    """CREATE VIRTUAL TABLE words USING fts5 (
        terms, content = facts, content_rowid = id, columnsize = 0, tokenize = "ascii tokenchars '.,'")""",
    "CREATE VIRTUAL TABLE occurrences USING fts5vocab (words, instance)",
    # Only a memo: no result depends on which facts have one.
    """CREATE TABLE vectors (
        fact INTEGER PRIMARY KEY,
        encoder TEXT NOT NULL,  -- the fingerprint of the encoder that made it
        vector BLOB NOT NULL)   -- little-endian float16""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class LibraryChanged(LibraryError):  # noqa: N818
    """A view of the library was read after one of its documents had been removed or replaced."""


def steadily(work: Callable[[], Outcome]) -> Outcome:
    """Do `work`, which takes its own view of the library, again until no writer disturbs it."""
    while True:
        with suppress(LibraryChanged):
            return work()


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of the library. A library that was never written to is empty, and is not created."""
    with _transaction(path, "rw" if path.exists() else "memory", "BEGIN") as database:
        if _has_schema(database, path):
            yield database
            return
    with _transaction(path, "memory", "BEGIN") as database:
        _create_schema(database)
        yield database


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """A change that is kept whole or not at all."""
    with _transaction(path, "rwc", "BEGIN IMMEDIATE") as database:
        if not _has_schema(database, path):
            _create_schema(database)
            renew(database, ERA)
        era = setting(database, ERA)
        yield database
        if setting(database, ERA) != era:
            # Until its pieces are merged, FTS5 keeps the terms of deleted facts.
            database.execute("INSERT INTO words (words) VALUES ('optimize')")
        renew(database, REVISION)


def write_if_free(path: Path, change: Callable[[sqlite3.Connection], None]) -> None:
    """For what can be made again: nothing happens if the library is busy, read-only or gone."""
    with suppress(LibraryError), _transaction(path, "rw", "BEGIN IMMEDIATE", MEMO_BUSY_SECONDS) as database:
        change(database)


@contextmanager
def _transaction(path: Path, mode: str, begin: str, patience: float = BUSY_SECONDS) -> Iterator[sqlite3.Connection]:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    try:
        with closing(sqlite3.connect(address, patience, isolation_level=None, uri=True)) as database:
            # With the default rollback journal, these leave no trace of removed text and no second file.
            database.execute("PRAGMA secure_delete = ON")
            database.execute("PRAGMA foreign_keys = ON")
            database.execute(begin)
            yield database
            database.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        fix = _FIXES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
        raise LibraryError(f"The library {path} cannot be used: {error}.\n{fix}".strip()) from error


_FIXES = {
    sqlite3.SQLITE_NOTADB: "Give --library a file that `whyso add` made; documents go after `add` or --docs.",
    sqlite3.SQLITE_CORRUPT: "Restore it from a backup, or add the documents to a new library.",
    sqlite3.SQLITE_CANTOPEN: "Check that it is a file, in a folder that exists and that you may write to.",
    sqlite3.SQLITE_READONLY: "Make it writable, or work on a copy.",
    sqlite3.SQLITE_FULL: "Free some disk space and run the command again. Nothing that it held was lost.",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space, and run the command again.",
    sqlite3.SQLITE_BUSY: "Another program is holding it. Try again when that has finished.",
}


def _has_schema(database: sqlite3.Connection, path: Path) -> bool:
    if not database.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
        return False
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise LibraryError(f"{path} is another program's database, not a whyso library. Choose another --library.")
    if (found := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise LibraryError(f"{path} has format {found}, and this whyso reads formats up to {FORMAT}. Upgrade whyso.")
    if found < FORMAT:
        raise LibraryError(
            f"{path} was made by a whyso from before the first release, and cannot be read.\n"
            "Delete it, run `whyso add` again, and teach its lessons again."
        )
    return True


def _create_schema(database: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        database.execute(statement)


def setting(database: sqlite3.Connection, name: str) -> str | None:
    row = database.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def put_setting(database: sqlite3.Connection, name: str, value: str) -> None:
    database.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


def renew(database: sqlite3.Connection, name: str) -> None:
    # A random mark, not a count: a library that is deleted and built again must not look unchanged.
    put_setting(database, name, uuid4().hex)
