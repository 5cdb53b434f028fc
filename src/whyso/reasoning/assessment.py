"""Run the stages on hypotheses: retrieve, select, prove and judge."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from whyso.documents.fact import Fact
from whyso.logic import Attempt, Prover
from whyso.models.terms import terms
from whyso.models.weights import Weights
from whyso.questions.hypotheses import Hypothesis
from whyso.reasoning.decision import log_odds
from whyso.reasoning.evidence import gather, premise
from whyso.reasoning.methods import Method
from whyso.reasoning.retrieval import queries_for
from whyso.selection import Requirements, Theta
from whyso.store.knowledge import Knowledge

SURE = 0.9
"""The judge's probability from which one sentence counts as taking a side."""
TWIN_OVERLAP = 0.6
TWINS = 3

PARSER_LOCK = threading.RLock()
"""spaCy and the prover's caches are not thread-safe."""


@dataclass(frozen=True)
class Assessment:
    hypothesis: str
    read: tuple[Fact, ...]
    """The selected facts, as many as the judge has room for."""
    retrieved: tuple[Fact, ...]
    attempt: Attempt
    opinion: tuple[float, float, float]
    """The judge's probabilities of entailment, contradiction and neither."""
    scores: dict[str, float]

    @property
    def signals(self) -> dict[str, float]:
        entailed, contradicted, _ = self.opinion
        judged = {"entailed": log_odds(entailed), "contradicted": log_odds(contradicted)}
        proved = {"proved": float(bool(self.attempt.support)), "refuted": float(bool(self.attempt.refutation))}
        return self.scores | judged | proved


class Assessor:
    def __init__(self, method: Method, weights: Weights) -> None:
        self.method = method
        self.encoder = weights.encoder()
        self.judge = weights.judge(method.judge) if method.judge else None
        self.theta = Theta(**weights.settings["theta"])
        self.prover = Prover()

    def assess(
        self, hypotheses: Sequence[Hypothesis], options: Sequence[str], knowledge: Knowledge, required: Requirements
    ) -> list[Assessment]:
        queries = queries_for([hypothesis.text for hypothesis in hypotheses], options, self.encoder)
        assessments = []
        for hypothesis, query in zip(hypotheses, queries, strict=True):
            found = gather(query, knowledge, self.method, self.theta, required)
            retrieved, attempt = found.selected + found.others, Attempt(hypothesis.text)
            # "This is an example of relapse" in the book does not speak of the question's scenario.
            if self.judge and not hypothesis.scenario:
                with PARSER_LOCK:
                    attempt = self.prover.attempt(hypothesis.core, retrieved)
            read = self._fitting(found.selected, hypothesis.text)
            assessments.append(Assessment(hypothesis.text, read, retrieved, attempt, (0.0, 0.0, 1.0), found.signals))
        if not self.judge:
            return assessments
        asked = [at for at, assessment in enumerate(assessments) if assessment.read]
        opinions = self._opinions([(assessments[at].read, assessments[at].hypothesis) for at in asked])
        for at, opinion in zip(asked, opinions, strict=True):
            assessments[at] = replace(assessments[at], opinion=tuple(opinion.tolist()))
        return assessments

    def disagreement(self, assessment: Assessment) -> tuple[tuple[Fact, float], tuple[Fact, float]] | None:
        """A retrieved sentence for the hypothesis and one against it, which also contradict each other.

        Selection penalises near-twins, so the judge seldom reads both.
        """
        wanted = set(terms(assessment.hypothesis))
        shares = {
            fact: len(wanted.intersection(terms(fact.reading))) / (len(wanted) or 1) for fact in assessment.retrieved
        }
        twins = [fact for fact in sorted(shares, key=lambda fact: -shares[fact]) if shares[fact] >= TWIN_OVERLAP]
        twins = [fact for fact in twins if not fact.partial and self._fitting([fact], assessment.hypothesis, True)][
            :TWINS
        ]
        if len(twins) < 2:
            return None
        opinions = self._opinions([([fact], assessment.hypothesis) for fact in twins])
        sides = [[(f, float(p)) for f, p in zip(twins, opinions[:, side], strict=True) if p >= SURE] for side in (0, 1)]
        for (one, support), (other, refutation) in product(*sides):
            crossed = [([one], other.text), ([other], one.text)]
            if all(self._fitting(*pair, True) for pair in crossed) and self._opinions(crossed)[:, 1].min() >= SURE:
                return (one, support), (other, refutation)
        return None

    def _opinions(self, cases: Sequence[tuple[Sequence[Fact], str]]) -> np.ndarray:
        assert self.judge
        return np.exp(self.judge.read([(premise(facts, hypothesis), hypothesis) for facts, hypothesis in cases]))

    def _fitting(self, facts: Sequence[Fact], hypothesis: str, may_be_none: bool = False) -> tuple[Fact, ...]:
        """The facts that the judge has room for. If none fits, the first is kept, and the judge says so."""
        fitting: list[Fact] = []
        for fact in facts:
            if not self.judge or self.judge.room(premise([*fitting, fact], hypothesis), hypothesis) >= 0:
                fitting.append(fact)
        return tuple(fitting if fitting or may_be_none else facts[:1])
