import re
from pathlib import Path

import numpy as np
import pytest

from whyso.models.binding import suited_precision
from whyso.models.encoder import Encoder
from whyso.models.hub import BASE_JUDGE, MINILM, SMALL_JUDGE
from whyso.models.network import Network

HANDBOOK = " ".join(path.read_text() for path in sorted((Path(__file__).parents[2] / "examples/handbook").iterdir()))
SENTENCES = re.findall(r"[A-Z][^.#|\n]+\.", HANDBOOK)


def test_a_vector_is_close_to_the_float32_one():
    exact = Network(MINILM, None, "cpu", "float32")
    sums = np.array([exact.run([exact.tokenizer.encode(text).ids])[0].sum(0) for text in SENTENCES])
    cosines = (Encoder().encode(SENTENCES) * sums).sum(1) / np.linalg.norm(sums, axis=1)
    assert len(cosines) > 15 and cosines.min() > 0.999


def test_a_vector_is_the_same_to_the_bit_in_any_company():
    chance, words = np.random.default_rng(0), HANDBOOK.split()
    texts = [" ".join(chance.choice(words, size)) for size in (*chance.integers(0, 9, 120), 300, 600)]
    together = Encoder().encode(texts)
    assert np.array_equal(together, np.concatenate([Encoder().encode([text]) for text in texts]))
    assert np.array_equal(together[::-3], Encoder().encode(texts[::-3]))


@pytest.mark.parametrize("pretrained", [SMALL_JUDGE, BASE_JUDGE], ids=lambda model: model.name)
def test_a_judges_logits_are_close_to_the_float32_ones(pretrained):
    rounded, exact = Network(pretrained, None, "cpu"), Network(pretrained, None, "cpu", "float32")
    pairs = [(" ".join(SENTENCES[at : at + 2]), SENTENCES[at + at % 3]) for at in range(10)]
    sequences = [[rounded.tokenizer.encode(*pair).ids] for pair in pairs]
    assert np.mean([abs(rounded.run(ids) - exact.run(ids)) for ids in sequences]) < 0.05


def test_unsigned_weights_give_the_numbers_of_those_that_suit_this_processor():
    suited, unsigned = Network(MINILM, None, "cpu"), Network(MINILM, None, "cpu", "uint8")
    ids = [suited.tokenizer.encode(" ".join(SENTENCES[:5])).ids]
    assert np.array_equal(suited.run(ids), unsigned.run(ids))


def test_the_faster_signed_weights_are_used_where_they_cannot_overflow():
    processor = Path("/proc/cpuinfo")
    if not processor.exists() or "avx512_vnni" not in processor.read_text():
        pytest.skip("needs a processor with VNNI")
    assert suited_precision("cpu") == "int8"
