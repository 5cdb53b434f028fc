"""Fine-tune a judge with low-rank adapters."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForSequenceClassification

from whyso.models.hub import BASE_JUDGE, SMALL_JUDGE, Pretrained
from whyso.models.judge import LABELS
from whyso.models.network import load_tokenizer
from whyso.models.weights import JUDGE_ADAPTERS
from whyso.progress import note
from whyso.training.adapters import add_adapters, save_adapter
from whyso.training.checkpoints import Checkpoint
from whyso.training.deberta import FastDeberta
from whyso.training.device import best_device, fast_dtype

RANK = 24
FROZEN_LAYERS = {SMALL_JUDGE: 3, BASE_JUDGE: 4}
LEARNING_RATE = 3e-4
WARM_UP_STEPS = 40
BATCH_TOKENS = 2000
TYPICAL_EXAMPLES = 16
MAX_TOKENS = 256
SMOOTHING = 0.02
CHECKPOINT_STEPS = 100

ENTAILED, CONTRADICTED, NEUTRAL = ("entailment",), ("contradiction",), ("neutral",)
NOT_ENTAILED = ("contradiction", "neutral")
ANY = LABELS


@dataclass(frozen=True)
class Pair:
    premise: str
    hypothesis: str
    labels: tuple[str, ...]
    """The labels that would not be wrong."""


@dataclass(frozen=True)
class Example:
    """One claim, or all options of a question, of which the one at `key` must score highest."""

    pairs: tuple[Pair, ...]
    key: int | None = None


def train_judge(
    pretrained: Pretrained, early: Sequence[Example], late: Sequence[Example], folder: Path, seed: int = 0
) -> None:
    """One pass over `early` at a steady learning rate, then one over `late` while it falls to nothing.

    Writes the adapter to `folder`, and resumes from a checkpoint there.
    """
    torch.manual_seed(seed)
    device = best_device()
    dtype = fast_dtype(device)
    model = _adaptable_model(pretrained, dtype)
    network = FastDeberta(model).to(device)
    trained = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(trained, LEARNING_RATE, weight_decay=0.0, fused=True)
    chance = random.Random(seed)
    steady, falling = _batches(early, chance), _batches(late, chance)
    batches = steady + falling
    columns = [model.config.label2id[label] for label in LABELS]
    checkpoint = Checkpoint(folder / f"{pretrained.name}.checkpoint", model, optimizer, (early, late, seed))
    (done, _), losses = checkpoint.restore(), []

    for step, (batch, token_ids) in enumerate(batches[done:], done + 1):
        left = (len(batches) - step + 1) / len(falling) if step > len(steady) else 1
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(step / WARM_UP_STEPS, left)
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in token_ids], batch_first=True).to(device)
        with torch.autocast(device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
            logits = network(model.get_input_embeddings()(ids), ids == model.config.pad_token_id)
        loss = judge_loss(logits.float().cpu()[:, columns].log_softmax(1), batch)
        # Not the batch's mean: an example must not count more for being in a batch of few long ones.
        (loss / TYPICAL_EXAMPLES).backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item() / len(batch))
        if step % CHECKPOINT_STEPS == 0 or step == len(batches):
            note(f"Training the judge: step {step} of {len(batches)}, loss {sum(losses) / len(losses):.3f}")
            losses.clear()
            save_adapter(model, folder / JUDGE_ADAPTERS[pretrained])
            checkpoint.write(step)
    checkpoint.remove()


def judge_loss(log_probabilities: Tensor, batch: Sequence[Example]) -> Tensor:
    """Summed over examples: the mean loss of their pairs' labels, plus a softmax over the options' odds of entailment.

    `log_probabilities` is [pairs, LABELS].
    """
    allowed = torch.tensor([[label in pair.labels for label in LABELS] for item in batch for pair in item.pairs])
    label_losses = -log_probabilities.masked_fill(~allowed, -torch.inf).logsumexp(1)
    label_losses = label_losses - SMOOTHING * log_probabilities.mean(1)
    odds = log_probabilities[:, 0] - log_probabilities[:, 1:].logsumexp(1)
    sizes = [len(example.pairs) for example in batch]
    total = torch.zeros(())
    for example, own_losses, own_odds in zip(batch, label_losses.split(sizes), odds.split(sizes), strict=True):
        total = total + own_losses.mean()
        if example.key is not None:
            total = total - own_odds.log_softmax(0)[example.key]
    return total


def _adaptable_model(pretrained: Pretrained, dtype: torch.dtype) -> Any:
    model = AutoModelForSequenceClassification.from_pretrained(pretrained.fetch(), dtype=dtype)
    layers = "|".join(map(str, range(FROZEN_LAYERS[pretrained], model.config.num_hidden_layers)))
    targets = rf".*layer\.({layers})\..*(query_proj|value_proj|dense)|pooler\.dense"
    add_adapters(model, targets, RANK)
    model.classifier.float().requires_grad_(True)
    return model.eval()


def _batches(examples: Sequence[Example], chance: random.Random) -> list[tuple[list[Example], list[list[int]]]]:
    """Examples of like length with their token ids, in a random order. Those past MAX_TOKENS are left out."""
    tokenizer = load_tokenizer(SMALL_JUDGE)
    encoded = [(item, [tokenizer.encode(p.premise, p.hypothesis).ids for p in item.pairs]) for item in examples]
    chance.shuffle(encoded)
    batches: list[tuple[list[Example], list[list[int]]]] = []
    for example, rows in sorted(encoded, key=lambda item: max(map(len, item[1])) // 4):
        if (longest := max(map(len, rows))) > MAX_TOKENS:
            continue
        if not batches or (len(batches[-1][1]) + len(rows)) * longest > BATCH_TOKENS:
            batches.append(([], []))
        batches[-1][0].append(example)
        batches[-1][1].extend(rows)
    chance.shuffle(batches)
    return batches
