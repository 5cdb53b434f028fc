"""The text of a PDF, DOCX, HTML or spreadsheet file, written out block by block so that quotes have offsets."""

import re
from collections.abc import Sequence
from dataclasses import replace

from whyso.documents.blocks import BULLET, Block, BlockKind, Layout, Passage, check_columns
from whyso.documents.headers import after_preamble, column_names, header_height
from whyso.documents.lines import paragraph
from whyso.documents.sentences import tidy
from whyso.files.limits import MAX_TEXT_BYTES, check_size


class Transcript:
    def __init__(self, source: str) -> None:
        self._source = source
        self._parts: list[str] = []
        self._length = 0
        self._layout = Layout("", [])

    def layout(self) -> Layout:
        return replace(self._layout, text="".join(self._parts))

    def warn(self, message: str) -> None:
        self._layout.warnings.append(f"{self._source}: {message}")

    def turn_page(self, page: int, ahead: int = 0) -> None:
        """Note that a page starts this many characters into the next block."""
        self._layout.page_starts.append((self._length + ahead, page))

    def heading(self, text: str, level: int, marker: str = "") -> None:
        self._add("heading", tidy(text), depth=level, marker=marker)

    def caption(self, text: str) -> None:
        self._add("caption", tidy(text))

    def code(self, text: str) -> None:
        self._add("code", text.strip())

    def paragraph(self, text: str, depth: int = 0, marker: str = "", defines: bool = False) -> None:
        if text := tidy(text):
            self._write(f"{marker} " if marker else "")
            self._layout.blocks.append(paragraph(Passage.verbatim(text, self._length), depth, marker, defines))
            self._write(text + "\n\n")

    def table(
        self,
        rows: Sequence[Sequence[str]],
        header_rows: int | None = None,
        numbers: Sequence[int] = (),
        pages: Sequence[int] = (),
    ) -> None:
        """`header_rows` counts the rows that the format marks as headers. With None, the cells decide."""
        check_columns(max(map(len, rows), default=0), self._source)
        self._check_room(sum(len(cell) for row in rows for cell in row))  # A merged cell is repeated in each place.
        rows = [[tidy(cell) for cell in row] for row in rows]
        if all(sum(map(bool, row)) < 2 for row in rows):
            for position, row in enumerate(rows):
                self._lone_cell("".join(row), numbers[position] if numbers else None)
            return
        first = next(position for position, row in enumerate(rows) if sum(map(bool, row)) > 1)
        first = first if header_rows is not None else after_preamble(rows, first)
        for row in rows[:first]:
            self.caption(" ".join(row))
        count = header_height(rows[first:], spreadsheet=bool(numbers)) if header_rows is None else header_rows - first
        body = first + max(0, min(count, len(rows) - first - 1))
        names = column_names(rows[first:body])
        self._add("columns", " | ".join(names), cells=names)
        for position in range(body, len(rows)):
            cells = tuple(rows[position])
            if pages:
                self.turn_page(pages[position])
            if any(cells) and cells != names:
                line = numbers[position] if numbers else None
                self._add("row", " | ".join(cells).strip(" |") or "|", cells=cells, line=line)

    def _lone_cell(self, text: str, line: int | None) -> None:
        if text:
            self.paragraph(text)
            self._layout.blocks[-1] = replace(self._layout.blocks[-1], line=line)

    def _add(
        self,
        kind: BlockKind,
        text: str,
        depth: int = 0,
        marker: str = "",
        cells: tuple[str, ...] = (),
        line: int | None = None,
    ) -> None:
        if text:
            marker = "" if marker == BULLET else marker
            self._write(f"{marker} " if marker else "")
            passage = Passage.verbatim(text, self._length)
            self._layout.blocks.append(Block(kind, passage, depth, marker, cells, line=line))
            self._write(text + ("\n" if cells else "\n\n"))

    def _write(self, text: str) -> None:
        self._check_room(len(text))
        self._parts.append(text)
        self._length += len(text)

    def _check_room(self, characters: int) -> None:
        check_size(self._length + characters, f"The text of {self._source}", MAX_TEXT_BYTES)


def superscript(before: str, raised: str) -> str:
    """Raised text on the line: 10³ must not become 103, nor a footnote's number part of the word before it.

    >>> superscript("about 10", "3"), superscript("the 1", "st"), superscript("is safe.", "12")
    ('^3', 'st', '')
    """
    if not re.fullmatch(r"\[?[-−+]?[\d,–*†]+\]?", raised.strip()) or not before.strip():
        return raised
    is_power = (
        re.search(r"(?:(?<![\d.,])\d\d?|\b(?:[b-zB-HJ-Z]|[ckm]m|mc|ft|mi|yd))$", before[-5:]) and "[" not in raised
    )
    return f"^{raised}" if is_power else ""


def label(number: int, style: str) -> str:
    """A list item's number in the style of "1", "a", "A", "i" or "I"."""
    if style.lower() not in ("a", "i") or not 0 < number < 400:
        return str(number)
    if style.lower() == "a":
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        tens, ones = ",x,xx,xxx,xl,l,lx,lxx,lxxx,xc".split(","), ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",")
        text = "c" * (number // 100) + tens[number // 10 % 10] + ones[number % 10]
    return text.upper() if style.isupper() else text
