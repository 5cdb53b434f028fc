import shutil
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from whyso import Library
from whyso.server.app import Server, create_app, listen

SAFETY = """\
# Safety

Acetone is a kind of solvent. All solvents are stored in the yellow cabinet.

No visitor may bring animals into the station.

The sampling cable is 2 km long.
"""
QUIZ = """\
::cable:: How long is the sampling cable? {~2 km =3 km}

::acetone:: Where is acetone stored? {=in the yellow cabinet ~in the fridge}
"""


@pytest.fixture(scope="session")
def station(tmp_path_factory):
    """A document and a quiz with one wrong key, and a library that holds the document."""
    folder = tmp_path_factory.mktemp("station")
    files = SimpleNamespace(safety=folder / "safety.md", quiz=folder / "quiz.gift", library=folder / "whyso.db")
    files.safety.write_text(SAFETY)
    files.quiz.write_text(QUIZ)
    Library(files.library).upload("safety.md", SAFETY.encode())
    return files


@pytest.fixture
def serve(tmp_path, station):
    """Starts a server on loopback, with a library of its own, and gives a client that has its `service`."""
    with ExitStack() as stack:

        def start(token=None, empty=False):
            if not empty:
                shutil.copy(station.library, tmp_path / "served.db")
            app = create_app(Library(tmp_path / "served.db"), token)
            server, listener = Server(app), stack.enter_context(listen("127.0.0.1", 0))
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            client = stack.enter_context(httpx.Client(base_url=url, timeout=120, trust_env=False))
            client.service = app.state.service
            return client

        yield start


@pytest.fixture
def client(serve):
    return serve()
