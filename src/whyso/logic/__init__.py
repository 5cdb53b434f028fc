"""Natural-logic proof search."""
