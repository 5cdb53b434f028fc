"""What can be chosen about training NeuNLI. Needs no PyTorch, so that the command line can show the defaults."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from whyso.errors import InputError
from whyso.reasoning.neunli.limits import Limits
from whyso.training.settings import check_numbers


@dataclass(frozen=True)
class Settings:
    start: Path | None = None
    epochs: int = 1
    batch: int = 8
    learning_rate: float = 2e-4
    seed: int = 42
    from_stock: bool = False
    """Start from the hub's models, and not from the shipped weights."""
    scorer: Literal["poincare", "euclidean", "plain"] = "poincare"
    """The paper's Poincaré ball, or one of its comparisons."""
    gumbel_temperature: float = 1.0
    """τ of the Gumbel-Softmax."""
    limits: Limits = Limits()  # noqa: RUF009

    def __post_init__(self) -> None:
        check_numbers(self)
        if self.start and self.from_stock:
            raise InputError("--start and --from-stock each name the first weights. Give only one.")
