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
        self.graph, self.op = graph, graph.op

    def apply(self, rows: Value, layer: Linear, turned: bool = False) -> Value:
        """[tokens, inputs] to [tokens, outputs]. If `turned`, the rows are a mix of a `turning` layer's outputs."""
        return self.op("Gemm", rows, *layer, transB=1)

    def turning(self, layer: Linear) -> Linear:
        """`layer`, with its outputs already in the basis that the next product needs."""
        return layer

    def against(self, rows: Value, table: np.ndarray, start: Value, end: Value) -> Value:
        """One sequence's rows [1, heads, length, n] times some columns of a table [heads, n, columns]."""
        return self.op("MatMul", rows, self.op("Slice", table, start, end, [2]))

    def count_anew(self) -> None:
        """Call this when the number of tokens changes."""


class RoundedProducts(FloatProducts):
    def __init__(self, graph: Graph, signed: bool) -> None:
        """Signed and unsigned weights give the same outputs; see `whyso.models.binding.precision`."""
        super().__init__(graph)
        self._signed = signed
        self._middles: Value | None = None

    def apply(self, rows: Value, layer: Linear, turned: bool = False) -> Value:
        op, width = self.op, layer.weight.shape[1]
        if not turned:
            rows = op("Reshape", op("MatMul", op("Reshape", rows, [-1, BLOCK]), ROTATION), [-1, width])
        steps = op("Mul", op("ReduceMax", op("Abs", rows), [1]), np.float32(1 / LEVELS))
        self._middles = self._middles or op("Expand", MIDDLE, op("Shape", steps))
        levels = op("QuantizeLinear", rows, steps, self._middles, block_size=width)
        return op("Add", self._product(levels, steps, layer.weight), layer.bias)

    def turning(self, layer: Linear) -> Linear:
        return Linear(_turned(layer.weight.T).T, _turned(layer.bias))

    def against(self, rows: Value, table: np.ndarray, start: Value, end: Value) -> Value:
        step = np.abs(table).max() / np.float32(LEVELS)
        stored, zero = self._stored(table / step)
        columns = self.op("Slice", stored, start, end, [2])
        return self.op("com.microsoft::DynamicQuantizeMatMul", rows, columns, step, zero)

    def count_anew(self) -> None:
        self._middles = None

    def _product(self, levels: Value, row_steps: Value, weight: np.ndarray) -> Value:
        weight = _turned(weight)
        steps = np.maximum(np.abs(weight).max(1), 1e-12) / LEVELS
        stored, zero = self._stored(weight / steps[:, None])
        return self.op("com.microsoft::MatMulIntegerToFloat", levels, stored.T, row_steps, steps, MIDDLE, zero)

    def _stored(self, levels: np.ndarray) -> tuple[np.ndarray, np.generic]:
        """The rounded levels, and the one that stands for zero."""
        rounded = np.rint(levels).astype(np.int8)
        return (rounded, np.int8(0)) if self._signed else (rounded.view(np.uint8) + MIDDLE, MIDDLE)


def overflow_probe() -> bytes:
    """A graph that gives back a row of ones, unless the processor overflows on the largest signed products."""
    graph = Graph(BytesIO())
    mean = Linear(np.ones((16, BLOCK), np.float32) @ ROTATION.T / BLOCK, np.zeros(16, np.float32))
    return graph.serialised(RoundedProducts(graph, signed=True).apply(WORDS, mean, turned=True))


def _turned(rows: np.ndarray) -> np.ndarray:
    return (rows.reshape(-1, BLOCK) @ ROTATION).reshape(rows.shape)
