"""What a model folder holds for `--method neunli`."""

from dataclasses import dataclass
from pathlib import Path

from whyso.errors import ModelError
from whyso.models.hub import PROPOSER, RELATIONS, SCORER
from whyso.models.neunli.proposer import Proposer
from whyso.models.neunli.reader import OnnxReader, adapter_path, head_path
from whyso.models.neunli.relations import RelationClassifier
from whyso.models.neunli.scorer import Geometry, Scorer, geometry_of
from whyso.models.tensors import Tensors
from whyso.models.weights import SHIPPED, Weights
from whyso.reasoning.neunli.limits import Limits
from whyso.reasoning.neunli.reasoner import Reasoner

SHIPPED_NEUNLI = SHIPPED / "neunli"


@dataclass(frozen=True)
class Model:
    """`model.json` gives `scorer` and `limits` under "neunli". The scorer's adapter and head must be in the folder.

    Without the proposer's adapter, stock BERT proposes. Without a relation classifier, the shipped one is used.
    """

    folder: Path
    geometry: Geometry
    limits: Limits

    @classmethod
    def of(cls, weights: Weights) -> "Model":
        try:
            own = weights.settings["neunli"]
            for path in (adapter_path(weights.folder, SCORER), head_path(weights.folder, SCORER)):
                path.stat()
            if geometry_of(Tensors(head_path(weights.folder, SCORER))) != own["scorer"]:
                raise ValueError(f"its head is not that of the scorer {own['scorer']}")
            return cls(weights.folder, own["scorer"], Limits(**own["limits"]))
        except (OSError, LookupError, TypeError, ValueError) as error:
            raise ModelError(
                f"{weights.folder} is not a model for the method neunli ({error!r}).\n"
                "Give --model a folder that `whyso train --method neunli` wrote."
            ) from error

    def reasoner(self) -> Reasoner:
        scorer = Scorer(OnnxReader(SCORER, self.folder), self.geometry)
        return Reasoner(Proposer(OnnxReader(PROPOSER, self.folder)), classifier_in(self.folder), scorer, self.limits)


def classifier_in(folder: Path) -> RelationClassifier:
    own = adapter_path(folder, RELATIONS).is_file()
    return RelationClassifier(OnnxReader(RELATIONS, folder if own else SHIPPED_NEUNLI))
