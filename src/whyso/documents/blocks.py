"""What every format is read into: blocks of plain text that know their place in the document's text."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from whyso.errors import InputError

BlockKind = Literal["heading", "paragraph", "caption", "columns", "row", "code"]
BULLET = "•"
MAX_NESTING = 40
MAX_COLUMNS = 500
BOLD_HEADING_LEVEL = 20
"""A short paragraph all in bold type is a heading, below those that the format tags."""


class Run(NamedTuple):
    """Visible text and where it was written. Markup that opens or closes around it lies in `before` and `after`."""

    text: str
    start: int
    end: int
    before: int = 0
    after: int = 0


class Passage:
    """Text without markup, any stretch of which can be traced to the document's text.

    >>> Passage([Run("Owls", 2, 6, before=2, after=2), Run(" hunt", 8, 13)]).locate(0, 4)   # "**Owls** hunt"
    (0, 8)
    """

    __slots__ = ("_offsets", "runs", "text")

    def __init__(self, runs: Iterable[Run]) -> None:
        self.runs = [run for run in runs if run.text]
        self.text = "".join(run.text for run in self.runs)
        self._offsets = [0]
        for run in self.runs:
            self._offsets.append(self._offsets[-1] + len(run.text))

    @classmethod
    def verbatim(cls, text: str, start: int) -> "Passage":
        return cls([Run(text, start, start + len(text))])

    @classmethod
    def joined(cls, passages: Sequence["Passage"]) -> "Passage":
        """Wrapped lines as one. A line that ends in a hyphen inside a word goes on without a space."""
        runs: list[Run] = []
        for passage in passages:
            if runs and not (runs[-1].text.endswith("-") and runs[-1].text[-2:-1].isalpha()):
                runs.append(Run(" ", runs[-1].end, passage.runs[0].start))
            runs += passage.runs
        return cls(runs)

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]`, which is not empty, stands in the document."""
        run, index = self._run_at(start)
        first = min(run.start + index, run.end) if index else run.start - run.before
        run, index = self._run_at(end - 1)
        last = min(run.start + index + 1, run.end) if index + 1 < len(run.text) else run.end + run.after
        return first, last

    def _run_at(self, position: int) -> tuple[Run, int]:
        number = bisect_right(self._offsets, position) - 1
        return self.runs[number], position - self._offsets[number]

    def cut(self, start: int, end: int | None = None) -> "Passage":
        """`text[start:end]`, without the white space around it."""
        piece = self.text[start:end]
        start += len(piece) - len(piece.lstrip())
        end = start + len(piece.strip())
        if (start, end) == (0, len(self.text)):
            return self
        runs = []
        number = bisect_right(self._offsets, start) - 1
        while start < end:
            stop = min(end, self._offsets[number + 1])
            run, offset = self.runs[number], self._offsets[number]
            before = run.before if start == offset else 0
            after = run.after if stop == self._offsets[number + 1] else 0
            first, last = self.locate(start, stop)
            runs.append(Run(self.text[start:stop], first + before, last - after, before, after))
            start, number = stop, number + 1
        return Passage(runs)

    @property
    def span(self) -> tuple[int, int]:
        return self.locate(0, len(self.text))


@dataclass(frozen=True, slots=True)
class Block:
    """A heading, paragraph, table row or piece of code. A paragraph with a marker is a list item or a clause."""

    kind: BlockKind
    passage: Passage
    depth: int = 0
    """A heading's level, or how far a paragraph is nested, in any unit."""
    marker: str = ""
    """BULLET, or a label as written: "2.1", "(a)"."""
    cells: tuple[str, ...] = ()
    defines: bool = False
    """The format marks the opening words as a term, as bold type or a definition list does."""
    line: int | None = None
    """A spreadsheet's row number."""


@dataclass(slots=True)
class Layout:
    """A document as a format's reader leaves it."""

    text: str
    blocks: list[Block]
    line_starts: Sequence[int] = ()
    page_starts: list[tuple[int, int]] = field(default_factory=list)
    """Offsets, in order, with the page that starts there. A paragraph may run on past the foot of its page."""
    warnings: list[str] = field(default_factory=list)

    def line_at(self, offset: int) -> int | None:
        return bisect_right(self.line_starts, offset) or None

    def page_at(self, offset: int) -> int | None:
        position = bisect_right(self.page_starts, offset, key=lambda start: start[0])
        return self.page_starts[position - 1][1] if position else None


def check_columns(count: int, source: str) -> None:
    if count > MAX_COLUMNS:
        raise InputError(f"{source} has a table of over {MAX_COLUMNS} columns. Split the table, or leave it out.")


def too_deep(source: str) -> InputError:
    return InputError(f"{source} is nested too deeply to read. Flatten its lists, quotes or elements.")
