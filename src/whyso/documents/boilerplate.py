"""Which parts of a web page are not its content: what does not show, and the menus around what does."""

from whyso.documents.cascade import Cascade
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


class Boilerplate:
    """`element in boilerplate` tells whether it is a menu or the like."""

    def __init__(self, page: Element) -> None:
        self._cascade = Cascade(page)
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
        classes, name = element.get("class", "").split(), element.get("id", "")
        return (
            element.get("role") in _FURNITURE_ROLES
            or element.get("epub:type") in ("noteref", "pagebreak", "toc")
            or not _FURNITURE_NAMES.isdisjoint(classes)
            or (name.lower() in _FURNITURE_NAMES and tag in ("div", "ul", "table"))
        )

    def hides(self, element: Element) -> bool:
        # Pages hide their whole body until a script has run.
        return element.tag not in ("html", "body", "main") and bool(
            element.get("hidden") not in (None, "until-found")
            or HIDING_STYLE.search(element.get("style", ""))
            or self._cascade.hides(element)
        )


def is_menu(element: Element) -> bool:
    """Whether a list holds nothing but links."""
    links = element.findall(".//a[@href]")
    return len(links) >= 2 and sum(map(_letters, links)) >= 0.9 * _letters(element)


def _letters(element: Element) -> int:
    return len("".join("".join(element.itertext()).split()))
