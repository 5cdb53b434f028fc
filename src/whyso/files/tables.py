"""CSV, TSV and XLSX files to rows of strings."""

import csv
import datetime
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from whyso.errors import InputError
from whyso.files.limits import MAX_CELLS, MAX_TEXT_BYTES, Archive, check_size, damaged
from whyso.files.text import decode, unfenced

TABLE_SUFFIXES = frozenset([".csv", ".tsv", ".xlsx", ".xlsm"])

_SEPARATORS = "\t;,|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=([\t;,|])"?(?=[\r\n])')
_SAMPLE_ROWS = 200
_NAMED = 5
_HIDING_TAG = re.compile(
    rb"""<(?:\w+:)?(?:row|col)(?=\s)[^<>]*?\s(?:hidden=["'](?:1|true)|(?:ht|width)=["']0(?:\.0*)?["'])[^<>]*>"""
)
_CURRENCY = re.compile(r"[£€¥₹]|(?<!\[)\$")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet program shows it, from 1."""
    cells: tuple[str, ...]
    """Without spaces around them. The last is not empty, so rows may differ in length."""


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str | None
    """None for a CSV or TSV file."""
    rows: tuple[Row, ...]
    """Only those that hold something."""
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    """From 0. Like `hidden_rows`, only those that hold something."""
    separator: str | None = None

    def shown(self) -> "Sheet":
        """As a spreadsheet program shows it."""
        rows = [] if self.hidden else [row for row in self.rows if row.number not in self.hidden_rows]
        if self.hidden_columns:
            kept = (
                (row.number, [cell for at, cell in enumerate(row.cells) if at not in self.hidden_columns])
                for row in rows
            )
            rows = [Row(number, _trimmed(cells)) for number, cells in kept if any(cells)]
        return Sheet(self.name, tuple(rows), separator=self.separator)

    def warning(self) -> str | None:
        """What `shown` leaves out."""
        if not (self.hidden or self.hidden_rows or self.hidden_columns):
            return None
        from openpyxl.utils import get_column_letter

        rows = _listed("row", [str(number) for number in sorted(self.hidden_rows)])
        columns = _listed("column", [get_column_letter(at + 1) for at in sorted(self.hidden_columns)])
        what = "sheet" if self.hidden else f"{' and '.join(filter(None, (rows, columns)))} of sheet"
        return f'left out the hidden {what} "{self.name}". Unhide what should be read, and clear any filter.'


def _listed(noun: str, names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return f"{noun}{'s' * (len(names) > 1)} {', '.join(names[:_NAMED])}{more}" if names else ""


def read_sheets(data: bytes, name: str, suffix: str) -> list[Sheet]:
    """The sheets of a workbook, or the one sheet of a text table. Sheets that hold nothing are left out."""
    if suffix.lower() in (".xlsx", ".xlsm"):
        sheets = _workbook(data, name)
    else:
        separator, records = _records(unfenced(decode(data, name)), name, suffix.lower())
        sheets = [Sheet(None, _rows(records, name), separator=separator)]
    return [sheet for sheet in sheets if sheet.rows]


def _rows(records: Iterable[Sequence[str]], name: str) -> tuple[Row, ...]:
    rows, seen, characters = [], 0, 0
    for number, record in enumerate(records, 1):
        seen += len(record)
        characters += sum(map(len, record))  # A workbook stores a repeated text once.
        check_size(characters, f"The text of {name}", MAX_TEXT_BYTES)
        if seen > MAX_CELLS:
            raise InputError(f"{name} has over {MAX_CELLS:,} cells in one sheet. Split it into smaller files.")
        cells = [cell.replace("\r\n", "\n").replace("\r", "\n").strip() for cell in record]
        if any(cells):
            rows.append(Row(number, _trimmed(cells)))
    return tuple(rows)


def _trimmed(cells: list[str]) -> tuple[str, ...]:
    while not cells[-1]:
        cells.pop()
    return tuple(cells)


def _records(text: str, name: str, suffix: str) -> tuple[str, list[list[str]]]:
    """With the separator of their cells."""
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() :].removeprefix("\r").removeprefix("\n")
    else:
        separator = _separator(text, "\t" if suffix == ".tsv" else ",")
    # Programs that write tabs seldom quote, so there a quotation mark that breaks the rules is just text.
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE) if separator == "\t" else (csv.QUOTE_MINIMAL,):
        reader, records = _reader(_without_padding(text, separator), separator, quoting, strict=True), []
        try:
            for record in reader:
                records.append(record)
        except csv.Error:
            continue
        return separator, records
    raise InputError(
        f'{name}, row {len(records) + 1}: a cell that opens with a quotation mark (") does not end with one, or is '
        f"longer than {csv.field_size_limit():,} characters. Fix that cell, or save the file from a spreadsheet."
    )


def _without_padding(text: str, separator: str) -> str:
    """Without the spaces that people leave after a cell's closing quotation mark."""
    cell = rf'(?:^|(?<=[{separator}\r\n])) *("(?:[^"]|"")*+")( *)(?=[{separator}\r\n]|\Z)'
    return re.sub(cell, r"\1", text) if '" ' in text else text


def _reader(text: str, separator: str, quoting: Any = csv.QUOTE_MINIMAL, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=strict)


def _separator(text: str, usual: str) -> str:
    """The one that splits the most rows, and splits them alike. csv.Sniffer is misled by prose and title rows."""
    sample = text[: csv.field_size_limit() - 1]

    def fit(separator: str) -> tuple[float, int]:
        widths = [len(row) for row in islice(_reader(sample, separator), _SAMPLE_ROWS) if "".join(row).strip()]
        split = Counter(width for width in widths if width > 1)
        if 2 * split.total() < len(widths) - 4 or not split or (split.total() < 2 < len(widths)):
            return 0, separator == usual
        width, alike = split.most_common(1)[0]
        return (split.total() + alike) / len(widths), width

    return max(_SEPARATORS, key=fit)


def _workbook(data: bytes, name: str) -> list[Sheet]:
    from openpyxl import load_workbook

    archive = Archive(data, name)
    parts = (part for part in archive.parts if not part.startswith(("xl/media/", "xl/embeddings/")))
    hiding = {part: _HIDING_TAG.findall(archive.read_xml(part)) for part in parts}
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that do not matter here
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs write wrong ones, which would cut rows off.
                rows = _rows(([_shown(cell) for cell in row] for row in sheet.iter_rows()), name)
                hidden = _hidden(hiding[sheet._worksheet_path], rows)
                sheets.append(Sheet(sheet.title, rows, sheet.sheet_state != "visible", *hidden))
            return sheets
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise damaged(name, error) from error


def _hidden(tags: Sequence[bytes], rows: Sequence[Row]) -> tuple[frozenset[int], frozenset[int]]:
    """The rows and the columns that these tags hide. openpyxl tells only if it holds the whole sheet in memory."""
    numbers, spans = set(), set()
    for tag in tags:
        found = {key: int(value) for key, value in re.findall(rb"""\s(r|min|max)=["'](\d+)""", tag)}
        numbers.add(found.get(b"r"))
        spans.add(range(found.get(b"min", 1) - 1, found.get(b"max", 0)))
    filled = {at for row in rows for at, cell in enumerate(row.cells) if cell} if any(spans) else ()
    return (
        frozenset(row.number for row in rows if row.number in numbers),
        frozenset(at for at in filled if any(at in span for span in spans)),
    )


def _shown(cell: Any) -> str:
    """A cell as its author sees it: a typed "25%" is stored as 0.25, and "3" may be stored as 3.0."""
    value = cell.value
    if value is None or (cell.font and cell.font.strike) or cell.number_format == ";;;":
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
            return f"{value * 100:.12g}%"
        currency = _CURRENCY.search(cell.number_format)
        return f"{currency[0] if currency else ''}{value:.15g}" + "%" * ("%" in cell.number_format)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
