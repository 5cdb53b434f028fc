"""The state from which a killed training run goes on."""

import hashlib
from pathlib import Path

import torch

from whyso.errors import InputError
from whyso.progress import note


def fingerprint(run: object) -> str:
    return hashlib.sha256(repr(run).encode()).hexdigest()


class Checkpoint:
    def __init__(self, path: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer, run: object) -> None:
        """`run` is whatever must be the same for a run to go on: its settings and data. Its `repr` is compared."""
        self.path, self._model, self._optimizer = path, model, optimizer
        self._run = fingerprint(run)

    def write(self, step: int, best: float | None = None) -> None:
        weights = {name: weight.data for name, weight in self._model.named_parameters() if weight.requires_grad}
        state = {"weights": weights, "optimizer": self._optimizer.state_dict(), "step": step, "best": best}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        partial = self.path.with_suffix(".partial")
        torch.save(state | {"run": self._run}, partial)
        partial.replace(self.path)

    def restore(self) -> tuple[int, float | None]:
        """The steps done, and the best score so far."""
        if not self.path.exists():
            return 0, None
        state = torch.load(self.path, map_location="cpu", weights_only=True)
        if state["run"] != self._run:
            raise InputError(
                f"{self.path} belongs to an unfinished run with other settings or data.\n"
                "Run that command again to finish it, delete the file, or choose another folder."
            )
        self._model.load_state_dict(state["weights"], strict=False)
        self._optimizer.load_state_dict(state["optimizer"])
        note(f"Resuming after step {state['step']:,}")
        return state["step"], state["best"]

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
