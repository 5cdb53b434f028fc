import asyncio
import os
import shutil
import sysconfig

from mcp import Client, StdioServerParameters

from whyso import Library
from whyso.server.mcp import create_server

WHYSO = shutil.which("whyso", path=sysconfig.get_path("scripts"))


def test_an_assistant_checks_asks_and_searches_over_standard_streams(station):
    command = StdioServerParameters(command=WHYSO, args=["mcp", "--library", str(station.library)], env={**os.environ})
    stored = station.library.read_bytes()
    calls = [
        ("check", {"claim": "No visitor may bring dogs into the station. The sampling cable is 3 km long."}),
        ("ask", {"question": "Where is acetone stored?", "options": ["in the fridge", "in the yellow cabinet"]}),
        ("search", {"query": "cable length", "count": 1}),
        ("check", {"claim": "Fish swim.", "only": ["no such chapter"]}),
    ]

    async def talk():
        async with Client(command) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    tools, (checked, answered, found, failed) = asyncio.run(talk())
    assert {tool.name for tool in tools} == {"check", "ask", "search"}
    assert all(tool.annotations.read_only_hint and tool.output_schema for tool in tools)
    claims = checked.structured_content["claims"]
    assert [(claim["verdict"], claim["grade"]) for claim in claims] == [("supported", "proved"), ("refuted", "proved")]
    assert claims[1]["evidence"][0]["place"] == "safety.md, line 7, Safety"
    assert answered.structured_content["answer"] == "B"
    assert [quoted["quote"] for quoted in found.structured_content["evidence"]] == ["The sampling cable is 2 km long."]
    assert failed.is_error and "matches no file or heading" in failed.content[0].text
    assert station.library.read_bytes() == stored


def test_a_missing_library_is_explained_and_not_created(tmp_path):
    async def talk():
        async with Client(create_server(Library(tmp_path / "whyso.db"))) as client:
            return await client.call_tool("search", {"query": "leave"})

    reply = asyncio.run(talk())
    assert reply.is_error and "whyso add" in reply.content[0].text
    assert not (tmp_path / "whyso.db").exists()
