"""NeuNLI's training loop, and the model folder that comes of it."""

import random
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from whyso.errors import InputError
from whyso.evaluation.datasets import Dataset
from whyso.evaluation.premised import Case, choices, premised
from whyso.models.hub import RELATIONS
from whyso.models.neunli.reader import adapter_path, head_path
from whyso.models.weights import Weights
from whyso.progress import note, track
from whyso.reasoning.neunli.model import SHIPPED_NEUNLI, classifier_in
from whyso.training.checkpoints import Checkpoint
from whyso.training.neunli.objective import NeuNLI
from whyso.training.neunli.relations import train_classifier
from whyso.training.neunli.settings import Settings
from whyso.training.neunli.word_pairs import split_by_pair
from whyso.training.schedule import descend

CHECKPOINT = "neunli.checkpoint"
CHECKPOINT_STEPS = 25
IMITATED_QUESTIONS = 400
HEAD_RATE = 0.2
"""As a share of the adapters' rate."""


def train(
    settings: Settings, datasets: Sequence[Dataset], folder: Path, dev: Dataset | None = None, relations: bool = False
) -> float | None:
    """Train and write a model, resuming from a checkpoint in `folder`. Each data set has its own facts.

    With `dev`, the best epoch is the one written, and its accuracy is returned. With `relations`, the classifier is
    trained first.
    """
    model = NeuNLI(settings)
    if model.start and model.start.folder.resolve() == folder.resolve():
        raise InputError("--out is the folder of --start, which a resumed run needs unchanged. Choose another.")

    def prepared(dataset: Dataset) -> list[Case]:
        return premised(dataset, settings.limits.premises, settings.limits.depth > 0)

    # The key of a NOT question is the one statement that should score low, which says little about the others.
    cases = [case for dataset in datasets for case in prepared(dataset) if not case.negated]
    if not cases:
        raise InputError("No question can be trained on: each is too long, or asks which option is not true.")
    if relations:
        # A checkpoint of the second stage shows that the first has ended.
        if not (folder / CHECKPOINT).is_file():
            train_classifier(split_by_pair, folder, seed=settings.seed)
        model.classifier = classifier_in(folder)
        model.sources[RELATIONS] = folder
    return fit(model, cases, folder, prepared(dev) if dev else ())


def fit(model: NeuNLI, cases: Sequence[Case], folder: Path, dev: Sequence[Case] = ()) -> float | None:
    settings, chance = model.settings, random.Random(model.settings.seed)
    orders = [chance.sample(cases, len(cases)) for _ in range(settings.epochs)]
    starts = range(0, len(cases), settings.batch)
    batches = [order[start : start + settings.batch] for order in orders for start in starts]
    if model.geometry != settings.scorer:
        model.change_geometry(orders[0][:IMITATED_QUESTIONS])
    groups = [[*model.scorer.head_weights.values()], *(reader.adapters() for reader in model.readers())]
    rates = [HEAD_RATE * settings.learning_rate, *(settings.learning_rate for _ in model.readers())]
    optimizer = torch.optim.AdamW([{"params": group} for group in groups], weight_decay=0.0)
    checkpoint = Checkpoint(folder / CHECKPOINT, model, optimizer, (settings, list(cases), list(dev)))
    done, best = checkpoint.restore()
    note(f"Training on {len(cases):,} questions, on {model.scorer.device}")

    for step in track(range(done, len(batches)), "Training steps", len(batches) - done):
        if step % CHECKPOINT_STEPS == 0:
            checkpoint.write(step, best)
        model.loss(batches[step], settings.seed + step).backward()
        descend(optimizer, rates, (step + 0.5) / len(batches))
        if dev and (step + 1) % len(starts) == 0:
            score = float(np.mean(np.equal(choices(model.reasoner(), dev), [case.key for case in dev])))
            note(f"Epoch {(step + 1) // len(starts)} of {settings.epochs}: held-out accuracy {100 * score:.1f}")
            if best is None or score >= best:
                best = score
                _save(model, folder)
    if not dev:
        _save(model, folder)
    checkpoint.remove()
    return best


def _save(model: NeuNLI, folder: Path) -> None:
    """What this run does not train comes from where it started."""
    settings, start = model.settings, model.start.folder if model.start else None
    folder.mkdir(parents=True, exist_ok=True)
    for network, source in model.sources.items():
        for path in (adapter_path(folder, network), head_path(folder, network)) if source != folder else ():
            path.unlink(missing_ok=True)
            if source and (source / path.name).is_file():
                shutil.copyfile(source / path.name, path)
    model.save(folder)
    shutil.copyfile((start or SHIPPED_NEUNLI) / "decision.json", folder / "decision.json")
    training = {name: value for name, value in asdict(settings).items() if name not in ("start", "scorer", "limits")}
    own = {"scorer": settings.scorer, "limits": asdict(settings.limits)}
    # The encoder indexes the library, and open questions take their candidates from its search.
    shared = {name: Weights.load().settings[name] for name in ("encoder", "theta")}
    Weights(folder, shared | {"neunli": own, "training": training}).save()
