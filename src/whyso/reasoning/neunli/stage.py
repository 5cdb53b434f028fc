"""NeuNLI in the pipeline, in the place of retrieval, selection and the prover."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import Literal
from weakref import WeakKeyDictionary

from whyso.documents.fact import Fact
from whyso.errors import InputError
from whyso.kernel import Polarity, Proof
from whyso.kernel.rewrite import Step
from whyso.logic import Attempt, Gap, Prover
from whyso.logic.proofs import derivation
from whyso.models.neunli.tokens import pieces
from whyso.models.neunli.vectors import word_vectors
from whyso.models.terms import terms
from whyso.models.weights import Weights
from whyso.questions.hypotheses import Hypothesis
from whyso.reasoning.assessment import Assessment
from whyso.reasoning.neunli.beam import Path
from whyso.reasoning.neunli.goals import Goal, goal_for, room_for_premise
from whyso.reasoning.neunli.model import Model
from whyso.reasoning.neunli.premises import PremiseIndex
from whyso.reasoning.result import SUPPORTED
from whyso.reasoning.retrieval import nearest_facts
from whyso.selection import Requirements
from whyso.store.index import Index
from whyso.store.knowledge import Knowledge

MOST_AVERAGED = 50_000
"""In a library of more sentences, word vectors only rank a short list from the library's own search."""
SHORT_LIST = 40

Pool = tuple[Sequence[Fact], PremiseIndex]


class NeuNLI:
    def __init__(self, weights: Weights) -> None:
        self.reasoner = Model.of(weights).reasoner()
        self._encoder, self._vectors, self._prover = weights.encoder(), word_vectors(), Prover()
        self._pools: WeakKeyDictionary[Index, Pool] = WeakKeyDictionary()
        self._indexing = threading.Lock()

    def __call__(
        self, hypotheses: Sequence[Hypothesis], options: Sequence[str], knowledge: Knowledge, required: Requirements
    ) -> list[Assessment]:
        """The judge has yet to read the assessments' premises."""
        if required.use or required.budgets or required.min_facts > 1 or required.max_facts == 0:
            raise InputError(
                "The method neunli cites one premise and selects no set of facts, so it cannot be told which or how "
                "many to use. Narrow the documents with --only or --avoid, or use --method default."
            )
        premises = self._premises(hypotheses, knowledge)
        goals = [goal_for(h, [f.reading for f in own]) for h, own in zip(hypotheses, premises, strict=True)]
        paths = iter(self.reasoner.best_paths([goal for goal in goals if goal.premises]))
        return [
            self._assessment(hypothesis, option, own, goal, next(paths)) if own else _unmatched(hypothesis)
            for hypothesis, option, own, goal in zip(hypotheses, options, premises, goals, strict=True)
        ]

    def _premises(self, hypotheses: Sequence[Hypothesis], knowledge: Knowledge) -> list[tuple[Fact, ...]]:
        rooms, texts = list(map(room_for_premise, hypotheses)), [hypothesis.text for hypothesis in hypotheses]
        facts, index = self._pool(texts, knowledge)
        return [
            tuple(facts[at] for at in nearest if len(pieces(facts[at].reading)) <= room)
            for nearest, room in zip(index.nearest(texts, self.reasoner.limits.premises), rooms, strict=True)
        ]

    def _pool(self, texts: Sequence[str], knowledge: Knowledge) -> Pool:
        index = knowledge.index
        if len(index) > MOST_AVERAGED:
            found = (nearest_facts(text, knowledge, self._encoder, SHORT_LIST) for text in sorted(texts))
            listed = list(dict.fromkeys(fact for own in found for fact in own))
            return listed, PremiseIndex([fact.reading for fact in listed], self._vectors, index.rarity)
        with self._indexing:
            if index not in self._pools:
                facts = list(index.facts)
                self._pools[index] = facts, PremiseIndex([fact.reading for fact in facts], self._vectors)
            return self._pools[index]

    def _assessment(
        self, hypothesis: Hypothesis, option: str, premises: tuple[Fact, ...], goal: Goal, path: Path
    ) -> Assessment:
        cited = premises[path.premise]
        # The option must be spoken of, in its own words or in those that the path gave it.
        gone = {goal.slots[edit.site.slot].lower() for edit in path.edits if edit.site.kind == "replace"}
        mentioned = set(terms(option)) & set(terms(" ".join([cited.heading or "", cited.reading, *gone])))
        scores = {"nearness": path.score, "together": float(bool(mentioned))}
        read, gap = ((cited,), None) if hypothesis.scenario else self._checked(hypothesis.core, cited, premises)
        proof = partial(path_proof, hypothesis.text, cited, goal, path) if read == (cited,) else None
        return Assessment(hypothesis.text, read, premises, Attempt(hypothesis.text, gap=gap), scores, support=proof)

    def _checked(self, statement: str, cited: Fact, premises: tuple[Fact, ...]) -> tuple[tuple[Fact, ...], Gap | None]:
        """What the judge should read, and how to correct it. The prover steers the judge here, but proves nothing.

        A judge reads nearly every place as upward, and the best premise may have its exception in another.
        """
        among_all = self._prover.attempt(statement, premises)
        if among_all.refutation and among_all.support:
            return (cited,), Gap("wrong-way", cited, cited.text, statement, Polarity.UP)
        if among_all.refutation:
            facts = among_all.refutation.facts
            return facts, Gap("other-value", facts[0], facts[0].text, statement, Polarity.UP)
        alone = self._prover.attempt(statement, [cited])
        if alone.support:
            kind: Literal["right-way", "wrong-way"] = "right-way" if among_all.support else "wrong-way"
            return (cited,), Gap(kind, cited, cited.text, statement, Polarity.UP)
        return (cited,), alone.gap


def _unmatched(hypothesis: Hypothesis) -> Assessment:
    return Assessment(hypothesis.text, (), (), Attempt(hypothesis.text), {"nearness": -100.0, "together": 0.0})


def path_proof(hypothesis: str, cited: Fact, goal: Goal, path: Path, judge: str, score: float) -> Proof:
    """The path's edits, then the opinion that joins its last sentence to the premise."""
    steps: list[Step] = []
    for done, edit in enumerate(path.edits):
        site = edit.site
        steps.append(
            {
                "rule": "predicted",
                "at": sum(map(bool, goal.written(path.edits[:done])[: site.slot])),
                "old": goal.slots[site.slot],
                "new": edit.new,
                "lexical": edit.lexical.label,
                "polarity": site.polarity.value,
                "relation": site.lift(edit.lexical).label,
                "sentence": goal.text(path.edits[: done + 1]),
                "score": edit.probability,
            }
        )
    opinion = {"by": "scorer", "nearness": round(path.score, 4), "model": judge, "score": round(score, 4)}
    return derivation(hypothesis, SUPPORTED, [cited], [*steps, {"rule": "opinion", "premises": [0]} | opinion])
