"""Algorithm 1's loop: batches, the optimiser, checkpoints, and the model folder that comes of it."""

import random
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch

from whyso.errors import InputError
from whyso.evaluation.datasets import Dataset
from whyso.evaluation.explainer import Explainer
from whyso.evaluation.figures import accuracy, mean_average_precision
from whyso.models.weights import Weights
from whyso.progress import note, track
from whyso.questions.question import Question
from whyso.training.checkpoints import Checkpoint
from whyso.training.objective import DiffComb
from whyso.training.schedule import descend
from whyso.training.settings import Settings

CHECKPOINT = "training.checkpoint"
REFRESH_STEPS = 100
"""How often all facts are encoded again for retrieval. A checkpoint is written then, so resuming changes nothing."""
THETA_RATE = 5e-3

Batch = tuple[int, list[Question]]
"""A data set's place, and some of its questions."""


def train(model: DiffComb, datasets: Sequence[Dataset], folder: Path, dev: Dataset | None = None) -> float | None:
    """Train `model` and write it to `folder`, resuming from a checkpoint there. Each data set has its own facts.

    With `dev`, the best epoch is the one written, and its score is returned: accuracy, or MAP for a retriever.
    """
    settings = model.settings
    epochs = _batches(datasets, settings)
    batches = [batch for epoch in epochs for batch in epoch]
    if dev and not settings.answer_weight and not any(question.id in dev.explanations for question in dev.questions):
        dev = None
    adapters = [weight for weight in model.encoder.parameters() if weight.requires_grad]
    rates = settings.learning_rate, THETA_RATE
    optimizer = torch.optim.AdamW([{"params": adapters}, {"params": [model.theta]}], weight_decay=0.0)
    checkpoint = Checkpoint(folder / CHECKPOINT, model, optimizer, (settings, list(datasets), dev))
    done, best = checkpoint.restore()
    note(f"Training on {sum(len(questions) for _, questions in epochs[0]):,} questions, on {model.encoder.device}")
    explainers: dict[int, Explainer] = {}

    for step in track(range(done, len(batches)), "Training steps", len(batches) - done):
        if step % REFRESH_STEPS == 0:
            checkpoint.write(step, best)
            explainers.clear()
        if not explainers:
            explainers = {at: Explainer(data.facts, model.encoder.encode) for at, data in enumerate(datasets)}
        at, questions = batches[step]
        model.loss(questions, datasets[at], explainers[at], settings.seed + step).backward()
        descend(optimizer, rates, (step + 0.5) / len(batches))
        model.clamp_theta()

        if dev and (step + 1) % len(epochs[0]) == 0:
            score = _score(model, dev)
            name = "accuracy" if settings.answer_weight else "MAP"
            note(f"Epoch {(step + 1) // len(epochs[0])} of {len(epochs)}: held-out {name} {100 * score:.1f}")
            if best is None or score >= best:
                best = score
                _save(model, folder)
    if not dev:
        _save(model, folder)
    checkpoint.remove()
    return best


def _score(model: DiffComb, dev: Dataset) -> float:
    explainer = Explainer(dev.facts, model.encoder.encode)
    if not model.settings.answer_weight:
        return mean_average_precision(explainer, dev).mean
    retrieved = explainer.retrieve(dev.questions, model.settings.retrieved)
    return accuracy(explainer.predict(dev.questions, retrieved, model.learned_theta())).mean


def _save(model: DiffComb, folder: Path) -> None:
    model.encoder.save(folder / "encoder.safetensors")
    settings = {"encoder": model.settings.encoder, "theta": asdict(model.learned_theta())}
    training = {name: value for name, value in asdict(model.settings).items() if name not in ("encoder", "start")}
    Weights(folder, settings | {"training": training}).save()


def _batches(datasets: Sequence[Dataset], settings: Settings) -> list[list[Batch]]:
    """For each epoch."""
    chance, epochs = random.Random(settings.seed), []
    for _ in range(settings.epochs):
        epoch: list[Batch] = []
        for at, dataset in enumerate(datasets):
            usable = [q for q in dataset.questions if settings.answer_weight or q.id in dataset.explanations]
            chance.shuffle(usable)
            epoch += [(at, usable[start : start + settings.batch]) for start in range(0, len(usable), settings.batch)]
        if not epoch:
            raise InputError("No question has what these losses need. Without the answer loss, that is gold facts.")
        chance.shuffle(epoch)
        epochs.append(epoch)
    return epochs
