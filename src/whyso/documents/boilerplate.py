"""Which parts of a web page are not its content: what does not show, and the menus around what does."""

import re

from whyso.documents.embedded import HIDDEN_TAGS, HIDING_STYLE
from whyso.documents.xml import Element

_FURNITURE_TAGS = frozenset("nav menu textarea datalist canvas video audio object rt rp annotation title".split())
_FURNITURE_ROLES = frozenset(
    "navigation banner contentinfo search menu menubar toolbar dialog doc-toc doc-noteref doc-backlink"
    " doc-pagebreak".split()
)
_FURNITURE_NAMES = frozenset(
    "nav navbar navigation navbox breadcrumb breadcrumbs toc cookie-banner cookie-notice cookie-consent skip-link"
    " sr-only visually-hidden screen-reader-text d-none hidden noprint headerlink site-footer site-header"
    " mw-editsection mw-jump-link mw-cite-backlink catlinks printfooter".split()
)
_STYLE_TOKEN = re.compile(r"[{}]|[^{}]+")
_SIMPLE_SELECTOR = re.compile(r"[a-z0-9]*[.#][\w-]+")


class Boilerplate:
    """Answers `element in boilerplate`."""

    def __init__(self, page: Element) -> None:
        self._hidden = {selector for style in page.iter("style") for selector in _hiding_selectors(style.text or "")}
        contents = (main for main in page.iter("main", "article", "section"))
        self._frames = set(page.iter("header", "footer"))
        for content in contents:
            self._frames.difference_update(content.iterchildren("header", "footer"))
            for child in content.iterchildren("div"):
                self._frames.difference_update(child.iterchildren("header", "footer"))

    def __contains__(self, element: Element) -> bool:
        tag = element.tag
        if tag in HIDDEN_TAGS or tag in _FURNITURE_TAGS:
            return True
        if element in self._frames:
            return element.find(".//h1") is None
        if tag == "button":  # The question of a folding FAQ entry is a button too.
            return not "".join(element.itertext()).strip().endswith("?")
        if tag == "sup":
            return element.find("a") is not None
        if not element.attrib or tag in ("html", "body", "main"):
            return False
        if element.get("hidden") not in (None, "until-found") or HIDING_STYLE.search(element.get("style", "")):
            return True
        classes, name = element.get("class", "").split(), element.get("id", "")
        selectors = [f"#{name}", *(f".{one}" for one in classes)]
        return (
            element.get("role") in _FURNITURE_ROLES
            or element.get("epub:type") in ("noteref", "pagebreak", "toc")
            or not _FURNITURE_NAMES.isdisjoint(classes)
            or (name.lower() in _FURNITURE_NAMES and tag in ("div", "ul", "table"))
            or any(selector in self._hidden or tag + selector in self._hidden for selector in selectors)
        )


def is_menu(element: Element) -> bool:
    """Whether a list holds nothing but links."""
    links = element.findall(".//a[@href]")
    return len(links) >= 2 and sum(map(_letters, links)) >= 0.9 * _letters(element)


def _letters(element: Element) -> int:
    return len("".join("".join(element.itertext()).split()))


def _hiding_selectors(sheet: str) -> list[str]:
    """Plain class and id selectors that a page's own style sheet hides, on every screen."""
    found: list[str] = []
    depth, selectors = 0, ""
    for token in _STYLE_TOKEN.findall(re.sub(r"/\*.*?(?:\*/|\Z)", "", sheet, flags=re.DOTALL)):
        if token in ("{", "}"):
            depth = max(0, depth + (1 if token == "{" else -1))
        elif depth == 0:
            selectors = token
        elif depth == 1 and HIDING_STYLE.search(token):
            found += filter(_SIMPLE_SELECTOR.fullmatch, map(str.strip, selectors.split(",")))
            selectors = ""
    return found
