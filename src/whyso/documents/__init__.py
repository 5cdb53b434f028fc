"""Files to located sentences."""

from whyso.documents.fact import Context, Document, Fact
from whyso.documents.reader import PAGE_SUFFIXES, READER_VERSION, SUFFIXES, read_document, read_file, read_markdown
from whyso.files.limits import MAX_FILE_BYTES

__all__ = [
    "MAX_FILE_BYTES",
    "PAGE_SUFFIXES",
    "READER_VERSION",
    "SUFFIXES",
    "Context",
    "Document",
    "Fact",
    "read_document",
    "read_file",
    "read_markdown",
]
