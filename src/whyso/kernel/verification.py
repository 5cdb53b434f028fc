"""What replaying a proof yields."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["proved", "judged", "rejected"]


@dataclass(frozen=True, slots=True)
class Line:
    """One step as the kernel worked it out."""

    rule: str
    before: str
    after: str
    reason: str
    old: str = ""
    new: str = ""
    relation: str = ""
    polarity: str = ""
    premises: tuple[int, ...] = ()
    """The places, in the proof's `premises`, of the quotes that the step cites."""
    opinion: bool = False


@dataclass(frozen=True, slots=True)
class Verification:
    """True unless the proof was rejected."""

    status: Status
    reason: str
    assumptions: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    parts: tuple["Verification", ...] = ()

    def __bool__(self) -> bool:
        return self.status != "rejected"
