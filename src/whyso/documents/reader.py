"""Picks the reader for a file. Each format's module, and its library, is imported when such a file is read."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from whyso.documents.blocks import Layout
from whyso.documents.fact import Document
from whyso.errors import InputError
from whyso.files.limits import MAX_TEXT_BYTES, check_size, read_bytes

READER_VERSION = 4
"""Raised whenever the same file would give other facts, so that libraries read their files again."""

_READERS = {
    suffix: reader
    for reader, suffixes in {
        "markdown.read_markdown_file": ".md .markdown .mdx",
        "markdown.read_text_file": ".txt .text",
        "pdf.read_pdf": ".pdf",
        "docx.read_docx": ".docx",
        "html.read_html": ".html .htm .xhtml",
        "epub.read_epub": ".epub",
        "sheets.read_csv": ".csv",
        "sheets.read_tsv": ".tsv",
        "sheets.read_xlsx": ".xlsx .xlsm",
    }.items()
    for suffix in suffixes.split()
}
SUFFIXES = frozenset(_READERS)
PAGE_SUFFIXES = frozenset(suffix for suffix, reader in _READERS.items() if reader == "html.read_html")
"""What such a file says depends on other files too: the style sheets that it links to."""


def read_file(path: Path, source: str) -> bytes:
    """All that decides a document's facts: its bytes, and for a web page the rules of its local style sheets."""
    data = read_bytes(path, source)
    if path.suffix.lower() not in PAGE_SUFFIXES:
        return data
    from whyso.documents.css import self_contained

    return self_contained(data, path, source)


def read_document(path: Path, source: str, data: bytes | None = None) -> Document:
    """The facts of a file, cited as `source`. With `data`, the path only names the format."""
    suffix = path.suffix.lower()
    if suffix not in _READERS:
        raise InputError(f"{source} is not in a format that whyso reads. Save it as one of: {' '.join(_READERS)}.")
    data = read_file(path, source) if data is None else data
    check_size(len(data), source)
    module, function = _READERS[suffix].split(".")
    document = _document(getattr(import_module(f"whyso.documents.{module}"), function)(data, source), source)
    if document.facts or document.warnings:
        return document
    return replace(document, warnings=(f"{source}: it holds no sentences. Check that it was saved or exported whole.",))


def read_markdown(text: str, source: str) -> Document:
    from whyso.documents.markdown import read_markdown_text

    check_size(len(text), source, MAX_TEXT_BYTES)
    return _document(read_markdown_text(text, source), source)


def _document(layout: Layout, source: str) -> Document:
    from whyso.documents.assemble import assemble
    from whyso.documents.language import keep_english

    return assemble(keep_english(layout, source), source)
