"""Sections 3.3 and 3.4: the loss of the whole method, with a gradient for the scorer and the masked language model.

The search runs without gradients. Each option's best path is then scored again with them, so the loss is the paper's,
of the maximum over paths and premises.
"""

from collections.abc import Sequence
from pathlib import Path as Folder

import numpy as np
import torch
from torch import Tensor, nn

from whyso.evaluation.premised import Case
from whyso.models.hub import PROPOSER, RELATIONS, SCORER
from whyso.models.neunli.proposer import Proposer
from whyso.models.neunli.reader import adapter_path
from whyso.models.neunli.scorer import Geometry, Scorer, entailment_scores
from whyso.models.neunli.tokens import Reader, Tokens
from whyso.models.tensors import Tensors
from whyso.models.weights import Weights
from whyso.reasoning.neunli.beam import Path
from whyso.reasoning.neunli.goals import Goal, pieces_of
from whyso.reasoning.neunli.model import SHIPPED_NEUNLI, Model, classifier_in
from whyso.reasoning.neunli.reasoner import Reasoner
from whyso.training.neunli.reader import TrainableReader
from whyso.training.neunli.settings import Settings

SCORER_ADAPTERS = 6, 16
PROPOSER_ADAPTERS = 2, 8
"""Layers and rank."""
HIDDEN, BALL = 384, 64
"""The paper's sizes of the head's hidden layer and of the Poincaré ball."""
IMITATION_STEPS, IMITATION_BATCH, IMITATION_RATE = 600, 128, 2e-3


class NoisyProposer(Proposer):
    """The likeliest words under Gumbel noise are a sample from the model. The noise is fixed by the seed and gap."""

    def __init__(self, reader: Reader, seed: int) -> None:
        super().__init__(reader)
        self._seed = seed

    def logits(self, gaps: Sequence[Tokens]) -> np.ndarray:
        logits = super().logits(gaps)
        return logits + self.noise(gaps, logits.shape[1])

    def noise(self, gaps: Sequence[Tokens], words: int) -> np.ndarray:
        return np.array([np.random.default_rng([self._seed, *gap.ids]).gumbel(size=words) for gap in gaps], np.float32)


class NeuNLI(nn.Module):
    def __init__(self, settings: Settings, dtype: torch.dtype | None = None) -> None:
        super().__init__()
        torch.manual_seed(settings.seed)
        self.settings = settings
        self.start = None if settings.from_stock else Model.of(Weights.load(settings.start or SHIPPED_NEUNLI))
        self.geometry: Geometry = self.start.geometry if self.start else "plain"
        self.scorer = TrainableReader(SCORER, *SCORER_ADAPTERS, _stock_head(), dtype)
        self.proposer = TrainableReader(PROPOSER, *PROPOSER_ADAPTERS, {}, dtype) if settings.limits.depth else None
        self.classifier = classifier_in(self.start.folder if self.start else SHIPPED_NEUNLI)
        self.sources = dict.fromkeys((PROPOSER, RELATIONS), self.start.folder if self.start else None)
        """The folders of the networks that a run may leave as they are."""
        for reader in self.readers():
            if self.start and adapter_path(self.start.folder, reader.pretrained).is_file():
                reader.load(self.start.folder)

    def readers(self) -> list[TrainableReader]:
        return [self.scorer, self.proposer] if self.proposer else [self.scorer]

    def reasoner(self, proposer: Proposer | None = None) -> Reasoner:
        """At depth 0 the proposer is never asked, so BERT is not loaded."""
        proposer = proposer or Proposer(self.readers()[-1])
        return Reasoner(proposer, self.classifier, Scorer(self.scorer, self.geometry), self.settings.limits)

    def loss(self, cases: Sequence[Case], seed: int) -> Tensor:
        """Equations 5 and 6, as a mean over `cases`."""
        noisy = NoisyProposer(self.readers()[-1], seed)
        reasoner, goals = self.reasoner(noisy), [goal for case in cases for goal in case.goals]
        paths = reasoner.best_paths(goals)
        inputs = [goal.pair(path.edits, path.premise) for goal, path in zip(goals, paths, strict=True)]
        embedded = [tokens.embedded(self.scorer.tables) for tokens in inputs]
        if self.proposer:
            self._relax(self.proposer, noisy, goals, paths, inputs, embedded)
        scores = entailment_scores(torch, self.geometry, self.scorer.head_weights, self.scorer(inputs, embedded))
        scores = scores.cpu() - torch.tensor([reasoner.cost(path.edits) for path in paths])
        by_case = scores.split([len(case.goals) for case in cases])
        return -torch.stack([own.log_softmax(0)[case.key] for own, case in zip(by_case, cases, strict=True)]).mean()

    def change_geometry(self, cases: Sequence[Case]) -> None:
        """Give the scorer a new head, fitted to the old one's scores. A random head would undo the pretraining."""
        inputs = [goal.pair((), at) for case in cases for goal in case.goals for at in range(len(goal.premises))]
        with torch.no_grad():
            states = self.scorer(inputs)
            wanted = entailment_scores(torch, self.geometry, self.scorer.head_weights, states)
        self.geometry = self.settings.scorer
        self.scorer.set_head(_new_head(self.geometry, float(wanted.max())))
        optimizer = torch.optim.AdamW(self.scorer.head_weights.values())
        for step in range(IMITATION_STEPS):
            optimizer.param_groups[0]["lr"] = IMITATION_RATE * (1 - step / IMITATION_STEPS)
            batch = torch.randint(len(states), (IMITATION_BATCH,))
            scores = entailment_scores(torch, self.geometry, self.scorer.head_weights, states[batch])
            nn.functional.mse_loss(scores, wanted[batch]).backward()
            optimizer.step()
            optimizer.zero_grad()

    def save(self, folder: Folder) -> None:
        for reader in self.readers():
            reader.save(folder)

    def _relax(
        self,
        proposer: TrainableReader,
        noisy: NoisyProposer,
        goals: Sequence[Goal],
        paths: Sequence[Path],
        inputs: Sequence[Tokens],
        embedded: list[Tensor],
    ) -> None:
        """Equation 4, straight through: the scorer reads each new word, and the gradient goes to the soft choice."""
        made = [(at, edit) for at, path in enumerate(paths) for edit in path.edits if edit.new]
        if not made:
            return
        gaps = [goals[at].gap(edit.site) for at, edit in made]
        log_shares = proposer(gaps)[:, 0].log_softmax(1)
        noise = torch.from_numpy(noisy.noise(gaps, log_shares.shape[1])).to(proposer.device)
        soft = ((log_shares + noise) / self.settings.gumbel_temperature).softmax(1) @ self.scorer.tables[
            "word_embeddings"
        ]
        for (at, edit), mixed in zip(made, soft, strict=True):
            place = 1 + len(pieces_of(goals[at].written(paths[at].edits)[: edit.site.slot]))
            embedded[at][inputs[at].order.index(place)] += mixed - mixed.detach()


def _stock_head() -> dict[str, Tensor]:
    """The hub model's own pooler and classifier, as a plain head."""
    stock = Tensors(SCORER.fetch() / "model.safetensors")
    names = {"hidden": "bert.pooler.dense", "direction": "classifier"}
    head = {own: stock[f"{name}.weight"].T for own, name in names.items()}
    head |= {f"{own}_bias": stock[f"{name}.bias"] for own, name in names.items()}
    return {name: torch.tensor(weight) for name, weight in head.items()}


def _new_head(geometry: Geometry, top_score: float) -> dict[str, Tensor]:
    width = 1 if geometry == "plain" else BALL
    head = {"hidden": torch.randn(HIDDEN, HIDDEN) / HIDDEN**0.5, "hidden_bias": torch.zeros(HIDDEN)}
    head |= {"direction": torch.randn(HIDDEN, width) / HIDDEN**0.5, "direction_bias": torch.zeros(width)}
    if geometry != "plain":
        head |= {"offset": torch.tensor([top_score + 1]), "log_slope": torch.tensor([float(geometry == "poincare")])}
    if geometry == "poincare":
        head |= {"norm": torch.zeros(HIDDEN), "norm_bias": torch.zeros(1)}
    return head
