"""Questions and claims from the sheets of a CSV, TSV or XLSX file."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from whyso.errors import InputError
from whyso.files.tables import Row, Sheet
from whyso.progress import note
from whyso.questions.formats.columns import (
    HEADER_ROWS,
    ID,
    Layout,
    cell,
    from_header,
    header_names,
    matching,
)
from whyso.questions.formats.items import UnsupportedItemError, read_item, true_or_false
from whyso.questions.formats.keys import Style, column_style, labels_of, plain, read_key
from whyso.questions.formats.unheaded import from_cells
from whyso.questions.limits import lettered
from whyso.questions.question import BadRow, Claim, Option, Question

_UNSUPPORTED = re.compile(r"\b(?:essay|matching|match|poll|survey|draw|ordering|open.ended|description|slide|upload)\b")
_TRUTH = {"true": True, "t": True, "yes": True, "false": False, "f": False, "no": False}
_CLAIM = re.compile(r"(?:claim|statement|sentence|assertion|hypothesis|text)s?(?: text| to check)?")
_VERDICT = re.compile(r"label|verdict|gold|expected(?: verdict)?")
_EVIDENCE = re.compile(r"evidence|premise")
_OWN_LABEL = re.compile(r"\(?([A-Za-z])[.)]\s+")


def visible_sheets(sheets: Sequence[Sheet], name: str, is_quiz: bool) -> list[Sheet]:
    """Without what is hidden, except that teachers hide the column of answers and still mean it."""
    visible = []
    for sheet in sheets:
        if is_quiz and sheet.hidden_columns and not sheet.hidden and not _key_columns(sheet.shown().rows):
            keys = _key_columns(sheet.rows)
            sheet = replace(sheet, hidden_columns=sheet.hidden_columns.difference(keys))
        if warning := sheet.warning():
            note(f"{name}: {warning}")
        visible.append(sheet.shown())
    return [sheet for sheet in visible if sheet.rows]


def _key_columns(rows: Sequence[Row]) -> Sequence[int]:
    with suppress(InputError):
        return (from_header(rows) or from_cells(rows)).keys if rows else ()
    return ()


def read_table_questions(
    sheets: Sequence[Sheet], name: str, *, with_keys: bool, keys_from: int | None
) -> Iterator[Question | BadRow]:
    try:
        layouts = _layouts(sheets)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    for sheet, layout in sorted(layouts, key=lambda pair: sheets.index(pair[0])):
        prefix = f"sheet {sheet.name}, " if len(layouts) > 1 else ""
        rows = _filled_rows(layout)
        key, style = _key_column(layout, rows, name, keys_from) if with_keys else (next(iter(layout.keys), None), None)
        for row in rows:
            build = partial(_question, row, layout, key, style)
            yield read_item(
                build, name, f"{prefix}row {row.number}", cell(row, layout.id) or None, cell(row, layout.stem)
            )


def _layouts(sheets: Sequence[Sheet]) -> list[tuple[Sheet, Layout]]:
    headed = [(sheet, from_header(sheet.rows)) for sheet in sheets]
    layouts = [(sheet, layout) for sheet, layout in headed if layout]
    # Beside a sheet with a header, one without holds instructions, unless it has keys too.
    for sheet in (sheet for sheet, layout in headed if not layout):
        layout = from_cells(sheet.rows)
        if (layout.keys and layout.options) or (not layouts and sheet is sheets[-1]):
            if layout.doubt:
                place = f'sheet "{sheet.name}" has' if len(sheets) > 1 else "it has"
                raise InputError(
                    f"{place} no header row, and {layout.doubt}. "
                    "Put a first row above the questions that names the columns: Question, A, B, C, D, Answer."
                )
            layouts.append((sheet, layout))
    return layouts


def _filled_rows(layout: Layout) -> list[Row]:
    """Without a template's numbered but empty rows, and the headings and notes between questions."""
    columns = [layout.stem, *layout.options, *layout.wrong, *(key for key in layout.keys if key >= 0)]
    rows = [row for row in layout.rows if any(cell(row, column) for column in columns)]
    if len(columns) == 1 and not layout.keys:
        return rows
    return [row for row in rows if sum(map(bool, row.cells)) > 1 or re.search(r"[?_]|\.$", row.cells[-1])]


def _key_column(layout: Layout, rows: Sequence[Row], name: str, keys_from: int | None) -> tuple[int | None, Style]:
    """Of several, such as "correct" and "correct letter", the one that names an option most surely."""
    optioned = [(row, options) for row in rows if (options := _options(row, layout, strict=False))]

    def readable(column: int) -> int:
        return sum(
            bool(labels_of(cell(r, column), o, "letters") or labels_of(cell(r, column), o, "text")) for r, o in optioned
        )

    column = max(layout.keys, key=readable, default=None)
    keyed = [(cell(row, column), options) for row, options in optioned]
    return column, column_style(keyed, name, layout.first_number if keys_from is None else keys_from)


def _options(row: Row, layout: Layout, *, strict: bool = True) -> tuple[Option, ...]:
    """An empty cell keeps its letter, since the key may count it."""
    texts = _listed(cell(row, layout.all_options)) or [
        cell(row, column) for column in layout.options if list(layout.keys) != [-1] or column < len(row.cells) - 1
    ]
    while texts and not texts[-1]:
        texts.pop()
    try:
        options = tuple(option for option in lettered(texts) if option.text)
    except InputError:
        if strict:
            raise
        return ()
    own = [_OWN_LABEL.match(option.text) for option in options]
    if all(label and label[1].upper() == option.label for label, option in zip(own, options, strict=True)):
        return tuple(replace(option, text=_OWN_LABEL.sub("", option.text, count=1)) for option in options)
    return options


def _listed(text: str) -> list[str]:
    """Options that share a cell."""
    if text.startswith("["):
        try:
            return [str(option) for option in json.loads(text)]
        except (ValueError, RecursionError):
            return [single or double for single, double in re.findall(r"'([^']*)'|\"([^\"]*)\"", text)]
    if re.match(r"\(?[Aa][.)]\s", text):
        return [part.strip(" ,;|\n") for part in re.split(r"(?<!\S)(?=\(?[B-Hb-h][.)]\s)", text)]
    separator = next((mark for mark in "\n|;," if mark in text), "\n")
    return [part.strip() for part in text.split(separator) if part.strip()]


def _question(row: Row, layout: Layout, key_column: int | None, style: Style | None) -> Question:
    """With no `style`, the key is not wanted."""
    if kind := _UNSUPPORTED.search(cell(row, layout.type).lower()):
        raise UnsupportedItemError(kind[0])
    stem, options = cell(row, layout.stem), _options(row, layout)
    key = "" if len(row.cells) <= layout.stem + 1 and key_column == -1 else cell(row, key_column)
    if wrong := [text for column in layout.wrong if (text := cell(row, column))]:
        # In the file's order the key would always be first.
        options = lettered(sorted([key, *wrong], key=str.casefold))
        return Question(stem, options, keys=tuple(option.label for option in options if style and option.text == key))
    if options:
        return Question(stem, options, keys=read_key(key, options, style) if style else ())
    if plain(key) in _TRUTH:
        return true_or_false(stem, _TRUTH[plain(key)] if style else None)
    if re.fullmatch(r"[A-Ha-h]", key):
        raise InputError('the answer is a letter, but the row has no options. Head their columns "A", "B", "C", ...')
    return Question(stem, keys=(key,) if key and style else ())


def has_claims(sheets: Sequence[Sheet]) -> bool:
    return any(
        name.startswith("claim")
        for sheet in sheets
        for row in sheet.rows[:HEADER_ROWS]
        for name in header_names(row)
        if _CLAIM.fullmatch(name)
    )


def read_table_claims(sheets: Sequence[Sheet], name: str) -> Iterator[Claim | BadRow]:
    headers = [(sheet, index) for sheet in sheets if (index := _claims_header(sheet.rows)) is not None]
    if not headers and sheets:
        yield from _unheaded_claims(sheets[0].rows, name)
    for sheet, index in headers:
        names = header_names(sheet.rows[index])
        text = min(matching(names, _CLAIM), key=lambda column: not names[column].startswith("claim"))
        id_, verdict, evidence = (next(iter(matching(names, role)), None) for role in (ID, _VERDICT, _EVIDENCE))
        prefix = f"sheet {sheet.name}, " if len(headers) > 1 else ""
        for row in sheet.rows[index + 1 :]:
            if any(cell(row, column) for column in (text, verdict, evidence)) and row.cells != sheet.rows[index].cells:
                # In a sheet of one column, a comma that nobody quoted belongs to the claim.
                written = ", ".join(row.cells) if len(names) == 1 and sheet.name is None else cell(row, text)
                source = (cell(row, evidence),) if cell(row, evidence) else None
                build = partial(
                    Claim, written, label=plain(cell(row, verdict)).replace(" ", "_") or None, evidence=source
                )
                yield read_item(build, name, f"{prefix}row {row.number}", cell(row, id_) or None)


def _claims_header(rows: Sequence[Row]) -> int | None:
    found = [index for index, row in enumerate(rows[:HEADER_ROWS]) if matching(header_names(row), _CLAIM)]
    return max(found, key=lambda index: len(rows[index].cells), default=None)


def _unheaded_claims(rows: Sequence[Row], name: str) -> Iterator[Claim | BadRow]:
    width = min(max(len(row.cells) for row in rows), 100)
    prose = [column for column in range(width) if any(len(cell(row, column).split()) > 2 for row in rows)]
    if len(prose) > 1:
        raise InputError(
            f'{name} has sentences in several columns and no header. Put "Claim" at the top of the column to check, '
            "or save the claims as a .txt file, one a line."
        )
    column = prose[0] if prose else width - 1
    for row in rows:
        if cell(row, column):
            yield read_item(
                partial(Claim, cell(row, column)), name, f"row {row.number}", cell(row, 0) if column else None
            )
