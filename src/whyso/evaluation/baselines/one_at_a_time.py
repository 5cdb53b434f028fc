"""Algorithm 1 as printed: every site of every sentence in the beam is masked, and every candidate is classified and
scored against every premise, each in a run of its own. It is what the method's speed and answers are compared with."""

from collections.abc import Iterator, Sequence

from whyso.models.neunli.relations import RelationClassifier
from whyso.reasoning.neunli.beam import Edits, Path, search
from whyso.reasoning.neunli.edits import sound_edits, substitutes
from whyso.reasoning.neunli.goals import Edit, Goal
from whyso.reasoning.neunli.reasoner import Reasoner


def best_path(reasoner: Reasoner, goal: Goal) -> Path:
    """With the networks, filters, limits and costs of `reasoner`."""
    limits = reasoner.limits

    def expand(edits: Edits) -> Iterator[Edit]:
        used = {edit.site.slot for edit in edits}
        for site in (site for site in goal.sites if site.slot not in used):
            proposals = [(site, "")]
            if site.kind != "drop":
                proposals = substitutes(site, reasoner.proposer.words([goal.gap(site, edits)])[0], limits.substitutes)
            for proposal in proposals:
                yield from sound_edits([proposal], RelationClassifier(reasoner.classifier.reader))

    def scored(edits: Edits) -> Path:
        scores = [reasoner.scorer.scores([goal.pair(edits, at)])[0] for at in range(len(goal.premises))]
        return Path(edits, scores.index(max(scores)), max(scores) - reasoner.cost(edits))

    def score(candidates: Sequence[Edits]) -> list[Path]:
        return list(map(scored, candidates))

    return search(scored(()), expand, score, limits.beam, limits.depth)
