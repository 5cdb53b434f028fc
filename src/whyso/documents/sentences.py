"""Paragraphs to sentences, each short enough for the encoder to read whole."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from sentencex import get_sentence_boundaries

from whyso.documents.blocks import Passage

MAX_SENTENCE = 190
"""In units of `size`. A longer sentence is split into pieces of at most MAX_PIECE."""
MAX_PIECE = 110
MAX_READING = 230
"""A fact with all its context. The encoder takes 256 word pieces."""

_UNIT = re.compile(r"[A-Z]?[a-z]{1,8}|[A-Z]{1,2}|\d{1,2}|\S")
_WINDOW = 5_000
# Where to split, best first.
_BOUNDARIES = [
    re.compile(pattern)
    for pattern in (
        r"\n",
        r"[.!?][\"”’)]?\s",
        r";\s",
        r":\s|\s(?=\((?:[a-z]|[ivx]{2,4}|\d)\)\s)",
        r",\s(?=(?:and|but|or|which|while|whereas|provided|unless|except|including)\b)",
        r"[,)]\s|—",
        r"\s",
    )
]
_TITLE = re.compile(r"\b(?:Dr|Mr|Mrs|Ms|Prof|Vol|vs|e\.g|i\.e|cf)\.$")
_ABBREVIATION = re.compile(r"(?:\b(?:[A-Za-z]\.[A-Za-z]|etc|al|Inc|Ltd|Co|Corp|Jr|approx)\.|\.\.|[!?][\"”’)]?)$")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# Ligatures, and full-width letters, digits and brackets.
_LIGATURE = re.compile("[\ufb00-\ufb06\uff01-\uff5e]")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    start: int
    end: int
    piece: int | None = None
    """Its position among the pieces of an over-long sentence."""


def size(text: str) -> int:
    """About how many word pieces a text takes, erring high for ordinary prose."""
    return len(_UNIT.findall(text))


def tidy(text: str) -> str:
    """One line, with composed accents, and without ligatures or characters that do not show."""
    if not text.isascii() or not text.isprintable():
        text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _INVISIBLE.sub("", text))
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def sentences(passage: Passage) -> list[Sentence]:
    found: list[Sentence] = []
    for start, end in _sentence_spans(passage.text):
        if end - start <= MAX_SENTENCE or size(passage.text[start:end]) <= MAX_SENTENCE:
            found += _located(passage, start, end, None)
        else:
            found += pieces(passage.cut(start, end))
    return found


def pieces(passage: Passage) -> Iterator[Sentence]:
    for number, (start, end) in enumerate(piece_spans(passage.text)):
        yield from _located(passage, start, end, number)


def piece_spans(text: str) -> Iterator[tuple[int, int]]:
    """Stretches of at most MAX_PIECE that cover the text, ending at the strongest boundary in reach."""
    units = [match.end() for match in _UNIT.finditer(text)]
    start = used = 0
    while len(units) - used > MAX_PIECE:
        earliest, end = units[used + MAX_PIECE // 3], units[used + MAX_PIECE - 1]
        for boundary in _BOUNDARIES:
            if ends := [match.end() for match in boundary.finditer(text, earliest, end)]:
                end = ends[-1]
                break
        yield start, end
        start = end
        while units[used] <= start:
            used += 1
    yield start, len(text)


def _located(passage: Passage, start: int, end: int, piece: int | None) -> Iterator[Sentence]:
    raw = passage.text[start:end]
    if any(map(str.isalnum, raw)):
        start += len(raw) - len(raw.lstrip())
        yield Sentence(tidy(raw), *passage.locate(start, start + len(raw.strip())), piece)


def _sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in _boundaries(text):
        if text[end : end + 1] == "’" == text[end - 1]:  # Two single quotation marks, typeset as a double one.
            end += 1
        before, after = text[max(start, end - 12) : end].rstrip(), text[end : end + 1]
        inside_word = after.isalnum() and text[end - 1] in ".!?" and not (after.isupper() and before[-2:-1].islower())
        if not (inside_word or _TITLE.search(before) or (after.islower() and _ABBREVIATION.search(before))):
            yield start, end
            start = end
    yield start, len(text)


def _boundaries(text: str) -> Iterator[int]:
    """Where sentences may end. The splitter gets a window at a time, which keeps its cost linear."""
    start = 0
    while start < len(text):
        window = text[start : start + _WINDOW]
        ends = [start + found["end_index"] for found in get_sentence_boundaries("en", window)[:-1]]
        yield from ends
        start = ends[-1] if ends and start + _WINDOW < len(text) else start + _WINDOW
