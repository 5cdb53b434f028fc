"""The join and projection tables, against every set and every function of a small universe."""

from itertools import product

import pytest

from whyso.kernel import Polarity, Relation
from whyso.kernel.relations import Context, join, project


def guarantees(x, y, everything):
    return (x & ~y == 0, y & ~x == 0, x & y == 0, x | y == everything)


def holds(relation, x, y, everything):
    return all(true for true, needed in zip(guarantees(x, y, everything), relation.value, strict=True) if needed)


def common(cases):
    return tuple(map(all, zip(*cases, strict=True)))


@pytest.mark.parametrize(("first", "second"), list(product(Relation, repeat=2)))
def test_join_is_all_that_follows(first, second):
    cases = [
        guarantees(x, z, 7)
        for x, y, z in product(range(8), repeat=3)
        if holds(first, x, y, 7) and holds(second, y, z, 7)
    ]
    assert join(first, second).value == common(cases)


def is_of_class(f, context):
    pairs = list(product(range(8), repeat=2))
    if context.polarity is Polarity.DOWN:
        f = [1 - value for value in f]
    monotone = all(f[x] <= f[y] for x, y in pairs if x & ~y == 0)
    additive = f[7] == 1 and all(f[x | y] == f[x] | f[y] for x, y in pairs)
    multiplicative = f[0] == 0 and all(f[x & y] == f[x] & f[y] for x, y in pairs)
    return (
        (monotone or context.polarity is Polarity.FLAT)
        and (additive or not context.additive)
        and (multiplicative or not context.multiplicative)
    )


CLASSES = [Context(way, *flags) for way in (Polarity.UP, Polarity.DOWN) for flags in product((False, True), repeat=2)]


@pytest.mark.parametrize("context", [*CLASSES, Context(Polarity.FLAT)], ids=str)
def test_projection_is_all_that_follows(context):
    functions = [f for f in product((0, 1), repeat=8) if is_of_class(f, context)]
    for relation in Relation:
        related = [(x, y) for x, y in product(range(8), repeat=2) if holds(relation, x, y, 7)]
        assert project(relation, context).value == common(
            [guarantees(f[x], f[y], 1) for f in functions for x, y in related]
        )
