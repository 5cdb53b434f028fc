"""What a quote may be taken to say, given the parts of its document that it leans on."""

import re
from typing import Any

from whyso.kernel.sentence import require
from whyso.kernel.tokens import keys, spell, tokenize

Premise = dict[str, Any]

_GLUE = frozenset(["the", "a", "of", "is", "have", "for", "and", "'s", "|"])
_DISOWNING = re.compile(
    r"\b(?:myths?|misconceptions?|fallac(?:y|ies)|rumou?rs?|falsehoods?|false|untrue|incorrect|don'?ts|do not|never"
    r"|obsolete|superseded|hypothetical)\b",
    re.IGNORECASE,
)


def check_location(premise: Premise) -> None:
    for piece in (premise, *premise.get("context", ())):
        quote, start, end = piece["quote"], piece["start"], piece["end"]
        require(
            isinstance(quote, str) and start >= 0 and end - start == len(quote), "a quote does not fill its offsets"
        )
    require(isinstance(premise["source"], str), "a premise has no source")


def read_premise(premise: Premise) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The tokens that the premise asserts, and what that reading assumes.

    `text` may add words of the lead-in, heading or table columns to the quote. It may leave out no word of the quote,
    and none of a lead-in, which can deny its list or set a condition on it.
    """
    quoted = tokenize(premise["quote"])
    tokens = tokenize(premise["text"]) if "text" in premise else quoted
    context = [part for part in premise.get("context", ()) if part["kind"] != "previous"]
    require(tokens and "?" not in tokens, "a question asserts nothing")
    require(not _DISOWNING.search(premise.get("heading", "")), "the heading may disown what stands under it")
    said = keys(tokens)
    lead_ins = [keys(tokenize(part["quote"])) for part in context if part["kind"] == "lead-in"]
    for own in (keys(quoted), *lead_ins):
        remaining = iter(said)
        require(
            all(word in remaining for word in own if word != "|"), "the reading omits words of the quote or lead-in"
        )
    if said == keys(quoted):
        return quoted, ()
    known = _GLUE.union(keys(quoted), *(keys(tokenize(part["quote"])) for part in context))
    require(context and known.issuperset(said), "the reading has words that are not in the quote or its context")
    kinds = " and ".join(dict.fromkeys(part["kind"] for part in context))
    return tokens, (f"With its {kinds}, “{spell(quoted)}” says “{spell(tokens)}”",)
