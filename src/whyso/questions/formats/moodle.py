"""Moodle XML."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from whyso.errors import InputError
from whyso.questions.formats.items import (
    UnsupportedItemError,
    by_credit,
    html_text,
    number_key,
    read_item,
    true_or_false,
)
from whyso.questions.question import BadRow, Question

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_TYPE_NAMES = {"cloze": "embedded-answer (cloze)", "multianswer": "embedded-answer (cloze)", "match": "matching"}


def read_moodle(data: bytes, name: str) -> Iterator[Question | BadRow]:
    for item in _root(data, name).iterfind("{*}question"):
        if item.get("type") == "category":
            continue
        stem = _text(item.find("{*}questiontext"))
        item_id = (item.findtext("{*}idnumber") or "").strip() or (item.findtext("{*}name/{*}text") or "").strip()
        yield read_item(partial(_question, item, stem), name, f"line {item.sourceline}", item_id or None, stem)


def _root(data: bytes, name: str) -> "Element":
    from lxml import etree

    # huge_tree admits the pictures and sounds that Moodle embeds as text. No entity is ever expanded.
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, huge_tree=True)
    try:
        root = etree.fromstring(re.sub(rb"\A(?:\xef\xbb\xbf)?\s+(?=<)", b"", data), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name} is not well-formed XML: {error.msg}. Correct it, or export it again.") from error
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError(f"{name} declares XML entities, which whyso does not follow. Export it from Moodle again.")
    if etree.QName(root).localname != "quiz":
        raise InputError(f"{name} is not Moodle XML: its root is not <quiz>. Export the quiz as Moodle XML or GIFT.")
    return root


def _text(holder: "Element | None") -> str:
    text = None if holder is None else holder.find("{*}text")
    if holder is None or text is None:
        return ""
    written = "".join(text.itertext())
    is_plain = holder.get("format") in ("plain_text", "markdown")
    return " ".join(written.split()) if is_plain else html_text(written)


def _credit(answer: "Element") -> float:
    try:
        return float(answer.get("fraction", "0").replace(",", "."))
    except ValueError:
        raise InputError(
            'an answer\'s "fraction" is not a number. Write 100 for a right answer and 0 for a wrong one.'
        ) from None


def _question(item: "Element", stem: str) -> Question:
    kind = item.get("type", "untyped").strip().lower()
    if kind not in ("multichoice", "multichoiceset", "oumultiresponse", "truefalse", "shortanswer", "numerical"):
        raise UnsupportedItemError(_TYPE_NAMES.get(kind, kind[:40]))
    answers = [(answer, _text(answer), _credit(answer)) for answer in item.iterfind("{*}answer")]
    right = [(answer, text) for answer, text, credit in answers if credit >= 100 and text != "*"]
    if kind == "shortanswer":
        return Question(stem, keys=tuple(text for _, text in right if text))
    if kind == "numerical":
        keys = [number_key(text, (answer.findtext("{*}tolerance") or "").strip()) for answer, text in right]
        return Question(stem, keys=tuple(keys))
    if kind == "truefalse":
        # Old exports name the two answers in the site's language, with the true one first.
        truths = [{"true": True, "false": False}.get(text.lower(), answer is answers[0][0]) for answer, text in right]
        return true_or_false(stem, truths[0] if truths else None)
    if any(not text and "<img" in "".join(answer.itertext()) for answer, text, _ in answers):
        raise UnsupportedItemError("picture-choice")
    several = kind != "multichoice" or (item.findtext("{*}single") or "").strip().lower() in ("false", "0")
    return by_credit(stem, [(text, credit) for _, text, credit in answers], several=several)
