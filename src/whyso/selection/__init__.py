"""Exact selection of facts, after Diff-Comb Explainer."""
