"""Each command gives on a cluster what it gives on one machine. The nodes cannot see the caller's files."""

import json
import re
import shutil
from pathlib import Path

import psutil
import pytest

from whyso import Library
from whyso.models.weights import DEFAULT
from whyso.questions.question import Claim
from whyso.store.database import put_setting, writing

# A word that nothing but the documents and the rows holds.
MARK = "quillet"
CLAIMS = [
    f"The {MARK} is fed at noon.",
    "Staff may share passwords.",
    "The Heron has nine seats.",
    "The canteen opens at dawn.",
    "The backup generator burns diesel fuel when it is working.",
]


@pytest.fixture(scope="module")
def caller(cluster, handbook):
    """A folder with a library that has a lesson and a threshold, and with weights of its own."""
    shutil.copytree(handbook.parent, cluster.home, dirs_exist_ok=True)
    (cluster.home / "handbook/pets.md").write_text(f"# Pets\n\nThe {MARK} is fed at noon.")
    shutil.copytree(DEFAULT, model := cluster.home / "model")
    settings = json.loads((model / "model.json").read_text())
    (model / "model.json").write_text(json.dumps(settings | {"note": "so that its fingerprint differs"}))
    library = Library(cluster.home / "whyso.db", model=model)
    library.add(cluster.home / "handbook")
    library.teach("The canteen opens at dawn.")
    with writing(library.path) as database:
        put_setting(database, library._threshold_name(Claim), "0.987")
    return cluster.home


@pytest.fixture
def home(caller, monkeypatch):
    monkeypatch.chdir(caller)
    return caller


def messages(err):
    """Without the lines of progress, which a slow machine adds, and Ray's reports."""
    return re.sub(r"(?m)^(?:[\w ]+: [\d,]+ of [\d,]+|Ray: .*)\n", "", err)


def assert_ends_like(local, process, read=""):
    out, err = read + process.stdout.read(), process.stderr.read()
    assert messages(err) == messages(local.err)
    assert out.splitlines() == local.out.splitlines()
    assert process.wait() == local.status


def test_a_killed_worker_loses_and_repeats_no_row(cluster, whyso):
    # Some seconds of work, so that most of it remains when the workers are killed.
    rows = [{"id": number, "claim": CLAIMS[number % len(CLAIMS)]} for number in range(250)]
    rows[7:9] = {"id": "bad"}, {"id": "own", "claim": "Owls hunt.", "evidence": "Owls hunt at night."}
    Path("claims.jsonl").write_text("\n".join(map(json.dumps, rows)))
    command = ("check", "--file", "claims.jsonl", "--model", "model", "--json")
    local = whyso(*command)
    cited = {evidence["source"] for row in local.rows() for evidence in row.get("evidence", ())}
    assert {"handbook/pets.md", "taught:1", "evidence"} <= cited and "threshold, 0.99" in local.out

    with cluster.whyso(*command) as process:
        cluster.wait_for(lambda: len(cluster.parcels()) == 2 or process.poll() is not None)
        first = process.stdout.readline()
        assert first, process.stderr.read()
        killed = cluster.workers()
        for worker in killed:
            worker.kill()
        cluster.wait_for(lambda: set(cluster.workers()) - set(killed))
        assert_ends_like(local, process, first)
    assert len(killed) == 2


def test_a_killed_caller_resumes(cluster, whyso):
    Path("many.jsonl").write_text(Path("questions.jsonl").read_text() * 8)
    command = ("ask", "--file", "many.jsonl", "--docs", "handbook", "--avoid", "petrol", "--json")
    local = whyso(*command)
    with cluster.whyso(*command) as process:
        assert [process.stdout.readline() for _ in range(4)] == local.out.splitlines(keepends=True)[:4]
        psutil.Process(process.pid).children()[0].kill()
    resumed = whyso(*command)
    assert resumed.out == local.out and "Resuming" in resumed.err


AUDIT = """
import json, sys
from whyso import Library
from whyso.selection import Requirements

library = Library.from_docs("handbook", "quiz.txt", ray=ray)
found = library.audit("quiz.gift", requirements=Requirements(avoid=[lambda fact: "diesel" in fact.text]))
"""


def test_an_audit_from_python_which_frees_the_nodes_while_the_program_goes_on(cluster, home):
    shutil.copy("quiz.gift", "quiz.txt")
    exec(AUDIT, local := {"ray": None})
    assert "quiz.txt" in local["found"].notes[0]
    program = f"ray = 'auto'{AUDIT}print(json.dumps(found.to_dict()), flush=True); sys.stdin.read()"
    with cluster.python("-c", program) as process:
        assert process.stdout.readline() == json.dumps(local["found"].to_dict()) + "\n"
        cluster.wait_for(lambda: not cluster.workers() and not cluster.parcels())
        assert process.poll() is None


def test_add(cluster, whyso):
    shutil.copytree("handbook", "more")
    Path("more/broken.docx").write_text(MARK)
    Path("more/look.css").write_text(".old { display: none }")
    Path("more/page.html").write_text(f"<link rel=stylesheet href=look.css><p class=old>The {MARK} swims.<p>Bats fly.")
    local = whyso("add", "more", "--library", "local.db", "--json")
    assert local.rows()[0]["failed"] and local.rows()[0]["warnings"]
    with cluster.whyso("add", "more", "--library", "spread.db", "--json") as process:
        cluster.wait_for(cluster.workers)
        assert_ends_like(local, process)
    assert list(Library("spread.db").knowledge().index.facts) == list(Library("local.db").knowledge().index.facts)


def test_the_nodes_keep_none_of_the_text(cluster):
    cluster.wait_for(lambda: not cluster.workers() and not cluster.parcels())
    files = [path for path in cluster.disks.rglob("*") if path.is_file()]
    assert any("raylet" in path.name for path in files)
    assert [path for path in files if MARK.encode() in path.read_bytes()] == []
