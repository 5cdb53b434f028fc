"""Check a quiz's answer key against the documents."""
