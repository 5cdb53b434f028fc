"""The command `whyso serve`."""

import os
import re
import subprocess
import sys

import httpx

from whyso import Library
from whyso.server.app import listen

RUN = "import sys; from whyso.cli.main import main; status = main(sys.argv[1:])"


def test_it_serves_on_loopback_and_leaves_the_cached_library_alone(station, tmp_path):
    command = [sys.executable, "-c", f"{RUN}; sys.exit(status)", "serve", "--port", "0", "--docs", station.safety]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as server:
        try:
            url = next(found[0] for line in server.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                assert client.post("/api/documents?name=soup.md", content="Soup is served at noon.").is_success
                assert len(client.get("/api/documents").json()) == 2
            assert list(tmp_path.glob("whyso-*"))
        finally:
            server.terminate()
        assert (server.stderr.read(), server.wait()) == ("", 0)
    assert len(Library.from_docs(station.safety).info().sources) == 1
    assert not list(tmp_path.glob("whyso-*"))


def test_a_port_in_use_is_explained(whyso):
    with listen("127.0.0.1", 0) as taken:
        ran = whyso("serve", "--port", taken.getsockname()[1])
    assert ran.status == 2 and "Choose another --port" in ran.err


def test_asking_imports_nothing_of_the_servers(station):
    script = f"{RUN}; print(status, {{'fastapi', 'starlette', 'uvicorn', 'mcp'}} & set(sys.modules))"
    asked = ["ask", "Where is acetone stored?", "-o", "here", "-o", "there", "--library", station.library]
    printed = subprocess.run([sys.executable, "-c", script, *asked], capture_output=True, text=True).stdout
    assert printed.splitlines()[-1] == "0 set()"
