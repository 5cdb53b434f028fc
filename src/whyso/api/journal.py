"""The results that a batch has reached so far, kept until it finishes so that an interrupted one can resume."""

import base64
import hashlib
import json
import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from whyso.models.hub import cache_folder
from whyso.progress import note
from whyso.questions.question import BadRow
from whyso.reasoning import result

Row = TypeVar("Row")
Outcome = TypeVar("Outcome")

FORMAT = 1
KEPT_DAYS = 7

_TYPES = {name: kind for name, kind in (*vars(result).items(), ("BadRow", BadRow)) if is_dataclass(kind)}
_TYPE_KEY = "@"


class Journal:
    """`batch` is everything that the results depend on. The file's name and its key are both derived from it, so
    no other batch finds the file, and it cannot be read without the same rows and the same state of the library.
    """

    def __init__(self, batch: Iterable[object]) -> None:
        from cryptography.fernet import Fernet

        digest = hashlib.sha512()
        for part in chain([FORMAT, version("whyso")], batch):
            digest.update(f"{part!a}\n".encode())
        self._name, self._cipher = digest.hexdigest()[:32], Fernet(base64.urlsafe_b64encode(digest.digest()[32:]))
        self._path: Path | None = None
        self._position = 0
        self._earlier = self._read()

    def resumed(self, rows: Sequence[Row], decide: Callable[[Sequence[Row]], Iterable[Outcome]]) -> Iterator[Outcome]:
        """The outcome of each row: those that an earlier run reached, then the rest from `decide`.

        A batch of several stages calls this once for each.
        """
        first = self._position
        for outcome in islice(self._earlier, len(rows)):
            self._position += 1
            yield outcome
        if done := self._position - first:
            note(f"Resuming an interrupted run: {done:,} of {len(rows):,} rows were already decided.")
        for outcome in decide(rows[done:]) if done < len(rows) else ():
            self._append(outcome)
            yield outcome

    def until_finished(self, outcomes: Iterable[Outcome], count: int) -> Iterator[Outcome]:
        """The journal goes before the last outcome is handed over, since a caller need not ask for more."""
        for number, outcome in enumerate(outcomes, 1):
            if number == count:
                self.discard()
            yield outcome

    def discard(self) -> None:
        self._earlier.close()
        if self._path:
            with suppress(OSError):
                self._path.unlink()

    def _read(self) -> Generator[Any, None, None]:
        from cryptography.fernet import InvalidToken

        with suppress(OSError):
            expire_journals()
            self._path = cache_folder("batches") / f"{self._name}.journal"
            with self._path.open("rb") as file:
                for line in file:
                    # A line may be half written, or come from the same batch run twice at once.
                    with suppress(InvalidToken):
                        position, outcome = json.loads(self._cipher.decrypt(line.strip()), object_hook=_from_json)
                        if position == self._position:
                            yield outcome

    def _append(self, outcome: object) -> None:
        if self._path:
            entry = self._cipher.encrypt(json.dumps([self._position, outcome], default=_to_json).encode())
            try:
                with open(self._path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                    file.write(b"\n" + entry)
            except OSError as error:
                note(f"If this run is interrupted it will start again, since {self._path} failed: {error.strerror}.")
                self.discard()
                self._path = None
        self._position += 1


def journals() -> list[Path]:
    return list(cache_folder("batches").glob("*.journal"))


def expire_journals(days: float = KEPT_DAYS) -> None:
    for path in journals():
        with suppress(OSError):
            if time.time() - path.stat().st_mtime >= days * 24 * 3600:
                path.unlink()


def _to_json(value: Any) -> dict[str, Any]:
    return {_TYPE_KEY: type(value).__name__} | {field.name: getattr(value, field.name) for field in fields(value)}


def _from_json(values: dict[str, Any]) -> Any:
    if _TYPE_KEY not in values:
        return values
    kind: Any = _TYPES[values.pop(_TYPE_KEY)]
    return kind(**{name: tuple(value) if isinstance(value, list) else value for name, value in values.items()})
