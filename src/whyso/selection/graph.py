"""The graph of a hypothesis and its candidate facts: equations 4 to 6 of the paper, and what counts as connected.

The hypothesis is always selected, so its edge to fact j is kept on the diagonal, at [j, j]. The edge between facts
j < k is at [j, k]. A selection x of zeros and ones then scores xᵀWx.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

VOTE_SIMILARITY = 0.1
"""What the votes of similar solved questions can add to a fact's cosine."""
LEAST_LINK_WEIGHT = 0.05


@dataclass(frozen=True, slots=True)
class Theta:
    """The seven weights, each in [0, 1]: g is a grounding fact, a an abstract fact, q the hypothesis."""

    gg: float = 0.5
    aa: float = 0.5
    ga: float = 0.1
    qg_lexical: float = 0.1
    qa_lexical: float = 0.5
    qg_semantic: float = 0.1
    qa_semantic: float = 1.0

    def array(self) -> np.ndarray:
        return np.array([getattr(self, name) for name in self.__slots__])

    def keeping_links(self) -> "Theta":
        """Training on answers may drive the grounding weights to 0, but a proof needs its links selected."""
        return replace(self, ga=max(self.ga, LEAST_LINK_WEIGHT), qg_semantic=max(self.qg_semantic, LEAST_LINK_WEIGHT))


@dataclass(frozen=True, slots=True)
class Structure:
    """Which selections are connected. All arrays are Boolean.

    Selected grounding facts fall into groups, joined by `links`. Each group must hold a fact in `starts`, and must
    either hold a fact in `ends` or be linked to a selected abstract fact.
    """

    grounding: np.ndarray
    """[k]"""
    links: np.ndarray
    """[k, k], symmetric."""
    starts: np.ndarray
    """[k]"""
    ends: np.ndarray
    """[k]"""

    @classmethod
    def all_abstract(cls, size: int) -> "Structure":
        """Every selection is connected."""
        none = np.zeros(size, bool)
        return cls(none, np.zeros((size, size), bool), none, none)


@dataclass(frozen=True, slots=True)
class Graph:
    structure: Structure
    features: np.ndarray
    """[7, k, k]: what each weight of `Theta` multiplies, the semantic two still without the similarity."""


def build_graph(
    hypothesis_terms: frozenset[str],
    fact_terms: Sequence[frozenset[str]],
    similarity: np.ndarray,
    grounding: Sequence[bool] | np.ndarray,
    chains: bool = False,
) -> Graph:
    """Without `chains`, a grounding fact must touch both the hypothesis and a selected abstract fact.

    With `chains`, it may reach them through other selected grounding facts. One that is as similar to the hypothesis
    as any abstract fact ("Bats are birds.") is evidence itself: it needs neither, and is weighed as one.
    """
    is_grounding = np.asarray(grounding, dtype=bool)
    is_abstract = ~is_grounding
    columns: dict[str, int] = {}
    cells = [[columns.setdefault(term, len(columns)) for term in terms] for terms in (hypothesis_terms, *fact_terms)]
    has_term = np.zeros((len(cells), len(columns)))
    for row, found in enumerate(cells):
        has_term[row, found] = 1

    overlap = _overlap(has_term)
    to_hypothesis, between = overlap[0, 1:], overlap[1:, 1:]
    # Two facts are redundant when they cover the same terms of the hypothesis. Other shared terms make a hop.
    redundancy = _overlap(has_term[1:, : len(hypothesis_terms)])
    both_grounding, both_abstract = np.outer(is_grounding, is_grounding), np.outer(is_abstract, is_abstract)
    mixed = ~(both_grounding | both_abstract)
    above = np.triu(np.ones_like(between), 1)
    ends = is_grounding & chains & (similarity >= np.max(similarity[is_abstract], initial=-np.inf))
    is_link = is_grounding & ~ends
    features = [
        -(redundancy if chains else between) * both_grounding * above,
        -redundancy * both_abstract * above,
        between * mixed * above,
        np.diag(to_hypothesis * is_link),
        np.diag(to_hypothesis * ~is_link),
        np.diag(is_link),
        np.diag(~is_link),
    ]

    links = (between > 0) & (mixed | (both_grounding & chains))
    np.fill_diagonal(links, False)
    return Graph(Structure(is_grounding, links, (to_hypothesis > 0) | ends, ends), np.stack(features))


def edge_weights(features: Any, similarity: Any, theta: Any) -> Any:
    """Equation 6, over NumPy arrays or torch tensors: [..., 7, k, k], [..., k] and [7] give W, [..., k, k]."""
    weighted = features * theta[:, None, None]
    return weighted[..., :5, :, :].sum(-3) + weighted[..., 5:, :, :].sum(-3) * similarity[..., None]


def _overlap(has_term: np.ndarray) -> np.ndarray:
    """Equation 5 for every pair of rows."""
    sizes = has_term.sum(1)
    return has_term @ has_term.T / np.maximum(np.maximum.outer(sizes, sizes), 1)
