"""Markdown's inline markup removed, with every remaining character traced to where it was written."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from whyso.documents.blocks import Run
from whyso.documents.embedded import GONE

_MARKUP = re.compile(r"[*_`\[\\&<~]")
_VISIBLE = re.compile(f"[^{GONE}]+")


def _note_position(state: StateInline, silent: bool) -> bool:
    """markdown-it keeps no inline offsets, so this rule, tried first at every step, leaves them among the tokens."""
    if not silent:
        state.push("position", "", 0).meta["at"] = state.pos
    return False


_PARSER = MarkdownIt("commonmark", {"html": False}).enable("strikethrough").disable(["newline", "fragments_join"])
_PARSER.inline.ruler.before("text", "position", _note_position)


def visible_runs(content: str, references: dict[str, Any]) -> Iterator[Run]:
    """What shows of a paragraph, with offsets into `content`. Line breaks are kept."""
    runs = _parsed(content, references) if _MARKUP.search(content) else [Run(content, 0, len(content))]
    for run in runs:
        if GONE not in run.text:
            yield run
            continue
        for part in _VISIBLE.finditer(run.text):
            yield Run(part[0], run.start + part.start(), run.start + part.end())


def _parsed(content: str, references: dict[str, Any]) -> list[Run]:
    tokens: list[Token] = []
    _PARSER.inline.parse(content, _PARSER, references, tokens)
    runs: list[Run] = []
    position = struck = 0
    opened: int | None = None
    closing = False
    for token in [*tokens, Token("position", "", 0, meta={"at": len(content)})]:
        if token.type == "position":
            position = token.meta["at"]
            if closing and runs:
                runs[-1] = runs[-1]._replace(after=max(0, position - runs[-1].end))
            closing = False
        elif token.type in ("s_open", "s_close"):
            struck += token.nesting
        elif struck or token.type == "image":
            continue
        elif token.nesting == 1:
            opened = position if opened is None else opened
        elif token.nesting == -1:
            closing, opened = True, None
        elif run := _run(token, content, position):
            runs.append(run if opened is None else run._replace(before=run.start - opened))
            position, opened = run.end, None
    return runs


def _run(token: Token, content: str, position: int) -> Run | None:
    if token.type == "hardbreak":
        return Run("\n", position + 1, position + 2)
    if not token.content:
        return None
    if token.type == "text_special":
        return Run(token.content.replace("\n", " "), position, position + len(token.markup))
    ticks = len(token.markup) if token.type == "code_inline" else 0
    reach = content[position : position + len(token.content) + 2 * ticks + 4]
    start = position + max((reach.replace("\n", " ") if ticks else reach).find(token.content, ticks), 0)
    end = min(start + len(token.content), len(content))
    return Run(token.content, start, end, ticks and start - position, ticks and start - position)
