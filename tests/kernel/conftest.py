import pytest

from whyso.documents import read_markdown
from whyso.logic import Prover


@pytest.fixture(scope="session")
def proof_of():
    """The proof or refutation of a claim from a Markdown text."""

    def prove(document, claim):
        attempt = Prover().attempt(claim, read_markdown(document, "notes.md").facts)
        return (attempt.support or attempt.refutation).proof

    return prove
