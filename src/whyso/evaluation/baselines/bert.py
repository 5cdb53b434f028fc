"""BERT as a classifier of hypotheses, alone or followed by retrieved facts."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from whyso.evaluation.explainer import Candidates, Explainer, Prediction, joined_hypotheses, key_place
from whyso.progress import track
from whyso.questions.question import Question
from whyso.selection import Selection
from whyso.training.adapters import add_adapters
from whyso.training.device import best_device, fast_dtype

BERT_BASE = "google-bert/bert-base-uncased"
LEARNING_RATE = 5e-4
QUESTIONS_PER_STEP = 4


class BertReader:
    """Tuned with adapters on its top six layers. With no candidates, it reads the hypothesis alone."""

    def __init__(self, explainer: Explainer, repository: str = BERT_BASE, seed: int = 42) -> None:
        torch.manual_seed(seed)
        self._explainer, self._chance, self._device = explainer, random.Random(seed), best_device()
        self._dtype = fast_dtype(self._device)
        self._tokenizer = AutoTokenizer.from_pretrained(repository)
        model = AutoModelForSequenceClassification.from_pretrained(repository, num_labels=1, dtype=self._dtype)
        layers = "|".join(map(str, range(model.config.num_hidden_layers)[-6:]))
        add_adapters(model, rf".*layer\.({layers})\..*(query|value|dense)", rank=16)
        model.classifier.float().requires_grad_(True)
        self._model = model.eval().to(self._device)

    def fit(self, questions: Sequence[Question], retrieved: Sequence[Sequence[Candidates]], epochs: int = 1) -> None:
        trained = [weight for weight in self._model.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(trained, LEARNING_RATE, weight_decay=0.0)
        order = [at for _ in range(epochs) for at in self._chance.sample(range(len(questions)), len(questions))]
        for seen, at in enumerate(track(order, "Training BERT", len(order)), 1):
            (-self._scores(questions[at], retrieved[at]).log_softmax(0)[key_place(questions[at])]).backward()
            if seen % QUESTIONS_PER_STEP == 0:
                optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - seen / len(order))
                torch.nn.utils.clip_grad_norm_(trained, 1.0)
                optimizer.step()
                optimizer.zero_grad()

    @torch.no_grad()
    def predict(self, questions: Sequence[Question], retrieved: Sequence[Sequence[Candidates]]) -> list[Prediction]:
        """The facts that it read count as its explanation."""
        predictions = []
        for question, found in track(zip(questions, retrieved, strict=True), "Running BERT", len(questions)):
            scores = zip(found, self._scores(question, found).tolist(), strict=True)
            chosen = [Selection(tuple(range(len(candidates.positions))), score) for candidates, score in scores]
            predictions.append(self._explainer.prediction(question, found, chosen))
        return predictions

    def _scores(self, question: Question, found: Sequence[Candidates]) -> Tensor:
        facts = [" [SEP] ".join(self._explainer.facts[at].text for at in own.positions) for own in found]
        inputs = self._tokenizer(
            joined_hypotheses(question),
            facts if any(facts) else None,
            padding=True,
            pad_to_multiple_of=8,
            truncation=True,
            return_tensors="pt",
        )
        with torch.autocast(self._device.type, self._dtype, enabled=self._dtype != torch.float32):
            return self._model(**inputs.to(self._device)).logits[:, 0].float()
