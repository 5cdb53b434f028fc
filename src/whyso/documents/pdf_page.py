"""A PDF page's words as lines and tables, in reading order.

Nearly every program draws a page's text in reading order, a column or a table cell at a time, so that order is kept.
Columns that were drawn across, line by line, look like a table of unfinished sentences, and are put in order.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median, median_high, mode

from whyso.documents.english import has_stop
from whyso.documents.lines import split_marker
from whyso.documents.pdf_words import Word
from whyso.documents.transcript import superscript


class Line:
    """Words that stand side by side."""

    __slots__ = ("bold", "left", "page", "right", "size", "text", "words", "y")

    def __init__(self, words: Sequence[Word], page: int) -> None:
        size = median_high(word.size for word in words)
        typical = next(word for word in words if word.size == size)
        self.words, self.page, self.size, self.y = words, page, typical.size, typical.y
        self.left, self.right = words[0].left, words[-1].right
        self.bold = all(word.bold for word in words)
        parts = [words[0].text]
        for before, word in pairwise(words):
            is_small = word.size < 0.9 * self.size
            if is_small and word.y < self.y - 0.15 * self.size:
                parts.append(superscript(before.text, word.text))
            else:
                touches = word.left - before.right < 0.08 * self.size and (is_small or before.size < 0.9 * self.size)
                parts.append(word.text if touches else f" {word.text}")
        self.text = "".join(parts)


@dataclass(slots=True)
class Cell:
    lines: list[Line]
    left: float
    right: float

    @property
    def top(self) -> float:
        return self.lines[0].y - self.lines[0].size

    @property
    def bottom(self) -> float:
        return self.lines[-1].y


@dataclass(slots=True)
class Table:
    page: int
    rows: list[list[Cell]] = field(default_factory=list)


def lines_of(words: Sequence[Word], page: int) -> list[Line]:
    lines, first = [], 0
    for position, (before, word) in enumerate(pairwise(words), 1):
        size = max(before.size, word.size)
        if abs(word.y - before.y) > 0.55 * size or word.left < before.right - size:
            lines.append(Line(words[first:position], page))
            first = position
    return [*lines, Line(words[first:], page)] if words else []


def arrange(lines: Sequence[Line]) -> Iterator[Line | Table]:
    rows = _rows(_cells([part for line in lines for part in _split_at_gaps(line)]))
    loose: list[Word] = []
    position = 0
    while position < len(rows):
        end = position + 1
        while end < len(rows) and len(rows[position]) > 1 and _belongs(rows[end], rows[end - 1], rows[position]):
            end += 1
        run, position = rows[position:end], end
        if len(run) < 2 or _is_justified_prose(run):
            loose += (word for row in run for cell in row for line in cell.lines for word in line.words)
        elif _is_columns_of_prose(run):
            starts = [cell.left for cell in max(run, key=len)]
            while position < len(rows) and _keeps_to_columns(rows[position], run[-1], starts):
                run.append(rows[position])
                position += 1
            cells = sorted((cell for row in run for cell in row), key=lambda cell: _column(cell, starts))
            loose += (word for cell in cells for line in cell.lines for word in line.words)
        else:
            yield from lines_of(loose, lines[0].page)
            yield Table(lines[0].page, run)
            loose = []
    yield from lines_of(loose, lines[0].page) if lines else ()


def _keeps_to_columns(row: list[Cell], above: list[Cell], starts: list[float]) -> bool:
    """Also true of a line that has nothing beside it, where one column has a gap or has ended."""
    is_near = abs(row[0].top - above[0].bottom) < 3 * row[0].lines[0].size
    return is_near and not any(cell.left < start - 5 < cell.right for cell in row for start in starts[1:])


def _column(cell: Cell, starts: list[float]) -> int:
    return min(range(len(starts)), key=lambda column: abs(starts[column] - cell.left))


def _split_at_gaps(line: Line) -> Iterator[Line]:
    gaps = [word.left - before.right for before, word in pairwise(line.words)]
    space = min(gaps) if len(gaps) > 2 else 0
    first = 0
    for position, gap in enumerate(gaps, 1):
        if gap > 1.6 * line.size or gap > max(0.7 * line.size, 2.2 * space):
            after_marker = position == first + 1 and split_marker(f"{line.words[first].text} Text")[0] and not first
            if not after_marker:
                yield Line(line.words[first:position], line.page)
                first = position
    yield Line(line.words[first:], line.page) if first else line


def _cells(parts: list[Line]) -> list[Cell]:
    """Stacks of lines. In prose, each paragraph is one."""
    cells: list[Cell] = []
    for part, following in zip(parts, [*parts[1:], None], strict=False):
        if cells and _stacks_on(cells[-1], part, following):
            cell = cells[-1]
            cell.lines.append(part)
            cell.left, cell.right = min(cell.left, part.left), max(cell.right, part.right)
        else:
            cells.append(Cell([part], part.left, part.right))
    return cells


def _stacks_on(cell: Cell, part: Line, following: Line | None) -> bool:
    above = cell.lines[-1]
    if not 0.5 * part.size < part.y - above.y < 1.65 * part.size or part.left > cell.right or part.right < cell.left:
        return False
    if following and abs(following.y - part.y) < part.size and part.right < following.left < cell.right:
        return False  # The first cell of a row, under a caption.
    centred = abs(part.left + part.right - above.left - above.right) < part.size
    return centred or part.left > cell.left - 4 * part.size or abs(part.right - above.right) < 1


def _rows(cells: list[Cell]) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    top = bottom = 0.0
    for cell in cells:
        if rows and cell.left > rows[-1][-1].right and cell.top < bottom and cell.bottom > top:
            rows[-1].append(cell)
            top, bottom = min(top, cell.top), max(bottom, cell.bottom)
        else:
            rows.append([cell])
            top, bottom = cell.top, cell.bottom
    return rows


def _belongs(row: list[Cell], above: list[Cell], first: list[Cell]) -> bool:
    gap = min(cell.top for cell in row) - max(cell.bottom for cell in above)
    if _is_page_columns(row) or _is_page_columns(above):
        return False
    return len(row) > 1 and -row[0].lines[0].size < gap < 3 * row[0].lines[0].size and len(row) < 2 * len(first) + 2


def _is_page_columns(row: list[Cell]) -> bool:
    """Short columns of prose, above or below a table, stand side by side as its cells do."""
    widths, lines = [cell.right - cell.left for cell in row], sum(len(cell.lines) for cell in row)
    spread = max(widths) - min(widths)
    is_even = (spread < 1 and lines > len(row)) or (spread < 0.1 * max(widths) and lines > 5 * len(row))
    return is_even and min(widths) > 18 * row[0].lines[0].size


def _is_justified_prose(rows: list[list[Cell]]) -> bool:
    """Wide spaces in neighbouring lines do not line up as the gaps between columns do."""
    width = mode(map(len, rows))
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    if len(columns[0]) < max(2, len(rows) / 3):
        return True
    has_gutters = all(max(c.right for c in one) < min(c.left for c in other) for one, other in pairwise(columns))
    aligned = all(_lines_up(column[-2], column[-1]) for column in columns[1:])
    has_header = all(cell.lines[0].bold for cell in rows[0])
    return not (aligned or (has_gutters and (has_header or len(columns[0]) > 2)))


def _lines_up(cell: Cell, other: Cell) -> bool:
    left, right = cell.left - other.left, cell.right - other.right
    return abs(left) < 2 or abs(left + right) < 3


def _is_columns_of_prose(rows: list[list[Cell]]) -> bool:
    lines = [row[0].lines[0] for row in rows]
    run_on = sum(line.text[0].islower() and not has_stop(above.text) for above, line in pairwise(lines))
    is_wordy = all(median(len(row[end].lines[0].words) for row in rows) >= 4 for end in (0, -1))
    return is_wordy and run_on >= 0.4 * (len(lines) - 1)


def grid(table: Table) -> list[list[list[Line]]]:
    """The lines of each cell, by row and column, with empty cells in their places."""
    columns = max(table.rows, key=len)
    rows = []
    for row in table.rows:
        cells: list[list[Line]] = [[] for _ in columns]
        for position, cell in enumerate(row):
            if len(row) < len(columns):
                overlaps = [min(cell.right, other.right) - max(cell.left, other.left) for other in columns]
                position = overlaps.index(max(overlaps))
            cells[position] += cell.lines
        rows.append(cells)
    return rows
