"""Which column of a sheet holds what, going by its header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from whyso.errors import InputError
from whyso.files.tables import Row

HEADER_ROWS = 50
"""How far down a header is sought, below titles and instructions."""

_STEM = re.compile(
    r"(?:quiz |test |exam )?(?:question|stem|prompt|statement)s?(?: (?:text|stem|wording|body))?|item text"
)
_WEAK_STEM = re.compile(r"q|item|text|problem|question (?:title|name)|title")
_OPTION = re.compile(r"(?:(?:answer|option|opt|choice|response|alternative|ans) ?){0,2}([a-z]|\d\d?)(?: text)?")
_ALL_OPTIONS = re.compile(r"(?:answer |possible )?(?:options|choices)|possible answers")
_KEY = re.compile(
    r"(?:(?:the )?(?:correct|right|true|best) ?)?(?:answers?|ans|option|choice|response|key|solution)?"
    r" ?(?:key|letter|index|idx|number|no|text|label)?|gold|target"
)
_WRONG = re.compile(r"(?:(?:incorrect|wrong|false) ?(?:answer|option|choice)?|distract[oe]r)s? ?\w?")
ID = re.compile(r"(?:(?:question|item|claim|q) ?)?(?:id|no|nr|num|number|#)")
_TYPE = re.compile(r"(?:question |item )?type")


@dataclass(frozen=True, slots=True)
class Layout:
    """Column numbers, from 0."""

    rows: Sequence[Row]
    stem: int
    options: Sequence[int] = ()
    keys: Sequence[int] = ()
    """The columns that may hold the key; -1 is each row's last cell."""
    id: int | None = None
    type: int | None = None
    all_options: int | None = None
    """One cell that lists every option."""
    wrong: Sequence[int] = ()
    """Distractors, beside a key that is the right answer's text."""
    first_number: int | None = None
    """What the header calls the first option, if it numbers them."""
    doubt: str | None = None
    """Why the columns might be meant otherwise."""


def cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def header_names(row: Row) -> list[str]:
    """Without case, marks, and remarks such as Kahoot's " - max 120 characters"."""
    names = [re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", text[:200]) or text.strip("()") for text in row.cells]
    names = [re.split(r"\s[-–—]\s|\n(?=.{12})", name)[0] for name in names]
    return [" ".join(re.sub(r"[_.:*/-]", " ", name).casefold().split()) for name in names]


def matching(names: Sequence[str], pattern: re.Pattern[str]) -> list[int]:
    return [column for column, name in enumerate(names) if name and pattern.fullmatch(name)]


def from_header(rows: Sequence[Row]) -> Layout | None:
    headers = [layout for index in range(min(len(rows), HEADER_ROWS)) if (layout := _from_header(rows, index))]
    # A title may be the one word "Questions", so a fuller header further down is preferred.
    return next((layout for layout in headers if layout.options or layout.keys), headers[0] if headers else None)


def _from_header(rows: Sequence[Row], index: int) -> Layout | None:
    names = header_names(rows[index])
    options, first = _option_columns(names)
    stems = matching(names, _STEM) or (matching(names, _WEAK_STEM) if len(names) > 1 else [])
    keys = [
        column
        for column in matching(names, _KEY)
        if column not in options and names[column] not in ("no", "number", "text", "index")
    ]
    keys = [column for column in keys if column not in stems[:1]]
    if not stems:
        # In another language's header, the lettered options still show where the stem and the key are.
        before = names[options[0] - 1] if len(options) > 2 and options[0] else ""
        if index > 10 or len(options) < 3 or (before and not re.fullmatch(r"\w+(?: \w+)?", before)):
            return None
        if not before or ID.fullmatch(before):
            raise InputError(
                f'row {rows[index].number} heads the options but no questions. Head their column "Question".'
            )
        stems = [options[0] - 1]
        keys = keys or [options[-1] + 1]
    stem = stems[0]
    if len(stems) > 1 and all(cell(row, stem).isdigit() for row in rows[index + 1 : index + 4]):
        stem = stems[1]
    body = [row for row in rows[index + 1 :] if row.cells != rows[index].cells]
    id_, type_, listed = (next(iter(matching(names, pattern)), None) for pattern in (ID, _TYPE, _ALL_OPTIONS))
    return Layout(body, stem, options, keys, id_, type_, listed, matching(names, _WRONG), first)


def _option_columns(names: Sequence[str]) -> tuple[list[int], int | None]:
    """The columns named A, B, C or 1, 2, 3, and the number of the first."""
    marks: dict[str, int] = {}
    for column, name in enumerate(names):
        if option := _OPTION.fullmatch(name):
            marks.setdefault(option[1], column)
    for series, first in ((map(chr, range(97, 123)), None), (map(str, range(99)), 0), (map(str, range(1, 99)), 1)):
        columns = []
        for mark in series:
            if mark not in marks:
                break
            columns.append(marks[mark])
        if len(columns) > 1:
            return columns, first
    return [column for column, name in enumerate(names) if name in ("option", "choice")], None
