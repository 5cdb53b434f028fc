"""An audit as a web page, a workbook, JSON or terminal text."""

import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from whyso.errors import InputError
from whyso.progress import printable
from whyso.reasoning.audit.findings import SUPPORTED, UNCOVERED, Audit, AuditItem
from whyso.reasoning.result import Evidence

if TYPE_CHECKING:
    from openpyxl import Workbook
    from rich.console import Console

TITLES = {
    "contradicted": "Key contradicted",
    "ambiguous": "More than one answer",
    "uncovered": "Not covered",
    "unaudited": "Not audited",
    "supported": "Key supported",
    "dismissed": "Dismissed",
}
COLOURS = {"contradicted": "red", "ambiguous": "magenta", "uncovered": "yellow", "unaudited": "dim"}
MAX_CELL_CHARACTERS = 32_767
_COLUMNS = {
    **{"No.": 6, "Id": 14, "Verdict": 21, "Question": 55, "Options": 36, "Key": 24, "Documents support": 24},
    **{"Finding": 45, "Confidence": 12, "Evidence": 70, "Where": 36, "Chapter": 26, "Earlier verdict": 21, "Code": 11},
}


def audit_html(audit: Audit) -> str:
    from whyso.reports.html import render

    return render("audit.html", audit=audit, titles=TITLES, named=_named)


def audit_json(audit: Audit) -> str:
    return json.dumps(audit.to_dict())


def audit_xlsx(audit: Audit) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    rest = [item for item in audit.items if not item.is_problem]
    _add_sheet(book, "Questions", _COLUMNS, map(_row, [*audit.problems, *rest]))
    chapters = [(chapter.name, chapter.sentences, chapter.questions, chapter.problems) for chapter in audit.chapters]
    _add_sheet(book, "Coverage", {"Chapter": 60, "Sentences": 12, "Questions": 12, "Problems": 12}, chapters)
    counts = [(TITLES[verdict], count) for verdict, count in audit.counts.items()]
    about = [("Model", audit.model), *counts, *(("Note", note) for note in audit.notes)]
    _add_sheet(book, "Summary", {"Quiz": 24, f"{audit.quiz} ": 70}, about)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


_WRITERS: dict[str, Callable[[Audit], str | bytes]] = {".html": audit_html, ".xlsx": audit_xlsx, ".json": audit_json}


def check_report_path(path: Path, inputs: Iterable[Path] = ()) -> None:
    """So that a long audit does not end with nowhere to go."""
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"--report {path}: a report's name must end in one of {', '.join(_WRITERS)}.")
    if not path.parent.is_dir() or path.is_dir():
        raise InputError(f"--report {path}: that is not a file in a folder that exists. Create the folder first.")
    if path.exists() and any(given.exists() and path.samefile(given) for given in inputs):
        raise InputError(f"--report {path} would overwrite the quiz or a document. Choose another name.")


def save_report(audit: Audit, path: str | Path) -> None:
    """In the format that the suffix names."""
    check_report_path(Path(path))
    content = _WRITERS[Path(path).suffix.lower()](audit)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)


def _named(item: AuditItem, labels: Sequence[str]) -> str:
    texts = {option.label: f"{option.label}. {option.text}" for option in item.options}
    return "\n".join(texts.get(label, label) for label in labels)


def _evidence(item: AuditItem) -> list[Evidence]:
    """An uncovered question's quotes are only the nearest sentences."""
    return [] if item.verdict == UNCOVERED else list(dict.fromkeys(quote.evidence for quote in item.quotes))


def _row(item: AuditItem) -> tuple[object, ...]:
    evidence = _evidence(item)
    return (
        item.number,
        item.id,
        TITLES[item.verdict] + " (dismissed)" * item.dismissed,
        item.question,
        _named(item, [option.label for option in item.options]),
        _named(item, item.keys),
        _named(item, item.favoured),
        item.reason,
        round(item.basis.confidence, 2) if item.basis else None,
        "\n".join(quoted.text for quoted in evidence),
        "\n".join(quoted.place for quoted in evidence),
        item.chapter,
        item.was and TITLES[item.was],
        item.code if item.verdict != SUPPORTED else None,
    )


def _add_sheet(book: "Workbook", title: str, widths: dict[str, int], rows: Iterable[Sequence[object]]) -> None:
    from openpyxl.styles import Alignment, Font

    sheet, wrapped = book.create_sheet(title), Alignment(wrap_text=True, vertical="top", horizontal="left")
    for number, row in enumerate((list(widths), *rows), 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, _cell_text(value) if isinstance(value, str) else value)
            cell.alignment = wrapped
            if isinstance(value, str):
                # Text that starts with "=" would otherwise be a formula.
                cell.data_type, cell.quotePrefix = "s", value.startswith(("=", "+", "-", "@"))
    for cell, width in zip(sheet[1], widths.values(), strict=True):
        cell.font, sheet.column_dimensions[cell.column_letter].width = Font(bold=True), width
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions if len(widths) > 2 else None


def _cell_text(text: str) -> str:
    shown = re.sub("[\ufffe\uffff]", "\ufffd", printable(text.replace("\r\n", "\n")))
    return shown if len(shown) <= MAX_CELL_CHARACTERS else shown[: MAX_CELL_CHARACTERS - 1] + "…"


def show_audit(console: "Console", audit: Audit) -> None:
    """Each problem with its evidence, then the counts."""
    from rich.padding import Padding
    from rich.text import Text

    from whyso.reports.terminal import plain

    for item in audit.problems:
        where = ", ".join(str(part) for part in (f"Question {item.number}", item.id, item.place) if part is not None)
        was = f"was: {TITLES[item.was].lower()}" if item.broke and item.was else ""
        title = Text(TITLES[item.verdict], f"bold {COLOURS[item.verdict]}")
        console.print(
            title, plain(was, "bold") + Text(" " * bool(was)) + plain(f"{where} [{item.code}]", "dim"), sep="  "
        )
        lines = [(2, plain(item.question, "bold"))] * bool(item.question) + [(2, plain(item.reason))]
        for quoted in _evidence(item):
            lines += [(4, plain(f"“{quoted.text}”")), (4, plain(quoted.place, "cyan"))]
        lines += [(4, plain(f"No longer in the documents: “{text}”", "dim")) for text in item.lost]
        console.print(*(Padding.indent(line, indent) for indent, line in lines))
        console.print()
    for note in audit.notes:
        console.print(plain(note, "dim"))
    counts = ", ".join(f"{count} {TITLES[verdict].lower()}" for verdict, count in audit.counts.items() if count)
    console.print(plain(f"{audit.quiz}, {len(audit.items)} question{'s' * (len(audit.items) != 1)}: {counts}.", "bold"))
    if audit.since:
        console.print(plain(f"Since {audit.since}: {len(audit.broken)} broke, {len(audit.mended)} mended.", "bold"))
