"""Fine-tune the relation classifier, and measure it as the paper's Table 6 does."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load, save
from torch import Tensor
from torch.nn.functional import cross_entropy

from whyso.kernel import Relation
from whyso.models.hub import RELATIONS as BACKBONE
from whyso.models.neunli.reader import head_path
from whyso.models.neunli.relations import (
    RELATIONS,
    RelationClassifier,
    feature_logits,
    pair_tokens,
    prefix_features,
    reading_logits,
    word_features,
)
from whyso.progress import note, track
from whyso.reasoning.neunli.model import classifier_in
from whyso.training.checkpoints import Checkpoint
from whyso.training.combiner import fit_softmax
from whyso.training.device import fast_dtype
from whyso.training.neunli.reader import TrainableReader
from whyso.training.neunli.word_pairs import Pair, Splits, word_pairs
from whyso.training.schedule import descend

LAYERS, RANK, WIDTH = 6, 32, 384
EPOCHS = 4
BATCH = 192
LEARNING_RATE = 3e-3
CHECKPOINT_STEPS = 100
FEATURE_EPOCHS = 3
"""For each epoch of the transformer."""
FEATURE_BATCH = 512
FEATURE_DECAY = 0.3

Split = Callable[[list[Pair]], Splits]


class Quality(NamedTuple):
    precision: float
    recall: float
    f1: float


def train_classifier(split: Split, folder: Path, epochs: int = EPOCHS, seed: int = 0) -> None:
    """Train the classifier's two parts, each alone, and write them to `folder`. It resumes from a checkpoint there."""
    torch.manual_seed(seed)
    head = {"weight": 0.02 * torch.randn(WIDTH, len(RELATIONS)), "bias": torch.zeros(len(RELATIONS))}
    reader, corpus = TrainableReader(BACKBONE, LAYERS, RANK, head), split(word_pairs())
    checkpoint = _fine_tune(reader, corpus.train, folder, epochs, seed)
    # The small network is cheap, so it sees more of WordNet: a new sample in each epoch.
    samples = [split(word_pairs(sample)).train for sample in range(FEATURE_EPOCHS * epochs)]
    reader.set_head({**reader.head_weights, **feature_network(samples)})
    reader.save(folder)
    balance(folder, corpus.dev)
    checkpoint.remove()
    note(f"The relation classifier's macro F1 on dev is {macro_f1(quality(classifier_in(folder), corpus.dev)):.3f}")


def balance(folder: Path, dev: Sequence[Pair]) -> None:
    """Fit a weight for each part and a bias for each relation, and fold them into the saved head.

    Both parts learn many of their pairs by heart. So they are far too sure of new ones, and seldom give those a
    relation that has few pairs.
    """
    labels = [relation.label for relation in RELATIONS]
    parts = np.stack(classifier_in(folder).parts([(pair.left, pair.right) for pair in dev]), axis=2).tolist()
    cases = [
        [
            {"reading": reading, "features": features, label: 1.0}
            for label, (reading, features) in zip(labels, own, strict=True)
        ]
        for own in parts
    ]
    fitted = fit_softmax(cases, _labels(dev)[:, None].tolist(), ["reading", "features", *labels])
    path = head_path(folder, BACKBONE)
    head = load(path.read_bytes())
    for part, names in {"reading": ("weight", "bias"), "features": ("output", "output_bias")}.items():
        head |= {name: head[name] * fitted[part] for name in names}
    head["bias"] += torch.tensor([fitted[label] for label in labels])
    path.write_bytes(save(head))


def _fine_tune(reader: TrainableReader, pairs: list[Pair], folder: Path, epochs: int, seed: int) -> Checkpoint:
    optimizer = torch.optim.AdamW([*reader.adapters(), *reader.head_weights.values()], weight_decay=0.0, fused=True)
    checkpoint = Checkpoint(folder / "relations.checkpoint", reader, optimizer, (pairs, epochs, seed))
    chance = random.Random(seed)
    orders = [chance.sample(pairs, len(pairs)) for _ in range(epochs)]
    batches = [order[start : start + BATCH] for order in orders for start in range(0, len(pairs), BATCH)]
    done, _ = checkpoint.restore()
    for step in track(range(done, len(batches)), "Training the classifier", len(batches) - done):
        states = reader([pair_tokens((pair.left, pair.right)) for pair in batches[step]])
        cross_entropy(reading_logits(reader.head_weights, states).cpu(), _labels(batches[step])).backward()
        descend(optimizer, [LEARNING_RATE], (step + 0.5) / len(batches))
        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == len(batches):
            checkpoint.write(step + 1)
    return checkpoint


def feature_network(samples: Sequence[Sequence[Pair]]) -> dict[str, Tensor]:
    """The weights for `feature_logits`, after one pass over each sample."""
    words, places = np.unique([(pair.left, pair.right) for own in samples for pair in own], return_inverse=True)
    dtype = fast_dtype(torch.device("cpu"))
    features = torch.from_numpy(word_features(words.tolist())).to(dtype)
    pairs, rows = [pair for own in samples for pair in own], torch.from_numpy(places)
    prefixes = torch.from_numpy(prefix_features([(pair.left, pair.right) for pair in pairs])).to(dtype)
    shapes = {
        "project": (features.shape[1], WIDTH),
        "hidden": (4 * WIDTH + prefixes.shape[1], WIDTH),
        "output": (WIDTH, len(RELATIONS)),
    }
    head = {name: torch.randn(shape) / (3 * shape[0]) ** 0.5 for name, shape in shapes.items()}
    head |= {"hidden_bias": torch.zeros(WIDTH), "output_bias": torch.zeros(len(RELATIONS))}
    optimizer = torch.optim.AdamW([w.requires_grad_() for w in head.values()], weight_decay=FEATURE_DECAY, fused=True)
    by_sample = torch.arange(len(pairs)).split(list(map(len, samples)))
    batches = [batch for own in by_sample for batch in own[torch.randperm(len(own))].split(FEATURE_BATCH)]
    labels = _labels(pairs)
    for step, batch in enumerate(track(batches, "Training on word vectors", len(batches))):
        with torch.autocast("cpu", dtype, enabled=dtype != torch.float32):
            logits = feature_logits(torch, head, features[rows[batch]], prefixes[batch])
        cross_entropy(logits.float(), labels[batch]).backward()
        descend(optimizer, [LEARNING_RATE], (step + 0.5) / len(batches))
    return {name: weight.detach() for name, weight in head.items()}


def _labels(pairs: Sequence[Pair]) -> Tensor:
    return torch.tensor([RELATIONS.index(pair.relation) for pair in pairs])


def quality(classifier: RelationClassifier, pairs: Sequence[Pair]) -> dict[Relation, Quality]:
    predicted = classifier.probabilities([(pair.left, pair.right) for pair in pairs]).argmax(1)
    gold = _labels(pairs).numpy()
    found = {}
    for column, relation in enumerate(RELATIONS):
        said, meant = predicted == column, gold == column
        right, says, means = int((said & meant).sum()), int(said.sum()), int(meant.sum())
        found[relation] = Quality(right / (says or 1), right / (means or 1), 2 * right / (says + means or 1))
    return found


def macro_f1(qualities: dict[Relation, Quality]) -> float:
    return float(np.mean([own.f1 for own in qualities.values()]))
