"""The exact solver as a PyTorch module, with the blackbox gradient of Pogančić et al. (2020)."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from whyso.errors import InputError
from whyso.selection import Constraints
from whyso.selection.graph import Structure
from whyso.selection.solver import solve


class SelectionLayer(nn.Module):
    """Edge weights W in, the optimal subgraph Y = xxᵀ out. Its diagonal is x, and (W * Y).sum() is its score.

    Y is piecewise constant in W, so its true gradient is zero. The backward pass solves again, for
    Y_λ = solver(W − λ·dL/dY), and returns dL/dW = (Y − Y_λ) / λ.

    Choose `interpolation`, λ, so that λ·dL/dY is about as large as the gaps between edge weights. With much less,
    Y_λ = Y and nothing is learned; with much more, the gradient no longer depends on W, and shrinks as 1/λ.
    """

    def __init__(self, constraints: Constraints | None = None, interpolation: float = 1.0) -> None:
        super().__init__()
        if not interpolation > 0:
            raise InputError(f"The interpolation λ is {interpolation}. It must be above 0.")
        self.constraints, self.interpolation = constraints or Constraints(), interpolation

    def forward(self, weights: Tensor, structures: Sequence[Structure] | None = None) -> Tensor:
        """[programs, k, k] to the same shape.

        Without `structures`, every fact is abstract. A structure of fewer than k facts leaves the rest as padding.
        """
        if weights.ndim != 3 or weights.shape[1] != weights.shape[2]:
            raise InputError(f"The weights have shape {list(weights.shape)}. Give [programs, k, k].")
        if structures is None:
            structures = [Structure.all_abstract(weights.shape[1])] * len(weights)

        def solver(batch: Tensor) -> Tensor:
            selected = np.zeros(batch.shape[:2])
            for row, matrix, structure in zip(selected, batch.detach().cpu().double().numpy(), structures, strict=True):
                size = len(structure.grounding)
                row[:size] = solve(matrix[:size, :size], structure, self.constraints)
            return torch.from_numpy(selected[:, :, None] * selected[:, None, :]).to(batch)

        return _Blackbox.apply(weights, solver, self.interpolation)


class _Blackbox(torch.autograd.Function):
    """Knows the solver only as weights in, maximiser out."""

    @staticmethod
    def forward(context: Any, weights: Tensor, solver: Callable[[Tensor], Tensor], interpolation: float) -> Tensor:
        solution = solver(weights)
        context.save_for_backward(weights, solution)
        context.solver, context.interpolation = solver, interpolation
        return solution

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        weights, solution = context.saved_tensors
        improved = context.solver(weights - context.interpolation * gradient)
        return (solution - improved) / context.interpolation, None, None
