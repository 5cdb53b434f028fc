"""The selection program as a mixed-integer linear program (equations 7 to 12), solved by HiGHS."""

from collections.abc import Mapping

import highspy
import numpy as np

from whyso.selection.constraints import Constraints
from whyso.selection.graph import Structure

INFINITY = highspy.kHighsInf


class Milp:
    """Column j < k is fact j. Building is kept apart from `solve`, so that a benchmark can time the solver alone."""

    def __init__(self, weights: np.ndarray, structure: Structure, constraints: Constraints) -> None:
        self._size, self._constraints = len(weights), constraints
        self._highs = highspy.Highs()
        for option, value in {"output_flag": False, "mip_rel_gap": 0.0, "mip_abs_gap": 0.0}.items():
            self._highs.setOptionValue(option, value)
        self._highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        for fact in range(self._size):
            self._highs.changeColIntegrality(self._column(weights[fact, fact]), highspy.HighsVarType.kInteger)
        self._add_edges(np.triu(weights + weights.T, 1))
        self._add_limits(structure.grounding)
        grounding, links = structure.grounding, structure.links
        self._require_reach(structure, structure.starts, np.zeros_like(links))
        self._require_reach(structure, structure.ends, links & ~grounding)

    def solve(self) -> np.ndarray:
        self._highs.run()
        if self._highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise self._constraints.infeasible(self._size)
        return np.array(self._highs.getSolution().col_value[: self._size]) > 0.5

    def _column(self, weight: float = 0.0, upper: float = 1.0) -> int:
        self._highs.addCol(weight, 0.0, upper, 0, np.empty(0, np.int32), np.empty(0))
        return self._highs.getNumCol() - 1

    def _row(self, coefficients: Mapping[int, float], lower: float = -INFINITY, upper: float = INFINITY) -> None:
        columns, values = np.array(list(coefficients), np.int32), np.array(list(coefficients.values()), float)
        self._highs.addRow(lower, upper, len(columns), columns, values)

    def _add_edges(self, pair: np.ndarray) -> None:
        """Equations 9 to 11. An edge gets only the rows that its sign can make binding."""
        for j, k in np.argwhere(pair).tolist():
            edge = self._column(pair[j, k])
            if pair[j, k] > 0:
                self._row({edge: 1, j: -1}, upper=0)
                self._row({edge: 1, k: -1}, upper=0)
            else:
                self._row({edge: 1, j: -1, k: -1}, lower=-1)

    def _add_limits(self, grounding: np.ndarray) -> None:
        constraints, everything = self._constraints, np.ones(self._size, bool)
        for counted, lower, upper in (
            (~grounding, 0, constraints.max_abstract),
            (grounding, 0, constraints.max_grounding),
            (everything, constraints.min_facts, constraints.max_facts),
        ):
            self._row(dict.fromkeys(np.flatnonzero(counted).tolist(), 1), lower, INFINITY if upper is None else upper)
        for fact in constraints.use:
            self._row({fact: 1}, lower=1)
        for fact in constraints.avoid:
            self._row({fact: 1}, upper=0)
        for row in constraints.linear:
            self._row(dict(enumerate(row.coefficients)), row.lower, row.upper)

    def _require_reach(self, structure: Structure, sources: np.ndarray, suppliers: np.ndarray) -> None:
        """Each selected grounding fact takes in one unit of a flow that runs through selected grounding facts.

        The flow enters at `sources`, or at fact j from any selected fact in `suppliers[j]`.
        """
        grounding = structure.grounding
        hops = structure.links & np.outer(grounding, grounding)
        capacity = float(grounding.sum()) if hops.any() else 1.0
        balance = {j: {j: -1.0} for j in np.flatnonzero(grounding).tolist()}
        for j, k in np.argwhere(hops).tolist():
            flow = self._column(upper=capacity)
            self._row({flow: 1, j: -capacity}, upper=0)
            balance[j][flow], balance[k][flow] = -1, 1
        for j, row in balance.items():
            if not sources[j]:
                self._row(row | dict.fromkeys(np.flatnonzero(suppliers[j]).tolist(), capacity), lower=0)
