"""The matrix products of a transformer's layers, in float32 or in 8 bits.

In 8 bits each token has its own scale, so nothing depends on the other sequences of a batch. A few channels dwarf the
rest and would use up the 255 levels, so tokens and weights are first turned by the same rotation. That leaves their
product as it was and spreads each such channel over its neighbours (after QuaRot, Ashkboos et al. 2024).
"""

from functools import reduce
from io import BytesIO
from typing import NamedTuple

import numpy as np

from whyso.models.graph import WORDS, Graph, Value

BLOCK = 32
LEVELS = 127
MIDDLE = np.uint8(128)
_SIGNS = np.array([[int(f"{sign}1")] for sign in "+--+-+++---+--+-++++-+--+---++-+"])
ROTATION = (_SIGNS * reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 5) / BLOCK**0.5).astype(np.float32)
"""Hadamard's matrix, for a block of channels. Without the mixed signs, what the channels share would pile up in one."""


class Linear(NamedTuple):
    weight: np.ndarray
    """[outputs, inputs]"""
    bias: np.ndarray

    def times(self, factor: float) -> "Linear":
        return Linear(self.weight * factor, self.bias * factor)

    def of(self, rows: np.ndarray) -> np.ndarray:
        return rows @ self.weight.T + self.bias


class FloatProducts:
    def __init__(self, graph: Graph) -> None:
        self.op = graph.op

    def apply(self, rows: Value, *layers: Linear, turned: bool = False) -> list[Value]:
        """Each layer's outputs for the same rows [tokens, inputs]. If `turned`, a `turning` layer made the rows."""
        return [self.op("Gemm", rows, *layer, transB=1) for layer in layers]

    def turning(self, layer: Linear) -> Linear:
        """`layer`, with its outputs already in the basis that the next product needs."""
        return layer


class RoundedProducts(FloatProducts):
    def __init__(self, graph: Graph, signed: bool) -> None:
        """Signed and unsigned weights give the same outputs; see `whyso.models.binding.precision`."""
        super().__init__(graph)
        self._signed = signed

    def apply(self, rows: Value, *layers: Linear, turned: bool = False) -> list[Value]:
        op, width = self.op, layers[0].weight.shape[1]
        if not turned:
            rows = op("Reshape", op("MatMul", op("Reshape", rows, [-1, BLOCK]), ROTATION), [-1, width])
        steps = op("Mul", op("ReduceMax", op("Abs", rows), [1]), np.float32(1 / LEVELS))
        middles = op("Expand", MIDDLE, op("Shape", steps))
        levels = op("QuantizeLinear", rows, steps, middles, block_size=width)
        return [op("Add", op("Mul", self._product(levels, layer.weight), steps), layer.bias) for layer in layers]

    def turning(self, layer: Linear) -> Linear:
        return Linear(_turned(layer.weight.T).T, _turned(layer.bias))

    def _product(self, levels: Value, weight: np.ndarray) -> Value:
        weight = _turned(weight)
        steps = np.maximum(np.abs(weight).max(1), 1e-12) / LEVELS
        rounded = np.rint(weight / steps[:, None]).astype(np.int8).T
        stored, zero = (rounded, np.int8(0)) if self._signed else (rounded.view(np.uint8) + MIDDLE, MIDDLE)
        return self.op("com.microsoft::MatMulIntegerToFloat", levels, stored, np.float32(1), steps, MIDDLE, zero)


def overflow_probe() -> bytes:
    """A graph that gives back a row of ones, unless the processor overflows on the largest signed products."""
    graph = Graph(BytesIO())
    mean = Linear(np.ones((16, BLOCK), np.float32) @ ROTATION.T / BLOCK, np.zeros(16, np.float32))
    return graph.serialised(*RoundedProducts(graph, signed=True).apply(WORDS, mean, turned=True))


def _turned(rows: np.ndarray) -> np.ndarray:
    return (rows.reshape(-1, BLOCK) @ ROTATION).reshape(rows.shape)
