"""Where the models run. The choice holds for the whole process, and for those that it starts."""

import os

from whyso.errors import InputError, ModelError

PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
VARIABLE = "WHYSO_DEVICE"
CUDA_FIX = (
    "Replace onnxruntime with its CUDA build: pip uninstall onnxruntime && pip install 'onnxruntime-gpu[cuda,cudnn]'\n"
    "Or use --device cpu."
)


def use_device(name: str) -> None:
    """Call this before a model is first used."""
    os.environ[VARIABLE] = _known(name)


def chosen_device() -> str | None:
    """None if the user has not chosen."""
    name = os.environ.get(VARIABLE)
    return _known(name) if name else None


def provider(device: str) -> str:
    """ONNX Runtime's name for the device, if this build of it has that one."""
    import onnxruntime

    if PROVIDERS[device] not in onnxruntime.get_available_providers():
        raise ModelError(f"This build of ONNX Runtime cannot use the device {device}.\n{CUDA_FIX}")
    if device == "cuda":
        onnxruntime.preload_dlls()
    return PROVIDERS[device]


def _known(name: str) -> str:
    if name not in PROVIDERS:
        raise InputError(f"There is no device {name!r}. Set --device or {VARIABLE} to one of: {', '.join(PROVIDERS)}.")
    return name
