"""Pretrained models on the Hugging Face hub, each at a pinned revision, and whyso's own cache."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from platformdirs import user_cache_path

from whyso.errors import ModelError
from whyso.progress import note

FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class Pretrained:
    name: str
    repository: str
    revision: str
    max_tokens: int
    """The longest input that the model was trained on."""

    def fetch(self) -> Path:
        """The folder that holds `FILES`. The network is used only if the cache lacks one."""
        from huggingface_hub import constants

        repository = "models--" + self.repository.replace("/", "--")
        folder = Path(constants.HF_HUB_CACHE) / repository / "snapshots" / self.revision
        return folder if all((folder / name).is_file() for name in FILES) else self._download()

    def _download(self) -> Path:
        from huggingface_hub import hf_hub_download

        note(f"Downloading {self.repository}")
        try:
            paths = [hf_hub_download(self.repository, name, revision=self.revision) for name in FILES]
        except Exception as error:  # the hub's, its HTTP client's and the disk's errors share no base class
            raise ModelError(
                f"The model {self.repository} could not be downloaded: {str(error).strip().splitlines()[0]}\n"
                "Run `whyso download` once with a network; after that whyso works offline."
            ) from error
        return Path(paths[0]).parent


MINILM = Pretrained("minilm", "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 256)
MPNET = Pretrained("mpnet", "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130", 384)
SMALL_JUDGE = Pretrained(
    "deberta-xsmall", "cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24", 512
)
BASE_JUDGE = Pretrained(
    "deberta-base", "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb", 512
)
LARGE_JUDGE = Pretrained(
    "deberta-large",
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    512,
)
PROPOSER = Pretrained("proposer", "google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594", 512)
RELATIONS = replace(MINILM, name="relations")
SCORER = Pretrained("scorer", "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a", 512)
NEUNLI = (PROPOSER, RELATIONS, SCORER)
"""They share one vocabulary, so a soft choice among the proposer's words can be fed to the scorer."""
ENCODERS = {model.name: model for model in (MINILM, MPNET)}
JUDGES = {model.name: model for model in (SMALL_JUDGE, BASE_JUDGE, LARGE_JUDGE)}


def cache_folder(name: str) -> Path:
    """A folder in the user's cache that only they can read."""
    folder = Path(os.environ.get("WHYSO_CACHE") or user_cache_path("whyso")) / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
