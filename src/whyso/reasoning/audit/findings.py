"""What an audit returns."""

import hashlib
import json
from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from whyso.questions.question import Option
from whyso.reasoning.result import Evidence, Finding
from whyso.store.knowledge import wording

FORMAT = 1

CONTRADICTED = "contradicted"
AMBIGUOUS = "ambiguous"
UNCOVERED = "uncovered"
UNAUDITED = "unaudited"
SUPPORTED = "supported"
VERDICTS = (CONTRADICTED, AMBIGUOUS, UNCOVERED, UNAUDITED, SUPPORTED)
"""The most urgent first."""


@dataclass(frozen=True, slots=True)
class Quote:
    evidence: Evidence
    option: str | None = None
    """The label of the option that it bears on."""
    before: str = ""
    after: str = ""
    """Its neighbours in the same paragraph."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AuditItem:
    number: int
    """Its position in the quiz, from 1."""
    verdict: str
    reason: str
    question: str
    id: str | int | None = None
    place: str | None = None
    options: tuple[Option, ...] = ()
    keys: tuple[str, ...] = ()
    favoured: tuple[str, ...] = ()
    """The options that the documents support; for an open question, the answers."""
    quotes: tuple[Quote, ...] = ()
    statement: str = ""
    basis: Finding | None = None
    """What the documents say of `statement`: the confidence, grade and proof that the verdict rests on."""
    chapter: str | None = None
    invalid: bool = False
    """The row could not be read."""
    dismissed: bool = False
    was: str | None = None
    """Its verdict in the earlier audit, if there is one and it had this question."""
    lost: tuple[str, ...] = ()
    """Sentences that the earlier audit cited and the documents no longer hold."""

    @property
    def fingerprint(self) -> str:
        """The same for the same question, wherever it stands and however its options are ordered."""
        return _digest(wording(self.question), sorted(option.text.casefold() for option in self.options))

    @property
    def code(self) -> str:
        """Names this finding. It changes with the question, its key, its verdict or its evidence."""
        texts = {option.label: option.text for option in self.options}
        keys = sorted(texts.get(key, key).casefold() for key in self.keys)
        # An uncovered question's quotes are only the nearest sentences, which any edit may change.
        cited = [] if self.verdict == UNCOVERED else sorted({wording(quote.evidence.text) for quote in self.quotes})
        return _digest(self.fingerprint, keys, self.verdict, [self.reason] if self.invalid else cited)

    @property
    def is_problem(self) -> bool:
        return self.verdict != SUPPORTED and not self.dismissed

    @property
    def broke(self) -> bool:
        """Whether it is worse than in the earlier audit."""
        return self.is_problem and self.was is not None and VERDICTS.index(self.verdict) < VERDICTS.index(self.was)

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(self)
        basis = fields.pop("basis") or {}
        fields |= {name: basis.get(name) for name in ("confidence", "grade", "proof")}
        return fields | {"fingerprint": self.fingerprint, "code": self.code, "broke": self.broke}


@dataclass(frozen=True, slots=True)
class Chapter:
    name: str
    sentences: int
    questions: int
    problems: int


@dataclass(frozen=True, kw_only=True)
class Audit:
    quiz: str
    model: str
    items: tuple[AuditItem, ...]
    """In the quiz's order."""
    chapters: tuple[Chapter, ...]
    notes: tuple[str, ...] = ()
    """Such as which documents were set aside for being the quiz itself."""
    since: str | None = None

    @property
    def counts(self) -> dict[str, int]:
        """By verdict, with dismissed findings apart."""
        counted = Counter("dismissed" if item.dismissed else item.verdict for item in self.items)
        return {verdict: counted[verdict] for verdict in (*VERDICTS, "dismissed")}

    @cached_property
    def problems(self) -> list[AuditItem]:
        """Those that broke come first, then the most urgent and the surest."""

        def urgency(item: AuditItem) -> tuple[bool, int, float]:
            return not item.broke, VERDICTS.index(item.verdict), -item.basis.confidence if item.basis else 0

        return sorted((item for item in self.items if item.is_problem), key=urgency)

    @property
    def broken(self) -> list[AuditItem]:
        return [item for item in self.problems if item.broke]

    @property
    def mended(self) -> list[AuditItem]:
        return [item for item in self.items if item.verdict == SUPPORTED and item.was not in (None, SUPPORTED)]

    def to_dict(self) -> dict[str, Any]:
        """What --json prints and --since reads."""
        return {
            "format": FORMAT,
            "quiz": self.quiz,
            "model": self.model,
            "since": self.since,
            "counts": self.counts,
            "notes": self.notes,
            "items": [item.to_dict() for item in self.items],
            "chapters": [asdict(chapter) for chapter in self.chapters],
        }


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:8]
