"""What the NeuNLI tables share: data, the recipes of the models, and caches, so that a run can be resumed."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from whyso.evaluation.baselines.hyperqa import HyperQA
from whyso.evaluation.baselines.naturalli import Shallow
from whyso.evaluation.datasets import Dataset
from whyso.evaluation.premised import Case, premised
from whyso.evaluation.sources import load
from whyso.models.neunli.vectors import word_vectors
from whyso.models.weights import Weights
from whyso.progress import track
from whyso.reasoning.neunli.limits import Limits
from whyso.reasoning.neunli.model import SHIPPED_NEUNLI, Model
from whyso.reasoning.neunli.premises import PremiseIndex, shared_words
from whyso.reasoning.neunli.reasoner import Reasoner
from whyso.training.neunli.objective import NeuNLI
from whyso.training.neunli.settings import Settings
from whyso.training.neunli.trainer import CHECKPOINT, fit

MOST_PREMISES = 5
WORLDTREE_STRIDE = 3
LONGEST_PRETRAINED = 40
"""Longer hypotheses, in words and marks, cost the most to train on and are left out of the first stage."""
SPLITS = ("QA-S dev", "QA-S test", "WorldTree dev")
FOLDERS = {"QA-S": "regents", "WorldTree": "worldtree", "ARC": "arc"}
SHALLOW = {
    "Solr only": ["solr"],
    "Classifier": ["classifier"],
    "Classifier + Solr": ["classifier", "solr"],
    "Evaluation function": ["evaluation"],
    "Evaluation function + Solr": ["evaluation", "solr"],
    "NaturalLI": ["naturalli"],
    "NaturalLI + Solr": ["naturalli", "solr"],
    "NaturalLI + Solr + Classifier": ["naturalli", "solr", "classifier"],
}
NEURAL = {
    "Plain BERT": ("plain", False),
    "NeuNLI-E, no reasoning": ("euclidean", False),
    "NeuNLI-E": ("euclidean", True),
    "NeuNLI, no reasoning": ("poincare", False),
    "NeuNLI": ("poincare", True),
}
"""The scorer, and whether hypotheses are rewritten."""

System = Callable[[Case], Sequence[tuple[float, str, bool]]]
"""For each option: its score, the premise that it cites, and whether it was edited."""


class Bench:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        self.dataset, self.cases, self._remembering = map(cache, (self._dataset, self._cases, self._remembering))
        self.limits = Model.of(Weights.load(SHIPPED_NEUNLI)).limits

    def outcomes(self, name: str, split: str, premises: int | None = None) -> dict[str, list[bool]]:
        """For each question: is the answer `right`, was it `edited`, and is the right option's premise `gold`."""
        premises = premises or self.limits.premises
        path = self.work / "rows" / f"{name} {split} {premises}.json"
        if not path.is_file():
            system, dataset, cases = self._system(name), self.dataset(split), self.cases(split)
            texts, found = {fact.uid: fact.text for fact in dataset.facts}, {"right": [], "edited": [], "gold": []}
            for case in track(cases, path.stem, len(cases)):
                scores, cited, edited = zip(*system(case.with_premises(premises)), strict=True)
                found["right"].append(case.choice(scores) == case.key)
                found["edited"].append(edited[case.choice(scores)])
                if gold := dataset.explanations.get(case.question.id):
                    found["gold"].append(cited[case.key] in map(texts.get, gold))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(found))
        return json.loads(path.read_text())

    def model(self, scorer: str) -> Path:
        """All three scorers go on from one plain scorer that was trained on ARC. The Poincaré one is shipped."""
        if scorer == "poincare":
            return SHIPPED_NEUNLI
        return self.tuned(scorer)

    def tuned(self, scorer: str) -> Path:
        """End to end on QA-S. A new head needs more than its 108 questions, so some of ARC's go in, unedited."""
        first = Settings(from_stock=True, scorer="plain", learning_rate=1e-3, limits=Limits(premises=4, depth=0))
        limits = replace(self.limits, depth=0) if scorer == "plain" else self.limits
        second = Settings(self.trained("pretrained", first, self._short), scorer=scorer, limits=limits)
        return self.trained(scorer, second, lambda: self.cases("QA-S train") + self._short()[::12])

    def trained(self, name: str, settings: Settings, cases: Callable[[], Sequence[Case]]) -> Path:
        folder = self.work / name
        if not (folder / "model.json").is_file() or (folder / CHECKPOINT).is_file():
            plain = [case.with_premises(settings.limits.premises) for case in cases() if not case.negated]
            fit(NeuNLI(settings), plain, folder)
        return folder

    def reasoner(self, folder: Path) -> Reasoner:
        return Model.of(Weights.load(folder)).reasoner()

    def _dataset(self, split: str) -> Dataset:
        name, part = split.split()
        whole = load(self.data / FOLDERS[name], part, [self.data / "worldtree", self.data / "openbookqa"])
        return replace(whole, questions=whole.questions[:: WORLDTREE_STRIDE if name == "WorldTree" else 1])

    def _short(self) -> list[Case]:
        cases = self.cases("ARC train")
        return [case for case in cases if max(len(goal.slots) for goal in case.goals) <= 2 * LONGEST_PRETRAINED]

    def _cases(self, split: str) -> list[Case]:
        return premised(self.dataset(split), MOST_PREMISES, rewritten=split != "ARC train")

    def _system(self, name: str) -> System:
        if name in SHALLOW:
            weights = self._shallow.fit(SHALLOW[name])
            return lambda case: [(*self._shallow.best_premise(weights, goal), False) for goal in case.goals]
        if name == "HyperQA":
            return lambda case: [(*self._hyperqa.best_premise(goal), False) for goal in case.goals]
        if name not in NEURAL:
            return self._nearest
        scorer, reasons = NEURAL[name]
        reasoner = self._remembering(scorer)
        reasoner = reasoner if reasons else replace(reasoner, limits=replace(reasoner.limits, depth=0))
        return lambda case: [
            (path.score, goal.premises[path.premise], bool(path.edits))
            for goal, path in zip(case.goals, reasoner.best_paths(case.goals), strict=True)
        ]

    def _nearest(self, case: Case) -> list[tuple[float, str, bool]]:
        shared = shared_words([goal.text() for goal in case.goals])
        return [(float(self._index.cosines(goal.text(), shared).max()), goal.premises[0], False) for goal in case.goals]

    def _remembering(self, scorer: str) -> Reasoner:
        """Rows that differ only in their limits ask the networks the same things."""
        reasoner = self.reasoner(self.model(scorer))
        reasoner.proposer.words = _once_each(reasoner.proposer.words)
        reasoner.scorer.scores = _once_each(reasoner.scorer.scores)
        return reasoner

    @cached_property
    def _index(self) -> PremiseIndex:
        return PremiseIndex([fact.text for fact in self.dataset("QA-S train").facts], word_vectors())

    @cached_property
    def _shallow(self) -> Shallow:
        return Shallow(self.dataset("QA-S train").facts, self.cases("QA-S train"), self.limits)

    @cached_property
    def _hyperqa(self) -> HyperQA:
        model = HyperQA(word_vectors())
        model.fit([case.with_premises(self.limits.premises) for case in self.cases("ARC train")])
        return model


def _once_each(run: Callable[[Sequence], list]) -> Callable[[Sequence], list]:
    known = {}

    def remembered(inputs: Sequence) -> list:
        new = [one for one in dict.fromkeys(inputs) if one not in known]
        known.update(zip(new, run(new), strict=True))
        return [known[one] for one in inputs]

    return remembered
