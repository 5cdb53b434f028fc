"""What can be chosen about a training run. Needs no PyTorch, so that the command line can show the defaults."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal

from whyso.errors import InputError
from whyso.models.hub import ENCODERS


@dataclass(frozen=True)
class Settings:
    encoder: str = "minilm"
    """minilm, or the paper's mpnet."""
    start: Path | None = None
    """A model folder to go on from, trained with the same encoder, layers and rank."""
    layers: int = 6
    """How many of the encoder's top layers get adapters. The output of those below is cached."""
    rank: int = 16
    """The rank of the adapters."""
    epochs: int = 2
    """Passes over the questions."""
    batch: int = 16
    """Questions a step."""
    learning_rate: float = 2e-3
    """AdamW's peak rate for the adapters."""
    answer_weight: float = 1.0
    """The paper's λ_ans, the weight of the answer loss."""
    explanation_weight: float = 0.7
    """The paper's λ_exp, the weight of the explanation loss. 0 trains on answers alone."""
    retrieval_weight: float = 0.5
    """The weight of the retriever's loss on gold facts. With the other two at 0, only the retriever is trained."""
    interpolation: float = 0.3
    """λ of the blackbox gradient."""
    temperature: float = 15.0
    """T, by which the options' scores are multiplied before the softmax."""
    retrieved: int = 20
    """k, the facts retrieved for each hypothesis."""
    shortlist: int = 2
    """How many of the best retrieved facts are encoded with gradients, besides those that the solver selects."""
    through_solver: Literal["explanation", "both", "none"] = "explanation"
    """The losses whose gradient passes through the solver. The paper has both, which needs a large λ."""
    seed: int = 42
    """Fixes the adapters' first values and the order of the questions."""

    def __post_init__(self) -> None:
        if self.encoder not in ENCODERS:
            raise InputError(f"There is no encoder {self.encoder!r}. Choose one of: {', '.join(ENCODERS)}.")
        check_numbers(self)
        if not (self.selects or self.retrieval_weight):
            raise InputError("All three losses have weight 0, so nothing would be learned. Raise one of them.")

    @property
    def selects(self) -> bool:
        """Whether the solver takes part."""
        return bool(self.answer_weight or self.explanation_weight)


def check_numbers(settings: Any) -> None:
    for field in fields(settings):
        value, may_be_zero = getattr(settings, field.name), field.name.endswith(("_weight", "seed"))
        if field.type in (int, float) and not (0 < value < float("inf") or (may_be_zero and value == 0)):
            raise InputError(f"{field.name} is {value}. Give a number {'from' if may_be_zero else 'above'} 0.")
