"""whyso verify"""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from whyso.cli.options import AsJson, print_json
from whyso.errors import InputError, LibraryError
from whyso.progress import printable

if TYPE_CHECKING:
    from whyso.documents import Fact

FactsOf = Callable[[str], "Sequence[Fact] | None"]

_NOT_SPACE = re.compile(r"\S")


def verify(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    docs: list[Path] | None = None,
    library: Path | None = None,
    as_json: AsJson = False,
) -> int:
    """Replay the proofs of saved results, with no model, and list what they assume.

    Parameters
    ----------
    file
        What `ask --json` or `check --json` printed, or one proof. Give - for standard input.
    docs
        Also confirm that each quote still stands in this file or folder. Repeatable.
    library
        Also confirm that each quote still stands in this library's documents.
    """
    if docs and library:
        raise InputError("--docs and --library each name where the quotes should stand. Give only one.")
    facts_of = _in_files(docs) if docs else _in_library(library) if library else None
    status = 0
    for given in _objects(file):
        found = _outcome(given, facts_of)
        status |= found["status"] == "rejected"
        if as_json:
            print_json(found)
        else:
            name = "" if found["id"] is None else f"{found['id']}: "
            lines = [f"{name}{found['status'] or 'skipped'}: {found['reason']}"]
            print(printable("\n".join(lines + [f"  assumes: {assumption}" for assumption in found["assumptions"]])))
    return status


def _outcome(given: dict[str, Any], facts_of: FactsOf | None) -> dict[str, Any]:
    from whyso import kernel

    def outcome(status: str | None, reason: str, assumptions: Sequence[str] = ()) -> dict[str, Any]:
        return {"id": given.get("id"), "status": status, "reason": reason, "assumptions": list(assumptions)}

    if not given.get("proof") and (given.get("verdict") == "unsettled" or "error" in given):
        return outcome(None, "The row settles nothing, so it has no proof.")
    found = kernel.verify(given)
    if not (found and facts_of):
        return outcome(found.status, found.reason, found.assumptions)
    from whyso.logic.sources import lost_quote

    if lost := lost_quote(given, facts_of):
        return outcome("rejected", lost)
    return outcome(found.status, f"{found.reason} Each quote stands in its source.", found.assumptions)


def _objects(file: Path) -> list[dict[str, Any]]:
    from whyso.files.limits import read_bytes
    from whyso.files.text import decode

    name = "Standard input" if str(file) == "-" else str(file)
    text = decode(sys.stdin.buffer.read() if str(file) == "-" else read_bytes(file, name), name)
    fix = "Give what `whyso ask --json` or `whyso check --json` printed."
    try:
        objects = list(_values(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not JSON: {error}. {fix}") from error
    if not objects or not all(isinstance(value, dict) for value in objects):
        raise InputError(f"{name} does not hold results. {fix}")
    return objects


def _values(text: str) -> Iterator[Any]:
    """JSON values one after another, so that JSON Lines and an indented object both read; a list gives its items."""
    end = 0
    while start := _NOT_SPACE.search(text, end):
        value, end = json.JSONDecoder().raw_decode(text, start.start())
        yield from value if isinstance(value, list) else [value]


def _in_files(paths: Sequence[Path]) -> FactsOf:
    from whyso.documents import read_document
    from whyso.store.files import existing, files_under

    files = list(dict.fromkeys(file for path in paths for file in files_under(existing(path))))

    @cache
    def facts_of(source: str) -> "Sequence[Fact] | None":
        file = _named(source, files)
        return read_document(file, source).facts if file else None

    return facts_of


def _in_library(path: Path) -> FactsOf:
    """A file is read as it is now. An upload or a lesson is read as the library holds it."""
    from whyso.documents import read_document
    from whyso.store import documents
    from whyso.store.database import reading
    from whyso.store.files import resolved

    path = resolved(path)
    with reading(path) as database:
        records = {record.path(path): record for record in documents.records(database)}
    if not records:
        raise LibraryError(f"The library {path.name} is empty or does not exist. Name the documents with --docs.")

    @cache
    def facts_of(source: str) -> "Sequence[Fact] | None":
        file = _named(source, list(records))
        if file and records[file].kind == documents.FILE and file.is_file():
            return read_document(file, source).facts
        with reading(path) as database:
            return [entry.fact for entry in documents.load(database, records[file], source)[1]] if file else None

    return facts_of


def _named(source: str, files: Sequence[Path]) -> Path | None:
    """The file whose path ends most like the source's, which was named from the working folder of its day."""
    parts = Path(source).parts
    for length in range(len(parts), 0, -1):
        matches = [file for file in files if file.parts[-length:] == parts[-length:]]
        if matches:
            return min(matches, key=lambda file: (file != Path.cwd() / source, len(file.parts)))
    return None
