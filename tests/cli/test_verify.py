import json

import pytest

from whyso import Library

NOTES = "# Rules\n\nNo visitor may bring animals. The tank holds 67 litres.\n"


@pytest.fixture
def saved(home, library_of, whyso):
    """The result of a proved claim, also written to result.json."""
    library_of(notes_md=NOTES)
    (result,) = whyso("check", "No visitor may bring dogs.", "--json").rows()
    (home / "result.json").write_text(json.dumps(result, indent=2))
    return result


def test_it_replays_and_lists_assumptions(saved, whyso):
    run = whyso("verify", "result.json")
    assert run.status == 0 and run.out.startswith("proved") and "“dog” is a kind of “animal”" in run.out


def test_rows_are_checked_one_by_one(saved, home, whyso):
    (unsettled,) = whyso("check", "Paris is in France.", "--json").rows()
    forged = [saved | change for change in ({"verdict": "refuted"}, {"grade": "judged"}, {"claim": "Pigs fly."})]
    rows = [saved, saved["proof"], unsettled, *forged, saved | {"proof": None}]
    (home / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-16")
    run = whyso("verify", "rows.jsonl", "--json")
    assert [row["status"] for row in run.rows()] == ["proved", "proved", None, *["rejected"] * 4]
    assert run.status == 1


def test_a_changed_answer_is_rejected(saved, home, whyso):
    (result,) = whyso("ask", "The tank holds ____.", "-o", "12 litres", "-o", "67 litres", "--json").rows()
    (home / "rows.json").write_text(json.dumps([result, result | {"answer": "A"}]))
    assert [row["status"] for row in whyso("verify", "rows.json", "--json").rows()] == ["proved", "rejected"]


@pytest.mark.parametrize("where", [("--docs", "notes.md"), ("--docs", "."), ("--library", "whyso.db")])
@pytest.mark.parametrize(
    ("notes", "status"),
    [
        (NOTES, 0),
        ("# Rules\n\nA new first line.\n\nNo visitor may\nbring animals.\n", 0),
        (NOTES.replace("animals", "cats"), 1),
        (NOTES.replace("No visitor", "It is false that No visitor"), 1),
        (NOTES.replace("Rules", "Myths"), 1),
        ("# Rules\n\nIf the lamp is red:\n\n- No visitor may bring animals.\n", 1),
    ],
)
def test_quotes_must_still_stand(saved, home, whyso, where, notes, status):
    (home / "notes.md").write_text(notes)
    run = whyso("verify", "result.json", *where)
    assert (run.status, "no longer says" in run.out) == (status, bool(status))


def test_a_source_that_is_not_there(saved, home, whyso):
    (home / "other.md").write_text(NOTES)
    assert "notes.md is not among the documents" in whyso("verify", "result.json", "--docs", "other.md").out


@pytest.mark.parametrize("text", ["", "{", "[1]", "[" * 100_000])
def test_a_file_that_holds_no_results(home, whyso, text):
    (home / "bad.json").write_text(text)
    run = whyso("verify", "bad.json")
    assert run.status == 2 and "bad.json" in run.err


def test_lessons_and_uploads_are_read_from_the_library(home, whyso):
    library = Library(home / "whyso.db")
    library.upload("rules.md", b"Interns receive paid time off.\n")
    lesson = library.teach("PTO means paid time off.")
    result = library.check("Interns receive PTO.").to_dict()
    assert len({premise["source"] for premise in result["proof"]["premises"]}) == 2
    (home / "result.json").write_text(json.dumps(result))

    def verified():
        return whyso("verify", "result.json", "--library", "whyso.db").out

    assert verified().startswith("proved") and "Each quote stands" in verified()
    library.upload("rules.md", b"Interns receive no paid time off.\n")
    assert "rules.md no longer says" in verified()
    library.upload("rules.md", b"Interns receive paid time off.\n")
    library.forget(lesson.id)
    assert verified().startswith("rejected")
