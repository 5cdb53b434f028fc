"""The body of Algorithm 1: from a batch of questions to their loss."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from whyso.evaluation.datasets import Dataset
from whyso.evaluation.explainer import PAPER_CONSTRAINTS, Candidates, Explainer, joined_hypotheses, key_place
from whyso.models.hub import ENCODERS
from whyso.models.weights import Weights
from whyso.questions.question import Question
from whyso.selection import Theta
from whyso.selection.graph import edge_weights
from whyso.training.encoder import TrainableEncoder
from whyso.training.layer import SelectionLayer
from whyso.training.losses import answer_loss, explanation_loss, retrieval_loss
from whyso.training.settings import Settings

LEAST_THETA = Theta(0, 0, 0, 0, 0, 0, qa_semantic=0.05)
GOLD_SAMPLE = 4
"""The most gold facts of a question that one step encodes, beyond those on its shortlist."""


@dataclass(frozen=True)
class _Item:
    """A question in a batch. Without the answer loss, it has only its right option."""

    rows: range
    """Of its hypotheses, among the batch's."""
    key: int
    gold: list[int]
    found: list[Candidates]


class DiffComb(nn.Module):
    """The encoder and θ."""

    def __init__(self, settings: Settings, layer: nn.Module | None = None) -> None:
        """`layer` stands in for the exact solver, and is called as `SelectionLayer` is."""
        super().__init__()
        torch.manual_seed(settings.seed)
        self.settings = settings
        self.encoder = TrainableEncoder(ENCODERS[settings.encoder], settings.layers, settings.rank)
        theta = Theta()
        if settings.start:
            theta = Theta(**Weights.load(settings.start).settings["theta"])
            if (adapter := settings.start / "encoder.safetensors").is_file():
                self.encoder.load(adapter)
        self.theta = nn.Parameter(torch.tensor(theta.array(), dtype=torch.float32, device=self.encoder.device))
        self.layer = layer or SelectionLayer(PAPER_CONSTRAINTS, settings.interpolation)

    def learned_theta(self) -> Theta:
        return Theta(*(round(value, 4) for value in self.theta.tolist()))

    @torch.no_grad()
    def clamp_theta(self) -> None:
        """To [0, 1]. Abstract facts keep some weight: once nothing is selected, no gradient brings it back."""
        self.theta.clamp_(self.theta.new_tensor(LEAST_THETA.array())).clamp_(max=1)

    def loss(self, questions: Sequence[Question], dataset: Dataset, explainer: Explainer, seed: int) -> Tensor:
        """Summed over the questions, so that λ means the same for any batch size.

        `explainer` retrieves with vectors that may be some steps old. The facts that matter are then encoded again,
        with gradients, and the programs are solved over those.
        """
        settings = self.settings
        items, hypotheses = self._retrieve(questions, dataset, explainer)
        fresh = self._shortlist(items, explainer, random.Random(seed))
        facts = self.encoder([explainer.facts[position].text for position in fresh])
        explainer.knowledge.index.vectors[fresh] = facts.detach().cpu().numpy()
        similarity = hypotheses @ facts.T

        loss = 0 * similarity.sum()
        for item in items:
            gold = torch.from_numpy(np.isin(fresh, item.gold)).to(loss.device)
            loss = loss + settings.retrieval_weight * retrieval_loss(similarity[item.rows[item.key]], gold)
            if settings.selects:
                loss = loss + self._selection_loss(item, similarity, fresh, explainer)
        return loss

    def _retrieve(
        self, questions: Sequence[Question], dataset: Dataset, explainer: Explainer
    ) -> tuple[list[_Item], Tensor]:
        places = [range(len(q.options)) if self.settings.answer_weight else [key_place(q)] for q in questions]
        texts = [joined_hypotheses(q)[place] for q, own in zip(questions, places, strict=True) for place in own]
        hypotheses = self.encoder(texts)
        vectors = hypotheses.detach().cpu().numpy()
        items: list[_Item] = []
        for question, own in zip(questions, places, strict=True):
            start = items[-1].rows.stop if items else 0
            rows = range(start, start + len(own))
            queries = [explainer.query(question, place, vectors[row]) for place, row in zip(own, rows, strict=True)]
            found = [explainer.candidates(query, self.settings.retrieved) for query in queries]
            gold = [explainer.position[uid] for uid in dataset.explanations.get(question.id, ())]
            items.append(_Item(rows, own.index(key_place(question)), gold, found))
        return items, hypotheses

    def _shortlist(self, items: Sequence[_Item], explainer: Explainer, chance: random.Random) -> list[int]:
        settings, theta = self.settings, self.learned_theta()
        fresh: set[int] = set()
        for item in items:
            for candidates in item.found:
                chosen = explainer.select(candidates, theta).chosen if settings.selects else ()
                fresh.update(candidates.positions[: settings.shortlist], (candidates.positions[at] for at in chosen))
            if item.gold and (settings.explanation_weight or settings.retrieval_weight):
                fresh.update(item.found[item.key].positions[: 2 * settings.shortlist])
                fresh.update(chance.sample(item.gold, min(GOLD_SAMPLE, len(item.gold))))
        return sorted(fresh)

    def _selection_loss(self, item: _Item, similarity: Tensor, fresh: list[int], explainer: Explainer) -> Tensor:
        settings, scores, loss = self.settings, [], similarity.new_zeros(())
        for place, (row, retrieved) in enumerate(zip(item.rows, item.found, strict=True)):
            positions = np.intersect1d(retrieved.positions, fresh)
            cosines = similarity[row, np.searchsorted(fresh, positions)]
            graph = explainer.graph(Candidates(retrieved.terms, positions.tolist(), cosines.detach().cpu().numpy()))
            weights = edge_weights(torch.from_numpy(graph.features).to(cosines), cosines, self.theta)
            (subgraph,) = self.layer(weights[None], [graph.structure])
            if settings.through_solver == "none":
                subgraph = subgraph.detach()
            # Y is already the exact gradient of the optimal score. The solver can add only a push away from what it
            # selected for wrong options, by 1/λ, which for a small λ drives θ to 0.
            scores.append((weights * (subgraph if settings.through_solver == "both" else subgraph.detach())).sum())
            if place == item.key and item.gold:
                gold = torch.from_numpy(np.isin(positions, item.gold))
                loss = settings.explanation_weight * explanation_loss(subgraph.diagonal(), gold)
        return loss + settings.answer_weight * answer_loss(torch.stack(scores), item.key, settings.temperature)
