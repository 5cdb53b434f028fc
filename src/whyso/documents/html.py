"""Web pages to blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

from lxml import etree

from whyso.documents.blocks import BOLD_HEADING_LEVEL, BULLET, MAX_NESTING, Layout, check_columns, too_deep
from whyso.documents.boilerplate import Boilerplate, is_menu
from whyso.documents.embedded import BLOCK_TAGS
from whyso.documents.english import has_stop
from whyso.documents.lines import could_be_heading, unwrap_text
from whyso.documents.transcript import Transcript, label, superscript
from whyso.documents.xml import Element
from whyso.files.text import decode

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BREAKING = BLOCK_TAGS | {"td", "th"}
_MAX_SPAN = 100
_PASSAGE_WORDS = 3


def read_html(data: bytes, source: str) -> Layout:
    transcript = Transcript(source)
    warn_of_hidden(transcribe_html(decode(data, source), source, transcript), transcript)
    return transcript.layout()


def transcribe_html(text: str, source: str, transcript: Transcript) -> list[str]:
    """Returns the passages that the page hides."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    page = etree.fromstring(text.encode(errors="replace") or b" ", parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" or "depth" in error.message for error in parser.error_log):
        raise too_deep(source)  # libxml2 has dropped the rest of the page.
    if page is None:
        return []
    hidden = _remove_boilerplate(page)
    mains = page.xpath("//main | //*[@role='main']")
    content = mains[0] if len(mains) == 1 and _text(mains[0]).strip() else page
    _Walker(source, transcript).walk(content)
    return [text for element, text in hidden if content in element.iterancestors()]


def warn_of_hidden(passages: Sequence[str], transcript: Transcript) -> None:
    if passages:
        count = "1 passage" if len(passages) == 1 else f"{len(passages):,} passages"
        transcript.warn(f'left out {count} that a browser would hide or strike out, such as "{passages[0][:60]}".')


def _remove_boilerplate(page: Element) -> list[tuple[Element, str]]:
    """Returns the hidden elements that held more than a label, with their text."""
    boilerplate, unwanted, hidden = Boilerplate(page), [], []
    walk = etree.iterwalk(page, events=("start",))
    for _, element in walk:
        if (is_furniture := element in boilerplate) or boilerplate.hides(element):
            unwanted.append(element)
            walk.skip_subtree()
            if not is_furniture and len((text := _text(element)).split()) >= _PASSAGE_WORDS:
                hidden.append((element, text))
    for element in unwanted:
        element.clear(keep_tail=True)
        element.tag = "div" if element.tag in BLOCK_TAGS else element.tag if element.tag in ("td", "th") else "span"
    return hidden


def _text(element: Element) -> str:
    """An element's text as one stretch, with a space where a line would end."""
    parts = [""]
    for event, inner in etree.iterwalk(element, events=("start", "end")):
        if inner.tag in _BREAKING or inner.tag == "br":
            parts.append("; " if event == "start" and inner.tag == "li" and inner.getprevious() is not None else " ")
        if event == "start" and inner.text:
            parts.append(superscript(parts[-1], inner.text) if inner.tag == "sup" else inner.text)
        elif event == "end" and inner is not element and inner.tail:
            parts.append(inner.tail)
    return " ".join("".join(parts).split()).replace(" ; ", "; ")


@dataclass(slots=True)
class _List:
    style: str | None
    """None for bullets."""
    number: int = 0


class _Walker:
    """Walks without recursion: old pages leave hundreds of tags unclosed."""

    def __init__(self, source: str, transcript: Transcript) -> None:
        self._source, self._transcript = source, transcript
        self._lines: list[list[str]] = [[]]
        self._lists: list[_List] = []
        self._marker = self._term = self._last = ""
        self._defines = False

    def walk(self, root: Element) -> None:
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if element.tag in _BREAKING:
                self._end_paragraph()
            if event == "end":
                self._leave(element)
                self._append("" if element is root else element.tail)
            elif self._read_whole(element):
                walk.skip_subtree()
            else:
                self._enter(element)
                self._append(element.text)
        self._end_paragraph()

    def _read_whole(self, element: Element) -> bool:
        tag = element.tag
        if tag in _HEADINGS:
            self._transcript.heading(_text(element).rstrip("¶"), int(tag[1]))
        elif tag == "p" and not self._lists and _is_all_bold(element) and could_be_heading(_text(element)):
            self._transcript.heading(_text(element), BOLD_HEADING_LEVEL)
        elif tag == "pre":
            self._transcript.code("".join(element.itertext()))
        elif tag == "sup":
            self._append(superscript("".join(self._lines[-1][-2:]), _text(element)))
        elif tag == "dt" and (after := element.getnext()) is not None and after.tag == "dd" and _text(after):
            self._term = _text(element).rstrip(":")
        elif tag == "table" and _holds_data(element):
            _transcribe_table(element, self._source, self._transcript)
        elif tag in ("ul", "ol"):
            if len(self._lists) >= MAX_NESTING:
                raise too_deep(self._source)
            start = _number(element.get("start"), 1)
            self._lists.append(_List(element.get("type", "1") if tag == "ol" else None, start - 1))
            return len(self._lists) == 1 and not self._last.endswith(":") and is_menu(element)
        else:
            return False
        return True

    def _enter(self, element: Element) -> None:
        if element.tag == "br":
            self._lines.append([])
        elif element.tag == "li":
            items = self._lists[-1] if self._lists else _List(None)
            items.number = _number(element.get("value"), items.number + 1)
            self._marker = f"{label(items.number, items.style)}." if items.style else BULLET
        elif element.tag in ("b", "strong", "dfn") and len(self._lines[0]) < 3 and not "".join(self._lines[0]).strip():
            term, after = (element.text or "").strip(), (element.tail or "").lstrip()
            self._defines = term.endswith(":") or after.startswith((":", "–", "—", "- "))

    def _leave(self, element: Element) -> None:
        if element.tag in ("ul", "ol"):
            self._lists.pop()
        elif element.tag == "li":
            self._marker = ""

    def _append(self, text: str | None) -> None:
        if text:
            self._lines[-1].append(text)

    def _end_paragraph(self) -> None:
        for text in unwrap_text(["".join(line) for line in self._lines]):
            if self._term:
                text, self._defines = f"{self._term}{' ' if has_stop(self._term) else ': '}{text}", True
            depth = max(0, len(self._lists) - bool(self._marker))
            self._transcript.paragraph(text, depth, self._marker, self._defines)
            self._marker, self._term, self._last, self._defines = "", "", text, False
        self._lines, self._defines = [[]], False


def _is_all_bold(paragraph: Element) -> bool:
    only = paragraph[0] if len(paragraph) == 1 and not (paragraph.text or "").strip() else None
    return only is not None and only.tag in ("b", "strong") and len(only) == 0 and not (only.tail or "").strip()


def _number(attribute: str | None, default: int) -> int:
    return int(attribute) if attribute and attribute.isdecimal() and len(attribute) < 7 else default


def _holds_data(table: Element) -> bool:
    """False for a table that only lays out the page."""
    if table.get("role") == "presentation" or next(table.iterdescendants("table", "pre", *_HEADINGS), None) is not None:
        return False
    return table.find(".//th") is not None or all(len(cell.findall(".//p")) < 3 for cell in table.iter("td"))


def _transcribe_table(table: Element, source: str, transcript: Transcript) -> None:
    for caption in table.iter("caption"):
        transcript.caption(_text(caption))
    rows: list[list[str]] = []
    hanging: dict[int, tuple[str, int]] = {}  # Cells that span rows: by column, their text and their last row.
    header_rows = 0
    for number, row in enumerate(table.iter("tr")):
        elements = list(row.iterchildren("td", "th"))
        check_columns(len(elements), source)
        texts = [_text(element) for element in elements]
        named = [element.tag == "th" for element, text in zip(elements, texts, strict=True) if text]
        in_header = header_rows == number and (row.getparent().tag == "thead" or (bool(named) and all(named)))
        header_rows += in_header
        cells: list[str] = []
        for element, text in [*zip(elements, texts, strict=True), (None, "")]:
            while hanging.get(len(cells), ("", -1))[1] >= number:
                cells.append(hanging[len(cells)][0])
            if element is not None:
                across = min(_number(element.get("colspan"), 1), _MAX_SPAN) if len(elements) > 1 else 1
                for _ in range(across):
                    hanging[len(cells)] = (text, number + _number(element.get("rowspan"), 1) - 1)
                    cells.append(text)
        check_columns(len(cells), source)
        rows.append(cells)
    transcript.table(rows, header_rows if table.find(".//th") is not None else None)
