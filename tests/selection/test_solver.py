import itertools
from functools import partial

import numpy as np
import pytest

from whyso.errors import InputError
from whyso.selection import Constraints, Linear, solver
from whyso.selection.graph import Structure
from whyso.selection.milp import Milp
from whyso.selection.solver import solve


def random_program(rng, size, fixing=True):
    grounding = rng.random(size) < rng.random()
    links = np.triu(rng.random((size, size)) < rng.random(), 1)
    links = (links | links.T) & (grounding[:, None] | grounding)
    if rng.random() < 0.5:
        links &= ~np.outer(grounding, grounding)
    structure = Structure(grounding, links, rng.random(size) < 0.6, rng.random(size) < 0.1)
    weights = rng.normal(rng.normal(0, 0.5), 1, (size, size)) * (rng.random((size, size)) < rng.random())
    limits = [None if rng.random() < 0.4 else int(rng.integers(0, 5)) for _ in range(3)]
    use, avoid = (frozenset(np.flatnonzero(rng.random(size) < 0.08 * fixing).tolist()) for _ in range(2))
    min_facts = int(rng.integers(0, 4)) * (rng.random() < 0.3)
    return weights, structure, Constraints(limits[0], limits[1], min_facts, limits[2], use, avoid)


def allowed(chosen, structure, constraints):
    grounding = {j for j in chosen if structure.grounding[j]}
    counts = len(chosen - grounding), len(grounding), len(chosen)
    limits = constraints.max_abstract, constraints.max_grounding, constraints.max_facts
    if any(limit is not None and count > limit for count, limit in zip(counts, limits, strict=True)):
        return False
    if len(chosen) < constraints.min_facts or constraints.use - chosen or constraints.avoid & chosen:
        return False
    if not all(row.lower <= sum(row.coefficients[j] for j in chosen) <= row.upper for row in constraints.linear):
        return False
    for fact in grounding:
        group = {fact}
        for _ in grounding:
            group |= {k for j in group for k in grounding if structure.links[j, k]}
        started = any(structure.starts[j] for j in group)
        ended = any(structure.ends[j] or structure.links[j, list(chosen - grounding)].any() for j in group)
        if not (group & constraints.use or (started and ended)):
            return False
    return True


def brute_force(weights, structure, constraints):
    subsets = map(np.array, itertools.product([False, True], repeat=len(weights)))
    feasible = [x for x in subsets if allowed(set(np.flatnonzero(x)), structure, constraints)]
    return max((x @ weights @ x for x in feasible), default=None)


def assert_optimal(solving, weights, structure, constraints):
    optimum = brute_force(weights, structure, constraints)
    if optimum is None:
        with pytest.raises(InputError, match="No connected set"):
            solving(weights, structure, constraints)
    else:
        x = solving(weights, structure, constraints)
        assert allowed(set(np.flatnonzero(x)), structure, constraints)
        assert x @ weights @ x == pytest.approx(optimum)


@pytest.mark.parametrize("compiled", [False, True])
def test_search_matches_brute_force_on_weights_of_either_sign(compiled):
    rng = np.random.default_rng(0)
    for _ in range(1000):
        assert_optimal(partial(solve, compiled=compiled), *random_program(rng, int(rng.integers(0, 9))))


def test_highs_matches_brute_force():
    rng = np.random.default_rng(1)
    for _ in range(150):
        program = random_program(rng, int(rng.integers(1, 9)), fixing=False)
        assert_optimal(lambda *program: Milp(*program).solve(), *program)


def test_search_matches_highs_on_larger_graphs():
    rng = np.random.default_rng(2)
    for _ in range(15):
        weights, structure, _ = random_program(rng, 16)
        constraints = Constraints(max_abstract=3)
        ours, theirs = solve(weights, structure, constraints), Milp(weights, structure, constraints).solve()
        assert ours @ weights @ ours == pytest.approx(theirs @ weights @ theirs)


def test_linear_constraints_match_brute_force():
    rng = np.random.default_rng(3)
    for _ in range(150):
        size = int(rng.integers(0, 8))
        weights, structure, others = random_program(rng, size)
        row = Linear(tuple(rng.integers(-2, 4, size).tolist()), int(rng.integers(-1, 3)), int(rng.integers(2, 5)))
        assert_optimal(solve, weights, structure, Constraints(use=others.use, avoid=others.avoid, linear=(row,)))


def test_a_search_that_runs_too_long_is_finished_by_highs(monkeypatch):
    monkeypatch.setattr(solver, "MAX_NODES", 2)
    rng = np.random.default_rng(4)
    for _ in range(30):
        assert_optimal(solve, *random_program(rng, 7))


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        ({"use": frozenset({9})}, "names fact 9"),
        ({"linear": (Linear((1.0,)),)}, "one finite coefficient for each of the 3"),
        ({"max_facts": -1}, "max_facts is -1"),
        ({"min_facts": 2, "max_facts": 1}, "at least 2 in all; at most 1 in all"),
    ],
)
def test_bad_constraints_name_their_fault(constraints, message):
    weights, structure, _ = random_program(np.random.default_rng(5), 3)
    with pytest.raises(InputError, match=message):
        solve(weights, structure, Constraints(**constraints))


def test_weights_that_are_not_numbers_are_refused():
    weights, structure, _ = random_program(np.random.default_rng(5), 3)
    with pytest.raises(InputError, match="not a finite number"):
        solve(weights * np.nan, structure, Constraints())
