"""One step of an optimiser, on a linear warm-up and decay."""

from collections.abc import Sequence

import torch

WARMUP = 0.06


def descend(optimizer: torch.optim.Optimizer, peak_rates: Sequence[float], progress: float) -> None:
    """Apply and clear the gradients. Each group has its own peak rate and is clipped alone; `progress` is 0 to 1."""
    for group, rate in zip(optimizer.param_groups, peak_rates, strict=True):
        group["lr"] = rate * min(progress / WARMUP, (1 - progress) / (1 - WARMUP))
        torch.nn.utils.clip_grad_norm_(group["params"], 1.0)
    optimizer.step()
    optimizer.zero_grad()
