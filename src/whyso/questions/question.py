"""What users ask."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from whyso.errors import InputError

Row = TypeVar("Row")


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Question:
    stem: str
    options: tuple[Option, ...] = ()
    """Empty for an open question."""
    id: str | int | None = None
    keys: tuple[str, ...] = ()
    """The labels that the quiz marks as right, or the accepted texts of an open question."""
    evidence: tuple[str, ...] | None = None
    """Markdown texts that replace the library for this question."""
    place: str | None = field(default=None, compare=False)
    """Where its file has it: "line 12", "row 5"."""


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    id: str | int | None = None
    label: str | None = None
    """The right verdict, in a labelled file."""
    evidence: tuple[str, ...] | None = None
    place: str | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that cannot be run. It keeps its place among the results."""

    id: str | int | None
    error: str
    unsupported: bool = False
    """True for a well-formed item of a type that whyso cannot decide, such as an essay."""
    text: str = field(default="", compare=False)
    """What can be read of the item, so that its author can tell which it is."""


def good_rows(rows: Sequence[Row | BadRow]) -> list[Row]:
    """For work that must not go ahead on a part of a file."""
    if bad := next((row for row in rows if isinstance(row, BadRow)), None):
        raise InputError(bad.error)
    return [row for row in rows if not isinstance(row, BadRow)]
