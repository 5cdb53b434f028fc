"""How often the 8-bit judge gives the float32 judge's label: `python benchmarks/rounding.py SUITE`."""

import sys
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification

from whyso.evaluation.datasets import suite
from whyso.models.binding import adapted, map_tensors
from whyso.models.hub import SMALL_JUDGE
from whyso.models.judge import LABELS
from whyso.models.network import load_tokenizer
from whyso.models.weights import Weights
from whyso.training.deberta import FastDeberta


@torch.no_grad()
def main(folder):
    judge, tokenizer = Weights.load().judge(SMALL_JUDGE), load_tokenizer(SMALL_JUDGE)
    model = AutoModelForSequenceClassification.from_pretrained(SMALL_JUDGE.fetch())
    weights = adapted(map_tensors(SMALL_JUDGE.fetch() / "model.safetensors"), judge.adapter)
    model.load_state_dict({name: torch.tensor(weight) for name, weight in weights.items()})
    network, embed = FastDeberta(model), model.get_input_embeddings()
    pairs = [(claim.evidence[0], claim.text) for claim in suite(folder).claims]
    logits = torch.cat([network(embed(torch.tensor([tokenizer.encode(*pair).ids]))) for pair in pairs])
    labels = logits[:, [model.config.label2id[label] for label in LABELS]].argmax(1).numpy()
    print(f"The same label on {np.mean(judge.read(pairs).argmax(1) == labels):.1%} of {len(pairs)} pairs")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
