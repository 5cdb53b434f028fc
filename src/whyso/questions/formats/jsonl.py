"""JSON Lines, as ARC has them, and the same rows in one JSON array."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from whyso.errors import InputError
from whyso.questions.formats.items import read_item, split_lines
from whyso.questions.formats.keys import read_key
from whyso.questions.limits import lettered
from whyso.questions.question import BadRow, Claim, Option, Question

Kind = Literal["questions", "claims"]

_QUESTION_ROW = '{"question": {"stem": "...", "choices": [{"label": "A", "text": "..."}]}}'
_CLAIM_ROW = '{"claim": "..."}'


def read_json(text: str, name: str, kind: Kind | None, *, with_keys: bool) -> Iterator[Question | Claim | BadRow]:
    """With no `kind`, each row's own keys say which it is."""
    for place, row in _rows(text):
        if isinstance(row, Exception) or not isinstance(row, dict):
            fault = (
                f"this is not valid JSON ({_cause(row)})" if isinstance(row, Exception) else "this is not a JSON object"
            )
            example = _CLAIM_ROW if kind == "claims" else _QUESTION_ROW
            yield BadRow(None, f"{name}, {place}: {fault}. Write one object a line, such as {example}.")
            continue
        row_id = row.get("id")
        row_id = row_id if row_id is None or isinstance(row_id, str | int) else json.dumps(row_id)
        if kind == "claims" or (kind is None and "claim" in row):
            yield read_item(partial(_claim, row), name, place, row_id)
        else:
            yield read_item(partial(_question, row, with_keys), name, place, row_id)


def _cause(error: Exception) -> str:
    return (
        f"{error.msg.removesuffix(' at')} at column {error.colno}"
        if isinstance(error, json.JSONDecodeError)
        else "too large or deep"
    )


def _parsed(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        return error


def _rows(text: str) -> list[tuple[str, object]]:
    lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    if lines and not isinstance(_parsed(lines[0][1]), dict):
        whole = _parsed(text)
        if isinstance(whole, list | dict):
            return [(f"item {n}", row) for n, row in enumerate(whole if isinstance(whole, list) else [whole], 1)]
        if isinstance(whole, json.JSONDecodeError) and lines[0][1].strip() in ("[", "{", "[{"):
            return [(f"line {whole.lineno}", whole)]
    return [(f"line {number}", _parsed(line.strip().removesuffix(","))) for number, line in lines]


def _claim(row: dict[str, Any]) -> Claim:
    if not isinstance(row.get("claim"), str):
        advice = "Use `whyso ask --file` for questions" if "question" in row else f"Write it as {_CLAIM_ROW}"
        raise InputError(f'the row has no "claim" text. {advice}.')
    label = row.get("label")
    return Claim(row["claim"], label=None if label is None else str(label), evidence=_evidence(row))


def _question(row: dict[str, Any], with_keys: bool) -> Question:
    asked = row.get("question")
    stem = asked.get("stem") if isinstance(asked, dict) else asked
    if not isinstance(stem, str):
        advice = "Use `whyso check --file` for claims" if "claim" in row else f"Write it as {_QUESTION_ROW}"
        raise InputError(f'the row has no "question" with a "stem". {advice}.')
    holder = asked if isinstance(asked, dict) and "choices" in asked else row
    options = _options(holder.get("choices", holder.get("options")))
    key = row.get("answerKey") if with_keys else None
    written = [] if key is None else [_text(part, '"answerKey"') for part in (key if isinstance(key, list) else [key])]
    keys = [label for part in written for label in _labels(part, options)]
    return Question(stem, options, keys=tuple(keys), evidence=_evidence(row))


def _labels(key: str, options: tuple[Option, ...]) -> tuple[str, ...]:
    if not options or any(key == option.label for option in options):
        return (key,) if key.strip() else ()
    return read_key(key, options)


def _options(choices: object) -> tuple[Option, ...]:
    if choices is None:
        return ()
    if isinstance(choices, dict):
        # Hugging Face's copy of ARC holds the labels and the texts as two lists.
        labels, texts = choices.get("label"), choices.get("text")
        paired = isinstance(labels, list) and isinstance(texts, list) and len(labels) == len(texts)
        pairs = zip(labels, texts, strict=True) if paired else choices.items()  # type: ignore[arg-type]
        choices = [{"label": label, "text": text} for label, text in pairs]
    if not isinstance(choices, list):
        raise InputError(f'"choices" is not a list. Write the row as {_QUESTION_ROW}.')
    given = [choice if isinstance(choice, dict) else {"text": choice} for choice in choices]
    options = lettered([_text(choice.get("text"), 'a choice\'s "text"') for choice in given])
    return tuple(
        Option(_text(choice.get("label", option.label), 'a choice\'s "label"').strip(), option.text)
        for choice, option in zip(given, options, strict=True)
    )


def _text(value: object, what: str) -> str:
    if not isinstance(value, str | int | float):
        raise InputError(f"{what} is missing or is not text. Write it in double quotes.")
    return str(value)


def _evidence(row: dict[str, Any]) -> tuple[str, ...] | None:
    evidence = row.get("evidence")
    if evidence is None:
        return None
    texts = evidence if isinstance(evidence, list) else [evidence]
    if not all(isinstance(text, str) for text in texts):
        raise InputError('"evidence" is neither a text nor a list of texts. Write each in double quotes.')
    return tuple(texts)
