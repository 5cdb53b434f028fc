"""Exact selection of facts, after Diff-Comb Explainer."""

from whyso.selection.constraints import Constraints, Linear
from whyso.selection.graph import Theta
from whyso.selection.solver import Selection, select

__all__ = ["Constraints", "Linear", "Selection", "Theta", "select"]
