import math

import pytest
import torch

from whyso.models.hub import SMALL_JUDGE
from whyso.models.judge import Judge
from whyso.training.judge import SMOOTHING, Example, Pair, judge_loss, train_judge


def test_the_loss_on_paper():
    probabilities = torch.tensor([[0.5, 0.25, 0.25], [0.2, 0.4, 0.4]])
    question = Example((Pair("", "", ("entailment",)), Pair("", "", ("contradiction", "neutral"))), key=0)
    labels = -(math.log(0.5) + math.log(0.8)) / 2 - SMOOTHING * probabilities.log().mean().item()
    # The odds of entailment are 1 and 1/4.
    assert judge_loss(probabilities.log(), [question]).item() == pytest.approx(labels - math.log(1 / 1.25))


def test_what_is_trained_is_what_the_runtime_loads(tmp_path, monkeypatch):
    monkeypatch.setattr("whyso.training.judge.BATCH_TOKENS", 20)
    pair = ("The gate is red.", "The wall is tall.")
    examples = [Example((Pair(*pair, ("entailment",)),))] * 20
    train_judge(SMALL_JUDGE, examples, examples[:10], tmp_path)
    assert Judge(SMALL_JUDGE, tmp_path / "judge.safetensors").read([pair])[0, 0] > Judge().read([pair])[0, 0] + 1
    assert [path.name for path in tmp_path.iterdir()] == ["judge.safetensors"]
