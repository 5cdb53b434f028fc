import pytest

from whyso.questions import read_questions
from whyso.questions.question import BadRow


@pytest.fixture(scope="session")
def read():
    """Each question of a text as (stem, option texts, keys), or a bad row's message."""

    def read(name, content, **options):
        rows = read_questions(name, data=content.encode() if isinstance(content, str) else content, **options)
        return [
            row.error
            if isinstance(row, BadRow)
            else (row.stem, [option.text for option in row.options], list(row.keys))
            for row in rows
        ]

    return read
