"""The shipped graphs give, up to rounding, the outputs of the transformers models that they were exported from."""

import numpy as np
import pytest
import torch
import transformers

from whyso.models.encoder import Encoder
from whyso.models.hub import MINILM, SMALL_JUDGE
from whyso.models.judge import LABELS, Judge
from whyso.training.deberta import FastDeberta

SHORT = "A quillet is a kind of marsupial."
# Past 128 tokens, DeBERTa puts relative positions into buckets.
LONG = " ".join(f"Gate {number} opens at dawn." for number in range(36))


def test_encoder_matches_transformers():
    tokenizer = transformers.AutoTokenizer.from_pretrained(MINILM.fetch())
    model = transformers.AutoModel.from_pretrained(MINILM.fetch())
    texts = [SHORT, LONG, "Café ☕"]
    with torch.no_grad():
        means = [model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0) for text in texts]
    expected = torch.nn.functional.normalize(torch.stack(means)).numpy()
    np.testing.assert_allclose(Encoder().encode(texts), expected, atol=1e-5)


@pytest.mark.parametrize("premise", [SHORT, LONG], ids=["short", "long"])
def test_judge_matches_transformers(premise):
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(SMALL_JUDGE.fetch() / "tokenizer.json"))
    model = transformers.AutoModelForSequenceClassification.from_pretrained(SMALL_JUDGE.fetch())
    with torch.no_grad():
        ids = torch.tensor([tokenizer(premise, "Gate 3 is an animal.")["input_ids"]])
        logits, fast = model(ids).logits[0], FastDeberta(model)(model.get_input_embeddings()(ids))[0]
    expected = logits.log_softmax(0)[[model.config.label2id[label] for label in LABELS]].numpy()
    np.testing.assert_allclose(fast, logits, atol=1e-3)
    # The graph multiplies in 8 bits.
    np.testing.assert_allclose(Judge().read([(premise, "Gate 3 is an animal.")])[0], expected, atol=0.5)
