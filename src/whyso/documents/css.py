"""The rules of a style sheet that decide whether text shows, and the sheets that a page links to."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import tinycss2
from lxml import etree
from tinycss2.bytes import decode_stylesheet_bytes

from whyso.files.text import decode

MAX_SHEET_BYTES = 5 * 2**20
MAX_SHEETS = 100

_HIDING = {
    "display": "none",
    "visibility": "hidden|collapse",
    "text-decoration": "line-through",
}
_SHEET_TAG = re.compile(r"<link\b[^<>]*>|<style\b[^<>]*>[^<@]*@import[^<]*</style>", re.IGNORECASE)
_EVERY_SCREEN = re.compile(r"(?:^|,)\s*(?:only\s+)?(?:all|screen)\s*(?:,|$)|^\s*$", re.IGNORECASE)
_PAPER = re.compile(r"\s*(?:only\s+)?(?:print|speech)\b[^,]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Rule:
    selectors: str
    property: str
    value: str
    important: bool

    def hides(self) -> bool:
        return bool(re.search(_HIDING[self.property], self.value))

    def __str__(self) -> str:
        return f"{self.selectors}{{{self.property}:{self.value}{'!important' * self.important}}}"


@dataclass(frozen=True, slots=True)
class Import:
    address: str
    media: str


def on_screen(rules: list[Rule], media: str) -> list[Rule]:
    """Text that shows on some screens is content, so under a condition only the rules that show it count."""
    if _EVERY_SCREEN.search(media):
        return rules
    return [] if _PAPER.fullmatch(media) else [rule for rule in rules if not rule.hides()]


def rules_of(sheet: str) -> list[Rule]:
    return [item for item in _parsed(sheet) if isinstance(item, Rule)]


@lru_cache(maxsize=16)  # The pages of a site share their sheets.
def _parsed(sheet: str) -> tuple[Rule | Import, ...]:
    try:
        return tuple(_items(sheet[:MAX_SHEET_BYTES]))
    except RecursionError:
        return ()


def _items(source: Any) -> Iterator[Rule | Import]:
    for node in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
        if node.type == "qualified-rule":
            for part in tinycss2.parse_blocks_contents(node.content, skip_comments=True, skip_whitespace=True):
                if part.type == "declaration" and (name := part.lower_name.removesuffix("-line")) in _HIDING:
                    yield Rule(_written(node.prelude), name, _written(part.value).lower(), part.important)
        elif node.type == "at-rule" and node.lower_at_keyword == "import":
            if named := re.match(r"""(?:url\(\s*)?["']?([^"')]+)["']?\s*\)?(.*)""", _written(node.prelude), re.S):
                yield Import(*named.groups())
        elif node.type == "at-rule" and node.content and node.lower_at_keyword in ("media", "supports", "layer"):
            condition = "" if node.lower_at_keyword == "layer" else _written(node.prelude)
            yield from on_screen([item for item in _items(node.content) if isinstance(item, Rule)], condition)


def _written(tokens: Any) -> str:
    return tinycss2.serialize(tokens).strip()


def sheet_text(data: bytes) -> str:
    return decode_stylesheet_bytes(data)[0]


def with_linked_sheets(page: str, home: str, read: Callable[[str], str | None]) -> str:
    """A page in the folder `home`, with the rules of its local style sheets written into it.

    `read` gives the text at a path, if there is any. An address with a host is never followed.
    """
    seen: list[str] = []

    def linked(address: str, folder: str) -> list[Rule]:
        if re.match(r"[a-z][\w+.-]*:|//", address := address.strip().replace("\\", "/"), re.IGNORECASE):
            return []
        path = posixpath.normpath(posixpath.join(folder, unquote(re.split("[?#]", address)[0])))
        if path in seen or len(seen) >= MAX_SHEETS:
            return []
        seen.append(path)
        return flattened(read(path) or "", posixpath.dirname(path))

    def flattened(sheet: str, folder: str) -> list[Rule]:
        return [
            rule
            for item in _parsed(sheet)
            for rule in ([item] if isinstance(item, Rule) else on_screen(linked(item.address, folder), item.media))
        ]

    def inlined(tag: re.Match[str]) -> str:
        element = next(etree.HTML(tag[0]).iter("link", "style"), None)
        if element is None:
            return tag[0]
        if element.tag == "style":
            rules = flattened(element.text or "", home)
        else:
            kinds = element.get("rel", "").lower().split()
            applies = "stylesheet" in kinds and "alternate" not in kinds and element.get("disabled") is None
            rules = linked(element.get("href", ""), home) if applies else []
        text = "".join(map(str, rules)).replace("<", r"\3c ")
        return f'<style media="{escape(element.get("media", ""))}">{text}</style>' if rules else tag[0]

    return _SHEET_TAG.sub(inlined, page)


def self_contained(data: bytes, path: Path, source: str) -> bytes:
    """A saved page's bytes, changed only if a style sheet beside it bears on what shows."""

    def read(address: str) -> str | None:
        # An address that starts with "/" counts from the site's root, which may be any folder above the page.
        for folder in path.absolute().parents if address.startswith("/") else [path.parent]:
            with suppress(OSError, ValueError):
                if (file := folder / address.lstrip("/")).is_file():
                    with file.open("rb") as opened:
                        return sheet_text(opened.read(MAX_SHEET_BYTES))
        return None

    page = decode(data, source)
    whole = with_linked_sheets(page, "", read)
    return data if whole == page else whole.encode()
