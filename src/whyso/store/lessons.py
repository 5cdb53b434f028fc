"""What the user has taught the library."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Any

FACT, SOLVED, WRONG, SUPERSEDES = "fact", "solved", "wrong", "supersedes"


@dataclass(frozen=True, slots=True)
class Lesson:
    """`content` by kind.

    fact: `text`. wrong: `text`, a sentence to leave out. supersedes: `newer` and `older`, two documents' stored names.
    solved: `text`, the question with its right answer, and `evidence`, the sentences that settle it.
    """

    id: int
    kind: str
    content: dict[str, Any]

    @property
    def source(self) -> str:
        """The name that citations give."""
        return f"taught:{self.id}"


def all_lessons(database: sqlite3.Connection) -> list[Lesson]:
    rows = database.execute("SELECT id, kind, content FROM lessons ORDER BY id")
    return [Lesson(number, kind, json.loads(content)) for number, kind, content in rows]


def put_lesson(database: sqlite3.Connection, kind: str, content: dict[str, Any]) -> Lesson:
    """Teaching the same thing again gives the same lesson."""
    key = (kind, json.dumps(content, sort_keys=True, ensure_ascii=False))
    known = database.execute("SELECT id FROM lessons WHERE kind = ? AND content = ?", key).fetchone()
    (number,) = known or database.execute("INSERT INTO lessons VALUES (NULL, ?, ?) RETURNING id", key).fetchone()
    return Lesson(number, kind, content)


def delete_lesson(database: sqlite3.Connection, lesson: Lesson) -> None:
    database.execute("DELETE FROM lessons WHERE id = ?", (lesson.id,))
