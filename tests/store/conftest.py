import os
import sqlite3
import traceback
from contextlib import closing

import pytest

from whyso.models.encoder import Encoder


@pytest.fixture
def fork():
    """Starts work in a copy of this process, whose models are already loaded. Returns a wait for its exit status."""

    def start(work):
        if process := os.fork():
            return lambda: os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
        try:
            os._exit(work() or 0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)

    return start


@pytest.fixture
def contents():
    """A sound library's sources, each with its text and its facts. Lessons come under their own text."""

    def of(library):
        knowledge = library.knowledge()
        with closing(sqlite3.connect(library.path)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        taught = {lesson.source: lesson.content["text"] for lesson in library.lessons()}
        assert taught.keys() <= knowledge.texts.keys()
        return {
            taught.get(source, source): (text, [fact.quote for fact in knowledge.index.facts if fact.source == source])
            for source, text in knowledge.texts.items()
        }

    return of


class CountingEncoder(Encoder):
    def __init__(self):
        super().__init__()
        self.seen = []

    def encode(self, texts):
        self.seen += texts
        return super().encode(texts)


@pytest.fixture
def encoder():
    """The real encoder, with a list of the texts that it has seen."""
    return CountingEncoder()
