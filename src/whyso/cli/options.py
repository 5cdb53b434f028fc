"""Options that several commands share."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from whyso.errors import InputError
from whyso.models.devices import use_device

if TYPE_CHECKING:
    from whyso.api.library import Library, Scope

AsJson = Annotated[bool, Parameter(name="--json", help="Print JSON.")]
Device = Annotated[Literal["cpu", "cuda"] | None, Parameter(help="Where the models run.")]
Ray = Annotated[
    str | None,
    Parameter(metavar="ADDRESS", help="Divide the work over the Ray cluster at HOST:PORT, or at auto."),
]
KeysFrom = Annotated[Literal[0, 1] | None, Parameter(help="Whether numeric answer keys count from 0 or from 1.")]


@Parameter(name="*", group="Library options")
@dataclass(frozen=True, kw_only=True)
class Stored:
    library: Path | None = None
    """The library file; whyso.db unless given."""
    method: str = "default"
    """default, accurate (a large judge), diff-comb (no judge) or neunli (rewriting by neural networks)."""
    model: Path | None = None
    """A folder that `whyso train` wrote."""
    device: Device = None

    def __post_init__(self) -> None:
        if self.device:
            use_device(self.device)

    def open(self, ray: str | None = None) -> "Library":
        from whyso.api.library import Library

        return Library(self.library or "whyso.db", method=self.method, model=self.model, ray=ray)


@Parameter(name="*", group="Library options")
@dataclass(frozen=True, kw_only=True)
class Sources(Stored):
    docs: list[Path] = field(default_factory=list)
    """Use this file or folder in place of a library, with no `add`. Repeatable."""

    def open(self, ray: str | None = None) -> "Library":
        from whyso.api.library import Library

        if self.docs and self.library:
            raise InputError("--docs and --library each name what to answer from. Give only one.")
        return (
            Library.from_docs(*self.docs, method=self.method, model=self.model, ray=ray)
            if self.docs
            else super().open(ray)
        )


@Parameter(name="*", group="Evidence options")
@dataclass(frozen=True, kw_only=True)
class Limits:
    only: list[str] = field(default_factory=list)
    """Use only the files or headings whose name holds this text. Repeatable."""
    use: list[str] = field(default_factory=list)
    """Select a fact from this source, or one that holds these words. Repeatable."""
    avoid: list[str] = field(default_factory=list)
    """Never use a fact from this source, or one that holds these words. Repeatable."""
    min_facts: int = 0
    """Select at least this many facts."""
    max_facts: int | None = None
    """Select at most this many facts."""
    threshold: float | None = None
    """The least confidence, 0 to 1, for a verdict."""

    def scope(self) -> "Scope":
        from whyso.selection import Requirements

        required = Requirements(self.min_facts, self.max_facts, self.use, self.avoid)
        return {"only": self.only, "requirements": required, "threshold": self.threshold}


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)
