"""Where training runs, and in what precision."""

import torch

from whyso.errors import ModelError
from whyso.models.devices import chosen_device


def best_device() -> torch.device:
    """The one that the user chose, else any accelerator, else the CPU."""
    chosen = chosen_device()
    if chosen == "cuda" and not torch.cuda.is_available():
        raise ModelError(
            "PyTorch finds no CUDA device. Install its CUDA build on a machine with a GPU, or use --device cpu."
        )
    if chosen:
        return torch.device(chosen)
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.bfloat16 if native else torch.float32
