"""An interrupted batch resumes, and nothing else is ever replayed."""

import json
import os
import signal
import subprocess
import sys
import time
from itertools import islice

import pytest

from whyso import Library
from whyso.api.journal import KEPT_DAYS, expire_journals, journals
from whyso.errors import InputError
from whyso.questions.question import BadRow, Claim, Option, Question
from whyso.reasoning.pipeline import Pipeline
from whyso.selection import Requirements

OPTIONS = (Option("A", "petrol"), Option("B", "diesel"))
ROWS = [
    Claim("The pump runs on diesel.", 1),
    BadRow(2, "row 2: \ud800 is no claim."),
    Question("What does the pump run on?", OPTIONS, "three"),
    Claim("Owls hunt. Bats fly.", evidence=("Owls hunt at night.",)),
    Claim("The van is red."),
]


@pytest.fixture
def library(library_of):
    expire_journals(days=0)
    return library_of(pump_md="The pump runs on diesel. The van is blue.")


@pytest.fixture
def decided(monkeypatch):
    """The rows that reach the pipeline."""
    seen = []

    def watched(decide):
        return lambda self, row, setting: (seen.append(row), decide(self, row, setting))[1]

    monkeypatch.setattr(Pipeline, "ask", watched(Pipeline.ask))
    monkeypatch.setattr(Pipeline, "check", watched(Pipeline.check))
    return seen


def interrupt(library, after=4):
    outcomes = library.run(ROWS, resume=True)
    assert len(list(islice(outcomes, after))) == after
    outcomes.close()
    (journal,) = journals()
    return journal


def test_it_goes_on_where_it_stopped_and_then_keeps_nothing(library, decided, capsys):
    whole = list(library.run(ROWS))
    interrupt(library)
    decided.clear()
    assert list(islice(Library().run(ROWS, resume=True), len(ROWS))) == whole
    assert (decided, journals()) == (ROWS[4:], [])
    assert "4 of 5 rows were already decided" in capsys.readouterr().err


def test_a_half_written_line_is_decided_again_and_spoils_nothing_after_it(library, decided):
    whole = list(library.run(ROWS))
    journal = interrupt(library, after=3)
    journal.write_bytes(journal.read_bytes()[:-40])
    interrupt(library, after=4)
    decided.clear()
    assert list(library.run(ROWS, resume=True)) == whole
    assert decided == ROWS[4:]


@pytest.mark.parametrize(
    "changed",
    [
        lambda library: library.run([*ROWS[:4], Claim("The van is blue.")], resume=True),
        lambda library: library.run(ROWS, resume=True, threshold=0.99),
        lambda library: library.run(ROWS, resume=True, requirements=Requirements(avoid=["van"])),
        lambda library: Library(method="diff-comb").run(ROWS, resume=True),
        lambda library: library.teach("The pump runs on petrol.") and library.run(ROWS, resume=True),
        lambda library: library.upload("a.md", b"Owls hunt.") and library.run(ROWS, resume=True),
        lambda library: os.chdir("..") or library.run(ROWS, resume=True),
    ],
    ids=["input", "threshold", "requirements", "method", "lesson", "document", "folder"],
)
def test_after_any_change_it_starts_again(library, decided, changed):
    interrupt(library)
    decided.clear()
    list(changed(library))
    assert ROWS[0] in decided and len(decided) == 4


def test_what_is_kept_is_private_unreadable_and_soon_gone(library, whyso):
    journal = interrupt(library)
    assert journal.stat().st_mode & 0o077 == 0
    assert all(line.startswith(b"gAAAA") for line in journal.read_bytes().split())  # Fernet tokens
    os.utime(journal, (0, time.time() - KEPT_DAYS * 24 * 3600 - 1))
    list(library.run(ROWS[:1], resume=True))
    assert journals() == []
    interrupt(library)
    whyso("cache", "--clear")
    assert journals() == []


def test_a_cache_that_cannot_be_written_stops_nothing(library, capsys):
    journal = interrupt(library)
    journal.unlink()
    journal.symlink_to("/dev/full/no")
    assert list(library.run(ROWS, resume=True)) == list(library.run(ROWS))
    assert capsys.readouterr().err.count("it will start again") == 1


def test_a_function_cannot_be_checked_for_changes(library):
    with pytest.raises(InputError, match="Leave out `resume`"):
        library.run(ROWS, resume=True, requirements=Requirements(avoid=[lambda fact: False]))


def test_an_audit_resumes_across_its_stages(library, decided, monkeypatch):
    quiz = [
        Question("What does the pump run on?", keys=("diesel",)),
        Question("What colour is the van?", keys=("red",)),
    ]
    whole = library.audit(quiz)

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("whyso.reasoning.audit.run.audit_item", stop)
        library.audit(quiz, resume=True)
    decided.clear()
    assert library.audit(quiz, resume=True).to_dict() == whole.to_dict()
    assert (decided, journals()) == ([], [])


def test_a_killed_command_prints_the_whole_output_when_run_again(library, whyso, home):
    # More output than a pipe holds, so the command cannot finish before it is killed.
    (home / "claims.txt").write_text("The pump runs on diesel.\nThe van is blue.\n" * 40)
    arguments = ["check", "--file", "claims.txt", "--json"]
    main = "import sys; from whyso.cli.main import main; sys.exit(main())"
    with subprocess.Popen([sys.executable, "-c", main, *arguments], stdout=subprocess.PIPE) as process:
        first = [json.loads(process.stdout.readline()) for _ in range(3)]
        process.send_signal(signal.SIGKILL)
    again = whyso(*arguments)
    assert "Resuming" in again.err and again.rows()[:3] == first
    fresh = whyso(*arguments)
    assert (fresh.out, fresh.err) == (again.out, "")
