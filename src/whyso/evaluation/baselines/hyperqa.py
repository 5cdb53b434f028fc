"""HyperQA (Tay, Luu and Hui, 2018): a sentence is the sum of its projected word vectors, in the Poincaré ball."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from whyso.evaluation.premised import Case
from whyso.models.neunli.scorer import poincare_distance
from whyso.models.neunli.vectors import WordVectors
from whyso.progress import track
from whyso.reasoning.neunli.goals import Goal
from whyso.reasoning.neunli.premises import content_words
from whyso.training.schedule import descend

WIDTH = 300
BATCH = 32
LEARNING_RATE = 3e-3


class HyperQA(nn.Module):
    """The word vectors are frozen. It has NeuNLI's premises and loss."""

    def __init__(self, vectors: WordVectors, seed: int = 42) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self._vectors, self._chance = vectors, random.Random(seed)
        self.projection = nn.Linear(vectors(["word"]).shape[1], WIDTH)
        self.log_slope = nn.Parameter(torch.ones(()))

    def forward(self, goals: Sequence[Goal]) -> list[Tensor]:
        """The score of each premise of each goal."""
        texts = [content_words(text) for goal in goals for premise in goal.premises for text in (goal.text(), premise)]
        places = {word: at for at, word in enumerate(dict.fromkeys(word for words in texts for word in words))}
        vectors = nn.functional.normalize(torch.from_numpy(self._vectors(list(places))), dim=1)
        ids = torch.tensor([places[word] for words in texts for word in words], dtype=torch.long)
        starts = torch.tensor([0, *map(len, texts[:-1])]).cumsum(0)
        sums = nn.functional.embedding_bag(ids, self.projection(vectors).relu(), starts, mode="sum").view(-1, 2, WIDTH)
        # A sum of length n lies at n / (1 + n) from the centre.
        lengths = sums.norm(dim=2).clamp(min=1e-6)
        distances = poincare_distance(torch, sums / lengths[..., None], lengths.log())
        return list((-self.log_slope.exp() * distances).split([len(goal.premises) for goal in goals]))

    def fit(self, cases: Sequence[Case], epochs: int = 2) -> None:
        optimizer = torch.optim.AdamW(self.parameters())
        plain = [case for case in cases if not case.negated]
        order = [case for _ in range(epochs) for case in self._chance.sample(plain, len(plain))]
        starts = range(0, len(order), BATCH)
        for step, start in enumerate(track(starts, "Training HyperQA", len(starts))):
            batch = order[start : start + BATCH]
            scores = torch.stack([own.max() for own in self([goal for case in batch for goal in case.goals])])
            by_case = zip(scores.split([len(case.goals) for case in batch]), batch, strict=True)
            (-torch.stack([own.log_softmax(0)[case.key] for own, case in by_case]).mean()).backward()
            descend(optimizer, [LEARNING_RATE], (step + 0.5) / len(starts))

    @torch.no_grad()
    def best_premise(self, goal: Goal) -> tuple[float, str]:
        return max(zip(self([goal])[0].tolist(), goal.premises, strict=True))
