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
from whyso.files.text import decode

TABLE_SUFFIXES = frozenset([".csv", ".tsv", ".xlsx", ".xlsm"])

_SEPARATORS = "\t;,|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=([\t;,|])"?(?=[\r\n])')
_SAMPLE_ROWS = 200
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


def read_sheets(data: bytes, name: str, suffix: str) -> list[Sheet]:
    """The visible sheets of a workbook, or the one sheet of a text table. Sheets that hold nothing are left out."""
    if suffix.lower() in (".xlsx", ".xlsm"):
        sheets = _workbook(data, name)
    else:
        sheets = [Sheet(None, _rows(_records(decode(data, name), name, suffix.lower()), name))]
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
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
    return tuple(rows)


def _records(text: str, name: str, suffix: str) -> Iterator[list[str]]:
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
        return iter(records)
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
    for part in archive.parts:
        if not part.startswith(("xl/media/", "xl/embeddings/")):
            archive.read_xml(part)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that do not matter here
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs write wrong ones, which would cut rows off.
                    records = ([_shown(cell) for cell in row] for row in sheet.iter_rows())
                    sheets.append(Sheet(sheet.title, _rows(records, name)))
            return sheets
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise damaged(name, error) from error


def _shown(cell: Any) -> str:
    """A cell as its author sees it: a typed "25%" is stored as 0.25, and "3" may be stored as 3.0."""
    value = cell.value
    if value is None or (cell.font and cell.font.strike):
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
