"""Moodle's GIFT format: `::Title:: The stem {=right ~wrong}`, with a blank line between questions."""

import re
from collections.abc import Iterator
from functools import partial

from whyso.errors import InputError
from whyso.questions.formats.items import (
    UnsupportedItemError,
    by_credit,
    html_text,
    number_key,
    read_item,
    split_lines,
    true_or_false,
)
from whyso.questions.question import BadRow, Question

# An escaped character is held in a private-use plane while the syntax is read.
_ESCAPED = "~=#{}:\\n"
_HELD = 0x10FF00
_RELEASE = {_HELD + ord(character): character for character in _ESCAPED} | {_HELD + ord("n"): "\n"}
_TITLE = re.compile(r"\s*::(.*?)::", re.S)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.I)
_ANSWERS = re.compile(r"\{([^{}]*)\}")
_CREDIT = re.compile(r"\s*%(-?\d+(?:[.,]\d+)?)%")
_ID = re.compile(r"\[id:([^\]\[]+)\]")
_TRUTH = {"t": True, "true": True, "f": False, "false": False}


def is_gift(text: str) -> bool:
    return re.search(r"\{\s*(?:[=~]|#\s*[-=\d]|(?:T|F|TRUE|FALSE)\s*[#}])|^::[^\n]*::", text, re.I | re.M) is not None


def read_gift(text: str, name: str) -> Iterator[Question | BadRow]:
    held = re.sub(r"\\([~=#{}:\\n])", lambda escape: chr(_HELD + ord(escape[1])), text)
    for number, comments, block in _blocks(held):
        title = _TITLE.match(block)
        body = block[title.end() :] if title else block
        stated_id = _ID.search(comments)
        item_id = (stated_id[1] if stated_id else title[1] if title else "").translate(_RELEASE).strip() or None
        preview = _plain(body.partition("{")[0], "")
        yield read_item(partial(_question, body), name, f"line {number}", item_id, preview)


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each question's first line number, the comments above it, and its text."""
    blocks: list[tuple[int, str, list[str]]] = []
    comments: list[str] = []
    is_open = after_gap = is_complete = False
    for number, line in enumerate((line.strip() for line in split_lines(text)), 1):
        if line.startswith(("//", "$CATEGORY:")):
            comments.append(line)
        elif not line:
            after_gap = True
        else:
            # People put blank lines among the answers, and leave them out between questions.
            goes_on = line[0] in "=~#}" if is_open else line[0] == "{" and not is_complete
            follows_another = (
                is_complete and not is_open and (line.startswith("::") or "{" in line or line.endswith("?"))
            )
            if not blocks or (after_gap and not goes_on) or follows_another:
                blocks.append((number, " ".join(comments), []))
                is_open = is_complete = False
            blocks[-1][2].append(line)
            if "{" in line or "}" in line:
                is_open = line.rfind("{") > line.rfind("}")
                is_complete = not is_open
            comments, after_gap = [], False
    return ((number, above, "\n".join(lines)) for number, above, lines in blocks)


def _plain(text: str, inherited: str) -> str:
    marked = _FORMAT.match(text)
    kind = marked[1].lower() if marked else inherited
    text = text[marked.end() if marked else 0 :].translate(_RELEASE)
    return html_text(text) if kind == "html" else " ".join(text.split())


def _question(body: str) -> Question:
    before, *rest = _ANSWERS.split(body)
    if any(brace in text for text in (before, *rest[1::2]) for brace in "{}"):
        raise InputError("a brace has no partner. Put the answers between { and }, and write \\{ for a brace itself.")
    if not rest:
        raise UnsupportedItemError("description (no {answers})")
    if len(rest) > 2:
        raise UnsupportedItemError("embedded-answer (cloze)")
    answers, after = rest[0].partition("####")[0].strip(), rest[1]
    marked = _FORMAT.match(before)
    kind = marked[1].lower() if marked else ""
    truth = _TRUTH.get(answers.partition("#")[0].strip().lower())
    has_gap = truth is None and re.search(r"\w", _plain(after, kind) or "") is not None
    stem = _plain(f"{before}_____{after}" if has_gap else before, kind)
    if not answers:
        raise UnsupportedItemError("essay")
    if truth is not None:
        return true_or_false(stem, truth)
    if answers.startswith("#"):
        return Question(stem, keys=tuple(_number(text) for text, credit in _choices(answers[1:]) if credit == 100))
    if "~" not in answers and "->" in answers:
        raise UnsupportedItemError("matching")
    choices = [(_plain(text, kind), credit) for text, credit in _choices(answers)]
    if "~" not in answers:
        return Question(stem, keys=tuple(text for text, credit in choices if credit == 100 and text))
    return by_credit(stem, choices, several=all(credit < 100 for _, credit in choices))


def _choices(answers: str) -> list[tuple[str, float]]:
    """Each answer, without its feedback, and the credit that it earns."""
    lines = answers.strip().split("\n")
    # With one answer a line, an "=" inside a line is text that its author forgot to escape.
    one_a_line = sum(line.startswith(("=", "~")) for line in lines) > 1 and not any("~" in line[1:] for line in lines)
    first, *marked = re.split(r"(?m)^([=~])" if one_a_line else r"([=~])", answers.strip())
    pairs = [("=", first)] * bool(first.strip()) + list(zip(marked[::2], marked[1::2], strict=True))
    choices = []
    for mark, text in pairs:
        stated = _CREDIT.match(text)
        credit = float(stated[1].replace(",", ".")) if stated else 100 * (mark == "=")
        choices.append((text[stated.end() if stated else 0 :].partition("#")[0], credit))
    return choices


def _number(answer: str) -> str:
    low, dots, high = answer.partition("..")
    return f"between {number_key(low)} and {number_key(high)}" if dots else number_key(*answer.strip().split(":", 1))
