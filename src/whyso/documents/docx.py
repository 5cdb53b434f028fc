"""Word documents to blocks, as they read with all tracked changes accepted."""

import posixpath
import re
from collections.abc import Iterator

from whyso.documents.blocks import BOLD_HEADING_LEVEL, Layout
from whyso.documents.docx_styles import Numbering, Styles, attribute, integer, is_on, style_of
from whyso.documents.lines import could_be_heading, unwrap_text
from whyso.documents.transcript import Transcript, superscript
from whyso.documents.xml import Element, parse_part
from whyso.files.limits import Archive, damaged

# Fallback repeats a text box for older versions of Word.
_NOT_SHOWN = frozenset(["del", "moveFrom", "Fallback", "pPr", "tblPr", "sdtPr", "rt"])
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CONTENTS_STYLE = re.compile(r"toc ?\d|table of figures")
_CODE_STYLE = re.compile(r"code|preformatted|verbatim")
_MAX_HEADING = 150
_MAX_SPAN = 63


def read_docx(data: bytes, source: str) -> Layout:
    archive = Archive(data, source)
    links = parse_part(archive, "_rels/.rels")
    main = next((link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument")), "")
    body = parse_part(archive, main.lstrip("/")).find("{*}body")
    if body is None:
        raise damaged(source, "it holds no Word document")

    def optional(name: str) -> Element | None:
        part = posixpath.join(posixpath.dirname(main.lstrip("/")), name)
        return parse_part(archive, part) if part in archive.parts else None

    reader = _Reader(source, Styles(optional("styles.xml")), Numbering(optional("numbering.xml")))
    reader.read(body)
    for kind in ("footnote", "endnote"):
        reader.read_notes(optional(f"{kind}s.xml"), kind)
    return reader.transcript.layout()


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _shown(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements of these names, looking through links, content controls and tracked insertions."""
    for child in parent:
        name = _name(child)
        if name in names:
            yield child
        elif name not in _NOT_SHOWN:
            yield from _shown(child, *names)


class _Reader:
    def __init__(self, source: str, styles: Styles, numbering: Numbering) -> None:
        self.transcript = Transcript(source)
        self._styles, self._numbering = styles, numbering
        self._cited: set[tuple[str, str | None]] = set()

    def read(self, container: Element) -> None:
        carried = ""
        for element in _shown(container, "p", "tbl"):
            if _name(element) == "tbl":
                self._table(element)
                continue
            text, bold = self._text(element)
            if element.find("{*}pPr/{*}rPr/{*}del") is not None and element.getnext() is not None:
                carried += text  # The paragraph's end is deleted, so it runs into the next.
                continue
            self._paragraph(element, carried + text, bold)
            carried = ""
            for box in _shown(element, "txbxContent"):
                self.read(box)
        self.transcript.paragraph(carried)

    def read_notes(self, root: Element | None, kind: str) -> None:
        notes = [note for note in ([] if root is None else root) if (kind, attribute(note, "id")) in self._cited]
        if notes:
            self.transcript.heading("Notes", 0)
        for note in notes:
            self.read(note)

    def _paragraph(self, paragraph: Element, text: str, bold: str) -> None:
        styles, style = self._styles, self._styles.name(style_of(paragraph))
        depth = integer(styles.of_paragraph(paragraph, "{*}numPr/{*}ilvl"), 0)
        numbered = attribute(styles.of_paragraph(paragraph, "{*}numPr/{*}numId"))
        marker = self._numbering.next_marker(numbered, depth)
        line, level = text.strip(), styles.heading_level(paragraph)
        if _CONTENTS_STYLE.fullmatch(style):
            return
        # Contracts put whole clauses in heading styles, to have them numbered.
        if level is not None and len(line) <= _MAX_HEADING and not (marker and line.endswith((".", ":", ";"))):
            self.transcript.heading(text, level, marker)
        elif _CODE_STYLE.search(style):
            self.transcript.code(text)
        elif line == bold.strip() and not marker and could_be_heading(line):
            self.transcript.heading(text, BOLD_HEADING_LEVEL)
        else:
            defines = bool(bold) and (bold.strip().endswith(":") or text[len(bold) :].lstrip()[:1] in (":", "–", "—"))
            for part in unwrap_text(text.split("\n")):
                self.transcript.paragraph(part, depth if numbered else 0, marker, defines)
                marker, defines = "", False

    def _text(self, paragraph: Element) -> tuple[str, str]:
        """The paragraph's visible text, and as much of its start as is bold."""
        parts, style = [""], style_of(paragraph)
        bold: list[str] = []
        for run in _shown(paragraph, "r"):
            if any(self._styles.run_is(run, style, flag) for flag in ("vanish", "strike", "dstrike")):
                continue
            text = ""
            for child in run:
                name = _name(child)
                text += child.text or "" if name == "t" else _CHARACTERS.get(name, "")
                if name in ("footnoteReference", "endnoteReference"):
                    self._cited.add((name.removesuffix("Reference"), attribute(child, "id")))
            if attribute(run.find("{*}rPr/{*}vertAlign")) == "superscript":
                text = superscript("".join(parts[-3:]), text)
            if text:
                if len(bold) == len(parts) - 1 and self._styles.run_is(run, style, "b"):
                    bold.append(text)
                parts.append(text)
        return "".join(parts), "".join(bold)

    def _table(self, table: Element) -> None:
        rows = [row for row in _shown(table, "tr") if row.find("{*}trPr/{*}del") is None]
        cells = [list(_shown(row, "tc")) for row in rows]
        if len(rows) < 2 or max(map(len, cells)) < 2 or table.find(".//{*}tbl") is not None:
            for cell in (cell for row in cells for cell in row):
                self.read(cell)  # The table only lays out the page.
            return
        grid: list[list[str]] = []
        header_rows = 0
        for row, row_cells in zip(rows, cells, strict=True):
            texts, all_bold = [""] * min(integer(row.find("{*}trPr/{*}gridBefore"), 0), _MAX_SPAN), True
            for cell in row_cells:
                parts = [self._text(paragraph) for paragraph in _shown(cell, "p")]
                all_bold &= all(text.strip() == bold.strip() for text, bold in parts)
                text = _cell_text([text.strip() for text, _ in parts])
                merge = cell.find("{*}tcPr/{*}vMerge")
                if merge is not None and attribute(merge) != "restart" and grid and len(texts) < len(grid[-1]):
                    text = grid[-1][len(texts)]
                span = min(integer(cell.find("{*}tcPr/{*}gridSpan"), 1), _MAX_SPAN) if len(row_cells) > 1 else 1
                texts += [text] * span
            marked = is_on(row.find("{*}trPr/{*}tblHeader")) or (all_bold and any(texts) and len(grid) < 2)
            header_rows += header_rows == len(grid) and marked
            grid.append(texts)
        titles_only = all(sum(map(bool, row)) < 2 for row in grid[:header_rows])
        self.transcript.table(grid, None if titles_only else header_rows)


def _cell_text(paragraphs: list[str]) -> str:
    *others, last = [text for text in paragraphs if text] or [""]
    return " ".join([*(text if text[-1] in ".!?:;," else f"{text};" for text in others), last])
