"""Retrieve and select the facts for one hypothesis, and write them out for the judge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whyso.documents.fact import Fact
from whyso.models.terms import terms
from whyso.reasoning.methods import Method
from whyso.reasoning.retrieval import VOTE_WEIGHT, Matches, Query, link_terms, match, retrieve
from whyso.selection import Requirements, Theta, select
from whyso.store.knowledge import Knowledge


@dataclass(frozen=True)
class Gathered:
    selected: tuple[Fact, ...]
    """The optimal evidence, the fact nearest the hypothesis first."""
    others: tuple[Fact, ...]
    """The rest of the retrieved facts, the most relevant first."""
    signals: dict[str, float]
    """Scores of retrieval and selection, which the decision weighs."""


def gather(query: Query, knowledge: Knowledge, method: Method, theta: Theta, required: Requirements) -> Gathered:
    index = knowledge.index
    matches = match(query, knowledge)
    found = retrieve(query, matches.relevance, index, method.retrieved, method.chains)
    wanted = [max(group, key=matches.relevance.__getitem__) for group in required.wanted(index.facts)]
    found = list(dict.fromkeys(found + wanted))
    facts = [index.facts[position] for position in found]
    selection = select(
        query.terms,
        [frozenset(index.entries[position].terms) for position in found],
        (matches.relevance if method.judge else matches.cosine + VOTE_WEIGHT * matches.votes)[found],
        [link_terms(fact.text) is not None for fact in facts],
        theta,
        required.constraints(facts, method.constraints),
        method.chains,
    )
    selected = tuple(facts[at] for at in selection.chosen)
    others = tuple(fact for at, fact in enumerate(facts) if at not in selection.chosen)
    return Gathered(selected, others, {"selection": selection.score} | _signals(matches))


def _signals(matches: Matches) -> dict[str, float]:
    scores = {
        "cosine": matches.cosine,
        "words": matches.words,
        "together": matches.stem * matches.option,
        "option_cosine": matches.cosine * matches.option,
        "stem": matches.stem,
        "option": matches.option,
    }
    return {name: float(np.max(values, initial=0)) for name, values in scores.items()}


def premise(facts: Sequence[Fact], hypothesis: str) -> str:
    """The facts as one passage, each after the sentence that it leans on.

    Headings are shown if one names something in the hypothesis that its fact leaves unsaid.
    """
    wanted = set(terms(hypothesis))
    with_headings = any(wanted.intersection(terms(f.heading or "")).difference(terms(f.reading)) for f in facts)
    sentences: list[str] = []
    for fact in sorted(facts, key=lambda fact: (fact.source, fact.start)):
        before = [part.text for part in fact.context if part.kind == "previous"]
        sentences += [*([fact.heading] if with_headings and fact.heading else []), *before, fact.text]
    return " ".join(
        text if text.endswith((".", "!", "?", '."', ".”")) else f"{text}." for text in dict.fromkeys(sentences)
    )
