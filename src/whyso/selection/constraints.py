"""What a set of selected facts must obey."""

import math
from dataclasses import dataclass

from whyso.errors import InputError


@dataclass(frozen=True, slots=True)
class Linear:
    """lower ≤ Σ coefficients[j] · selected[j] ≤ upper, with one coefficient for each fact."""

    coefficients: tuple[float, ...]
    lower: float = -math.inf
    upper: float = math.inf


@dataclass(frozen=True, slots=True)
class Constraints:
    """Facts are named by their place among the candidates. A limit of None is no limit."""

    max_abstract: int | None = 2
    """The paper's M."""
    max_grounding: int | None = None
    min_facts: int = 0
    max_facts: int | None = None
    use: frozenset[int] = frozenset()
    """Facts that must be selected. They need not be connected."""
    avoid: frozenset[int] = frozenset()
    linear: tuple[Linear, ...] = ()

    def __post_init__(self) -> None:
        for name in ("max_abstract", "max_grounding", "min_facts", "max_facts"):
            if (getattr(self, name) or 0) < 0:
                raise InputError(f"{name} is {getattr(self, name)}, but it counts facts. Give 0 or more.")

    def check(self, size: int) -> None:
        """Refuse constraints that do not fit `size` candidates."""
        for index in (*self.use, *self.avoid):
            if not 0 <= index < size:
                raise InputError(f"A constraint names fact {index}, but there are {size} facts, numbered from 0.")
        for row in self.linear:
            if len(row.coefficients) != size or not all(map(math.isfinite, row.coefficients)):
                raise InputError(f"A linear constraint needs one finite coefficient for each of the {size} facts.")

    def infeasible(self, size: int) -> InputError:
        demands = {
            f"at least {self.min_facts} in all": self.min_facts > 0,
            f"at most {self.max_facts} in all": self.max_facts is not None,
            f"at most {self.max_abstract} abstract": self.max_abstract is not None,
            f"at most {self.max_grounding} grounding": self.max_grounding is not None,
            f"{len(self.use)} that must be used": bool(self.use),
            f"{len(self.avoid)} that must not be used": bool(self.avoid),
            f"{len(self.linear)} linear": bool(self.linear),
        }
        listed = "; ".join(demand for demand, made in demands.items() if made)
        return InputError(
            f"No connected set of the {size} retrieved facts meets all the constraints ({listed}).\n"
            "Relax or drop one of them."
        )
