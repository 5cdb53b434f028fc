"""PDF files to blocks."""

import re
import threading
import zlib
from collections import Counter
from collections.abc import Sequence

import pypdfium2

from whyso.documents.blocks import BULLET, Layout
from whyso.documents.english import has_stop
from whyso.documents.pdf_flow import Hyphens, Paragraph, paragraphs, without_running_heads
from whyso.documents.pdf_page import Line, Table, arrange, grid, lines_of
from whyso.documents.pdf_words import page_words
from whyso.documents.sentences import tidy
from whyso.documents.transcript import Transcript
from whyso.errors import InputError
from whyso.files.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_size, damaged

MAX_PAGES = 10_000

_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even on different files.
_PACKED_STREAM = re.compile(rb"(?<!end)stream\r?\n(?=[\x08-\x78])")
_PICTURE = re.compile(rb"/Subtype\s*/Image")
_FEW_WORDS = 8
_MAX_HEADING = 200


def read_pdf(data: bytes, source: str) -> Layout:
    _check_unpacked_size(data, source)
    transcript = Transcript(source)
    with _PDFIUM:
        pages, pictures = _pages(data, source)
    pages = without_running_heads(pages)
    words = Counter(line.page for page in pages for line in page for _ in line.words)
    scanned = [number for number in pictures if words[number] < _FEW_WORDS]
    if not words or len(scanned) > 4 * len(words.keys() - scanned):
        cause = "is scanned: its pages are pictures" if scanned else "has no text, only drawings or empty pages"
        raise InputError(f"{source} {cause}. Run it through OCR (ocrmypdf, for one), and add the result.")
    if scanned:
        listed = ", ".join(map(str, scanned[:10])) + (f" and {len(scanned) - 10} more" if len(scanned) > 10 else "")
        transcript.warn(f"left out scanned pages, which are pictures with no text: {listed}. OCR would add them.")
    hyphens = Hyphens([line for page in pages for line in page])
    for part in _with_tables_joined(paragraphs([list(arrange(page)) for page in pages])):
        if isinstance(part, Paragraph):
            _transcribe_paragraph(part, hyphens, transcript)
        else:
            _transcribe_table(part, hyphens, transcript)
    return transcript.layout()


def _check_unpacked_size(data: bytes, source: str) -> None:
    """PDFium inflates a page's content without limit. Pictures are left out, since it never opens them."""
    unpacked = position = 0
    while stream := _PACKED_STREAM.search(data, position):
        position = stream.end()
        if _PICTURE.search(data[max(0, stream.start() - 600) : stream.start()].rpartition(b" obj")[2]):
            continue
        inflater = zlib.decompressobj()
        try:
            while not inflater.eof and position < len(data):
                unpacked += len(inflater.decompress(data[position : position + MEGABYTE // 64]))
                position += MEGABYTE // 64 - len(inflater.unused_data)
                check_size(unpacked, f"{source}, unpacked,", 5 * MAX_UNPACKED_BYTES)
        except zlib.error:
            continue  # Packed in another way, or damaged: for PDFium to say.


def _pages(data: bytes, source: str) -> tuple[list[list[Line]], list[int]]:
    """The lines of each page that has any, and the numbers of those that a picture nearly fills."""
    pages, pictures = [], []
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"{source} has over {MAX_PAGES:,} pages. Split it into smaller files.")
            for number in range(1, len(document) + 1):
                page = document[number - 1]
                found = page_words(page)
                page.close()
                pictures += [number] * found.is_picture
                pages += [lines_of(words, number) for words in found.directions]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{source} is encrypted. Save a copy with no password, and add that.") from error
        raise damaged(source, str(error).rstrip(".")) from error
    return pages, pictures


def _with_tables_joined(parts: list[Paragraph | Table]) -> list[Paragraph | list[list[list[Line]]]]:
    """Tables as grids. One that goes on at the top of the next page keeps its column names."""
    joined: list[Paragraph | list[list[list[Line]]]] = []
    page = 0
    for part in parts:
        if isinstance(part, Paragraph):
            joined.append(part)
            continue
        rows = grid(part)
        if joined and isinstance(joined[-1], list) and part.page == page + 1 and len(joined[-1][0]) == len(rows[0]):
            joined[-1] += rows
        else:
            joined.append(rows)
        page = part.page
    return joined


def _text(lines: Sequence[Line], hyphens: Hyphens) -> str:
    parts: list[str] = []
    for line in lines:
        if parts:
            drop, between = hyphens.join(parts[-1], line.text)
            parts[-1] = parts[-1][: len(parts[-1]) - drop] + between
        parts.append(line.text)
    return tidy("".join(parts))


def _transcribe_paragraph(paragraph: Paragraph, hyphens: Hyphens, transcript: Transcript) -> None:
    lines, first = paragraph.lines, paragraph.lines[0]
    text = _text(lines, hyphens)
    transcript.turn_page(first.page)
    done = length = 0
    for position, line in enumerate(lines[1:], 1):
        if line.page != lines[position - 1].page:
            length += len(_text(lines[done:position], hyphens)) + bool(done)
            transcript.turn_page(line.page, min(length, len(text)))
            done = position
    is_prose = text.endswith((":", ";", ",")) or (has_stop(text) and not text.endswith("?") and len(text.split()) > 3)
    if paragraph.is_heading and len(text) <= _MAX_HEADING and not is_prose and not text.isdigit():
        transcript.heading(text, 1000 - round(first.size * 2))
        return
    words = [word for word in first.words if word.text != BULLET]
    term = next((position for position, word in enumerate(words) if word.text.endswith(":")), None)
    defines = term is not None and all(word.bold for word in words[: term + 1])
    transcript.paragraph(text, max(0, round(paragraph.indent / (1.2 * first.size))), defines=defines)


def _transcribe_table(rows: list[list[list[Line]]], hyphens: Hyphens, transcript: Transcript) -> None:
    has_bold_header = all(line.bold for cell in rows[0] for line in cell)
    pages = [next(line.page for cell in row for line in cell) for row in rows]
    cells = [[_text(cell, hyphens) for cell in row] for row in rows]
    transcript.turn_page(pages[0])
    transcript.table(cells, 1 if has_bold_header else None, pages=pages)
