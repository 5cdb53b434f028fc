"""Answer keys as people write them: letters, numbers, or the answer's own text."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from whyso.errors import InputError
from whyso.questions.question import Option

Style = Literal["letters", "text", "from 1", "from 0"]

_SEPARATOR = re.compile(r"[\s,;/|&+]+(?:and\s+)?", re.I)
_LABEL = re.compile(r"\(?([a-z]|\d{1,2})(?:\.0)?[.):]?", re.I)
_PREFIX = re.compile(r"\b(?:option|answer|choice)s?[\s_]*", re.I)
_LABEL_AND_TEXT = re.compile(r"\(?([a-z])\s?[.):-]\s+(.+)", re.I | re.S)
_SAME = {"t": "true", "f": "false", "y": "yes", "n": "no"}


def plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split()).rstrip(".")


def labels_of(key: str, options: Sequence[Option], style: Style) -> tuple[str, ...] | None:
    """The labels that `key` names when read in this style, or None if it cannot be read so."""
    if style == "text":
        return _by_text(key, options)
    key = unicodedata.normalize("NFKC", key)
    if style == "letters" and (both := _LABEL_AND_TEXT.fullmatch(key.strip())):
        by_letter = labels_of(both[1], options, style)
        if by_letter and by_letter == _by_text(both[2], options):
            return by_letter
    names = [_LABEL.fullmatch(part) for part in _SEPARATOR.split(_PREFIX.sub("", key).strip(" []\"'")) if part]
    if style == "letters" and not all(names) and re.fullmatch(r"[A-H]{2,8}", key.strip()):
        names = [_LABEL.fullmatch(letter) for letter in key.strip()]
    if style == "letters":
        known = {option.label.lower(): option.label for option in options}
    else:
        first = ord("A") - (style == "from 1")
        known = {str(ord(option.label) - first): option.label for option in options}
    found = [known.get(name[1].lower()) if name else None for name in names]
    return tuple(dict.fromkeys(filter(None, found))) if found and all(found) else None


def _by_text(key: str, options: Sequence[Option]) -> tuple[str, ...] | None:
    exact = {option.text.strip(): option.label for option in reversed(options)}
    known = {plain(option.text): option.label for option in reversed(options)}
    for parts in ([key], re.split(r"[;|\n]", key), key.split(",")):
        found = [exact.get(p.strip()) or known.get(plain(p)) or known.get(_SAME.get(plain(p), "\0")) for p in parts]
        if all(found):
            return tuple(filter(None, found))
    return None


def read_key(key: str, options: Sequence[Option], style: Style = "letters") -> tuple[str, ...]:
    """In the file's own style if it can be, else as letters or text, which cannot be misread."""
    if not key.strip():
        return ()
    for attempt in (style, "letters", "text"):
        if labels := labels_of(key, options, attempt):
            return labels
    counted = f", counting {style}" if style.startswith("from") else ""
    raise InputError(
        f'the answer "{key.strip()[:80]}" is not one of this question\'s options '
        f"({', '.join(option.label for option in options)}{counted}). Write the right option's letter or its text."
    )


def column_style(rows: Sequence[tuple[str, Sequence[Option]]], name: str, first_number: int | None) -> Style:
    """The style in which most of a column's keys can be read. `first_number` is the first option's, if known."""
    numbered: list[Style] = ["from 1", "from 0"] if first_number is None else ["from 1" if first_number else "from 0"]
    styles: list[Style] = ["letters", "text", *numbered]
    readings = {style: [labels_of(key, options, style) for key, options in rows] for style in styles}
    counts = {style: sum(map(bool, found)) for style, found in readings.items()}
    best, *rivals = [style for style in styles if counts[style] == max(counts.values())]
    rivals = [style for style in rivals if readings[style] != readings[best]]
    if best == "letters" or not rivals:
        return best
    if best == "text":
        raise InputError(
            f"{name}: the answers are numbers that could be an option's text or its position. "
            "Write the answers as letters (A for the first option)."
        )
    raise InputError(
        f"{name}: the answers are numbers that could count from 0 or from 1, and the file does not show which. "
        "Write them as letters (A for the first option), or pass --keys-from 0 or --keys-from 1."
    )
