"""A document as whyso reads it: its text, and the facts located in that text."""

from dataclasses import dataclass
from typing import Literal

ContextKind = Literal["previous", "heading", "lead-in", "columns"]


@dataclass(frozen=True, slots=True)
class Context:
    """Another piece of the same document that a fact cannot be understood without."""

    kind: ContextKind
    quote: str
    start: int
    end: int
    text: str
    """The quote without markup."""
    line: int | None = None
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Fact:
    """A sentence, list item or table row. `quote` is the document's text from `start` to `end`, in characters."""

    source: str
    quote: str
    start: int
    end: int
    text: str
    """The fact as one line of plain English, with its lead-in, column names or missing subject worked in."""
    block: int = 0
    """Facts of one paragraph, list or table share this number."""
    line: int | None = None
    page: int | None = None
    heading: str | None = None
    clause: str | None = None
    context: tuple[Context, ...] = ()
    partial: bool = False
    """Only part of a statement (a piece of an over-long sentence, one of a list's alternatives, a line of code),
    which a proof must not take as true on its own."""
    chapters: tuple[str, ...] = ()
    """The headings above `heading`, the outermost first."""

    @property
    def reading(self) -> str:
        """`text`, after the sentence that it leans on, if any."""
        return " ".join([*(part.text for part in self.context if part.kind == "previous"), self.text])


@dataclass(frozen=True, slots=True)
class Document:
    source: str
    text: str
    """A text file's characters, line ends untouched. For other formats, the extracted text."""
    facts: tuple[Fact, ...]
    warnings: tuple[str, ...] = ()
    """What was left out and why, such as scanned pages or passages that are not English. To be shown to the user."""
