import onnxruntime
import pytest

from whyso.errors import InputError, ModelError
from whyso.models import network
from whyso.models.binding import suited_precision
from whyso.models.devices import PROVIDERS, VARIABLE, use_device
from whyso.models.encoder import Encoder

no_cuda = pytest.mark.skipif(PROVIDERS["cuda"] in onnxruntime.get_available_providers(), reason="CUDA is installed")


@pytest.fixture(autouse=True)
def own_choice(monkeypatch):
    monkeypatch.setenv(VARIABLE, "")


def test_an_unknown_device_is_refused_with_the_choices():
    with pytest.raises(InputError, match="cpu, cuda"):
        use_device("tpu")


@no_cuda
def test_cuda_without_its_runtime_gives_the_fix():
    use_device("cuda")
    with pytest.raises(ModelError, match="onnxruntime-gpu"):
        Encoder().encode(["text"])


@no_cuda
def test_the_graph_for_cuda_gives_vectors_that_mix_with_the_cpus(monkeypatch):
    on_cpu = Encoder().encode(["Bees make honey."])[0]
    monkeypatch.setitem(PROVIDERS, "cuda", PROVIDERS["cpu"])
    monkeypatch.setattr(network, "_network", network._network.__wrapped__)
    use_device("cuda")
    assert suited_precision("cuda") == "float32"
    assert 0.999 < Encoder().encode(["Bees make honey."])[0] @ on_cpu < 0.99999


@no_cuda
def test_the_command_line_reports_a_missing_device_without_a_traceback(whyso, handbook):
    run = whyso("check", "Staff get leave.", "--docs", handbook, "--device", "cuda")
    assert run.status == 2 and "onnxruntime-gpu" in run.err
