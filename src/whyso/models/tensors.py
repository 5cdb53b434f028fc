"""Read the hub's safetensors files and our adapters, with little of them in memory at a time."""

import json
import mmap
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import EllipsisType

import numpy as np

from whyso.errors import ModelError

_FLOATS = {"F32": np.float32, "F16": np.float16}
_FACTORS = (".lora_a", ".lora_b")


class Tensors(Mapping[str, np.ndarray]):
    """The float tensors of a file, as float32. The safetensors library would keep all that it has read in memory."""

    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            data_start = 8 + int.from_bytes(self._map[:8], "little")
            data = np.frombuffer(self._map, np.uint8, offset=data_start)
            self._stored = {
                name: data[slice(*entry["data_offsets"])].view(_FLOATS[entry["dtype"]]).reshape(entry["shape"])
                for name, entry in json.loads(self._map[8:data_start]).items()
                if entry.get("dtype") in _FLOATS
            }
        except (OSError, ValueError, OverflowError) as error:
            raise ModelError(
                f"{path} is damaged ({error}). Delete it, then download or train the model again."
            ) from error

    def __getitem__(self, name: str) -> np.ndarray:
        return self.rows(name, ...)

    def __contains__(self, name: object) -> bool:
        return name in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)

    def mapped(self, name: str) -> np.ndarray:
        """The tensor as it lies in the file, for many small look-ups."""
        return self._stored[name]

    def rows(self, name: str, places: np.ndarray | EllipsisType) -> np.ndarray:
        rows = self._stored[name][places].astype(np.float32)
        if hasattr(mmap, "MADV_DONTNEED"):
            # Each row that is read maps its neighbours too, and in time the whole file would be resident.
            self._map.madvise(mmap.MADV_DONTNEED)
        return rows


class Adapted(Mapping[str, np.ndarray]):
    """An adapter holds whole tensors, or NAME.lora_a and NAME.lora_b, whose product is added to NAME."""

    def __init__(self, stock: Mapping[str, np.ndarray], adapter: Path) -> None:
        self._stock, self._changes = stock, Tensors(adapter)
        for key in self._changes:
            if (name := key.removesuffix(_FACTORS[0]).removesuffix(_FACTORS[1])) not in stock:
                raise ModelError(f"{adapter} was trained for another model: this one has no weight {name}.")
        self._path = adapter

    def __getitem__(self, name: str) -> np.ndarray:
        stock, changes = self._stock[name], self._changes
        if name + _FACTORS[0] in changes:
            down, up = (changes[name + factor] for factor in _FACTORS)
            return stock + self._fitting(up @ down, stock, name)
        return self._fitting(changes[name], stock, name) if name in changes else stock

    def __iter__(self) -> Iterator[str]:
        return iter(self._stock)

    def __len__(self) -> int:
        return len(self._stock)

    def _fitting(self, change: np.ndarray, stock: np.ndarray, name: str) -> np.ndarray:
        if change.shape != stock.shape:
            raise ModelError(f"{self._path} was trained for another model: this one's {name} has another size.")
        return change
