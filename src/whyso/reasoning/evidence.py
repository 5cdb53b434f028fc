"""Retrieve and select the facts for one hypothesis."""

from dataclasses import dataclass, replace

import numpy as np

from whyso.documents.fact import Fact
from whyso.reasoning.methods import Method
from whyso.reasoning.retrieval import Matches, Query, Search, link_terms
from whyso.selection import Requirements, Theta, select
from whyso.selection.graph import VOTE_SIMILARITY
from whyso.selection.grounding import is_grounding
from whyso.store.knowledge import LARGE, Knowledge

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
    if not method.judges and len(knowledge.index) <= LARGE:
        # The paper compares every fact's vector.
        knowledge = replace(knowledge, shortlists=())
    search = Search(query, knowledge, method.option_weight)
    found = search.nearest(method.retrieved)
    found = search.with_chains(found) if method.chains else found
    wanted = [position for part in required.parts(knowledge) for position in search.best_of(part)]
    found = list(dict.fromkeys(found + wanted))
    entries = knowledge.index.corpus.entries(found)
    facts = [entry.fact for entry in entries]
    selection = select(
        query.terms,
        [frozenset(entry.terms) for entry in entries],
        _similarity(search.at(found), method),
        [link_terms(fact.text) is not None if method.chains else is_grounding(fact.text) for fact in facts],
        theta,
        required.constraints(facts, method.constraints),
        method.chains,
    )
    selected = tuple(facts[at] for at in selection.chosen)
    others = tuple(fact for at, fact in enumerate(facts) if at not in selection.chosen)
    return Gathered(selected, others, {"selection": selection.score} | _signals(search.matches))


def _similarity(matches: Matches, method: Method) -> np.ndarray:
    """The semantic score of each fact's edge to the hypothesis."""
    if not method.judges:
        return matches.cosine + VOTE_SIMILARITY * matches.votes
    # A fact far behind the best one has a cost, since it would only distract the judge and the reader.
    return matches.relevance - RELEVANCE_FLOOR * np.max(matches.relevance, initial=0)


def _signals(matches: Matches) -> dict[str, float]:
    scores = {
        "cosine": matches.cosine,
        "cosine_and_words": matches.cosine + matches.words,
        "together": matches.stem * matches.option,
        "option": matches.option,
        "votes": matches.votes * matches.option,
    }
    return {name: float(np.max(values, initial=0)) for name, values in scores.items()}
