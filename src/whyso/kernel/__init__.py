"""The proof format and its checker. Standard library only."""
