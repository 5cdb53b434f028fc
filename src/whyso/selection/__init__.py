"""Exact selection of facts, after Diff-Comb Explainer."""

from whyso.selection.constraints import Constraints, Linear
from whyso.selection.graph import Theta
from whyso.selection.requirements import Budget, Requirements
from whyso.selection.solver import Selection, select

__all__ = ["Budget", "Constraints", "Linear", "Requirements", "Selection", "Theta", "select"]
