"""What HTTP and MCP add to a call from Python: `python benchmarks/interfaces.py DOCS`.

Each request is repeated and its least time is shown, so the caches are warm and what differs is the interface.
"""

import asyncio
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from mcp import Client, StdioServerParameters
from serve_load import WHYSO, served

from whyso import Library

REPEATS = 7


def requests(library):
    """The name of a row, to a tool and its arguments."""
    sentences = [found.text for found in library.search("What does it say?", 50)]
    return {
        "search, 5 sentences": ("search", {"text": sentences[0], "count": 5}),
        "search, 50 sentences": ("search", {"text": sentences[0], "count": 50}),
        "check, 1 sentence": ("check", {"claim": sentences[0]}),
        "check, 20 sentences": ("check", {"claim": " ".join(sentences[:20])}),
        "ask, 2 options": ("ask", {"question": "Which is said?", "options": sentences[:2]}),
        "ask, 8 options": ("ask", {"question": "Which is said?", "options": sentences[:8]}),
    }


async def milliseconds(call, *arguments):
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        await call(*arguments)
        times.append(time.perf_counter() - started)
    return f"{1000 * min(times):.1f}"


async def measure(library, web):
    command = [*WHYSO, "mcp", "--library", str(library.path)]
    async with Client(StdioServerParameters(command=command[0], args=command[1:], env={**os.environ})) as assistant:

        async def by_python(tool, arguments):
            getattr(library, tool)(**arguments)

        async def by_http(tool, arguments):
            web.post(f"/api/{tool}", json=arguments).raise_for_status().json()

        async def by_mcp(tool, arguments):
            renamed = {"query" if name == "text" else name: value for name, value in arguments.items()}
            if (reply := await assistant.call_tool(tool, renamed)).is_error:
                sys.exit(reply.content[0].text)

        print("| Request | Python, ms | HTTP, ms | MCP, ms |\n|---|---|---|---|")
        for name, request in requests(library).items():
            times = [await milliseconds(call, *request) for call in (by_python, by_http, by_mcp)]
            print(f"| {name} | {' | '.join(times)} |")


def main(docs):
    with TemporaryDirectory() as folder:
        library = Library(Path(folder, "whyso.db"))
        library.add(docs)
        with served(library.path) as (web, _):
            asyncio.run(measure(library, web))


if __name__ == "__main__":
    main(sys.argv[1])
