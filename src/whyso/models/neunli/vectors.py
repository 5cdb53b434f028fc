"""Static word vectors: those of the user's GloVe file, else the encoder's own input embeddings."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from whyso.errors import InputError
from whyso.models.hub import MINILM, cache_folder
from whyso.models.neunli.reader import embedding_tables
from whyso.models.neunli.tokens import pieces
from whyso.progress import note

VARIABLE = "WHYSO_GLOVE"

WordVectors = Callable[[Sequence[str]], np.ndarray]
"""From lower-case words to [words, width]. An unknown word has zeros."""


def word_vectors() -> WordVectors:
    if not (given := os.environ.get(VARIABLE)):
        return _encoder_vectors()
    path = Path(given).expanduser().resolve()
    if not path.is_file():
        raise InputError(
            f"{VARIABLE} is {given!r}, which is not a file. Name an unpacked GloVe .txt file, or unset it."
        )
    return _glove_vectors(path, path.stat().st_size, path.stat().st_mtime_ns)


@cache
def _encoder_vectors() -> WordVectors:
    """A word is the sum of its pieces. What all pieces share is taken out, since it would swamp an average."""
    table = embedding_tables(MINILM)["word_embeddings"]
    shared = table.mean(0)

    def vectors(words: Sequence[str]) -> np.ndarray:
        rows = [(table[list(pieces(word))] - shared).sum(0) for word in words]
        return np.array(rows, np.float32).reshape(len(words), len(shared))

    return vectors


@cache
def _glove_vectors(path: Path, size: int, changed: int) -> WordVectors:
    """The text is read once, into a table in the cache that is then mapped and not loaded."""
    folder = cache_folder("models") / f"glove-{hashlib.sha256(repr((path, size, changed)).encode()).hexdigest()[:16]}"
    if not folder.is_dir():
        note(f"Reading the word vectors in {path}, which is done once")
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            _convert(path, draft)
            if not folder.is_dir():
                draft.rename(folder)
    places = {word: at for at, word in enumerate((folder / "words.txt").read_text(encoding="utf-8").split("\n"))}
    table = np.memmap(folder / "vectors.bin", np.float16, "r").reshape(len(places), -1)

    def vectors(words: Sequence[str]) -> np.ndarray:
        rows = np.array([places.get(word, -1) for word in words], int)
        return table[rows].astype(np.float32) * (rows >= 0)[:, None]

    return vectors


def _convert(path: Path, folder: Path) -> None:
    """Of spellings that differ in case, the first stands: GloVe lists the commonest first."""
    folder.mkdir()
    words: dict[str, None] = {}
    with (folder / "vectors.bin").open("wb") as table:
        for word, vector in _rows(path):
            if word.isalnum() and word not in words:
                words[word] = None
                table.write(vector.tobytes())
    if not words:
        raise InputError(f"{path} holds no word vectors. Give {VARIABLE} a GloVe .txt file.")
    (folder / "words.txt").write_text("\n".join(words), encoding="utf-8")


def _rows(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    width = 0
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            fields = line.rstrip().split(" ")
            # word2vec and fastText write the same format under a line with two counts.
            if not line.strip() or (number == 1 and len(fields) == 2 and fields[0].isdigit()):
                continue
            width = width or len(fields) - 1
            try:
                vector = np.array(fields[-width:], np.float16)
            except ValueError:
                vector = np.array([np.nan])
            if not 0 < width < len(fields) or not np.isfinite(vector).all():
                raise InputError(
                    f"{path}, line {number}: this is not a word followed by its vector's numbers. "
                    f"Give {VARIABLE} an unpacked GloVe .txt file."
                )
            # A few of GloVe's words hold spaces.
            yield " ".join(fields[:-width]).lower(), vector
