"""Quiz files to questions, and questions to hypotheses."""

from whyso.questions.reading import read_cases, read_claims, read_questions

__all__ = ["read_cases", "read_claims", "read_questions"]
