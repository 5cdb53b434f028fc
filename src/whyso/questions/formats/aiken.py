"""The Aiken format, and quizzes typed like it: a stem, lettered options, and a line such as `ANSWER: B`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from whyso.errors import InputError
from whyso.questions.formats.items import read_item, split_lines, true_or_false
from whyso.questions.formats.keys import plain, read_key
from whyso.questions.question import BadRow, Option, Question

_OPTION = re.compile(r"(?P<star>\*\s*)?\(?(?P<label>[A-Za-z])\s?(?:\)\s*|\.\s+|\.$)(?P<text>.*)")
_KEY = re.compile(r"(?:(?:correct|right) )?(?:answers?|ans|key|correct)\s*[:=]\s*(.*)", re.I)
_FEEDBACK = re.compile(r"(?:feedback|explanation|rationale|points?|ref(?:erence)?|source)\s*:", re.I)
_NUMBER = re.compile(r"(?:Q(?:uestion)?\s*)?(\d{1,5})\s?[.):]\s+(?=\S)", re.I)


@dataclass(slots=True)
class _Draft:
    line: int
    stem: list[str] = field(default_factory=list)
    options: list[tuple[str, list[str]]] = field(default_factory=list)
    starred: list[str] = field(default_factory=list)
    key: str | None = None


def is_aiken(text: str) -> bool:
    lines = [line.strip() for line in split_lines(text)]
    labels = "".join(option["label"].upper() if (option := _OPTION.match(line)) else "-" for line in lines if line)
    return "-AB" in labels or any(map(_KEY.match, lines))


def read_aiken(text: str, name: str, *, with_keys: bool) -> Iterator[Question | BadRow]:
    for draft in _drafts(text):
        stem = "\n".join(draft.stem).strip()
        number = _NUMBER.match(stem)
        build = partial(_question, stem[number.end() if number else 0 :], draft, with_keys)
        yield read_item(build, name, f"line {draft.line}", number[1] if number else None, stem)


def _drafts(text: str) -> list[_Draft]:
    lines = [(number, line.strip()) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    drafts: list[_Draft] = []
    for index, (number, line) in enumerate(lines):
        draft = drafts[-1] if drafts else None
        after_gap = index > 0 and lines[index - 1][0] < number - 1
        option, key = _OPTION.match(line), _KEY.match(line)
        if draft and draft.key is None and key:
            draft.key = key[1]
        elif draft and (draft.options or draft.key is not None) and _FEEDBACK.match(line):
            continue
        elif draft and draft.key is None and option and (draft.options or option["label"] in "Aa"):
            draft.options.append((option["label"].upper(), [option["text"]]))
            draft.starred += [option["label"]] * bool(option["star"])
        elif draft and draft.key is None and draft.options and not after_gap and _is_wrapped(lines, index):
            draft.options[-1][1].append(line)
        elif draft and draft.key is None and not draft.options and not _starts_anew(draft, line, after_gap):
            draft.stem.append(line)
        else:
            drafts.append(_Draft(number, [line]))
    return [draft for draft in drafts if not _is_heading(draft)]


def _is_wrapped(lines: list[tuple[int, str]], index: int) -> bool:
    """Whether a line goes on with an option, rather than starting the next question."""
    for _, line in lines[index : index + 10]:
        if option := _OPTION.match(line):
            return option["label"] not in "Aa"
        if _KEY.match(line) or _NUMBER.match(line):
            return not _NUMBER.match(line)
    return True


def _starts_anew(draft: _Draft, line: str, after_gap: bool) -> bool:
    if _NUMBER.match(line) and (after_gap or _is_heading(draft) or _NUMBER.match(draft.stem[0])):
        return True
    return after_gap and (_is_heading(draft) or draft.stem[-1].endswith("?"))


def _is_heading(draft: _Draft) -> bool:
    """A title such as "Chapter 3 quiz": no options, no key, and not a sentence."""
    if draft.options or draft.key is not None or len(draft.stem) > 3 or _NUMBER.match(draft.stem[0]):
        return False
    return not any(line.endswith((".", "?", "_")) for line in draft.stem)


def _question(stem: str, draft: _Draft, with_keys: bool) -> Question:
    options = tuple(Option(label, " ".join(parts).strip()) for label, parts in draft.options)
    key = (draft.key or ",".join(draft.starred)) if with_keys else ""
    if options:
        return Question(stem, options, keys=read_key(key, options))
    written = plain(draft.key or "")
    if written in ("true", "false"):
        return true_or_false(stem, written == "true" if with_keys else None)
    if re.fullmatch(r"[a-h]", written):
        raise InputError(
            'the answer is a letter, but no options were found. Start each option\'s line with "A) ", "B) ", ...'
        )
    return Question(stem, keys=(key,) if key else ())
