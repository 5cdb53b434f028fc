"""How large a question or claim may be, and what else makes one unusable."""

import string
from collections.abc import Sequence
from typing import TypeVar

from whyso.errors import InputError
from whyso.questions.question import Claim, Option, Question

Item = TypeVar("Item", Question, Claim)

MAX_OPTIONS = len(string.ascii_uppercase)
MAX_STEM_CHARACTERS = 10_000
MAX_OPTION_CHARACTERS = 2_000
MAX_CLAIM_CHARACTERS = 100_000


def lettered(texts: Sequence[str]) -> tuple[Option, ...]:
    """Options labelled A, B, C, ..."""
    _check_count(len(texts))
    return tuple(map(Option, string.ascii_uppercase, texts))


def checked(item: Item) -> Item:
    """The item itself, or an InputError that says why it cannot be run."""
    if isinstance(item, Claim):
        _check_text(item.text, "the claim", MAX_CLAIM_CHARACTERS)
        return item
    _check_text(item.stem, "the question", MAX_STEM_CHARACTERS)
    _check_count(len(item.options))
    labels = [option.label for option in item.options]
    for option in item.options:
        _check_text(option.text, f"option {option.label}", MAX_OPTION_CHARACTERS)
        if labels.count(option.label) > 1:
            raise InputError(f"two options have the label {option.label}. Give each its own.")
    return item


def _check_count(count: int) -> None:
    if count > MAX_OPTIONS:
        raise InputError(f"the question has {count:,} options, and the limit is {MAX_OPTIONS}. Split it.")


def _check_text(text: str, what: str, limit: int) -> None:
    if not text.strip():
        raise InputError(f"{what} is empty. Write its text, or remove it.")
    if len(text) > limit:
        raise InputError(f"{what} has {len(text):,} characters, and the limit is {limit:,}. Shorten or split it.")
    if not text.isascii() and any("\ud800" <= character <= "\udfff" for character in text):
        raise InputError(f"{what} holds half of a Unicode character. Type that character again.")
