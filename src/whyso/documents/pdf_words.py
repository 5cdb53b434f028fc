"""The words that show on a PDF's page, with their places. The only module that talks to PDFium."""

import ctypes
import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from whyso.documents.blocks import BULLET
from whyso.documents.transcript import superscript

# PDFium writes U+0002 for a hyphen at the end of a line, and leaves out the line break.
# It also loses the tightly kerned space in "the dogs’ food".
_WORD = re.compile(r"(?:(?!s’[a-z]{3})[^\s\x02\ufffe])+(?:[\x02\ufffe]|s’)?|s’")
_NOTE_MARK = re.compile(r"\d{1,3}(?=[A-Z‘“\"](?:[a-z‘]|$))")
_BOLD = re.compile(rb"bold|black|heavy|demi|CMBX|SFBX|-Medi", re.IGNORECASE)
_MAX_FILLS = 200


class Word(NamedTuple):
    """Places are in points, as the word is read: `x` grows to the right and `y`, its baseline, downwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool


class _Style(NamedTuple):
    size: float
    bold: bool
    turns: int | None
    """Quarter turns to the left. None for slanting text, which is a watermark."""
    invisible: bool
    white: bool


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True, slots=True)
class PageWords:
    directions: list[list[Word]]
    """The words of each direction of writing, in the order that they are drawn."""
    is_picture: bool
    """The page has a picture that covers most of it."""


def page_words(page: Any) -> PageWords:
    drawing = _Drawing(page)
    text_page = page.get_textpage()
    try:
        found = list(_Characters(text_page.raw).words())
    finally:
        text_page.close()
    directions: dict[int, list[Word]] = {}
    for word, style, box in found:
        # The invisible text over a scan is what character recognition read there.
        if style.turns is None or (style.invisible and not drawing.is_picture) or not drawing.shows(word, style, box):
            continue
        words = directions.setdefault(style.turns, [])
        if style.turns == 0 and (not words or words[-1].y != word.y) and (dot := drawing.bullet_before(word)):
            words.append(word._replace(text=BULLET, left=dot.left, right=dot.right, bold=False))
        words.append(word)
    return PageWords(sorted(directions.values(), key=len, reverse=True), drawing.is_picture)


class _Characters:
    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._styles: dict[bytes, _Style] = {}
        self._rectangle, self._x, self._y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()

    def words(self) -> Iterator[tuple[Word, _Style, _Box]]:
        handle, code_at = self._handle, pdfium.FPDFText_GetUnicode
        text = "".join([chr(min(code_at(handle, at), 0x10FFFF)) for at in range(pdfium.FPDFText_CountChars(handle))])
        for match in _WORD.finditer(text):
            yield from self._words_in(text, *match.span())

    def _words_in(self, text: str, first: int, end: int) -> Iterator[tuple[Word, _Style, _Box]]:
        style, y = self._style(first), self._baseline(first)
        start_box, end_box = self._box(first), self._box(end - 1)
        written = text[first:end]
        if written[0].isdigit() and (mark := _NOTE_MARK.match(written)) and self._baseline(end - 1) > y + 1:
            yield from self._words_in(text, first + mark.end(), end)  # The number that opens a footnote.
            return
        if not written.isalpha() and any(map(str.isdigit, written[1:])):
            written = self._with_superscript(written, first, style, y)
        box = _Box(*map(min, start_box[:2], end_box[:2]), *map(max, start_box[2:], end_box[2:]))
        left, right = ((box.left, box.right), (box.bottom, box.top), (-box.right, -box.left), (-box.top, -box.bottom))[
            style.turns or 0
        ]
        written = (
            written.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if not written.isascii() else written
        )
        yield Word(re.sub("[\x02\ufffe]", "-", written), left, right, y, style.size, style.bold), style, box

    def _with_superscript(self, written: str, first: int, style: _Style, y: float) -> str:
        raised = [
            position
            for position in range(1, min(len(written), 40))
            if self._style(first + position).size < 0.9 * style.size
            and self._baseline(first + position) < y - 0.15 * style.size
        ]
        if not raised:
            return written
        start, end = raised[0], raised[-1] + 1
        return written[:start] + superscript(written[:start], written[start:end]) + written[end:]

    def _baseline(self, index: int) -> float:
        pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return (-self._y.value, self._x.value, self._y.value, -self._x.value)[self._style(index).turns or 0]

    def _box(self, index: int) -> _Box:
        rectangle = self._rectangle
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, rectangle)
        return _Box(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)

    def _style(self, index: int) -> _Style:
        text_object = pdfium.FPDFText_GetTextObject(self._handle, index)
        key = bytes(text_object)
        if key not in self._styles:
            matrix, font = pdfium.FS_MATRIX(), ctypes.create_string_buffer(256)
            pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
            pdfium.FPDFText_GetFontInfo(self._handle, index, font, len(font), None)
            *colour, opacity = channels = [ctypes.c_uint(0), ctypes.c_uint(0), ctypes.c_uint(0), ctypes.c_uint(255)]
            pdfium.FPDFText_GetFillColor(self._handle, index, *channels)
            size = abs(pdfium.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
            turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
            mode = pdfium.FPDFTextObj_GetTextRenderMode(text_object)
            is_level = math.isfinite(turns + size) and abs(turns - round(turns)) < 0.1
            self._styles[key] = _Style(
                size=round(size, 1),
                bold=bool(_BOLD.search(font.value)),
                turns=round(turns) % 4 if is_level else None,
                invisible=mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or opacity.value == 0,
                white=mode == pdfium.FPDF_TEXTRENDERMODE_FILL and all(channel.value > 250 for channel in colour),
            )
        return self._styles[key]


class _Drawing:
    """What is drawn beside the text: lines that strike it out, bullets, and backgrounds for white letters."""

    def __init__(self, page: Any) -> None:
        self._page = _Box(*page.get_bbox())
        self._rules: list[_Box] = []
        self._dots: list[_Box] = []
        self._fills: list[_Box] = []
        self.is_picture = False
        area = (self._page.right - self._page.left) * (self._page.top - self._page.bottom)
        for kind, box in _objects(page.raw):
            width, height = box.right - box.left, box.top - box.bottom
            if kind == pdfium.FPDF_PAGEOBJ_PATH and height < 2.5 < width:
                self._rules.append(box)
            elif kind == pdfium.FPDF_PAGEOBJ_PATH and 2 < height < 8 and abs(width - height) < 1:
                self._dots.append(box)
            elif min(width, height) > 4:
                self._fills.append(box)
                self.is_picture |= kind != pdfium.FPDF_PAGEOBJ_PATH and width * height > 0.5 * area
        self._rules.sort(key=_middle)
        self._dots.sort(key=_middle)

    def shows(self, word: Word, style: _Style, box: _Box) -> bool:
        x, y = (box.left + box.right) / 2, _middle(box)
        if word.size < 1.5 or not _holds(self._page, x, y):
            return False
        if style.white and len(self._fills) < _MAX_FILLS and not any(_holds(fill, x, y) for fill in self._fills):
            return False
        rules = _level_with(self._rules, word) if self._rules and style.turns == 0 and not style.invisible else ()
        return not any(rule.left < box.left + 1 and rule.right > box.right - 0.4 * word.size for rule in rules)

    def bullet_before(self, word: Word) -> _Box | None:
        """Browsers draw a list's bullets as shapes."""
        return next((dot for dot in _level_with(self._dots, word) if 0 < word.left - dot.right < 1.5 * word.size), None)


def _objects(page: Any) -> Iterator[tuple[int, _Box]]:
    """Everything but text and white paper, with its bounds. A struck-out annotation counts as a line."""
    bounds = [ctypes.c_float() for _ in range(4)]
    colour = [ctypes.c_uint() for _ in range(4)]
    for index in range(pdfium.FPDFPage_CountObjects(page)):
        drawn = pdfium.FPDFPage_GetObject(page, index)
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind != pdfium.FPDF_PAGEOBJ_TEXT and pdfium.FPDFPageObj_GetBounds(drawn, *bounds):
            coloured = kind == pdfium.FPDF_PAGEOBJ_PATH and pdfium.FPDFPageObj_GetFillColor(drawn, *colour)
            if not (coloured and all(channel.value > 250 for channel in colour)):
                yield kind, _Box(*(bound.value for bound in bounds))
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        note, quad = pdfium.FPDFPage_GetAnnot(page, index), pdfium.FS_QUADPOINTSF()
        if pdfium.FPDFAnnot_GetSubtype(note) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for line in range(pdfium.FPDFAnnot_CountAttachmentPoints(note)):
                pdfium.FPDFAnnot_GetAttachmentPoints(note, line, quad)
                y = (quad.y1 + quad.y3) / 2
                yield pdfium.FPDF_PAGEOBJ_PATH, _Box(min(quad.x1, quad.x2), y, max(quad.x1, quad.x2), y)
        pdfium.FPDFPage_CloseAnnot(note)


def _middle(box: _Box) -> float:
    return (box.bottom + box.top) / 2


def _holds(box: _Box, x: float, y: float) -> bool:
    return box.left <= x <= box.right and box.bottom <= y <= box.top


def _level_with(boxes: list[_Box], word: Word) -> list[_Box]:
    """Those that pass through the middle of the word's small letters."""
    low, high = -word.y + 0.15 * word.size, -word.y + 0.5 * word.size
    return boxes[bisect_left(boxes, low, key=_middle) : bisect_right(boxes, high, key=_middle)][:_MAX_FILLS]
