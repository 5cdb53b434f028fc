"""Put an option into a sentence with one or more blanks, or at the end of an unfinished one."""

import re

from whyso.questions.stems import BLANK
from whyso.questions.wording import attach, lowered, sentence, trimmed

MAX_BLANKS = 20
"""Any further blanks stay as they are."""

_SEPARATORS = (
    r";",
    r"\.{3,}|…",
    r"\s[-–—]+\s|\|",
    r",(?!\d{3})(?: and\b)?",
    r"/",
    r",(?: and\b)?|\band\b",
    r":",
    r"\s",
)


def fill(text: str, option: str) -> str:
    """
    >>> fill("The ___ sends, while a(n) ___ listens.", "master; agent")
    'The master sends, while an agent listens.'
    """
    pieces = BLANK.split(text, maxsplit=MAX_BLANKS)
    if len(pieces) == 1:
        pieces = [re.sub(r"[\s:…]+$|\s*\.{2,}$|\s*[?–—-]$", "", text) + " ", ""]
    parts = _parts(trimmed(option), len(pieces) - 1)
    filled = pieces[0]
    for part, after in zip(parts, pieces[1:], strict=True):
        if filled[-1:].isalnum():
            filled += " "
        filled = attach(filled, lowered(part) if filled.strip() else part)
        filled = _once(filled, part, after)
    return sentence(filled.rstrip("?"))


def _parts(option: str, count: int) -> list[str]:
    """One part of the option for each blank."""
    if count > 1:
        for separator in _SEPARATORS:
            parts = [part.strip() for part in re.split(separator, option)]
            if len(parts) == count and all(parts):
                return parts
    return [option] * count


def _once(filled: str, part: str, after: str) -> str:
    """`filled` and `after`, without a word that both the option and the stem supply: "REM sleep" + " sleep"."""
    following = re.match(r" (\w+)\b", after)
    if following and part.lower().endswith(" " + following[1].lower()):
        return filled + after[following.end() :]
    return filled + (" " if re.match(r"\w\w\w", after) else "") + after
