"""What a quote may be taken to say, given the parts of its document that it leans on."""

import re
from itertools import product
from typing import Any

from whyso.kernel.operators import FUNCTION_WORDS, OPERATORS
from whyso.kernel.sentence import require
from whyso.kernel.tokens import keys, spell, tokenize

Premise = dict[str, Any]
Frame = tuple[list[str], list[str]]

_GLUE = frozenset(["the", "a", "of", "is", "have", "for", "and", "it", "its"])
_OMITTED = frozenset(["the", "following", "and", "or", "|"])
_RESTRICTING = FUNCTION_WORDS | {"a", "an", "when"}
_ARTICLES: tuple[list[str], ...] = ([], ["a"], ["the"])
_LINKS = [link.split() for link in ("is", "refers to", "means", "is defined as", "is best defined as", "")]
_CONVERSE_LINKS = [link.split() for link in ("is", "is called", "is termed", "is known as", "is referred to as")]
_DISOWNING = re.compile(
    r"(?i)\b(?:myths?|misconceptions?|fallac(?:y|ies)|rumou?rs?|falsehoods?|false|untrue|incorrect|don'?ts|do not|never"
    r"|obsolete|superseded|hypothetical)\b"
)


def check_location(premise: Premise) -> None:
    for piece in (premise, *premise.get("context", ())):
        quote, start, end = piece["quote"], piece["start"], piece["end"]
        require(isinstance(quote, str) and 0 <= start == end - len(quote), "a quote does not fill its offsets")
    require(isinstance(premise["source"], str), "a premise has no source")


def read_premise(premise: Premise) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The tokens that the premise asserts, and what that reading assumes.

    `text` may make a sentence of a glossary line, or work in words of the lead-in, heading or table columns. It may
    not leave out the lead-in, which can deny its list or set a condition on it.
    """
    quoted = tokenize(premise["quote"])
    tokens = tokenize(premise["text"]) if "text" in premise else quoted
    context = [(part["kind"], keys(tokenize(part["quote"]))) for part in premise.get("context", ())]
    context = [(kind, words) for kind, words in context if kind != "previous"]
    kinds, said, own = list(dict.fromkeys(kind for kind, _ in context)), keys(tokens), keys(quoted)
    require(said and "?" not in tokens, "a question asserts nothing")
    require(not _DISOWNING.search(premise.get("heading", "")), "the heading may disown what stands under it")
    require(all(_keeps(said, words) for kind, words in context if kind == "lead-in"), "the reading omits the lead-in")
    if said == own:
        return quoted, ()
    if not context:
        meaning, frames = definition_frames(quoted)
        middle = keys(meaning)
        require(any(said == before + middle + after for before, after in frames), "the reading is not of the quote")
        return tokens, (f"The line “{spell(quoted)}” is a definition.",)
    if "columns" in kinds:
        require(set(said) >= OPERATORS.intersection(own), "the reading omits an operator of the row")
    else:
        require(_keeps(said, own), "the reading omits words of the quote")
    known = _GLUE.union(own, *(words for _, words in context))
    require(known.issuperset(said), "the reading has words that are not in the quote or its context")
    return tokens, (f"With its {' and '.join(kinds)}, “{spell(quoted)}” says “{spell(tokens)}”",)


def definition_frames(line: tuple[str, ...]) -> tuple[tuple[str, ...], list[Frame]]:
    """The meaning in a line "term: meaning", and each pair of words before and after it that makes a sentence of it.

    The meaning may come first if it singles something out: "penguin: a bird that swims" names one such bird of many.
    """
    colon = next((place for place, token in enumerate(line) if token in (":", "—")), 0)
    term, meaning = keys(line[:colon]), line[colon + 1 :]
    one_of_many = keys(meaning[:1]) == ["a"]
    meaning = meaning[keys(meaning[:1]) in _ARTICLES[1:] :]
    terms = [term, [word for word in term if word[0] != "("]] if term else []
    ways = list(product(terms, _ARTICLES, [["a"]] if one_of_many else _ARTICLES))
    frames: list[Frame] = [([*the, *term, *link, *a], []) for (term, the, a), link in product(ways, _LINKS)]
    if not (one_of_many or _RESTRICTING.isdisjoint(meaning)) and OPERATORS.isdisjoint(keys(meaning[:1])):
        frames += [(a, [*link, *the, *term]) for (term, the, a), link in product(ways, _CONVERSE_LINKS)]
    return meaning, frames


def _keeps(reading: list[str], words: list[str]) -> bool:
    """Whether the reading has the words in order. A caption may lose "Table", a lead-in "the following", and an item
    its final "and"."""
    words = words[words[:1] == ["table"] :]
    while words and words[-1] in _OMITTED:
        words = words[:-1]
    remaining = iter(reading)
    return all(word in remaining for word in words)
