"""Low-rank adapters, in the format that `whyso.models.binding` reads."""

from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import load_file, save
from torch import Tensor, nn

from whyso.errors import ModelError


def add_adapters(model: nn.Module, targets: str, rank: int) -> None:
    """Freeze `model`, and give float32 adapters to the linear layers whose names match the pattern `targets`."""
    # With alpha equal to the rank, the update is plainly B @ A, as the adapter format has it.
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=targets), model)
    for weight in _trained(model).values():
        weight.data = weight.data.float()
    for module in model.modules():
        module.cast_input_dtype_enabled = False  # type: ignore[assignment]


def save_adapter(model: nn.Module, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(save({name: weight.detach().half().cpu() for name, weight in _trained(model).items()}))


@torch.no_grad()
def load_adapter(model: nn.Module, path: Path) -> None:
    trained, saved = _trained(model), load_file(path)
    if {name: weight.shape for name, weight in saved.items()} != {name: own.shape for name, own in trained.items()}:
        raise ModelError(f"{path} was trained with another encoder, layers or rank. Its model.json gives them.")
    for name, weight in saved.items():
        trained[name].copy_(weight)


def _trained(model: nn.Module) -> dict[str, Tensor]:
    return {
        name.replace("lora_A.default.weight", "weight.lora_a").replace("lora_B.default.weight", "weight.lora_b"): weight
        for name, weight in model.named_parameters()
        if weight.requires_grad
    }
