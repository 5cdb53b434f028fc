"""Put facts before the judges, and weigh what they say against what the prover found."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from whyso.documents.fact import Fact
from whyso.logic import Gap
from whyso.models.judge import Judge
from whyso.models.terms import terms

SURE = 0.85
"""The probability from which one sentence counts as taking a side."""
TWIN_OVERLAP = 0.6
TWINS = 3
GAP_WEIGHT = 0.9
"""How often the direction of a lone edit gives the right verdict."""


class Opinion(NamedTuple):
    entailed: float
    contradicted: float
    neither: float

    def towards(self, other: "Opinion", weight: float) -> "Opinion":
        """The weighted geometric mean."""
        mean = np.array(self) ** (1 - weight) * np.array(other) ** weight
        return Opinion(*(mean / mean.sum()).tolist())


SILENT = Opinion(0.0, 0.0, 1.0)

Case = tuple[tuple[Fact, ...], str]
"""Facts, and a hypothesis."""


@dataclass(frozen=True)
class Panel:
    """Judges that share a tokenizer, the smallest first. That one reads every case, and the others only close ones."""

    judges: tuple[Judge, ...]

    def fits(self, facts: Sequence[Fact], hypothesis: str) -> bool:
        return self.judges[0].room(premise(facts, hypothesis), hypothesis) >= 0

    def fitting(self, facts: Sequence[Fact], hypothesis: str) -> tuple[Fact, ...]:
        """The facts that there is room for. If none fits, the first is kept, so that reading it raises the error."""
        if self.fits(facts, hypothesis):
            return tuple(facts)
        fitting: list[Fact] = []
        for fact in facts:
            fitting += [fact] if self.fits([*fitting, fact], hypothesis) else []
        return tuple(fitting or facts[:1])

    def opinions(self, cases: Sequence[Case], judge: Judge | None = None) -> list[Opinion]:
        """With no facts there is nothing to read: what a judge remembers does not count."""
        pairs = [(premise(facts, hypothesis), hypothesis) for facts, hypothesis in cases if facts]
        read = iter(_read(judge or self.judges[0], pairs))
        return [next(read) if facts else SILENT for facts, _ in cases]

    def across(self, gap: Gap, hypothesis: str, opinion: Opinion) -> Opinion:
        """The opinion on a fact that differs from the hypothesis in one place, corrected for that place's polarity.

        A judge reads nearly every place as upward, so of a downward one it is asked the converse.
        """
        if gap.kind == "unknown-pair" and gap.polarity == "upward":
            return opinion
        if gap.kind == "unknown-pair" and gap.polarity == "downward":
            entailed = _read(self.judges[0], [(hypothesis, gap.fact.text)])[0].entailed
            return Opinion(entailed, 0.0, 1 - entailed)
        if leaning := {"right-way": (1, 0, 0), "other-value": (0, 1, 0)}.get(gap.kind):
            return Opinion(*(GAP_WEIGHT * np.array(leaning) + (1 - GAP_WEIGHT) * np.array(opinion)).tolist())
        # It does not follow; it may yet be contradicted.
        entailed = (1 - GAP_WEIGHT) * opinion.entailed
        return Opinion(entailed, opinion.contradicted, 1 - entailed - opinion.contradicted)

    def disagreement(self, facts: Sequence[Fact], hypothesis: str) -> tuple[tuple[Fact, float], ...]:
        """A sentence for the hypothesis and one against it that also contradict each other, with their scores."""
        twins = [fact for fact in _twins(facts, hypothesis) if self.fits([fact], hypothesis)][:TWINS]
        if len(twins) < 2:
            return ()
        opinions = dict(zip(twins, self.opinions([((fact,), hypothesis) for fact in twins]), strict=True))
        for one, other in product(twins, twins):
            if min(opinions[one].entailed, opinions[other].contradicted) < SURE:
                continue
            crossed = [((one,), other.text), ((other,), one.text)]
            if all(self.fits(*case) for case in crossed) and all(
                o.contradicted >= SURE for o in self.opinions(crossed)
            ):
                return (one, opinions[one].entailed), (other, opinions[other].contradicted)
        return ()


def _read(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[Opinion]:
    return [Opinion(*row) for row in np.exp(judge.read(pairs), dtype=float).tolist()] if pairs else []


def premise(facts: Sequence[Fact], hypothesis: str) -> str:
    """The facts as one passage, in the documents' order, each after the sentence that it leans on.

    Headings are shown if one names something in the hypothesis that the facts leave unsaid.
    """
    unsaid = set(terms(hypothesis)).difference(*(terms(fact.reading) for fact in facts))
    with_headings = any(unsaid.intersection(terms(fact.heading or "")) for fact in facts)
    sentences: dict[str, str] = {}
    for fact in sorted(facts, key=lambda fact: (fact.source, fact.start)):
        heading = f"{fact.heading}: " if with_headings and fact.heading else ""
        for text in (*(part.text for part in fact.context if part.kind == "previous"), fact.text):
            sentences.setdefault(text, heading + text + ("" if text.endswith((".", "!", "?", '."', ".”")) else "."))
            heading = ""
    return " ".join(sentences.values())


def _twins(facts: Sequence[Fact], hypothesis: str) -> list[Fact]:
    """Facts with the hypothesis's subject and most of its other words, the closest first."""
    wanted = terms(hypothesis)
    held = {fact: set(terms(fact.reading)) for fact in facts if wanted and not fact.partial}
    shares = {fact: np.mean([term in own for term in wanted]) for fact, own in held.items() if wanted[0] in own}
    return sorted((fact for fact, share in shares.items() if share >= TWIN_OVERLAP), key=lambda fact: -shares[fact])
