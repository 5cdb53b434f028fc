import os
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import save_file

from whyso.errors import InputError, ModelError
from whyso.models.encoder import Encoder
from whyso.models.hub import MINILM
from whyso.models.judge import LABELS, Judge
from whyso.models.terms import terms
from whyso.models.weights import Weights

QUERY = "encoder.layer.5.attention.self.query.weight"


def test_labels_come_in_our_order():
    claims = ["The door is shut.", "The door is open.", "The door is made of oak."]
    opinions = Judge().read([("The door is closed.", claim) for claim in claims])
    assert [LABELS[row.argmax()] for row in opinions] == list(LABELS)
    np.testing.assert_allclose(np.exp(opinions).sum(1), 1, atol=1e-5)


def test_the_judge_refuses_what_it_would_have_to_cut():
    with pytest.raises(InputError, match="at most 512"):
        Judge().read([("word " * 600, "A claim.")])


def test_a_separator_in_a_document_is_text():
    assert Judge().room("a [SEP] b", "c") < Judge().room("a x b", "c")


def test_the_end_of_a_long_text_counts():
    padding = "The hall is quiet. " * 80
    one, other = Encoder().encode([padding + "Bees make honey. " * 20, padding + "Tax is due in May. " * 20])
    assert one @ other < 0.97


def test_an_adapter_changes_the_vectors_and_the_fingerprint(tmp_path):
    chance = np.random.default_rng(0)
    factors = {"lora_a": chance.normal(size=(2, 384)), "lora_b": chance.normal(size=(384, 2))}
    save_file({f"{QUERY}.{name}": factor.astype(np.float16) for name, factor in factors.items()}, tmp_path / "a")
    adapted, stock = Encoder(MINILM, tmp_path / "a"), Encoder()
    assert adapted.fingerprint != stock.fingerprint
    assert not np.allclose(adapted.encode(["Bees make honey."]), stock.encode(["Bees make honey."]), atol=1e-3)


@pytest.mark.parametrize("name", ["no.such.weight", QUERY])
def test_an_adapter_for_another_model_is_refused(tmp_path, name):
    save_file({name: np.zeros(3, np.float16)}, tmp_path / "a")
    with pytest.raises(ModelError, match="another model"):
        Encoder(MINILM, tmp_path / "a").encode(["text"])


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "not a whyso model"), ('{"format": 2}', "newer whyso"), ('{"format": 1, "encoder": "x"}', "damaged")],
)
def test_a_bad_model_folder_is_named(tmp_path, content, message):
    (tmp_path / "model.json").write_text(content)
    with pytest.raises(ModelError, match=message):
        Weights.load(tmp_path)


def test_terms_fold_accents_and_keep_quantifiers():
    assert terms("No café sells all 2.5 kg bags") == ["no", "cafe", "sell", "all", "2.5", "kg", "bag"]


def test_a_model_that_cannot_be_downloaded_gives_the_fix(tmp_path):
    offline = os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    code = "import sys; from whyso.cli.main import main; sys.exit(main(['download']))"
    run = subprocess.run([sys.executable, "-c", code], env=offline, capture_output=True, text=True)
    assert run.returncode == 2
    assert "could not be downloaded" in run.stderr and "Traceback" not in run.stderr
