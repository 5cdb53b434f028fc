"""Data sets, metrics and the papers' baselines."""
