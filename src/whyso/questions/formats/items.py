"""What every reader does with one item: check it, say where it stands, and turn a fault into a BadRow."""

import re
from collections.abc import Callable
from dataclasses import replace

from whyso.errors import InputError
from whyso.questions.limits import Item, checked, lettered
from whyso.questions.question import BadRow, Question

_PREVIEW_CHARACTERS = 300


class UnsupportedItemError(InputError):
    def __init__(self, kind: str) -> None:
        super().__init__(
            f"{kind} items cannot be checked against documents. "
            "Check it yourself, or write it as a multiple-choice, true/false or short-answer question."
        )


def read_item(
    build: Callable[[], Item], name: str, place: str, item_id: str | int | None = None, text: str = ""
) -> Item | BadRow:
    try:
        return replace(checked(build()), id=item_id, place=place)
    except InputError as error:
        preview = " ".join(text[:_PREVIEW_CHARACTERS].split())
        return BadRow(item_id, f"{name}, {place}: {error}", isinstance(error, UnsupportedItemError), preview)


def true_or_false(stem: str, truth: bool | None) -> Question:
    return Question(stem, lettered(["True", "False"]), keys=() if truth is None else ("A" if truth else "B",))


def by_credit(stem: str, answers: list[tuple[str, float]], *, several: bool) -> Question:
    """A question whose options each earn some credit. Where only one may be chosen, part credit is not a key."""
    options = lettered([text for text, _ in answers])
    best = max((credit for _, credit in answers), default=0)
    keys = [
        o.label for o, (_, credit) in zip(options, answers, strict=True) if credit > 0 and (several or credit == best)
    ]
    return Question(stem, options, keys=tuple(keys))


def number_key(value: str, tolerance: str = "") -> str:
    """A numerical answer in words that a sentence can hold."""
    from decimal import Decimal, DecimalException

    try:
        middle, margin = Decimal(value), Decimal(tolerance or 0)
        return f"between {middle - margin} and {middle + margin}" if margin else value.strip()
    except DecimalException:
        raise InputError(f'the answer "{value[:40]}" or its tolerance is not a number. Correct it.') from None


def split_lines(text: str) -> list[str]:
    # str.splitlines also cuts at characters that an editor does not count as line ends.
    return re.split(r"\r\n|\r|\n", text)


def html_text(html: str) -> str:
    """What a student sees of an HTML fragment, apart from pictures."""
    from lxml import etree

    # The space keeps an empty fragment from being an empty document.
    root = etree.HTML(f"<body> {html}".encode(errors="replace"), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    etree.strip_elements(root, "script", "style", etree.Comment, with_tail=False)
    for element in root.iter("p", "br", "div", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "pre"):
        element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    for element in root.iter("sup"):
        if re.fullmatch(r"[-−]?\d+", element.text or ""):
            element.text = f"^{element.text}"
    return " ".join("".join(root.itertext()).split())
