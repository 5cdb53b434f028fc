"""Answers questions and checks claims from your own documents, offline, with proofs."""
