"""The pipeline from a question or claim to a verdict."""
