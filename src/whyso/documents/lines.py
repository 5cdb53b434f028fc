"""Lines to paragraphs: hard-wrapped prose is joined, and lines that stand alone are not."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from whyso.documents.blocks import BULLET, Block, Passage
from whyso.documents.english import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, has_stop, is_label, is_title
from whyso.documents.sentences import tidy

_LABEL = r"(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})"
_MARKER = re.compile(
    rf"""(?P<bullet>[•◦▪▫‣⁃●○■□➢►✓\uf0a7\uf0b7]\s*|[-–*·]\s+(?!\d))
    | (?P<label>\({_LABEL}\) | {_LABEL}\) | \d{{1,3}}(?:\.\d{{1,3}})*\. | (?:[a-z]|[ivx]{{2,5}}|[IVX]{{2,5}})\.)\s+
    | (?P<letter>[A-Z]\.)\s+(?=[A-Z]{{3}}|(?:The|This|An?|In|If|All|Each|No)\s)
    | (?P<decimal>\d{{1,2}}(?:\.\d{{1,2}})+)\s+(?=[A-Z“"(](?:[a-z]{{2}}|[A-Z]{{3}}|[a-z]?\s[a-z]|[A-Z][a-z]{{2}}))
    """,
    re.VERBOSE,
)
_UNITS = re.compile(r"(?:Million|Billion|Percent|Volts?|Amps?|Watts?|Mbps|Gbps|[A-Z][A-Z]?[a-z]?)\b")
_SHORT_OPENERS = frozenset("A An As At By If In It No On To We".split())
_SENTENCE_END = re.compile(r"[^\sA-Z][.!?:][\"”)]?(?:\s+[A-Z]|$)")
_OPEN_ENDINGS = (",", " the", " an", " and", " or")
_DANGLING = DETERMINERS | PREPOSITIONS | AUXILIARIES
_WIDEST_WRAP = 135


@dataclass(frozen=True, slots=True)
class Line:
    passage: Passage
    depth: int = 0
    width: int = 0
    """Its length as it was typed, markup and indentation included."""


def split_marker(text: str) -> tuple[str, int]:
    """The bullet or label that was typed at the start of a paragraph, and where the paragraph's words begin.

    >>> split_marker("(a) a compass"), split_marker("2.5 litres is enough")
    (('(a)', 4), ('', 0))
    """
    match = _MARKER.match(text)
    if not match or match.end() == len(text):
        return "", 0
    if match["decimal"] and (unit := _UNITS.match(text, match.end())) and unit[0] not in _SHORT_OPENERS:
        return "", 0
    return match["label"] or match["letter"] or match["decimal"] or BULLET, match.end()


def could_be_heading(text: str) -> bool:
    """Whether a paragraph that is all in bold type is a heading, not a warning or a lead-in."""
    short = 0 < len(text.split()) <= 12 and "\n" not in text
    return short and not text.endswith((".", "!", ":", ";", ",")) and not split_marker(text)[0] and is_label(text)


def paragraph(passage: Passage, depth: int = 0, marker: str = "", defines: bool = False) -> Block:
    """A paragraph, which becomes an item if the format gives it a marker or one was typed."""
    if not marker:
        marker, start = split_marker(passage.text)
        passage = passage.cut(start)
    return Block("paragraph", passage, depth, marker, defines=defines)


def unwrap(lines: Sequence[Line]) -> Iterator[Line]:
    """The paragraphs in a stretch of lines that has no blank one."""
    if len(lines) < 2:
        yield from lines
        return
    width = max(line.width for line in lines)
    texts = [line.passage.text for line in lines]
    full = [
        30 <= width <= _WIDEST_WRAP and line.width + 1 + len(following.split()[0]) > 0.85 * width
        for line, following in zip(lines, texts[1:], strict=False)
    ]
    unfinished = [is_full for is_full, text in zip(full, texts, strict=False) if not _ends_clause(text)]
    wrapped = sum(unfinished) >= 0.8 * len(unfinished) and (width >= 55 or len(unfinished) >= 2)
    punctuated = 12 * sum(len(_SENTENCE_END.findall(text)) for text in texts) >= len(lines)

    first = 0
    for number, (text, following) in enumerate(pairwise(texts)):
        opening = texts[first]
        if not _continues(text, following, opening, wrapped and full[number], punctuated):
            yield _joined(lines[first : number + 1])
            first = number + 1
    yield _joined(lines[first:])


def _joined(lines: Sequence[Line]) -> Line:
    return lines[0] if len(lines) == 1 else Line(Passage.joined([line.passage for line in lines]), lines[0].depth)


def _ends_clause(text: str) -> bool:
    return has_stop(text) or text.endswith((":", ";", "; and", "; or", ", and", ", or"))


def _continues(text: str, following: str, opening: str, full: bool, punctuated: bool) -> bool:
    """Whether `following` carries on from `text`, in a paragraph whose first line is `opening`."""
    last_word = text.rsplit(None, 1)[-1]
    if split_marker(following)[0]:
        # "as set out in clause / 3. The ..." is a wrapped line, not an item.
        return full and not _ends_clause(text) and not split_marker(opening)[0]
    if has_stop(text):
        return full
    if text.endswith(_OPEN_ENDINGS):
        return True
    first_word = following.split(None, 1)[0]
    opens_sentence = first_word.istitle() and first_word.lower() in FUNCTION_WORDS and first_word != "I"
    if not punctuated:
        return full and not opening[0].islower() and following[0].islower()
    if text.endswith((":", ";")):
        return full and not opens_sentence
    if opening[0].islower() and not split_marker(opening)[0]:
        return (full or last_word in _DANGLING) and not opens_sentence
    if following[0].islower() or last_word in _DANGLING:
        return True
    if is_title(text) and not (full and text is not opening):
        return False
    return not opens_sentence and (full or (not following[0].isalpha() and _SENTENCE_END.search(following) is not None))


def unwrap_text(lines: Sequence[str]) -> Iterator[str]:
    """The paragraphs in text that a format breaks into lines, as with <br>."""
    for has_text, stretch in groupby(map(tidy, lines), key=bool):
        if has_text:
            typed = [Line(Passage.verbatim(text, 0), width=len(text)) for text in stretch]
            yield from (line.passage.text for line in unwrap(typed))


def mended(blocks: Sequence[Block]) -> Iterator[Block]:
    """Joins the halves of a sentence that a paragraph break runs through, as in files converted from PDF."""
    first = 0
    for position, (block, following) in enumerate(pairwise([*blocks, None]), 1):
        if block and following and _breaks_sentence(blocks[first], block, following):
            continue
        parts = [part.passage for part in blocks[first:position]]
        yield blocks[first] if len(parts) == 1 else replace(blocks[first], passage=Passage.joined(parts))
        first = position


def _breaks_sentence(opening: Block, block: Block, following: Block) -> bool:
    if not block.kind == following.kind == "paragraph" or following.marker or block.line:
        return False
    text, rest = block.passage.text, following.passage.text
    is_open = text[-1].isalpha() and text.count(" ") >= 7 and opening.passage.text[0].isupper()
    return is_open and rest[0].islower() and rest.split()[0].rstrip(",.").isalpha() and (has_stop(rest) or ". " in rest)
