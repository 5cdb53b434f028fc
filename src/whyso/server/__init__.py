"""The web page, the HTTP API and the MCP server: thin shells over `Library`."""
