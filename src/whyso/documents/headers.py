"""Which rows of a table name its columns, where the format does not say."""

import re
from collections.abc import Sequence

Rows = Sequence[Sequence[str]]

_COLUMN_NAME = re.compile(r"\b(?:name|item|term|type|definition|description|meaning|value|question|id)s?\b", re.I)
_QUANTITY = re.compile(r"\W{0,2}\d")
_YEAR = re.compile(r"(?:19|20)\d\d")
_UNIT = re.compile(r"[(\[]?([^\W\d_]{1,4}(?:[/²³]\w{0,3})?|°[CF]|[%$£€])[)\]]?")
_MAX_PREAMBLE = 10


def after_preamble(rows: Rows, first: int) -> int:
    """The first row of the table proper, past lines such as "Exported by, Anna" that are narrower than it."""
    for position in range(first, min(first + _MAX_PREAMBLE, len(rows) - 1)):
        filled = [column for column, cell in enumerate(rows[position]) if cell]
        if len(filled) > 2 and _names_columns(rows[position]):
            return position
        if len(filled) > 2 or (len(filled) == 2 and filled[1] > filled[0] + 1):
            break
    return first


def header_height(rows: Rows, spreadsheet: bool) -> int:
    """How many rows name the columns. Two columns in a document are more often labels and their values."""
    if not _names_columns(rows[0]):
        return 0
    if len(rows) > 2 and (_is_grouped(*rows[:3]) or _are_units(*rows[1:3])):
        return 2
    names = [cell for cell in rows[0] if cell]
    numeric_below = all(_QUANTITY.match(row[-1]) for row in rows[1:10] if row and row[-1]) and len(rows) > 2
    return int(spreadsheet or len(names) > 2 or numeric_below or bool(_COLUMN_NAME.search(names[-1])))


def column_names(header: Rows) -> tuple[str, ...]:
    """Stacked header cells make one name: "Weight" over "empty" and "full", or over "kg"."""
    width = max(map(len, header), default=0)
    padded = [[*row, *[""] * (width - len(row))] for row in header]
    if len(padded) == 2 and all(padded[0][1:]) and _only_units(padded[1]):
        units = [f" ({unit.strip('()[]')})" if unit else "" for unit in padded[1]]
        return tuple(name.removesuffix(unit) + unit for name, unit in zip(padded[0], units, strict=True))
    # A spreadsheet keeps a merged cell's text in the first of its columns.
    for row in padded[:-1]:
        for column in range(1, width):
            row[column] = row[column] or row[column - 1]
    return tuple(" ".join(dict.fromkeys(filter(None, stack))) for stack in zip(*padded, strict=True))


def _names_columns(row: Sequence[str]) -> bool:
    names = [cell for cell in row if cell]
    if not names or names[0].endswith(":") or sum(bool(_YEAR.fullmatch(name)) for name in names) == 1:
        return False
    return not any(
        len(name) > 80
        or (_QUANTITY.match(name) and not _YEAR.fullmatch(name))
        or (name[-1] == "." and name.count(" ") > 2)
        for name in names
    )


def _is_grouped(top: Sequence[str], second: Sequence[str], third: Sequence[str]) -> bool:
    """Whether a row with gaps stands over a fuller row of names, and that over numbers."""
    has_gaps = sum(map(bool, top[1:])) < sum(map(bool, second[1:]))
    return has_gaps and _names_columns(second) and any(map(_QUANTITY.match, third))


def _only_units(row: Sequence[str]) -> bool:
    return any(row) and not row[0] and all(_UNIT.fullmatch(cell) for cell in row if cell)


def _are_units(second: Sequence[str], third: Sequence[str]) -> bool:
    return _only_units(second) and all(
        _QUANTITY.match(below) for cell, below in zip(second, third, strict=False) if cell
    )
