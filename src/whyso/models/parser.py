"""spaCy's small English parser, fetched from conda-forge when it is not installed."""

import asyncio
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from whyso.errors import ModelError
from whyso.models.hub import cache_folder
from whyso.progress import note

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_sm"
VERSION = "3.8.0"
PACKAGE = f"noarch/spacy-model-{NAME}-{VERSION}-pyhd8ed1ab_0.conda"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


@cache
def load_parser() -> "Language":
    """Tags, lemmas and dependencies; no named entities."""
    import spacy

    return spacy.load(fetch_parser(), exclude=["ner", "senter"])


def fetch_parser() -> str | Path:
    """The parser's package name if it is installed, else its folder in the cache."""
    if find_spec(NAME):
        return NAME
    folder = cache_folder("models") / f"{NAME}-{VERSION}"
    if not folder.is_dir():
        _download(folder)
    return folder


def _download(folder: Path) -> None:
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
