"""What the Diff-Comb tables share: data, the recipes of their models, and caches, so that a run can be resumed."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from whyso.evaluation.datasets import Dataset, arc, worldtree
from whyso.evaluation.explainer import Encode, Explainer, Prediction
from whyso.evaluation.figures import accuracy, explanation_figures
from whyso.evaluation.metrics import Estimate
from whyso.models.hub import ENCODERS
from whyso.models.weights import SHIPPED, Weights
from whyso.selection import Theta
from whyso.training.encoder import TrainableEncoder
from whyso.training.objective import DiffComb
from whyso.training.settings import Settings
from whyso.training.trainer import CHECKPOINT, train

Figures = dict[str, Estimate]
Predict = Callable[[Dataset], Sequence[Prediction]]

RETRIEVER = Settings(
    epochs=2, learning_rate=3e-3, answer_weight=0, explanation_weight=0, retrieval_weight=1, shortlist=3
)
END_TO_END = Settings(epochs=1, retrieval_weight=0)


class Bench:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        self.train, self.dev, self.test = (worldtree(data / "worldtree", split) for split in ("train", "dev", "test"))
        self.shipped = SHIPPED / "diff-comb"
        self._encoders: dict[Path | str, Encode] = {}

    @cached_property
    def retriever(self) -> Path:
        return self.model("retriever", RETRIEVER, self.train)

    def arc(self, split: str, part: str = "challenge") -> Dataset:
        return replace(arc(self.data / "arc", split, part), facts=self.train.facts)

    def model(self, name: str, settings: Settings, dataset: Dataset, layer=None) -> Path:
        """The folder of a model, which is trained unless an earlier run finished it."""
        folder = self.work / name
        if not (folder / "model.json").is_file() or (folder / CHECKPOINT).is_file():
            train(DiffComb(settings, layer), [dataset], folder)
        return folder

    def explainer(self, model: Path | str, facts=None) -> Explainer:
        """For a model folder, or the name of a stock encoder."""
        if model not in self._encoders:
            self._encoders[model] = _encoding_once(model)
        return Explainer(facts or self.train.facts, self._encoders[model])

    def row(self, name: str, measure: Callable[[], Figures]) -> Figures:
        path = self.work / "rows" / f"{name}.json"
        if not path.is_file():
            figures = {column: asdict(figure) for column, figure in measure().items()}
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(figures))
        return {column: Estimate(**figure) for column, figure in json.loads(path.read_text()).items()}


def figures(predict: Predict, dev: Dataset, test: Dataset | None = None) -> Figures:
    on_dev = predict(dev)
    found = {"dev": accuracy(on_dev)} | explanation_figures(on_dev, dev)
    return found | ({"test": accuracy(predict(test))} if test else {})


def exact(explainer: Explainer, theta: Theta, k: int = 20) -> Predict:
    return lambda dataset: explainer.predict(dataset.questions, explainer.retrieve(dataset.questions, k), theta)


def theta_of(folder: Path) -> Theta:
    return Theta(**Weights.load(folder).settings["theta"])


def sample(dataset: Dataset, count: int) -> Dataset:
    return replace(dataset, questions=tuple(random.Random(0).sample(dataset.questions, count)))


def _encoding_once(model: Path | str) -> Encode:
    """In PyTorch, whose bfloat16 is twice as fast as ONNX Runtime's float32."""
    if isinstance(model, str):
        encoder = TrainableEncoder(ENCODERS[model], layers=12, rank=1)
    else:
        settings = Weights.load(model).settings
        encoder = DiffComb(Settings(settings["encoder"], model, **settings["training"])).encoder
    known: dict[str, np.ndarray] = {}

    def encode(texts: Sequence[str]) -> np.ndarray:
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(new, encoder.encode(new), strict=True))
        return np.array([known[text] for text in texts])

    return encode
