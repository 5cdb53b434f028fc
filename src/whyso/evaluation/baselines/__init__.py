"""What Diff-Comb Explainer is compared with in its paper. Needs the baselines extra."""
