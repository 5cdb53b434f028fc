"""Run the stages on hypotheses: retrieve, select, prove and judge."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pkgutil import resolve_name

from whyso.documents.fact import Fact
from whyso.kernel import Proof
from whyso.logic import Attempt, Prover
from whyso.models.network import preload
from whyso.models.weights import Weights
from whyso.questions.hypotheses import Hypothesis
from whyso.reasoning.decision import log_odds
from whyso.reasoning.evidence import Gathered, gather
from whyso.reasoning.judging import SILENT, SURE, Case, Opinion, Panel
from whyso.reasoning.methods import Method
from whyso.reasoning.retrieval import queries_for
from whyso.selection import Requirements, Theta
from whyso.store.knowledge import Knowledge

ALONE_FOR_A_CLAIM = 3
SUFFICIENT = 0.75
PROVED = Opinion(0.995, 0.0025, 0.0025)
REFUTED = Opinion(0.0025, 0.995, 0.0025)


@dataclass(frozen=True)
class Assessment:
    hypothesis: str
    read: tuple[Fact, ...]
    """The selected facts that `opinion` rests on."""
    retrieved: tuple[Fact, ...]
    attempt: Attempt
    scores: dict[str, float]
    """Those of retrieval and selection."""
    opinion: Opinion = SILENT
    nearest: Opinion = SILENT
    """The opinion on the most telling of those facts alone."""
    judges: tuple[str, ...] = ()
    """Those who gave `opinion`."""
    by_polarity: bool = False
    """Whether a rule corrected the judge, in which case a larger judge has nothing to add."""
    support: Callable[[str, float], Proof] | None = None
    """A method's own search gives this. It makes the proof that `read` supports, from the judge's name and score."""

    @property
    def signals(self) -> dict[str, float]:
        """What the decision weighs."""
        return self.scores | {
            "entailed": log_odds(self.opinion.entailed),
            "nearest_entails": log_odds(self.nearest.entailed),
        }


class Assessor:
    def __init__(self, method: Method, weights: Weights) -> None:
        self.method = method
        self.encoder = weights.encoder()
        self.panel = Panel(tuple(map(weights.judge, method.judges))) if method.judges else None
        self.theta = Theta(**weights.settings["theta"])
        self.prover = Prover()
        self.search = resolve_name(method.search)(weights) if method.search else self._search
        preload(self.encoder, *(self.panel.judges if self.panel else ()))

    def assess(
        self,
        hypotheses: Sequence[Hypothesis],
        options: Sequence[str],
        knowledge: Knowledge,
        required: Requirements,
        scored: bool = True,
    ) -> list[Assessment]:
        """Unless `scored`, the scores of retrieval may be left out: a lone fact is then read without being encoded."""
        if scored or len(index := knowledge.index) != 1 or self.method.search or required != Requirements():
            assessments = self.search(hypotheses, options, knowledge, required)
        else:
            lone = Gathered(tuple(index.facts_at(index.shown(index.members().tolist()))), (), {})
            assessments = [self._prove(hypothesis, lone) for hypothesis in hypotheses]
        if not (panel := self.panel):
            return assessments
        unproved = [found for found in assessments if found.opinion is SILENT]
        # A claim has no rivals to be set beside, so more is spent on finding the one sentence that settles it.
        alone = ALONE_FOR_A_CLAIM if len(assessments) == 1 else 1
        cases = [
            (facts, found.hypothesis)
            for found in unproved
            for facts in (found.read, *zip(found.read[:alone], strict=True))
        ]
        opinions = dict(zip(cases, panel.opinions(cases), strict=True))
        return [
            _judged(found, opinions, panel, required) if found.opinion is SILENT else found for found in assessments
        ]

    def _search(
        self, hypotheses: Sequence[Hypothesis], options: Sequence[str], knowledge: Knowledge, required: Requirements
    ) -> list[Assessment]:
        queries = queries_for([hypothesis.text for hypothesis in hypotheses], options, self.encoder)
        gathered = (gather(query, knowledge, self.method, self.theta, required) for query in queries)
        return list(map(self._prove, hypotheses, gathered))

    def _prove(self, hypothesis: Hypothesis, found: Gathered) -> Assessment:
        retrieved, attempt = found.selected + found.others, Attempt(hypothesis.text)
        # "This is an example of relapse" in the book does not speak of the question's scenario.
        if self.panel and not hypothesis.scenario:
            attempt = self.prover.attempt(hypothesis.core, retrieved)
        read = self.panel.fitting(found.selected, hypothesis.text) if self.panel else found.selected
        opinion = PROVED if attempt.support else REFUTED if attempt.refutation else SILENT
        return Assessment(hypothesis.text, read, retrieved, attempt, found.signals, opinion, opinion)


def _judged(found: Assessment, opinions: Mapping[Case, Opinion], panel: Panel, required: Requirements) -> Assessment:
    if not found.read:
        return found
    whole, gap = opinions[found.read, found.hypothesis], found.attempt.gap
    alone = {fact: opinions[case] for fact in found.read if (case := ((fact,), found.hypothesis)) in opinions}
    by_polarity = False
    if gap and gap.fact == found.read[0]:
        stock, alone[gap.fact] = alone[gap.fact], panel.across(gap, found.attempt.hypothesis, alone[gap.fact])
        # The other facts count only where they add support of their own.
        if whole.entailed < SURE or stock.entailed >= 0.5:
            whole, by_polarity = alone[gap.fact], alone[gap.fact] != stock
    best = max(alone, key=lambda fact: alone[fact].entailed)
    if alone[best].entailed < alone[found.read[0]].contradicted:
        best = found.read[0]
    # One sentence that settles the matter is cited alone, unless the user chose the facts.
    suffices = any(alone[best][side] >= SUFFICIENT and whole[side] >= 0.5 for side in (0, 1))
    read = (best,) if suffices and required == Requirements() else found.read
    judges = (panel.judges[0].pretrained.name,)
    return replace(found, read=read, opinion=whole, nearest=alone[best], judges=judges, by_polarity=by_polarity)
