"""The library file, and retrieval over it."""
