"""What `ask` and `check` return."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from whyso.documents.fact import Context, Fact
from whyso.kernel import Proof

FORMAT = 1

ANSWERED = "answered"
SUPPORTED = "supported"
REFUTED = "refuted"
CONFLICTING = "conflicting"
UNSETTLED = "unsettled"


@dataclass(frozen=True, slots=True)
class Evidence:
    """`quote` is the source's text from `start` to `end`, in characters."""

    source: str
    quote: str
    start: int
    end: int
    text: str
    """The quote as it was read: without markup, and with its lead-in or column names."""
    line: int | None = None
    page: int | None = None
    heading: str | None = None
    clause: str | None = None

    @property
    def place(self) -> str:
        """For example "handbook.md, line 12, Leave"."""
        where = f"page {self.page}" if self.page else f"line {self.line}" if self.line else None
        return ", ".join(filter(None, (self.source, where, self.clause and f"clause {self.clause}", self.heading)))


def evidence_of(facts: Iterable[Fact]) -> tuple[Evidence, ...]:
    """Each fact, after the sentence that it leans on."""
    cited: dict[tuple[str, int, int], Evidence] = {}
    for fact in facts:
        parts: list[Context | Fact] = [*(part for part in fact.context if part.kind == "previous"), fact]
        for part in parts:
            evidence = Evidence(
                fact.source,
                part.quote,
                part.start,
                part.end,
                part.text,
                part.line or fact.line,
                part.page,
                fact.heading,
                fact.clause,
            )
            cited.setdefault((fact.source, part.start, part.end), evidence)
    return tuple(cited.values())


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """What the documents say of one statement or question."""

    verdict: str
    best_guess: str | None
    """The likeliest option or verdict, also when unsettled."""
    confidence: float
    """The probability that `best_guess` is right."""
    grade: str | None = None
    """"proved" or "judged"; None when unsettled."""
    evidence: tuple[Evidence, ...] = ()
    """When unsettled, the nearest sentences."""
    proof: Proof | None = None
    note: str | None = None
    """Why it is unsettled, or how an unusual verdict was reached."""


@dataclass(frozen=True, slots=True, kw_only=True)
class OptionFinding(Finding):
    """`verdict` is that of `hypothesis`, as `check` words it."""

    label: str
    text: str
    hypothesis: str
    probability: float
    """This option's share of the belief in the question's options."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ClaimFinding(Finding):
    """One claim of a text, at `start` to `end` in it."""

    claim: str
    start: int
    end: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Result(Finding):
    id: str | int | None = None
    format: int = FORMAT
    model: str = ""
    """The method and the fingerprint of its weights."""

    def to_dict(self) -> dict[str, Any]:
        """The object that --json prints."""
        return {"id": self.id, "format": self.format, "model": self.model} | _as_json(asdict(self))


@dataclass(frozen=True, slots=True, kw_only=True)
class AskResult(Result):
    question: str
    answer: str | None = None
    """The option's label, or the text of an open question's answer; None unless answered."""
    options: tuple[OptionFinding, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckResult(Result):
    claim: str
    claims: tuple[ClaimFinding, ...] = ()


def shared_fields(finding: Finding) -> dict[str, Any]:
    return {name: getattr(finding, name) for name in Finding.__slots__}


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_json(part) for key, part in value.items()}
    return [_as_json(part) for part in value] if isinstance(value, tuple | list) else value
