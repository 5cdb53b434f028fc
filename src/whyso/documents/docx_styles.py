"""What a Word document's styles and numbering say about a paragraph or a run of text."""

import re
from collections.abc import Iterator

from whyso.documents.blocks import BULLET
from whyso.documents.transcript import label
from whyso.documents.xml import Element

_NUMBER_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LEVELS = 9
_MAX_INHERITANCE = 20


def attribute(element: Element | None, name: str = "val") -> str | None:
    """By its local name: strict and transitional files differ in their namespace."""
    return None if element is None else element.get(element.tag[: element.tag.find("}") + 1] + name)


def integer(element: Element | None, default: int, name: str = "val") -> int:
    value = attribute(element, name) or ""
    return int(value) if value.isdecimal() and len(value) < 9 else default


def is_on(element: Element | None) -> bool:
    return element is not None and attribute(element) not in ("0", "false", "off")


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = () if root is None else root.iterchildren("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._found: dict[tuple[str | None, str], Element | None] = {}

    def name(self, style: str | None) -> str:
        return (attribute(self._inherited(style, "{*}name")) or style or "").lower()

    def of_paragraph(self, paragraph: Element, path: str) -> Element | None:
        own = paragraph.find(f"{{*}}pPr/{path}")
        return own if own is not None else self._inherited(style_of(paragraph), f"{{*}}pPr/{path}")

    def run_is(self, run: Element, paragraph_style: str | None, flag: str) -> bool:
        path = f"{{*}}rPr/{{*}}{flag}"
        found = run.find(path)
        if found is None:
            found = self._inherited(attribute(run.find("{*}rPr/{*}rStyle")), path)
        return is_on(self._inherited(paragraph_style, path) if found is None else found)

    def heading_level(self, paragraph: Element) -> int | None:
        name = self.name(style_of(paragraph))
        if named := re.fullmatch(r"heading ?(\d)|title", name):
            return int(named[1] or 0)
        level = integer(self.of_paragraph(paragraph, "{*}outlineLvl"), _LEVELS)
        return level + 1 if level < _LEVELS else None

    def _inherited(self, style: str | None, path: str) -> Element | None:
        if (style, path) not in self._found:
            found = (element for base in self._lineage(style) if (element := base.find(path)) is not None)
            self._found[style, path] = next(found, None)
        return self._found[style, path]

    def _lineage(self, style: str | None) -> Iterator[Element]:
        for _ in range(_MAX_INHERITANCE):
            if style is None or style not in self._styles:
                return
            yield self._styles[style]
            style = attribute(self._styles[style].find("{*}basedOn"))


def style_of(paragraph: Element) -> str | None:
    return attribute(paragraph.find("{*}pPr/{*}pStyle"))


class Numbering:
    """Word stores no clause numbers. It counts them out as it draws, and so does this."""

    def __init__(self, root: Element | None) -> None:
        abstracts = () if root is None else root.iterchildren("{*}abstractNum")
        levels = {attribute(one, "abstractNumId"): _by_level(one, "{*}lvl") for one in abstracts}
        self._lists: dict[str | None, tuple[str | None, dict[int, Element]]] = {}
        self._restarts: dict[str | None, dict[int, int]] = {}
        self._counts: dict[str | None, dict[int, int]] = {}
        for instance in () if root is None else root.iterchildren("{*}num"):
            name, abstract = attribute(instance, "numId"), attribute(instance.find("{*}abstractNumId"))
            self._lists[name] = abstract, levels.get(abstract, {}) | _by_level(instance, "{*}lvlOverride/{*}lvl")
            self._restarts[name] = {
                level: integer(start, 1)
                for level, override in _by_level(instance, "{*}lvlOverride").items()
                if (start := override.find("{*}startOverride")) is not None
            }

    def next_marker(self, name: str | None, level: int) -> str:
        abstract, levels = self._lists.get(name, (None, {}))
        if level not in levels or not (template := attribute(levels[level].find("{*}lvlText")) or "").strip():
            return ""
        if attribute(levels[level].find("{*}numFmt")) == "bullet":
            return BULLET
        counts = {outer: count for outer, count in self._counts.get(abstract, {}).items() if outer <= level}
        start = integer(levels[level].find("{*}start"), 1)
        counts[level] = self._restarts[name].pop(level, counts.get(level, start - 1) + 1)
        self._counts[abstract] = counts

        def written(match: re.Match[str]) -> str:
            definition = levels.get(int(match[1]) - 1, levels[level])
            count = counts.get(int(match[1]) - 1, integer(definition.find("{*}start"), 1))
            return label(count, _NUMBER_STYLES.get(attribute(definition.find("{*}numFmt")) or "", "1"))

        return re.sub(r"%(\d)", written, template[:60]).strip()


def _by_level(parent: Element, path: str) -> dict[int, Element]:
    return {level: one for one in parent.iterfind(path) if (level := integer(one, 0, "ilvl")) < _LEVELS}
