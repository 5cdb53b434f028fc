import itertools
import os
import random
import resource
import signal
import sqlite3
import time
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from whyso import Library
from whyso.cli.main import main

KILLS = 200
DISK_STEP = 2048
LESSON = "The Osk pump runs on diesel. Its tank holds 40 litres. A quillet is a kind of marsupial."


def manual(pump, weight):
    return " ".join(f"Part {number} of the {pump} pump weighs {weight + number} kg." for number in range(6))


@pytest.fixture
def trial(home, contents, monkeypatch):
    """A library whose folder has since had a file changed, one deleted and one made; and what may become of it."""

    monkeypatch.setattr("whyso.store.shelf.FACTS_PER_WRITE", 1)

    class Trial:
        path, journal = home / "whyso.db", home / "whyso.db-journal"

        def __init__(self):
            (home / "docs").mkdir()
            for pump in ("Vale", "Osk", "Orly"):
                (home / f"docs/{pump}.md").write_text(manual(pump, 10))
            self.library = Library()
            self.library.add("docs")
            self.saved, self.old = self.path.read_bytes(), contents(self.library)
            (home / "docs/Vale.md").write_text(manual("Vale", 13))
            (home / "docs/Tarn.md").write_text(manual("Tarn", 10))
            (home / "docs/Osk.md").unlink()
            self.change()
            self.new = contents(self.library)

        def change(self):
            self.library.add("docs")
            self.library.teach(LESSON)

        def rewind(self):
            self.journal.unlink(missing_ok=True)
            self.path.write_bytes(self.saved)

        def progress(self):
            """How many documents have their new state. Every other must have its old one."""
            found = contents(self.library)
            sources = {*self.old, *self.new, *found}
            assert all(found.get(source) in (self.old.get(source), self.new.get(source)) for source in sources)
            return sum(found.get(source) != self.old.get(source) for source in sources)

    return Trial()


def die_after(seconds):
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_REAL, seconds)


def die_at_statement(number):
    connect, count = sqlite3.connect, itertools.count()

    def watched(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(lambda _: next(count) == number and os.kill(os.getpid(), signal.SIGKILL))
        return database

    sqlite3.connect = watched


def die_writing_past(size):
    """No clock is fine enough to stop a commit between two of its pages. A limit on file size is."""
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_kill_at_any_moment_leaves_each_document_old_or_new(trial, fork, contents):
    chance, size = random.Random(0), trial.path.stat().st_size
    trial.rewind()
    began = time.monotonic()
    assert fork(trial.change)() == 0
    seconds = time.monotonic() - began

    kills, states, journals = 0, Counter(), 0
    while kills < KILLS:
        arm, moment = chance.choice(
            [
                (die_after, chance.uniform(1e-4, seconds)),
                (die_at_statement, chance.randrange(500)),
                (die_writing_past, chance.randrange(size)),
            ]
        )
        trial.rewind()
        status = fork(lambda arm=arm, moment=moment: arm(moment) or trial.change())()
        assert status <= 0
        if status < 0:
            kills += 1
            journals += trial.journal.exists()
            states[trial.progress()] += 1
        if kills % 20 == 0:
            trial.change()
            assert contents(trial.library) == trial.new
    assert states.keys() >= {0, 1, 2, 3}, "kills must fall in each of the three writes of `add`, and in `teach`"
    assert journals >= KILLS // 10


@pytest.mark.parametrize("command", [["add", "docs"], ["teach", LESSON]], ids=["add", "teach"])
def test_a_full_disk_is_reported_and_loses_nothing(trial, fork, command):
    def run_with_room(size, messages):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        with os.fdopen(messages, "w") as stream, redirect_stderr(stream), redirect_stdout(stream):
            return main(command)

    statuses = set()
    for size in range(0, trial.path.stat().st_size + 8 * DISK_STEP, 4 * DISK_STEP - 1):
        trial.rewind()
        reader, writer = os.pipe()
        wait = fork(lambda size=size, writer=writer: run_with_room(size, writer))
        os.close(writer)
        with os.fdopen(reader) as messages:
            said = messages.read()
        statuses.add(status := wait())
        assert status == 0 or "free space" in " ".join(said.split()), said
        assert trial.progress() > 0 or status == 2
    assert statuses == {0, 2}


def test_a_kill_in_the_very_first_write_leaves_a_library_that_can_be_used(home, fork, contents):
    Path("a.md").write_text(manual("Vale", 10))
    library = Library()
    library.add("a.md")
    expected, size = contents(library), library.path.stat().st_size
    for limit in range(0, size, DISK_STEP * 3):
        library.path.unlink()
        assert fork(lambda limit=limit: die_writing_past(limit) or library.add("a.md"))() == -signal.SIGXFSZ
        assert library.info().sources == {}
        library.add("a.md")
        assert contents(library) == expected
