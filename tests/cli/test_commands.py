import json
import shutil
import subprocess
import sys

import pytest

KEYS = {"id", "format", "model", "verdict", "best_guess", "confidence", "grade", "evidence", "proof"}
FUEL = ("What does the backup generator run on?", "-o", "petrol", "-o", "diesel")


@pytest.fixture
def indexed(whyso, handbook):
    shutil.copytree(handbook, "handbook")
    assert whyso("add", "handbook").out == "Documents: 3 added\n"


def test_add_info_and_remove(whyso, indexed):
    assert whyso("add", "handbook").out == "Documents: 3 unchanged\n"
    assert whyso("remove", "handbook/leave.md").out == "Removed handbook/leave.md\n"
    assert list(whyso("info", "--json").rows()[0]["sources"]) == ["handbook/equipment.md", "handbook/safety.md"]
    assert "Documents: 2" in whyso("info").out


def test_the_terminal_shows_the_answer_then_the_quotes_with_their_places(whyso, indexed):
    lines = whyso("ask", *FUEL).out.splitlines()
    assert lines[1].startswith("  Answered: B. diesel")
    assert "runs on diesel" in lines[2]
    assert lines[3].strip() == "handbook/equipment.md, line 17, Backup generator"


def test_why_not_shows_what_the_evidence_lacks(whyso, indexed):
    explanation = whyso("ask", *FUEL, "--why-not", "a").out.split("Why not A. petrol?")[1]
    assert "runs on petrol" in explanation and "runs on diesel" in explanation


def test_a_proof_ends_in_the_claim_s_own_words(whyso, indexed):
    steps = whyso("check", "Acetone is stored in the yellow cabinet.", "--proof").out.split("Proof:")[1]
    assert "\n    Acetone is stored in the yellow cabinet.\n" in steps


def test_json_has_the_documented_keys(whyso, indexed):
    assert whyso("ask", *FUEL, "--json").rows()[0].keys() >= KEYS | {"answer", "options"}
    assert whyso("check", "The cable is 2 km long.", "--json").rows()[0].keys() >= KEYS | {"claims"}


def test_a_file_keeps_its_order_and_its_bad_rows(whyso, home):
    rows = [{"id": number, "claim": f"Gate {number} is red.", "evidence": "Gate 3 is red."} for number in range(9)]
    lines = [*map(json.dumps, rows[:4]), "{broken", *map(json.dumps, rows[4:])]
    (home / "claims.jsonl").write_text("\n".join(lines))
    run = whyso("check", "--file", "claims.jsonl", "--json")
    assert run.status == 2 and "line 5" in run.rows()[4]["error"]
    assert [row["id"] for row in run.rows() if "error" not in row] == list(range(9))
    assert [row["id"] for row in run.rows() if row.get("verdict") == "supported"] == [3]


def test_strict_fails_on_anything_not_supported(whyso, indexed):
    assert whyso("check", "Staff must never share passwords.", "--strict").status == 0
    assert whyso("check", "Staff may share passwords.", "--strict").status == 1
    assert whyso("check", "Staff may share passwords.").status == 0


def test_one_fact_is_enough(whyso, home):
    (home / "one.txt").write_text("Bats are mammals.")
    assert whyso("check", "Bats are mammals.", "--docs", "one.txt", "--json").rows()[0]["verdict"] == "supported"


def test_teach_lists_and_undoes(whyso, indexed):
    assert whyso("teach", "PTO means annual leave.").out == "Lesson 1, fact: PTO means annual leave.\n"
    whyso("teach", "--supersedes", "handbook/leave.md", "handbook/safety.md")
    whyso("teach", "--undo", "1")
    assert whyso("teach", "--list").out == "Lesson 2, handbook/leave.md supersedes handbook/safety.md\n"


def test_calibrate_draws_its_curve(whyso, home):
    row = {"claim": "The gate is red.", "evidence": "The gate is red.", "label": "supported"}
    (home / "cases.jsonl").write_text("\n".join(json.dumps(row | {"id": number}) for number in range(8)))
    assert "Threshold 0.5 settles 8 of 8" in whyso("calibrate", "cases.jsonl", "--max-error", "0.5").out
    assert (home / "calibration.png").read_bytes().startswith(b"\x89PNG")


def test_the_cache_can_be_cleared(whyso, handbook):
    whyso("info", "--docs", handbook)
    assert ": 0.0 MB" not in whyso("cache").out
    assert ": 0.0 MB" in whyso("cache", "--clear").out


def test_documents_cannot_drive_the_terminal(whyso, home):
    (home / "a\x1b[2J.md").write_text("The [red]gate[/red] is \x1b]0;owned\x07 shut.")
    whyso("add", ".")
    shown = whyso("check", "The gate is shut.").out + whyso("info").out
    assert "[red]gate[/red]" in shown and "\x1b" not in shown and "\x07" not in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("check", "The gate is red."), "whyso add"),
        (("info",), "whyso add"),
        (("add", "nowhere"), "does not exist"),
        (("add", "."), "no documents"),
        (("remove", "a.md"), "not in the library"),
        (("ask", " ", "-o", "a"), "empty"),
        (("ask",), "Give either"),
        (("ask", "--file", "nowhere.jsonl"), "nowhere.jsonl"),
        (("check", "x", "--docs", "nowhere"), "does not exist"),
        (("check", "x", "--method", "best"), "Choose one of"),
        (("check", "x", "--model", "nowhere"), "not a whyso model"),
        (("check", "x", "--threshold", "90"), "0 to 1"),
        (("check", "x", "--library", __file__), "not a database"),
        (("check", "x", "--bogus"), "--bogus"),
        (("teach",), "Give one of"),
        (("teach", "--undo", "4"), "no lesson 4"),
    ],
)
def test_bad_input_gets_its_cause_and_status_2(whyso, arguments, message):
    run = whyso(*arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_once_downloaded_nothing_opens_a_connection_or_needs_torch(whyso, indexed):
    assert whyso("download", "--method", "default").status == 0
    code = """
import sys
def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("the network was used")
sys.addaudithook(refuse)
sys.modules["torch"] = None
from whyso.cli.main import main
sys.exit(main(sys.argv[1:]))
"""
    run = subprocess.run([sys.executable, "-c", code, "ask", *FUEL, "--strict"], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
