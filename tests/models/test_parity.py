"""Our graphs, and the forward pass that trains the judges, give the outputs of the transformers models."""

import numpy as np
import pytest
import torch
import transformers

from whyso.models.hub import BASE_JUDGE, MINILM, MPNET, SMALL_JUDGE
from whyso.models.network import Network, load_tokenizer
from whyso.training.deberta import FastDeberta

SHORT = "A quillet is a kind of marsupial. Café ☕"
# Past 128 tokens, DeBERTa puts relative positions into buckets, and MPNet's last bucket is reached.
LONG = " ".join(f"Gate {number} opens at dawn." for number in range(36))


@pytest.mark.parametrize("pretrained", [MINILM, MPNET], ids=lambda model: model.name)
def test_an_encoders_graph_matches_transformers(pretrained):
    tokenizer = transformers.AutoTokenizer.from_pretrained(pretrained.fetch())
    model = transformers.AutoModel.from_pretrained(pretrained.fetch()).requires_grad_(False)
    network = Network(pretrained, None, "cpu", "float32")
    for text in (SHORT, LONG):
        expected = model(**tokenizer(text, return_tensors="pt")).last_hidden_state
        np.testing.assert_allclose(network.run([network.tokenizer.encode(text).ids]), expected, atol=1e-4)


@pytest.mark.parametrize("pretrained", [SMALL_JUDGE, BASE_JUDGE], ids=lambda model: model.name)
def test_a_judges_graph_and_fast_forward_pass_match_transformers(pretrained):
    loader = transformers.AutoModelForSequenceClassification
    model = loader.from_pretrained(pretrained.fetch(), dtype=torch.float32).requires_grad_(False)
    network = Network(pretrained, None, "cpu", "float32")
    for premise in (SHORT, LONG):
        ids = torch.tensor([load_tokenizer(pretrained).encode(premise, "Gate 3 is an animal.").ids])
        expected = model(ids).logits
        np.testing.assert_allclose(FastDeberta(model)(model.get_input_embeddings()(ids)), expected, atol=1e-3)
        np.testing.assert_allclose(network.run(ids.tolist()), expected, atol=1e-3)
