"""How far the search goes. A model folder records these."""

from dataclasses import dataclass, fields

from whyso.errors import InputError

MOST = {"premises": 50, "depth": 10, "beam": 50, "substitutes": 40, "step_cost": 100}


@dataclass(frozen=True)
class Limits:
    premises: int = 4
    """k, the premises retrieved for each hypothesis."""
    depth: int = 3
    """The most edits in a path. With 0, nothing is rewritten."""
    beam: int = 3
    """The candidates that are edited further."""
    substitutes: int = 5
    """The words tried at each place."""
    step_cost: float = 1.0
    """What an edit takes off a path's score, besides the negative logarithm of its relation's probability."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value, least = getattr(self, field.name), int(field.name not in ("depth", "step_cost"))
            if not (isinstance(value, int | field.type) and least <= value <= MOST[field.name]):
                raise InputError(f"{field.name} is {value}. Give a number from {least} to {MOST[field.name]}.")
