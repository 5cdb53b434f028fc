from decimal import Decimal, localcontext

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from whyso.models.neunli.scorer import poincare_distance

LOGITS = st.floats(-30, 80)


def equation_3(directions, logits):
    """As printed, with 200 digits."""
    with localcontext(prec=200):
        points = []
        for direction, logit in zip(directions, logits, strict=True):
            exact = [Decimal(value) for value in direction]
            length = sum(value**2 for value in exact).sqrt()
            points.append([value / length / (1 + (-Decimal(logit)).exp()) for value in exact])
        apart = sum((one - other) ** 2 for one, other in zip(*points, strict=True))
        one, other = (1 - sum(value**2 for value in point) for point in points)
        x = 1 + 2 * apart / (one * other)
        return float((x + (x * x - 1).sqrt()).ln())


@given(LOGITS, LOGITS, st.floats(0.01, 3.1))
def test_the_distance_is_equation_3_up_to_the_boundary(one, other, angle):
    directions = np.array([[1, 0], [np.cos(angle), np.sin(angle)]])
    expected = equation_3(directions, [one, other])
    assert poincare_distance(np, directions[None], np.array([[one, other]]))[0] == pytest.approx(expected, abs=1e-6)
    in_32_bits = poincare_distance(torch, torch.tensor(directions[None]).float(), torch.tensor([[one, other]]))
    assert in_32_bits.item() == pytest.approx(expected, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("logits", [(0.0, 0.0), (60.0, 60.0), (-60.0, 60.0), (500.0, 500.0), (-500.0, -500.0)])
@pytest.mark.parametrize("other", [[1.0, 0.0], [0.0, 1.0]])
def test_the_gradient_is_finite_at_the_boundary_and_where_points_meet(logits, other):
    directions, norms = (
        torch.tensor([[[1.0, 0.0], other]], requires_grad=True),
        torch.tensor([logits], requires_grad=True),
    )
    distance = poincare_distance(torch, directions, norms)
    distance.backward()
    assert all(values.isfinite().all() for values in (distance, directions.grad, norms.grad))
