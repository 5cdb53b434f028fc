"""Select the facts that best explain a hypothesis, exactly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec

import numpy as np

from whyso.errors import InputError
from whyso.selection import search
from whyso.selection.constraints import Constraints
from whyso.selection.graph import Structure, Theta, build_graph, edge_weights

MAX_NODES = 5_000_000
"""About half a second of search. A harder program goes to HiGHS, whose bounds are stronger."""
MAX_INTERPRETED_NODES = 3_000
"""The same for the search when it is not compiled."""
HAS_NUMBA = find_spec("numba") is not None


@dataclass(frozen=True, slots=True)
class Selection:
    chosen: tuple[int, ...]
    """Places among the candidates, in order of their edge to the hypothesis."""
    score: float

    @classmethod
    def of(cls, weights: np.ndarray, selected: np.ndarray) -> "Selection":
        chosen = sorted(np.flatnonzero(selected).tolist(), key=lambda fact: -weights[fact, fact])
        return cls(tuple(chosen), float(selected @ weights @ selected))


def select(
    hypothesis_terms: frozenset[str],
    fact_terms: Sequence[frozenset[str]],
    similarity: np.ndarray,
    grounding: Sequence[bool],
    theta: Theta,
    constraints: Constraints,
    chains: bool,
) -> Selection:
    """The connected set of facts with the heaviest graph. `similarity` is each fact's cosine with the hypothesis."""
    graph = build_graph(hypothesis_terms, fact_terms, similarity, grounding, chains)
    weights = edge_weights(graph.features, similarity, (theta.keeping_links() if chains else theta).array())
    # A question's few small programs are solved long before Numba would have loaded.
    return Selection.of(weights, solve(weights, graph.structure, constraints, compiled=False))


def solve(
    weights: np.ndarray, structure: Structure, constraints: Constraints, compiled: bool = HAS_NUMBA
) -> np.ndarray:
    """The Boolean x that maximises xᵀWx, for any square W."""
    size = len(weights)
    constraints.check(size)
    if not np.isfinite(weights).all():
        raise InputError("An edge weight is not a finite number. Check the similarities and θ.")
    fixed = np.zeros(size, np.int8)
    if constraints.use or constraints.avoid:
        if not set(constraints.use).isdisjoint(constraints.avoid):
            raise constraints.infeasible(size)
        fixed[list(constraints.use)], fixed[list(constraints.avoid)] = search.USE, search.AVOID
        required = fixed == search.USE
        structure = replace(structure, starts=structure.starts | required, ends=structure.ends | required)

    status, selected = (search.compiled_search() if compiled else search.search)(
        np.ascontiguousarray(weights, dtype=np.float64),
        structure.grounding,
        structure.links,
        structure.starts,
        structure.ends,
        fixed,
        size if constraints.max_abstract is None else constraints.max_abstract,
        size if constraints.max_grounding is None else constraints.max_grounding,
        constraints.min_facts,
        size if constraints.max_facts is None else constraints.max_facts,
        MAX_NODES if compiled else MAX_INTERPRETED_NODES,
    )
    if status == search.INFEASIBLE:
        raise constraints.infeasible(size)
    # An optimum found without the linear constraints is still one if it happens to obey them.
    if status == search.SOLVED and all(
        row.lower <= np.dot(row.coefficients, selected) <= row.upper for row in constraints.linear
    ):
        return selected
    if size == 0:
        raise constraints.infeasible(size)

    from whyso.selection.milp import Milp

    return Milp(weights, structure, constraints).solve()
