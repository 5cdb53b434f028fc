"""The rows of a batch, decided on a Ray cluster by copies of the library."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from whyso.api.library import Library, Outcome, Row, Scope
from whyso.cluster.parcel import Parcel
from whyso.cluster.spread import spread
from whyso.errors import ClusterError
from whyso.models.weights import INHERITED
from whyso.store.database import reading
from whyso.store.shelf import Shelf

_LIBRARY, _MODEL = "library.db", "model"


@dataclass
class Replica:
    """What a worker needs, beside the parcel of files, to decide a row as the caller's own library would."""

    method: str
    model: str
    origin: tuple[Path, Path]
    """The caller's library file and working folder, from which sources are named."""
    scope: Scope
    _decide: Callable[[Row], Outcome] | None = field(default=None, init=False)

    def __call__(self, row: Row, folder: Path) -> Outcome:
        self._decide = self._decide or self._open(folder)
        return self._decide(row)

    def _open(self, folder: Path) -> Callable[[Row], Outcome]:
        weights = folder / _MODEL if (folder / _MODEL).exists() else None
        library = Library(folder / _LIBRARY, method=self.method, model=weights)
        if library.pipeline.model != self.model:
            raise ClusterError(
                f"Its weights are {library.pipeline.model}, not {self.model}. Install the same whyso on every node."
            )
        library._shelf = Shelf(library.path, library._shelf.encoder, origin=self.origin)
        return library._decider(self.scope)


def decided_on_cluster(library: Library, scope: Scope, rows: Sequence[Row]) -> Iterator[Outcome]:
    replica = Replica(library._method.name, library.pipeline.model, (library.path, Path.cwd()), scope)
    return spread(replica, rows, _parcel(library))


def _parcel(library: Library) -> Parcel:
    """The library as it is at this moment, with its lessons and thresholds, and any weights that are not shipped."""
    files = {}
    if (folder := library._weights.folder) != library._method.weights:
        # Only the weights: users keep other things in the same folder.
        found = (folder / "model.json", *(folder / name for name in INHERITED), *folder.glob("*.safetensors"))
        files = {f"{_MODEL}/{path.name}": path for path in found if path.is_file()}
    with tempfile.TemporaryDirectory(prefix="whyso-") as scratch:
        with reading(library.path) as database, closing(sqlite3.connect(copy := Path(scratch, _LIBRARY))) as target:
            database.backup(target)
        return Parcel.of(files | {_LIBRARY: copy})
