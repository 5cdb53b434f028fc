"""A PDF's lines as headings and paragraphs, which may run on across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from whyso.documents.blocks import BULLET
from whyso.documents.english import FUNCTION_WORDS, has_stop
from whyso.documents.lines import split_marker
from whyso.documents.pdf_page import Line, Table

_PAGE_NUMBER = re.compile(r"\W*(?:page\W*)?(?:#|[ivx]{1,5})(?:\W*(?:of|/)\W*#)?\W*")
_LETTERS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LEADER = re.compile(r"(?:\. ?){5,} ?\S{1,8}$")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) ?\d[\d.]*[:. ]+[A-Z]")
_LOOK_BACK = 20


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    is_heading: bool
    indent: float
    """From the left edge of its column."""


def without_running_heads(pages: Sequence[list[Line]]) -> list[list[Line]]:
    """Leaves out page numbers, and the lines that stand apart at the top or the foot of page after page."""
    body_size = commonest_size([line for page in pages for line in page])
    margins = {line: (_pattern(line), round(line.y / 4)) for page in pages for line in _margin_lines(page)}
    repeats = Counter(key for key, _ in {(key, line.page) for line, key in margins.items()})
    few = 2 if len(pages) < 6 else 3
    many = max(few, 0.3 * len(pages))
    # A head that names the section differs from page to page, but stands where the others do.
    places = Counter(place for pattern, place in margins.values() if repeats[pattern, place] >= few)

    def is_running(line: Line) -> bool:
        place = round(line.y / 4)
        if line not in margins:
            return places[place] >= many and (_is_page_number(line) or repeats[_pattern(line), place] >= many)
        if line.size >= 1.15 * body_size:  # "Chapter 3" at the top of a page is a heading.
            return repeats[margins[line]] >= max(many, 3)
        return repeats[margins[line]] >= few or places[place] >= many or _is_page_number(line)

    return [[line for line in page if not is_running(line)] for page in pages]


def _is_page_number(line: Line) -> bool:
    return len(line.text) < 30 and bool(_PAGE_NUMBER.fullmatch(_pattern(line)))


def _pattern(line: Line) -> str:
    return re.sub(r"\d+", "#", line.text.lower())


def _margin_lines(page: list[Line]) -> Iterator[Line]:
    """The first and last few lines of a page, where a wide gap parts them from the rest."""
    ordered = sorted(page, key=lambda line: line.y)
    steps = [below.y - above.y for above, below in pairwise(page) if below.y - above.y > above.size]
    usual_step = sorted(steps)[len(steps) // 2] if len(steps) > 4 else 0
    for lines in (ordered, ordered[::-1]):
        for count, (outer, inner) in enumerate(pairwise(lines[:5]), 1):
            if abs(outer.y - lines[0].y) > 2.6 * outer.size:
                break
            if abs(inner.y - outer.y) > max(1.7 * outer.size, 1.25 * usual_step):
                yield from lines[:count]
                break


def commonest_size(lines: Sequence[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def paragraphs(pages: Sequence[list[Line | Table]]) -> list[Paragraph | Table]:
    lines = [part for page in pages for part in page if isinstance(part, Line)]
    body_size = commonest_size(lines)
    # Where a line ends in mid-sentence, the step to the next is the leading.
    steps = Counter(
        round((line.y - above.y) / line.size, 1)
        for above, line in pairwise(lines)
        if line.text[0].islower() and 0.8 < (line.y - above.y) / line.size < 3
    )
    leading = max(steps, key=steps.__getitem__, default=1.3)
    found: list[Paragraph | Table] = []
    last: Paragraph | None = None
    room = 0.0
    for page in pages:
        page_lines = [part for part in page if isinstance(part, Line)]
        position = 0
        for part in page:
            if isinstance(part, Table):
                found.append(part)
                last = None
                continue
            left, right = _column_edges(part, page_lines[max(0, position - 15) : position + 16])
            position += 1
            is_heading = part.size > 1.12 * body_size or (part.bold and part.size > 0.95 * body_size)
            if (last and _goes_on(last, part, is_heading, leading, room)) or (last := _interrupted(found, part)):
                last.lines.append(part)
            else:
                last = Paragraph([part], is_heading, _indent(part, left, found[-1] if found else None))
                found.append(last)
            room = right - part.right
    return found


def _column_edges(line: Line, nearby: Sequence[Line]) -> tuple[float, float]:
    column = [
        other for other in nearby if other.left <= line.right and other.right >= line.left and other.size == line.size
    ]
    return min((other.left for other in column), default=line.left), max(
        (other.right for other in column), default=line.right
    )


def _indent(line: Line, column_left: float, before: Paragraph | Table | None) -> float:
    """In a long list, the edge of the column is out of sight, so an item is measured from the one before."""
    if isinstance(before, Paragraph) and split_marker((above := before.lines[0]).text)[0]:
        shift = line.left - above.left
        if abs(shift) < (8 * line.size if above.page == line.page else 1):
            return before.indent + shift
    return line.left - column_left


def _goes_on(paragraph: Paragraph, line: Line, is_heading: bool, leading: float, room: float) -> bool:
    """Whether a line continues the paragraph, whose last line left `room` at its right."""
    above, first = paragraph.lines[-1], line.words[0]
    step = (line.y - above.y) / line.size
    is_below = line.page == above.page and step > 0.5 and line.left < above.right
    same_size = any(abs(word.size - line.size) <= 0.1 * line.size for word in above.words) or any(
        abs(word.size - above.size) <= 0.1 * line.size for word in line.words[1:]
    )
    if not same_size or (is_below and step > leading + 0.22):
        return False
    is_full = room < first.right - first.left + line.size
    ended = has_stop(above.text) or above.text.endswith((":", ";", "; and", "; or"))
    marker = split_marker(line.text)[0]
    if marker == BULLET or (marker and (ended or not is_full or split_marker(paragraph.lines[0].text)[0])):
        return False
    if paragraph.is_heading != is_heading:
        paragraph.is_heading &= not line.text[0].islower()  # Only bold words that happened to fill a line.
        return not ended and (line.text[0].islower() or (is_full and not paragraph.is_heading and is_below))
    if _LEADER.search(above.text[-30:]):
        return False
    if is_heading:
        return is_below and not ended
    if ended:
        is_indented = line.left > above.left + 0.7 * line.size and len(paragraph.lines) > 1 if is_below else False
        return is_full and not is_indented and (is_below or above.right - above.left > 15 * line.size)
    is_open = above.text.endswith("-") or above.words[-1].text in FUNCTION_WORDS
    is_wide = above.right - above.left > 12 * line.size
    if line.text[0].islower() and not paragraph.lines[0].text[0].islower():
        return True
    return is_open or (is_full and is_wide and (is_below or line.text[0].islower() or len(above.words) > 3))


def _interrupted(found: list[Paragraph | Table], line: Line) -> Paragraph | None:
    """The sentence that a footnote, figure or table broke into, if this line is the rest of it."""
    for earlier in reversed(found[-_LOOK_BACK:]):
        if isinstance(earlier, Table) or (above := earlier.lines[-1]).size != line.size:
            continue
        if _CAPTION.match(earlier.lines[0].text):
            continue
        elsewhere = above.page != line.page or line.y < above.y
        unfinished = len(above.words) > 3 and not has_stop(above.text) and not earlier.is_heading
        is_open = above.text.endswith("-") or above.words[-1].text in FUNCTION_WORDS
        goes_on = (line.text[0].islower() or (is_open and not line.bold)) and not split_marker(line.text)[0]
        return earlier if earlier is not found[-1] and elsewhere and unfinished and goes_on else None
    return None


class Hyphens:
    """Tells a word that was broken at the end of a line from one that has a hyphen, by the document's other words."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._words: Counter[str] = Counter()
        broken = []
        for above, line in pairwise([None, *lines]):
            words = _LETTERS.findall(line.text.lower()) if line else []
            if above and words and (head := _broken_start(above.text)):
                broken.append((head, words.pop(0)))
            self._words.update(words[:-1] if line and line.text.endswith("-") else words)
        joined = sum(self._words[head + tail] > self._words[f"{head}-{tail}"] for head, tail in broken)
        hyphenated = sum(self._words[head + tail] < self._words[f"{head}-{tail}"] for head, tail in broken)
        self._breaks_words = joined >= hyphenated

    def join(self, text: str, following: str) -> tuple[int, str]:
        """How many characters to take off the end of `text`, and what to put between it and `following`."""
        if text.endswith("\xad"):
            return 1, ""
        if following.startswith("—") and following[1:2].strip():
            return 0, ""
        if not text.endswith(("-", "—", "–", "/")) or text[-2:-1] in ("", " "):
            return 0, " "
        head, tail = _broken_start(text), _LETTERS.match(following)
        if tail and tail[0] in ("and", "or") and text.endswith("-") and not self._words[f"{head}{tail[0]}"]:
            return 0, "" if self._words[f"{head}-{tail[0]}"] else " "
        if not self._breaks_words or not head or not tail or not (following[0].islower() or text[-2].isupper()):
            return 0, ""
        rest = tail[0].lower()
        whole, hyphenated = self._words[head + rest], self._words[f"{head}-{rest}"]
        if whole or hyphenated:
            return int(whole > hyphenated), ""
        are_words = len(head) > 2 and len(rest) > 3 and self._words[head] and self._words[rest]
        return int(not are_words and head not in ("self", "well", "non", "cross")), ""


def _broken_start(text: str) -> str:
    words = _LETTERS.findall(text[-40:].lower()) if text.endswith("-") and text[-2:-1].isalpha() else []
    return words[-1] if words else ""
