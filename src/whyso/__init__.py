"""Answers questions and checks claims from your own documents, offline, with proofs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from whyso.api.library import Library
    from whyso.errors import WhysoError
    from whyso.kernel import verify
    from whyso.models.devices import use_device

__all__ = ["Library", "WhysoError", "use_device", "verify"]

# Imported at first use, so that `verify` needs nothing but the standard library.
_HOMES = {
    "Library": "whyso.api.library",
    "WhysoError": "whyso.errors",
    "use_device": "whyso.models.devices",
    "verify": "whyso.kernel",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'whyso' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
