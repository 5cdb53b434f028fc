"""Confirm that the quotes of a proof still stand in their documents."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from whyso.documents.fact import Fact
from whyso.kernel.premises import Premise, read_premise
from whyso.kernel.tokens import tokenize
from whyso.logic.drafts import asserted
from whyso.logic.glossaries import is_definition


def lost_quote(given: dict[str, Any], facts_of: Callable[[str], Sequence[Fact] | None]) -> str | None:
    """Why a quote of a verified proof or result no longer stands, or None if they all do.

    A quote may have moved or been wrapped anew. It must still be a whole fact, and say the same in its context: finding
    "the dam is unsafe" inside "It is false that the dam is unsafe" confirms nothing.
    """
    for premise, is_read in _premises(given):
        facts, source = facts_of(premise["source"]), premise["source"]
        if facts is None:
            return f"{source} is not among the documents"
        nearest = sorted(facts, key=lambda fact: abs(fact.start - premise["start"]))
        same = (fact for fact in nearest if tokenize(fact.quote) == tokenize(premise["quote"]))
        if not any(not is_read or _says_the_same(premise, fact) for fact in same):
            return f"{source} no longer says “{' '.join(premise['quote'].split())}”"
    return None


def _premises(given: dict[str, Any]) -> Iterator[tuple[Premise, bool]]:
    """Each premise, and whether a rule reads it."""
    if "proof" in given:
        for part in (given["proof"], *given.get("claims", ()), *given.get("options", ())):
            yield from _premises(part) if part else ()
    elif "join" in given:
        for part in given["parts"]:
            yield from _premises(part)
    else:
        read = {place for step in given["steps"] if step["rule"] != "opinion" for place in step.get("premises", ())}
        yield from ((premise, place in read) for place, premise in enumerate(given["premises"]))


def _says_the_same(premise: Premise, fact: Fact) -> bool:
    before = [tokenize(part["quote"]) for part in premise.get("context", ()) if part["kind"] == "previous"]
    now = [tokenize(part.quote) for part in fact.context if part.kind == "previous"]
    reading = replace(fact, text=premise["text"]) if "text" in premise and is_definition(fact) else fact
    return read_premise(premise)[0] == asserted(reading) and before == now
