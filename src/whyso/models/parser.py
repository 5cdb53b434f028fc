"""spaCy's small English parser, fetched from conda-forge when it is not installed."""

import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from whyso.errors import ModelError
from whyso.models.hub import cache_folder
from whyso.progress import note

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

NAME = "en_core_web_sm"
VERSION = "3.8.0"
PACKAGE = f"noarch/spacy-model-{NAME}-{VERSION}-pyhd8ed1ab_0.conda"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
BATCH = 64
MAX_STRINGS = 300_000
"""spaCy keeps every word that it has seen. Past this many, about 60 MB, a fresh parser takes over."""

_LOCK = threading.RLock()
"""spaCy is not thread-safe."""
_hidden: dict[str, Any] = {}


class Parser:
    """Tags, lemmas and dependencies; no named entities. It may be shared between threads."""

    def __init__(self, language: "Language") -> None:
        self._language = language

    @property
    def words_known(self) -> int:
        return len(self._language.vocab.strings)

    def __call__(self, text: str) -> "Doc":
        with _LOCK:
            return self._language(text)

    def pipe(self, texts: Iterable[str]) -> Iterator["Doc"]:
        remaining = iter(texts)
        while batch := list(islice(remaining, BATCH)):
            with _LOCK:
                docs = list(self._language.pipe(batch))
            yield from docs

    def sentence(self, words: Sequence[str]) -> "Doc":
        """The tags and dependencies of one sentence that is already split into words."""
        from spacy.tokens import Doc

        with _LOCK:
            doc = Doc(self._language.vocab, list(words), sent_starts=[not place for place in range(len(words))])
            for name in ("tok2vec", "tagger", "parser"):
                doc = self._language.get_pipe(name)(doc)
        return doc


def load_parser() -> Parser:
    with _LOCK:
        if _loaded().words_known > MAX_STRINGS:
            _loaded.cache_clear()
        return _loaded()


def import_spacy_leanly() -> None:
    """Have spaCy load without its command line and PyTorch, which it imports unasked and which take up to two seconds.

    Only for a process that is whyso's alone: another user of spaCy might want them.
    """
    _hidden.update({"torch": None, "spacy.cli.info": SimpleNamespace(info=None)})


@cache
def _loaded() -> Parser:
    hidden = {name: stand_in for name, stand_in in _hidden.items() if name not in sys.modules}
    sys.modules.update(hidden)
    try:
        import spacy
    finally:
        for name in hidden:
            del sys.modules[name]

    # The model brings its own rules. The stock tokenizer would first build a copy of them, to be thrown away.
    spacy.registry.tokenizers.register("whyso.bare", func=lambda: lambda nlp: spacy.tokenizer.Tokenizer(nlp.vocab))
    bare = {"nlp": {"tokenizer": {"@tokenizers": "whyso.bare"}}}
    return Parser(spacy.load(fetch_parser(), exclude=["ner", "senter"], config=bare))


def fetch_parser() -> str | Path:
    """The parser's package name if it is installed, else its folder in the cache."""
    if find_spec(NAME):
        return NAME
    folder = cache_folder("models") / f"{NAME}-{VERSION}"
    if not folder.is_dir():
        _download(folder)
    return folder


def _download(folder: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Channel, Client
    from rattler.package_streaming import download_and_extract

    note(f"Downloading the parser {NAME} (12 MB)")
    url = Channel("conda-forge").base_url + PACKAGE
    with tempfile.TemporaryDirectory(dir=folder.parent) as unpacked, ThreadPoolExecutor(1) as pool:
        try:
            # In a thread of its own, since a notebook already runs an event loop in this one.
            pool.submit(
                asyncio.run, download_and_extract(Client(), url, Path(unpacked), bytes.fromhex(SHA256))
            ).result()
            if not folder.is_dir():
                (Path(unpacked) / "site-packages" / NAME / folder.name).rename(folder)
        except Exception as error:  # rattler's errors share no base class
            raise ModelError(
                f"The parser {NAME} could not be downloaded from conda-forge: {error}\n"
                f"Run `whyso download` once with a network, or install {NAME} {VERSION} as a Python package."
            ) from error
