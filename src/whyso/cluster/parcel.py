"""Files sent to the nodes of a cluster, which keep them only while a worker is using them."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

PIECE_BYTES = 64 * 2**20
PREFIX = "whyso-parcel-"


@dataclass(frozen=True)
class Parcel:
    name: str
    pieces: Mapping[str, Sequence[Any]]
    """For each file's name, references to its bytes in Ray's object store."""

    @classmethod
    def of(cls, files: Mapping[str, Path]) -> "Parcel":
        import ray

        def pieces(path: Path) -> list[Any]:
            with path.open("rb") as file:
                return [ray.put(piece) for piece in iter(lambda: file.read(PIECE_BYTES), b"")]

        return cls(PREFIX + uuid4().hex, {name: pieces(path) for name, path in files.items()})

    def unpack(self) -> Path:
        """The folder that holds the files on this node. Its workers share it, and it goes when the last one does."""
        import fcntl

        import ray

        folder = Path(tempfile.gettempdir(), self.name)
        _hold(folder)
        with (folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            for name, pieces in self.pieces.items():
                if not (folder / name).exists():
                    with (folder / "arriving").open("wb") as file:
                        file.writelines(map(ray.get, pieces))
                    (folder / name).parent.mkdir(exist_ok=True)
                    (folder / "arriving").replace(folder / name)
        return folder


def _hold(folder: Path) -> None:
    """Lock the folder for the life of this process. A worker that is killed cannot tidy up, so a sweeper does."""
    import fcntl

    while True:
        folder.mkdir(0o700, exist_ok=True)
        try:
            held = os.open(folder, os.O_RDONLY)
        except FileNotFoundError:
            continue
        fcntl.flock(held, fcntl.LOCK_SH)
        if os.fstat(held).st_nlink:
            break
        os.close(held)  # It was swept just now.
    # In a session of its own, since Ray kills a worker's process group with it.
    sweeper = [sys.executable, "-I", "-S", str(Path(__file__).with_name("sweeper.py")), str(folder), PREFIX]
    quiet = subprocess.DEVNULL
    subprocess.run(sweeper, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True, check=True)
