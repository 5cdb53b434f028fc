"""Linear layers that export as ONNX Runtime's 8-bit matrix product."""

import torch
from torch import Tensor, nn

WEIGHT_LEVELS = 63
"""Seven bits. Processors without VNNI add pairs of products in 16 bits, which eight would overflow."""


class QuantisedLinear(nn.Module):
    """For export only. The graph rounds the weights itself, so it still binds to the hub's; loading folds that away."""

    def __init__(self, linear: nn.Linear, by_token: bool) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        self.by_token = by_token

    def forward(self, rows: Tensor) -> Tensor:
        # The table of relative positions is a constant, projected once.
        if rows.dim() == 2:
            return nn.functional.linear(rows, self.weight, self.bias)
        if not self.by_token:
            return self._product(rows, self.bias)
        # The runtime uses one scale for all tokens, and a few tokens' values dwarf the rest.
        scale = rows.amax(-1, keepdim=True).clamp(min=1)
        return self._product(rows * scale.reciprocal(), None) * scale + self.bias

    def _product(self, rows: Tensor, bias: Tensor | None) -> Tensor:
        step = self.weight.abs().amax(1).clamp(min=1e-8) / WEIGHT_LEVELS
        rounded = (self.weight / step[:, None]).round().to(torch.int8).T
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (rows, rounded, step, None, bias),
            dtype=rows.dtype,
            shape=(*rows.shape[:-1], len(step)),
            version=1,
        )


def quantise(layers: nn.Module) -> None:
    """Replace the linear layers of a transformer's blocks. Those after the activation function are scaled by token."""
    for name, module in list(layers.named_modules()):
        if isinstance(module, nn.Linear):
            layers.set_submodule(name, QuantisedLinear(module, by_token=module.in_features > module.out_features))
