"""Branch and bound for the selection program, in the part of Python that Numba can compile.

Facts are taken in a fixed order, abstract ones first, and each node of the search adds one later fact. So by the time
a grounding fact is considered, the abstract facts that it could attach to are known.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

SOLVED, INFEASIBLE, GAVE_UP = 0, 1, 2
FREE, USE, AVOID = 0, 1, 2


@cache
def compiled_search() -> Callable[..., tuple[int, np.ndarray]]:
    """Needs Numba."""
    from numba import njit
    from numba.extending import register_jitable

    register_jitable(forceinline=True)(_keep_largest)
    register_jitable(_order)
    register_jitable(_connected)
    return njit(cache=True, nogil=True)(search)


def search(
    weights: np.ndarray,
    grounding: np.ndarray,
    links: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    fixed: np.ndarray,
    max_abstract: int,
    max_grounding: int,
    min_facts: int,
    max_facts: int,
    max_nodes: int,
) -> tuple[int, np.ndarray]:
    """Maximise xᵀWx, for weights of either sign. Returns a status and x."""
    size = len(grounding)
    pair = weights + weights.T
    # What a fact can still win from later facts of its own kind; each edge is credited half to either end.
    bonus = np.zeros(size)
    chained = np.zeros(size, np.bool_)
    for j in range(size):
        for k in range(size):
            if j != k and grounding[j] == grounding[k]:
                bonus[j] += max(pair[j, k], 0.0) / 2
                chained[j] |= grounding[j] and links[j, k]
    order = _order(weights, grounding, fixed, starts | chained)
    abstract_count = np.sum(~grounding[order])
    # best_edge[p, g]: the heaviest edge from grounding fact g to an abstract fact at place p or later.
    best_edge = np.zeros((abstract_count + 1, size))
    for place in range(abstract_count - 1, -1, -1):
        for g in order[abstract_count:]:
            best_edge[place, g] = max(best_edge[place + 1, g], pair[order[place], g])

    # One row for each depth of the search, that is, for each number of selected facts.
    gain = np.empty((size + 1, size))
    attached = np.empty((size + 1, size), np.bool_)
    value = np.zeros(size + 1)
    next_place = np.zeros(size + 1, np.int64)
    path = np.zeros(size + 1, np.int64)
    for j in range(size):
        gain[0, j], attached[0, j] = weights[j, j], ends[j] or chained[j]

    selected, best = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    heap = np.empty(size + 1)
    missing = np.sum(fixed == USE)
    best_value = 0.0 if missing == 0 and min_facts == 0 else -np.inf
    depth = abstract_used = 0
    for _ in range(max_nodes):
        place = next_place[depth]
        if abstract_used == max_abstract:
            place = max(place, abstract_count)
        abstract_left = min(max_abstract - abstract_used, max_facts - depth) if place < abstract_count else 0
        grounding_left = min(max_grounding - depth + abstract_used, max_facts - depth)

        # An upper bound on every selection that extends this one with facts from `place` on.
        bound, held = value[depth], 0
        for at in range(place, abstract_count):
            j = order[at]
            held = _keep_largest(heap, held, abstract_left, gain[depth, j] + bonus[j] * (abstract_left > 1))
        for at in range(held):
            bound += heap[at]
        first, held = (place if abstract_left > 0 else -1), 0
        for at in range(max(place, abstract_count), len(order)):
            j = order[at]
            if abstract_left > 0:
                hope = gain[depth, j] + bonus[j] + abstract_left * best_edge[place, j]
                held = _keep_largest(heap, held, grounding_left, hope)
            elif attached[depth, j] and grounding_left > 0:
                held = _keep_largest(heap, held, grounding_left, gain[depth, j] + bonus[j])
                can_help = gain[depth, j] + 2 * bonus[j] > 0 or chained[j] or fixed[j] == USE or depth < min_facts
                if first < 0 and can_help:
                    first = at
        for at in range(held):
            bound += heap[at]

        if first < 0 or bound <= best_value:
            if depth == 0:
                return (SOLVED if best_value > -np.inf else INFEASIBLE), best
            depth -= 1
            j = path[depth]
            selected[j] = False
            abstract_used -= not grounding[j]
            if fixed[j] == USE:
                missing += 1
                next_place[depth] = len(order)
            continue

        j = order[first]
        path[depth], selected[j] = j, True
        next_place[depth] = next_place[depth + 1] = first + 1
        value[depth + 1] = value[depth] + gain[depth, j]
        for at in range(first + 1, len(order)):
            k = order[at]
            gain[depth + 1, k] = gain[depth, k] + pair[j, k]
            attached[depth + 1, k] = attached[depth, k] or links[j, k]
        depth += 1
        abstract_used += not grounding[j]
        missing -= fixed[j] == USE
        complete = missing == 0 and depth >= min_facts
        if value[depth] > best_value and complete and _connected(selected, grounding, links, starts, ends):
            best_value = value[depth]
            for k in range(size):
                best[k] = selected[k]
    return GAVE_UP, best


def _keep_largest(heap: np.ndarray, held: int, capacity: int, hope: float) -> int:
    """Keep the `capacity` largest positive hopes in `heap`, largest first. Returns how many it holds."""
    if hope <= 0:
        return held
    at = held
    while at > 0 and heap[at - 1] < hope:
        heap[at] = heap[at - 1]
        at -= 1
    heap[at] = hope
    return min(held + 1, capacity)


def _order(weights: np.ndarray, grounding: np.ndarray, fixed: np.ndarray, reachable: np.ndarray) -> np.ndarray:
    """The usable facts: abstract before grounding, and within each the required ones, then the heaviest."""
    order, count = np.empty(len(grounding), np.int64), 0
    for j in range(len(grounding)):
        if fixed[j] == AVOID or (grounding[j] and not reachable[j]):
            continue
        at, key = count, (grounding[j], fixed[j] != USE, -weights[j, j])
        while at > 0:
            k = order[at - 1]
            if (grounding[k], fixed[k] != USE, -weights[k, k]) <= key:
                break
            order[at] = k
            at -= 1
        order[at] = j
        count += 1
    return order[:count]


def _connected(
    selected: np.ndarray, grounding: np.ndarray, links: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> bool:
    members = [j for j in range(len(selected)) if selected[j]]
    started = [starts[j] and grounding[j] for j in members]
    ended = [ends[j] or not grounding[j] for j in members]
    spreading = True
    while spreading:
        spreading = False
        for a, j in enumerate(members):
            for b, k in enumerate(members):
                if grounding[j] and links[j, k] and (started[b] > started[a] or ended[b] > ended[a]):
                    started[a], ended[a], spreading = started[a] or started[b], ended[a] or ended[b], True
    for a, j in enumerate(members):  # noqa: SIM110 (Numba compiles no generator expressions)
        if grounding[j] and not (started[a] and ended[a]):
            return False
    return True
