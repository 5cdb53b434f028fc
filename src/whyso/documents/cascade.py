"""Which elements of a web page its style sheets hide."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cssselect
from lxml import etree

from whyso.documents.css import Rule, on_screen, rules_of
from whyso.documents.xml import Element

MAX_TRIALS = 100_000
"""A selector that could take more steps than this on one element is passed over."""

# What a reader does to open a tab or a folded answer.
_OPENED = re.compile(r"(?<!:not\():(?:hover|focus(?:-within)?|active|checked|target)\b(?!-)")


class _Upwards(cssselect.HTMLTranslator):
    """Tests one element, as browsers do, where cssselect would search the whole page for each rule."""

    def xpath_descendant_combinator(self, left: Any, right: Any) -> Any:
        return right.add_condition(f"ancestor::{left}")

    def xpath_child_combinator(self, left: Any, right: Any) -> Any:
        return right.add_condition(f"parent::{left}")

    def xpath_direct_adjacent_combinator(self, left: Any, right: Any) -> Any:
        return right.add_condition(f"preceding-sibling::*[1]/self::{left}")

    def xpath_indirect_adjacent_combinator(self, left: Any, right: Any) -> Any:
        return right.add_condition(f"preceding-sibling::*[position() < 100]/self::{left}")


@dataclass(frozen=True, slots=True)
class _Selector:
    name: str
    """An id, class or tag that the element must have, or "*"."""
    combinators: int
    specificity: tuple[int, int, int]
    test: etree.XPath

    def matches(self, element: Element) -> bool:
        if self.combinators > 1:
            depth = sum(1 for _ in element.iterancestors())
            if math.comb(depth, min(self.combinators, depth // 2)) > MAX_TRIALS:
                return False
        return bool(self.test(element))


class Cascade:
    def __init__(self, page: Element) -> None:
        sheets = page.xpath("//style[not(ancestor::noscript or ancestor::template)]")
        rules = [rule for sheet in sheets for rule in on_screen(rules_of(sheet.text or ""), sheet.get("media", ""))]
        contested = {rule.property for rule in rules if rule.hides()}
        self._rules: dict[tuple[bool, str], list[tuple[_Selector, int, Rule]]] = defaultdict(list)
        for order, rule in enumerate(rule for rule in rules if rule.property in contested):
            for selector in _compiled(rule.selectors if rule.hides() else _OPENED.sub(":nth-child(n)", rule.selectors)):
                self._rules[rule.hides(), selector.name].append((selector, order, rule))
        self._panels = {name for names in page.xpath("//@aria-controls") for name in names.split()}

    def hides(self, element: Element) -> bool:
        """A tab or a folded answer, which a click would show, is not hidden."""
        if not self._rules or element.get("role") == "tabpanel" or element.get("id") in self._panels:
            return False
        if not (hiding := list(self._matching(element, True))):
            return False
        by_weight = sorted([*hiding, *self._matching(element, False)], key=lambda pair: pair[0])
        winners = {rule.property: rule for _, rule in by_weight}
        own = {rule.property for rule in rules_of(f"*{{{style}}}")} if (style := element.get("style")) else ()
        return any(rule.hides() and (rule.important or name not in own) for name, rule in winners.items())

    def _matching(self, element: Element, hiding: bool) -> Iterator[tuple[tuple[Any, ...], Rule]]:
        classes = (f".{name}" for name in element.get("class", "").split())
        for name in ("*", element.tag, f"#{element.get('id')}", *classes):
            for selector, order, rule in self._rules.get((hiding, name), ()):
                if selector.matches(element):
                    yield (rule.important, selector.specificity, order), rule


@lru_cache(maxsize=1 << 12)
def _compiled(selectors: str) -> tuple[_Selector, ...]:
    """As in a browser, a list with a selector that is not understood matches nothing."""
    try:
        return tuple(
            _Selector(
                _name(parsed.parsed_tree),
                repr(parsed).count("CombinedSelector"),
                parsed.specificity(),
                etree.XPath(_Upwards().selector_to_xpath(parsed, "self::")),
            )
            for parsed in cssselect.parse(selectors)
            if not parsed.pseudo_element
        )
    except (cssselect.SelectorError, etree.XPathError, RecursionError, ValueError):
        return ()


def _name(node: Any) -> str:
    node = node.subselector if isinstance(node, cssselect.parser.CombinedSelector) else node
    while not isinstance(node, cssselect.parser.Element):
        if isinstance(node, cssselect.parser.Hash):
            return f"#{node.id}"
        if isinstance(node, cssselect.parser.Class):
            return f".{node.class_name}"
        node = node.selector
    return (node.element or "*").lower()
