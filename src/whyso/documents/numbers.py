"""The numbers of a text table, written as English writes them. To the prover "1.200" is 1.2, whatever was meant."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from whyso.files.tables import Row, Sheet

_GROUPS = r"[1-9]\d{0,2}(?:[. \xa0\u202f]\d{3})+"
_CONTINENTAL = re.compile(rf"([-−]?[$£€]?)({_GROUPS}|\d+)(?:,(\d+))?(\s?(?:[%€]|[A-Za-z]{{1,3}}))?")
_DECIMAL_COMMA = re.compile(rf"\D?(?:{_GROUPS},\d+|\d+,(?:\d\d?|\d{{4,}})|0,\d+)\D{{0,4}}")
_DECIMAL_POINT = re.compile(r"\D?(?:[\d,]+\.(?:\d\d?|\d{4,})|0\.\d+)\D{0,4}")
_EITHER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_EXPONENT = re.compile(r"-?\d(?:\.\d{1,17})?[Ee][-+]\d\d")


def with_english_numbers(sheet: Sheet, warn: Callable[[str], None]) -> Sequence[Row]:
    """Programs that write decimal commas separate cells with something else, most often semicolons."""

    def first(pattern: re.Pattern[str]) -> tuple[int, str] | None:
        return next(((row.number, cell) for row in sheet.rows for cell in row.cells if pattern.fullmatch(cell)), None)

    rows = sheet.rows
    if sheet.separator in (";", "\t") and not first(_DECIMAL_POINT):
        if found := first(_DECIMAL_COMMA):
            warn(f'read its numbers as having a decimal comma: "{found[1]}" in row {found[0]} is {_english(found[1])}.')
            rows = _rewritten(rows, _english)
        elif sheet.separator == ";" and (found := first(_EITHER)):
            warn(
                f'row {found[0]}: "{found[1]}" could have a decimal mark or a thousands mark, and was read as in '
                "English. If that is wrong, save the file as XLSX."
            )
    return _rewritten(rows, _without_exponent) if first(_EXPONENT) else rows


def _rewritten(rows: Sequence[Row], rewrite: Callable[[str], str]) -> tuple[Row, ...]:
    return tuple(Row(row.number, tuple(map(rewrite, row.cells))) for row in rows)


def _english(cell: str) -> str:
    if not (number := _CONTINENTAL.fullmatch(cell)):
        return cell
    sign, whole, fraction, unit = number.groups("")
    return sign + re.sub(r"\D", "", whole) + (f".{fraction}" if fraction else "") + unit


def _without_exponent(cell: str) -> str:
    # From twelve digits, it is more likely a code whose last digits a spreadsheet has lost.
    return f"{Decimal(cell):f}" if _EXPONENT.fullmatch(cell) and abs(Decimal(cell).adjusted()) < 11 else cell
