"""whyso mcp"""

from whyso.cli.options import Sources


def mcp(*, sources: Sources = Sources()) -> None:
    """Give an assistant read-only check, ask and search tools, by MCP over standard input and output."""
    from whyso.server.mcp import create_server

    create_server(sources.open()).run("stdio")
