"""Files to located sentences."""

from whyso.documents.fact import Context, Document, Fact
from whyso.documents.reader import READER_VERSION, SUFFIXES, read_document, read_markdown
from whyso.files.limits import MAX_FILE_BYTES

__all__ = [
    "MAX_FILE_BYTES",
    "READER_VERSION",
    "SUFFIXES",
    "Context",
    "Document",
    "Fact",
    "read_document",
    "read_markdown",
]
