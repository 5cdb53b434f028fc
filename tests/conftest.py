import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from whyso import Library
from whyso.cli.main import main
from whyso.models.hub import cache_folder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The public data sets, which lie beside the checkout."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("../shared/data is absent")
    return folder


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests index into a cache of their own, and share only the downloaded models."""
    folder = tmp_path_factory.mktemp("cache")
    (folder / "models").symlink_to(cache_folder("models"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WHYSO_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session")
def handbook():
    return Path(__file__).parents[1] / "examples" / "handbook"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def library_of(home):
    """Writes documents, given as name=text with _ for the dot, and returns a library of them."""

    def build(**documents):
        library = Library()
        for name, text in documents.items():
            (home / name.replace("_", ".")).write_bytes(text.encode())
            library.add(name.replace("_", "."))
        return library

    return build


@pytest.fixture
def whyso(home, capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, rows=lambda: list(map(json.loads, out.splitlines())))

    return run
