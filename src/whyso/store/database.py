"""The library file: its schema, its format number and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

from whyso.errors import LibraryError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"whys", "big")
BUSY_SECONDS = 120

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
        encoder TEXT NOT NULL,  -- the fingerprint of the encoder that made its vectors
        text TEXT NOT NULL,
        UNIQUE (kind, name))""",
    """CREATE TABLE facts (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        start INTEGER NOT NULL,
        end INTEGER NOT NULL,
        text TEXT NOT NULL,
        block INTEGER NOT NULL,
        line INTEGER,
        page INTEGER,
        heading TEXT,
        clause TEXT,
        partial INTEGER NOT NULL,
        context TEXT,           -- JSON: [[kind, start, end, text, line, page], ...]
        chapters TEXT NOT NULL, -- the headings above `heading`, a line each
        terms TEXT NOT NULL,
        vector BLOB NOT NULL)   -- little-endian float16""",
    "CREATE INDEX facts_by_document ON facts (document)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of the library. A library that was never written to is empty, and is not created."""
    with _transaction(path, path.exists(), "BEGIN") as database:
        if _has_schema(database, path):
            yield database
            return
    with _transaction(path, False, "BEGIN") as database:
        _create_schema(database)
        yield database


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """A change that is kept whole or not at all."""
    with _transaction(path, True, "BEGIN IMMEDIATE") as database:
        if not _has_schema(database, path):
            _create_schema(database)
        yield database
        # A random mark, not a count: a library that is deleted and built again must not look unchanged.
        put_setting(database, "revision", uuid4().hex)


@contextmanager
def _transaction(path: Path, on_disk: bool, begin: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path if on_disk else ":memory:", BUSY_SECONDS, isolation_level=None)) as database:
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
    return True


def _create_schema(database: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        database.execute(statement)


def setting(database: sqlite3.Connection, name: str) -> str | None:
    row = database.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def put_setting(database: sqlite3.Connection, name: str, value: str) -> None:
    database.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))
