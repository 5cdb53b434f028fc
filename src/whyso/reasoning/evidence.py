"""Retrieve and select the facts for one hypothesis."""

from dataclasses import dataclass

import numpy as np

from whyso.documents.fact import Fact
from whyso.reasoning.methods import Method
from whyso.reasoning.retrieval import Matches, Query, link_terms, match, retrieve
from whyso.selection import Requirements, Theta, select
from whyso.selection.graph import VOTE_SIMILARITY
from whyso.selection.grounding import is_grounding
from whyso.store.knowledge import Knowledge

RELEVANCE_FLOOR = 0.6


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
    matches = match(query, knowledge, method.option_weight)
    found = retrieve(query, matches.relevance, index, method.retrieved, method.chains)
    wanted = [max(group, key=matches.relevance.__getitem__) for group in required.wanted(index.facts)]
    found = list(dict.fromkeys(found + wanted))
    facts = [index.facts[position] for position in found]
    selection = select(
        query.terms,
        [frozenset(index.entries[position].terms) for position in found],
        _similarity(matches, found, method),
        [link_terms(fact.text) is not None if method.chains else is_grounding(fact.text) for fact in facts],
        theta,
        required.constraints(facts, method.constraints),
        method.chains,
    )
    selected = tuple(facts[at] for at in selection.chosen)
    others = tuple(fact for at, fact in enumerate(facts) if at not in selection.chosen)
    return Gathered(selected, others, {"selection": selection.score} | _signals(matches))


def _similarity(matches: Matches, found: list[int], method: Method) -> np.ndarray:
    """The semantic score of each fact's edge to the hypothesis."""
    if not method.judges:
        return (matches.cosine + VOTE_SIMILARITY * matches.votes)[found]
    # A fact far behind the best one has a cost, since it would only distract the judge and the reader.
    relevance = matches.relevance[found]
    return relevance - RELEVANCE_FLOOR * np.max(relevance, initial=0)


def _signals(matches: Matches) -> dict[str, float]:
    scores = {
        "cosine": matches.cosine,
        "cosine_and_words": matches.cosine + matches.words,
        "together": matches.stem * matches.option,
        "option": matches.option,
        "votes": matches.votes * matches.option,
    }
    return {name: float(np.max(values, initial=0)) for name, values in scores.items()}
