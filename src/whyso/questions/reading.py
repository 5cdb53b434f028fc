"""A file of questions or claims, in whichever format its suffix and content show."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import cast

from whyso.errors import InputError
from whyso.files.limits import MAX_TEXT_BYTES, read_bytes
from whyso.files.tables import TABLE_SUFFIXES, read_sheets
from whyso.files.text import decode, unfenced
from whyso.questions.formats.aiken import is_aiken, read_aiken
from whyso.questions.formats.gift import is_gift, read_gift
from whyso.questions.formats.items import read_item, split_lines
from whyso.questions.formats.jsonl import Kind, read_json
from whyso.questions.formats.moodle import read_moodle
from whyso.questions.formats.table import has_claims, read_table_claims, read_table_questions, visible_sheets
from whyso.questions.limits import Item
from whyso.questions.question import BadRow, Claim, Question

_OTHER_FILES = frozenset(".pdf .doc .docx .odt .rtf .xls .ods .numbers .zip .mbz .epub .html .htm".split())
_LIST_MARK = re.compile(r"(?:[-*•]|\d{1,5}[.)])\s+")


def read_questions(
    path: str | PathLike[str], *, with_keys: bool = True, keys_from: int | None = None, data: bytes | None = None
) -> list[Question | BadRow]:
    """The questions of a file, or of standard input for "-". A row that cannot be run is a BadRow in its place.

    Without `with_keys`, the answer key is not read, so that a faulty one stops nothing. `keys_from` says whether
    numeric keys count from 0 or from 1, where the file does not show it. With `data`, nothing is read, and
    `path` only names the file.
    """
    return cast(list[Question | BadRow], _read(path, "questions", with_keys, keys_from, data))


def read_claims(path: str | PathLike[str]) -> list[Claim | BadRow]:
    return cast(list[Claim | BadRow], _read(path, "claims", True, None))


def read_cases(path: str | PathLike[str], keys_from: int | None = None) -> list[Question | Claim | BadRow]:
    """Labelled questions or claims, whichever the file holds."""
    return _read(path, None, True, keys_from)


def _read(
    path: str | PathLike[str], kind: Kind | None, with_keys: bool, keys_from: int | None, data: bytes | None = None
) -> list[Question | Claim | BadRow]:
    if keys_from not in (None, 0, 1):
        raise InputError(f"Numeric keys cannot count from {keys_from}. Give 0 or 1.")
    name = "standard input" if path == "-" or path == Path("-") else str(path)
    suffix = Path(path).suffix.lower()
    if suffix in _OTHER_FILES:
        raise InputError(
            f"{name}: {kind or 'cases'} cannot be read from a {suffix} file. "
            "Save it as text, CSV or XLSX, or export it as GIFT, Aiken or Moodle XML."
        )
    if data is None:
        data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1) if name != str(path) else read_bytes(Path(path), name)
    items = list(_items(data, name, suffix, kind, with_keys, keys_from))
    if not items:
        raise InputError(f"{name} holds no {kind or 'questions or claims'}. Check that it is the file that you meant.")
    return items


def _items(
    data: bytes, name: str, suffix: str, kind: Kind | None, with_keys: bool, keys_from: int | None
) -> Iterable[Question | Claim | BadRow]:
    if not data.strip():
        return ()
    if suffix in TABLE_SUFFIXES:
        sheets = visible_sheets(read_sheets(data, name, suffix), name, kind != "claims")
        if kind == "claims" or (kind is None and has_claims(sheets)):
            return read_table_claims(sheets, name)
        return read_table_questions(sheets, name, with_keys=with_keys, keys_from=keys_from)
    if suffix == ".xml" or re.match(rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|quiz)", data):
        _refuse_for_claims(kind, name)
        return read_moodle(data, name)
    text = unfenced(decode(data, name))
    if suffix in (".jsonl", ".json", ".ndjson") or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return read_json(text, name, kind, with_keys=with_keys)
    if suffix == ".gift" or (kind != "claims" and is_gift(text)):
        _refuse_for_claims(kind, name)
        return read_gift(text, name)
    if kind != "claims" and (suffix == ".aiken" or is_aiken(text)):
        return read_aiken(text, name, with_keys=with_keys)
    if kind != "claims" and _is_tabbed(text):
        return read_table_questions(read_sheets(data, name, ".tsv"), name, with_keys=with_keys, keys_from=keys_from)
    return _lines(text, name, Claim) if kind == "claims" else _lines(text, name, Question)


def _refuse_for_claims(kind: Kind | None, name: str) -> None:
    if kind == "claims":
        raise InputError(f"{name} is a quiz, not a list of claims. Use `whyso audit` or `whyso ask --file`.")


def _is_tabbed(text: str) -> bool:
    """A spreadsheet saved as "Text (tab delimited)" has the suffix .txt."""
    lines = [line.strip() for line in split_lines(text) if line.strip()]
    return 2 * sum(line.count("\t") > 1 for line in lines) > len(lines)


def _lines(text: str, name: str, kind: Callable[[str], Item]) -> Iterator[Item | BadRow]:
    for number, line in enumerate((line.strip() for line in split_lines(text)), 1):
        if line and not re.match(r"#+ ", line):
            mark = _LIST_MARK.match(line)
            yield read_item(partial(kind, line[mark.end() if mark else 0 :]), name, f"line {number}", text=line)
