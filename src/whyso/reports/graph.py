"""The explanation graph: a hypothesis and its facts, joined by the terms that they share."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from whyso.logic import word_relation
from whyso.models.terms import terms
from whyso.reasoning.result import Evidence

MAX_LINKS = 6
"""As many as the style sheet has colours."""
HYPOTHESIS = -1
_WORD = re.compile(r"(\w+(?:[.,]\d+)*)")

Marked = list[tuple[str, int | None]]
"""A sentence in pieces, each with the place in `Graph.links` of the link that it belongs to."""


@dataclass(frozen=True)
class Node:
    evidence: Evidence
    grounding: bool
    pieces: Marked


@dataclass(frozen=True)
class Link:
    """Terms that just the same sentences hold."""

    words: tuple[str, ...]
    in_hypothesis: bool
    facts: tuple[int, ...]


@dataclass(frozen=True)
class Graph:
    hypothesis: Marked
    facts: tuple[Node, ...]
    links: tuple[Link, ...]


def explanation_graph(hypothesis: str, evidence: Sequence[Evidence]) -> Graph:
    """Grounding facts come first, and links are in the order of their facts, so that few edges cross."""
    facts = sorted(evidence, key=lambda quoted: not word_relation(quoted.text))
    holders: dict[str, set[int]] = defaultdict(set)
    spelling: dict[str, str] = {}
    for node, text in enumerate([hypothesis, *(quoted.text for quoted in facts)], HYPOTHESIS):
        for word in _WORD.findall(text):
            for term in terms(word)[:1]:
                holders[term].add(node)
                spelling.setdefault(term, word)

    # What abstract facts share only with each other is overlap, and no part of the way to the hypothesis.
    grounding = {at for at, quoted in enumerate(facts) if word_relation(quoted.text)}
    shared: dict[frozenset[int], list[str]] = defaultdict(list)
    for term, nodes in holders.items():
        if len(nodes) > 1 and nodes & {HYPOTHESIS, *grounding}:
            shared[frozenset(nodes)].append(term)
    kept = sorted(shared, key=lambda nodes: (HYPOTHESIS not in nodes, -len(shared[nodes])))[:MAX_LINKS]
    kept.sort(key=lambda nodes: mean(nodes - {HYPOTHESIS}))
    link_of = {term: at for at, nodes in enumerate(kept) for term in shared[nodes]}

    def marked(text: str) -> Marked:
        return [(piece, link_of.get(next(iter(terms(piece)), ""))) for piece in _WORD.split(text) if piece]

    return Graph(
        marked(hypothesis),
        tuple(Node(quoted, at in grounding, marked(quoted.text)) for at, quoted in enumerate(facts)),
        tuple(
            Link(tuple(map(spelling.__getitem__, shared[nodes])), HYPOTHESIS in nodes, (*sorted(nodes - {HYPOTHESIS}),))
            for nodes in kept
        ),
    )
