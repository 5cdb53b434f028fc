"""Find each hypothesis's best path to a premise, with few runs of the networks.

Algorithm 1 as printed masks every word of every sentence in the beam, and scores every candidate against every premise.
Here each site is masked once, in the unedited sentence, and an edit is classified and scored only for the premises that
it brings the sentence closer to. `whyso.evaluation.baselines.one_at_a_time` is the printed algorithm.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from whyso.models.neunli.proposer import Proposer
from whyso.models.neunli.relations import RelationClassifier
from whyso.models.neunli.scorer import Scorer
from whyso.models.terms import stem
from whyso.reasoning.neunli.beam import Edits, Path, search
from whyso.reasoning.neunli.edits import Proposal, sound_edits, substitutes
from whyso.reasoning.neunli.goals import Edit, Goal
from whyso.reasoning.neunli.limits import Limits


@dataclass(frozen=True)
class Reasoner:
    proposer: Proposer
    classifier: RelationClassifier
    scorer: Scorer
    limits: Limits

    def best_paths(self, goals: Sequence[Goal]) -> list[Path]:
        """Each goal has at least one premise."""
        return self.paths_by(goals, self._edits(goals) if self.limits.depth else [[] for _ in goals])

    def paths_by(self, goals: Sequence[Goal], edits: Sequence[Sequence[Edit]]) -> list[Path]:
        """The best paths that can be made of each goal's `edits`."""
        roots = self._scored([(goal, ()) for goal in goals])
        return [self._search(*one) for one in zip(goals, roots, edits, strict=True)]

    def cost(self, edits: Edits) -> float:
        """Without one, the option with the most words to edit would win on the scorer's noise."""
        return sum(self.limits.step_cost - math.log(edit.probability) for edit in edits)

    def _search(self, goal: Goal, root: Path, edits: Sequence[Edit]) -> Path:
        def score(candidates: Sequence[Edits]) -> list[Path]:
            return self._scored([(goal, candidate) for candidate in candidates])

        return search(root, lambda _: edits, score, self.limits.beam, self.limits.depth)

    def _edits(self, goals: Sequence[Goal]) -> list[list[Edit]]:
        sites = [[site for site in goal.sites if site.kind != "drop" and served(goal, [(site, "")])] for goal in goals]
        gaps = [goal.gap(site) for goal, own in zip(goals, sites, strict=True) for site in own]
        likeliest, found = iter(self.proposer.words(gaps)), []
        for goal, own in zip(goals, sites, strict=True):
            proposals = [(site, "") for site in goal.sites if site.kind == "drop"]
            for site, words in zip(own, islice(likeliest, len(own)), strict=True):
                proposals += substitutes(site, words, self.limits.substitutes)
            found.append(sound_edits([one for one in proposals if served(goal, [one])], self.classifier))
        return found

    def _scored(self, candidates: Sequence[tuple[Goal, Edits]]) -> list[Path]:
        premises = [served(goal, [(edit.site, edit.new) for edit in edits]) for goal, edits in candidates]
        pairs = [goal.pair(edits, at) for (goal, edits), own in zip(candidates, premises, strict=True) for at in own]
        scores = iter(self.scorer.scores(pairs))
        return [
            max((Path(edits, at, next(scores) - self.cost(edits)) for at in own), key=lambda path: path.score)
            for (_, edits), own in zip(candidates, premises, strict=True)
            if own
        ]


def served(goal: Goal, proposals: Sequence[Proposal]) -> list[int]:
    """The premises that have each new word, and none of the words that go."""
    old = {stem(goal.slots[site.slot].lower()) for site, _ in proposals if site.kind != "add"}
    new = {stem(word) for _, word in proposals if word}
    return [at for at, terms in enumerate(goal.premise_terms) if new <= terms and old.isdisjoint(terms)]
