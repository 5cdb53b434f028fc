"""A table's row, with its column names, as English."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from whyso.documents import english, wording
from whyso.documents.sentences import MAX_PIECE, MAX_SENTENCE, piece_spans, size, tidy

_UNSPECIFIC = frozenset(["", "name", "item", "term", "title", "key", "field", "property", "attribute", "parameter"])
_MEANINGS = frozenset(["value", "definition", "meaning", "description"])
_UNIT = re.compile(r"(.+?) ?[(\[](?:in )?([^\s()\[\]]{1,12})[)\]]")
_NUMBER = re.compile(r"[-+−]?\d[\d.,]*")
_NAMING = re.compile(r"(?:(?!(?:first|last|user|file) )\w+ )?name|item|title|product", re.IGNORECASE)
_FIGURES = re.compile(r"[^A-Za-z]+")
_TOTAL = re.compile(r"(?:grand |sub-?)?total|average", re.IGNORECASE)
# What spreadsheets and data frames write where a value could not be worked out.
_NO_VALUE = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|NaN|NaT")
_MAX_NAME = 35


def row_sentences(columns: Sequence[str], cells: Sequence[str]) -> Iterator[str]:
    """One sentence for the row, or several when it is too long for one. The subject of each is the first cell, or
    the row's name if that cell is only a number.

    >>> list(row_sentences(["Pump", "Weight (kg)", "Used for"], ["Vale", "12", "wells"]))
    ['The weight of the pump Vale is 12 kg; it is used for wells.']
    """
    if len(columns) > 1 and any(len(name) > 4 for name in columns) and "".join(columns).isupper():
        columns = list(map(_unshouted, columns))
    named = [(tidy(name).rstrip(":"), tidy(cell)) for name, cell in zip_longest(columns, cells, fillvalue="")]
    # Such a cell may be the very thing that a row describes.
    named[1:] = [(name, cell) for name, cell in named[1:] if not _NO_VALUE.fullmatch(cell)]
    named = [(name, cell) for name, cell in named if any(map(str.isalnum, cell)) or cell in ("✓", "✔", "✗", "✘")]
    if not named:
        return
    if named[0][0] and _FIGURES.fullmatch(named[0][1]):
        naming = (at for at, (name, cell) in enumerate(named) if _NAMING.fullmatch(name) and not _is_sentence(cell))
        named.insert(0, named.pop(next(naming, 0)))
    if len(named) == 1 or size(" ".join(named[0])) > _MAX_NAME or not columns or _is_sentence(named[0][1]):
        yield from _short(_unnamed(named))
        return
    subject = _subject(*named[0])
    worded = _clause if named[0][0] else _crossing
    clauses: list[str] = []
    for name, cell in named[1:]:
        for start, end in piece_spans(cell):
            value = cell[start:end].strip().removesuffix(".")
            if clauses and size("; ".join([*clauses, worded(None, name, value)])) >= MAX_SENTENCE:
                yield from _short(english.capitalised("; ".join(clauses)) + ".")
                clauses = []
            clauses.append(worded(None if clauses else subject, name, value))
    yield from _short(english.capitalised("; ".join(clauses)) + ".")


def _unshouted(name: str) -> str:
    """In a header that is all capitals, only the shortest words are likely to be abbreviations."""
    return re.sub(r"\b[A-Z]{4,}\b|\((?:KG|KM|CM)\)", lambda word: word[0].lower(), name)


def _is_sentence(cell: str) -> bool:
    return english.has_stop(cell) and len(cell.split()) > 3


def _short(text: str) -> list[str]:
    if len(text) <= MAX_PIECE or size(text) <= MAX_SENTENCE:
        return [text]
    return [text[start:end].strip() for start, end in piece_spans(text)]


def _unnamed(named: list[tuple[str, str]]) -> str:
    first, *rest = (f"{name}: {cell}" if name else cell for name, cell in named)
    text = f"{first.rstrip(':')}{';' if named[0][0] else ':'} {'; '.join(rest)}" if rest else first
    return text if english.has_stop(text) else text + "."


def _lowered(name: str) -> str:
    name = name.lower() if name.isupper() and len(name) > 4 else name  # Shorter ones are often abbreviations.
    return " ".join(english.uncapitalised(word) if len(word) > 1 else word for word in name.replace("_", " ").split())


def _subject(name: str, cell: str) -> str:
    name = _lowered(name)
    if _TOTAL.fullmatch(cell):
        return f"the {cell.lower()}"
    if name in _UNSPECIFIC or set(english.words_of(name)) & set(english.words_of(cell)):
        return cell
    return f"{name} {cell}" if _NUMBER.fullmatch(cell) else f"the {name} {cell}"


def _crossing(subject: str | None, name: str, value: str) -> str:
    """With nothing in the corner cell, either the rows or the columns may be the things described."""
    return f"{subject}, {name}: {value}" if subject else f"{name}: {value}"


def _clause(subject: str | None, name: str, value: str) -> str:
    """What one cell says of the subject, which is "it" once it has been named."""
    name = _lowered(name)
    if (unit := _UNIT.fullmatch(name)) and _NUMBER.fullmatch(number := value.removesuffix(unit[2]).strip()):
        name, value = unit[1], f"{unit[2]}{number}" if unit[2] in "$£€" else f"{number} {unit[2]}"
    value = {"✓": "yes", "✔": "yes", "✗": "no", "✘": "no"}.get(value, value)
    words, it = english.words_of(name), subject or "it"
    if not words:
        return f"{subject}: {name} {value}".replace("  ", " ") if subject else f"{name} {value}".strip()
    if name in _MEANINGS:
        if value[:1].isdigit():
            return f"{it} is {value}"
        entry = (wording.definition(f"{it}: {value}") or f"{it}: {value}").removesuffix(".")
        return entry if subject else f"its {name} is {value}"
    if (
        value.lower() in ("yes", "no")
        and len(words) == 1
        and (english.is_participle(name) or name.endswith(("able", "proof")))
    ):
        return f"{it} is {'not ' * (value.lower() == 'no')}{name}"
    if words[-1] in english.PREPOSITIONS and english.is_participle(words[0]):
        return f"{it} is {name} {value}"
    if name.endswith("?") or words[0] in english.SUBORDINATORS | english.AUXILIARIES or value.lower() in ("yes", "no"):
        return f"for {it}, {name.rstrip('?')}: {value}"
    verb = "are" if english.is_plural(name) else "is"
    return f"the {name} of {subject} {verb} {value}" if subject else f"its {name} {verb} {value}"
