"""The shipped graphs give, up to rounding, the outputs of the transformers models that they were exported from."""

import numpy as np
import pytest
import torch
import transformers

from whyso.models.encoder import Encoder
from whyso.models.hub import MINILM, SMALL_JUDGE
from whyso.models.judge import LABELS, Judge
from whyso.models.network import load_tokenizer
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


@pytest.fixture(scope="module")
def stock_judge():
    return transformers.AutoModelForSequenceClassification.from_pretrained(SMALL_JUDGE.fetch()).requires_grad_(False)


def token_ids(premise, hypothesis):
    return torch.tensor([load_tokenizer(SMALL_JUDGE).encode(premise, hypothesis).ids])


@pytest.mark.parametrize("premise", [SHORT, LONG], ids=["short", "long"])
def test_the_fast_forward_pass_matches_transformers(stock_judge, premise):
    ids = token_ids(premise, "Gate 3 is an animal.")
    fast = FastDeberta(stock_judge)(stock_judge.get_input_embeddings()(ids))
    np.testing.assert_allclose(fast, stock_judge(ids).logits, atol=1e-3)


def test_the_8_bit_graph_stays_close_to_transformers(stock_judge):
    claims = ["Gate 3 opens at dawn.", "No gate ever opens.", "A quillet is an animal.", "The hall is painted blue."]
    pairs = [(premise, claim) for premise in (SHORT, LONG) for claim in claims]
    columns = [stock_judge.config.label2id[label] for label in LABELS]
    expected = torch.cat([stock_judge(token_ids(*pair)).logits for pair in pairs]).log_softmax(1)[:, columns].numpy()
    found = Judge().read(pairs)
    # Rounding can turn a close call, but not a clear one.
    clear = expected.max(1) > np.log(0.8)
    assert clear.sum() >= 5 and np.array_equal(found.argmax(1)[clear], expected.argmax(1)[clear])
    assert np.abs(found - expected).mean() < 0.25
