"""A model folder: what `whyso train` writes, `--model` loads, and the package ships under weights/."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whyso.errors import ModelError
from whyso.models.encoder import Encoder
from whyso.models.hub import BASE_JUDGE, ENCODERS, SMALL_JUDGE, Pretrained
from whyso.models.judge import Judge

FORMAT = 1
SHIPPED = Path(__file__).parents[1] / "weights"
DEFAULT = SHIPPED / "default"
JUDGE_ADAPTERS = {SMALL_JUDGE: "judge.safetensors", BASE_JUDGE: "base-judge.safetensors"}
INHERITED = (*JUDGE_ADAPTERS.values(), "decision.json")


@dataclass(frozen=True)
class Weights:
    """`model.json` holds `format`, `encoder` and `theta`. The other files are optional.

    Without the adapter `encoder.safetensors`, the stock encoder is used. Without a judge's adapter or
    `decision.json`, the shipped ones are.
    """

    folder: Path
    settings: dict[str, Any]

    @classmethod
    def load(cls, folder: str | Path = DEFAULT) -> "Weights":
        path = Path(folder) / "model.json"
        try:
            settings = json.loads(path.read_bytes())
            if settings["format"] > FORMAT:
                raise ModelError(f"{path} has format {settings['format']}, from a newer whyso. Upgrade whyso.")
            ENCODERS[settings["encoder"]], dict(settings["theta"])
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ModelError(
                f"{folder} is not a whyso model: model.json is missing or damaged ({error}).\n"
                "Give --model a folder that `whyso train` wrote."
            ) from error
        return cls(Path(folder), settings)

    def save(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        text = json.dumps({"format": FORMAT} | self.settings, indent=2)
        (self.folder / "model.json").write_text(text + "\n", encoding="utf-8")

    def encoder(self) -> Encoder:
        return Encoder(ENCODERS[self.settings["encoder"]], _existing(self.folder / "encoder.safetensors"))

    def judge(self, pretrained: Pretrained) -> Judge:
        adapter = JUDGE_ADAPTERS.get(pretrained)
        return Judge(pretrained, _existing(self.file(adapter)) if adapter else None)

    def file(self, name: str) -> Path:
        return _existing(self.folder / name) or DEFAULT / name

    def fingerprint(self) -> str:
        """Changes when any weight does."""
        own = sorted(path for path in self.folder.glob("*.safetensors") if path.name not in INHERITED)
        files = (self.folder / "model.json", *own, *map(self.file, INHERITED))
        return hashlib.sha256(b"".join(path.read_bytes() for path in files if path.is_file())).hexdigest()[:8]


def _existing(path: Path) -> Path | None:
    return path if path.is_file() else None
