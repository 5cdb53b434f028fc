"""CSV, TSV and XLSX files to blocks."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from whyso.documents.blocks import Layout
from whyso.documents.numbers import with_english_numbers
from whyso.documents.transcript import Transcript
from whyso.files.tables import Row, Sheet, read_sheets

_UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuil|hoja|foglio|blad) ?\d*", re.IGNORECASE)


def _read(suffix: str, data: bytes, source: str) -> Layout:
    transcript = Transcript(source)
    stored = read_sheets(data, source, suffix)
    for warning in filter(None, map(Sheet.warning, stored)):
        transcript.warn(warning)
    sheets = [sheet for sheet in map(Sheet.shown, stored) if sheet.rows]
    for sheet in sheets:
        if sheet.name and (len(sheets) > 1 or not _UNNAMED_SHEET.fullmatch(sheet.name)):
            transcript.heading(sheet.name, 1)
        for rows in _tables(with_english_numbers(sheet, transcript.warn)):
            transcript.table([row.cells for row in rows], numbers=[row.number for row in rows])
    return transcript.layout()


def _tables(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """A sheet may hold several tables, set apart by empty rows. An empty row alone does not start one."""
    first = 0
    for position in range(1, len(rows) - 1):
        if rows[position].number > rows[position - 1].number + 1 and _starts_table(rows, position):
            yield rows[first:position]
            first = position
    yield rows[first:]


def _starts_table(rows: Sequence[Row], position: int) -> bool:
    """Whether, after any title, a row of words stands over numbers where the table above had them too."""
    above = rows[position - 1]
    header, *below = [row for row in rows[position : position + 3] if sum(map(bool, row.cells)) > 1] or [above]
    if not below or sum(map(bool, above.cells)) < 2 or _has_digits(header):
        return False
    return _has_digits(below[0]) and _has_digits(above) and (header is not rows[position] or all(header.cells[1:]))


def _has_digits(row: Row) -> bool:
    return any(cell.lstrip("-$£€")[:1].isdigit() for cell in row.cells)


read_csv = partial(_read, ".csv")
read_tsv = partial(_read, ".tsv")
read_xlsx = partial(_read, ".xlsx")
