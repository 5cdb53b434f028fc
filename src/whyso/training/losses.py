"""The losses of one question."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, softplus

SMOOTHING = 0.1
RETRIEVAL_SCALE = 20.0


def answer_loss(scores: Tensor, key: int, temperature: float) -> Tensor:
    """Equation 13. `scores` holds W·Y for each option."""
    return -(scores * temperature).log_softmax(0)[key]


def explanation_loss(selected: Tensor, gold: Tensor) -> Tensor:
    """Equation 14, over the right option's candidates. Unsmoothed, it would be infinite or flat on zeros and ones."""
    return binary_cross_entropy(SMOOTHING + (1 - 2 * SMOOTHING) * selected, gold.to(selected))


def retrieval_loss(similarity: Tensor, gold: Tensor) -> Tensor:
    """Each gold fact must be nearer to the hypothesis than all facts that are not gold. Both arguments are [facts]."""
    logits = similarity * RETRIEVAL_SCALE
    if gold.all() or not gold.any():
        return torch.zeros((), device=similarity.device)
    return softplus(logits[~gold].logsumexp(0) - logits[gold]).mean()
