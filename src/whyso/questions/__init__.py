"""Quiz files to questions, and questions to hypotheses."""
