"""Markdown and plain text to blocks. Offsets count the characters of the file itself."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from whyso.documents.blocks import (
    BOLD_HEADING_LEVEL,
    BULLET,
    MAX_NESTING,
    Block,
    Layout,
    Passage,
    Run,
    check_columns,
    too_deep,
)
from whyso.documents.embedded import BREAK, GONE, mask
from whyso.documents.inline import visible_runs
from whyso.documents.lines import Line, could_be_heading, paragraph, unwrap
from whyso.files.text import decode

_LINE_END = re.compile(r"\r\n|\r|\n")
_PIECE = re.compile(f"\n|{BREAK}+|[^\n{BREAK}]+")
_TERM = re.compile(r"(\*\*|__)[^*_\n]{1,90}(?::\1|\1 ?[:–—-])")
_ALL_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_MAX_LEVEL = 2 * MAX_NESTING + 2  # A list and its item are a level each.


def _block_parser(*without: str) -> MarkdownIt:
    # Indentation does not make code: in text files, and inside JSX, it is nearly always prose.
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_LEVEL + 3}).enable("table")
    return parser.disable(["inline", "text_join", "code", "html_block", *without])


_MARKDOWN = _block_parser()
_PLAIN = _block_parser("fence", "reference")


def read_markdown_text(text: str, source: str) -> Layout:
    return _Reader(text, source, plain=False).layout()


def read_markdown_file(data: bytes, source: str) -> Layout:
    return read_markdown_text(decode(data, source), source)


def read_text_file(data: bytes, source: str) -> Layout:
    return _Reader(decode(data, source), source, plain=True).layout()


class _Reader:
    def __init__(self, text: str, source: str, plain: bool) -> None:
        self._text, self._source, self._plain = text, source, plain
        self._starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
        # The parser's copy has the same lines, with each character in the same column.
        parsed = re.sub(f"[\0\ud800-\udfff{GONE}{BREAK}]|^\ufeff", " ", _LINE_END.sub("\n", text))
        parsed = parsed if plain else mask(parsed)
        self._lines = parsed.split("\n")
        self._references: dict[str, Any] = {}
        self._tokens = (_PLAIN if plain else _MARKDOWN).parse(parsed, self._references)

    def layout(self) -> Layout:
        return Layout(self._text, [block for block in self._blocks() if block.passage.text], self._starts)

    def _blocks(self) -> Iterator[Block]:
        marker, depth, in_header, row = "", 0, False, 0
        cells: list[str] = []
        for opening, token in zip([None, *self._tokens], self._tokens, strict=False):
            if token.level > _MAX_LEVEL:
                raise too_deep(self._source)
            if token.type == "list_item_open":
                marker = token.info + token.markup if token.info else BULLET
            elif token.type.endswith(("list_open", "list_close")):
                marker, depth = "", depth + token.nesting
            elif token.type in ("thead_open", "thead_close"):
                in_header = token.nesting == 1
            elif token.type == "tr_open" and token.map:
                cells, row = [], token.map[0]
            elif token.type == "tr_close" and (any(cells) or not in_header):
                check_columns(len(cells), self._source)
                yield Block("columns" if in_header else "row", self._verbatim(row, row + 1), cells=tuple(cells))
            elif token.type == "fence" and token.map and token.content:
                first = token.map[0] + 1
                yield Block("code", self._verbatim(first, first + token.content.rstrip("\n").count("\n") + 1))
            elif token.type == "inline" and opening and opening.type in ("th_open", "td_open"):
                cells.append(re.sub(f"{BREAK}+", " ", Passage(self._runs(token.content)).text).strip())
            elif token.type == "inline" and opening and opening.type == "heading_open":
                yield from self._heading(token, int(opening.tag[1]))
            elif token.type == "inline":
                yield from self._paragraphs(token, marker, depth)
                marker = ""

    def _verbatim(self, first: int, last: int) -> Passage:
        start, end = self._starts[first], self._starts[last - 1] + len(self._lines[last - 1])
        return Passage.verbatim(self._text[start:end], start).cut(0)

    def _runs(self, content: str) -> Iterator[Run]:
        return iter([Run(content, 0, len(content))]) if self._plain else visible_runs(content, self._references)

    def _heading(self, token: Token, level: int) -> Iterator[Block]:
        # A rule typed under several lines of text makes only the last of them a heading.
        lines = [line for stretch in self._stretches(token) for line in stretch]
        yield from (paragraph(line.passage) for line in unwrap(lines[:-1]))
        yield from (Block("heading", line.passage, level) for line in lines[-1:])

    def _paragraphs(self, token: Token, marker: str, depth: int) -> Iterator[Block]:
        if not depth and not self._plain and (bold := _ALL_BOLD.fullmatch(token.content)) and could_be_heading(bold[1]):
            yield from self._heading(token, BOLD_HEADING_LEVEL)
            return
        defines = bool(_TERM.match(token.content))
        for stretch in self._stretches(token):
            for line in unwrap(stretch):
                # An unindented line after an item is inside it by Markdown's rules, but not in its author's mind.
                nesting = depth - 1 if marker else depth if line.depth else 0
                block = paragraph(line.passage, nesting, marker, defines)
                yield replace(block, depth=nesting + 1) if block.marker and not marker and line.depth else block
                marker, defines = "", False

    def _stretches(self, token: Token) -> Iterator[list[Line]]:
        """A paragraph's lines, in stretches that only a tag such as <br> or <li> ends."""
        written = token.content.split("\n")
        offsets = [0, *accumulate(len(line) + 1 for line in written)]
        first = token.map[0] if token.map else 0
        shifts = []
        number = first
        for line, offset in zip(written, offsets, strict=False):
            while line.strip() not in self._lines[number]:  # The parser strips lines of unusual white space.
                number += 1
            column = self._lines[number].rfind(line.strip()) - (len(line) - len(line.lstrip()))
            shifts.append((number, self._starts[number] + column - offset))
            number += 1

        stretch: list[Line] = []
        runs: list[Run] = []
        ending = Run(BREAK, 0, 0)
        for run in (*(piece for whole in self._runs(token.content) for piece in _pieces(whole)), ending):
            if run.text[0] not in ("\n", BREAK):
                number, shift = shifts[bisect_right(offsets, run.start) - 1]
                end_shift = shifts[bisect_right(offsets, run.end - 1) - 1][1]
                runs.append(run._replace(start=run.start + shift, end=run.end + end_shift))
                continue
            if (passage := Passage(runs).cut(0)).text:
                line = self._lines[number]
                stretch.append(Line(passage, len(line) - len(line.lstrip()), len(line.rstrip())))
            runs = []
            if run.text[0] == BREAK:
                yield stretch
                stretch = []


def _pieces(run: Run) -> Iterator[Run]:
    """The run, with each line break on its own."""
    if "\n" not in run.text and BREAK not in run.text:
        if run.text:
            yield run
        return
    for piece in _PIECE.finditer(run.text):
        before, after = run.before * (piece.start() == 0), run.after * (piece.end() == len(run.text))
        yield Run(piece[0], run.start + piece.start(), run.start + piece.end(), before, after)
