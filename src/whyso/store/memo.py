"""What has been read or computed once, kept within a bound."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(Generic[Key, Value]):
    """Fetches all that one call lacks together. Threads may share it: at worst, two of them fetch the same thing."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._known: dict[Key, Value] = {}

    def get(self, keys: Sequence[Key], fetch: Callable[[list[Key]], Iterable[Value]]) -> list[Value]:
        if len(self._known) > self._limit:
            self._known = {}
        known = self._known
        if missing := [key for key in dict.fromkeys(keys) if key not in known]:
            known.update(dict(zip(missing, fetch(missing), strict=True)))
        return [known[key] for key in keys]
