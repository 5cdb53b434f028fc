"""A table of contents repeats the headings and says nothing, so it is left out."""

import re
from collections.abc import Iterator, Sequence

from whyso.documents.blocks import Block
from whyso.documents.english import has_stop

_TITLE = re.compile(r"(?:table of |brief )?contents", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"(?:\d|[ .][ivx]{1,5})$")
_MIN_ENTRIES = 4
_MAX_UNNUMBERED = 3
"""Blocks in a row with no page number: a part's title, or the start of an entry that is wrapped."""


def without_contents(blocks: Sequence[Block]) -> Iterator[Block]:
    position = 0
    while position < len(blocks):
        end = _end_of_entries(blocks, position + 1) if _TITLE.fullmatch(blocks[position].passage.text) else None
        if end is None:
            yield blocks[position]
        position = end or position + 1


def _end_of_entries(blocks: Sequence[Block], start: int) -> int | None:
    entries, end = 0, start
    for position in range(start, len(blocks)):
        text = blocks[position].passage.text
        if _PAGE_NUMBER.search(text[-7:]):
            entries, end = entries + 1, position + 1
        elif position - end >= _MAX_UNNUMBERED or has_stop(text):
            break
    # A numbered heading such as "Chapter 1" opens the text itself.
    if blocks[end - 1].kind == "heading" and blocks[end - 1].passage.text.count(" ") < 2:
        end -= 1
    return end if entries >= _MIN_ENTRIES else None
