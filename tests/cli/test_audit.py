import json

import pytest
from openpyxl import load_workbook

MANUAL = """# Power

The shed is red. The generator runs on diesel. The shed is locked at night.

# Stores

Acetone is a kind of solvent. Ethanol is a kind of solvent. All solvents are stored in the cabinet.

# Travel

The ferry sails on Sundays.
"""
FUEL = "::fuel:: What does the generator run on? {~petrol =diesel}\n\n"
WRONG = "::wrong:: The ferry sails on Sundays. {F}\n\n"
QUIZ = f"""{FUEL}{WRONG}
::two:: What is stored in the cabinet? {{=acetone ~ethanol}}

::none:: Which planet is closest to the sun? {{~Venus =Mercury}}

::open:: What does the generator run on? {{=diesel}}

::essay:: Discuss. {{}}
"""


@pytest.fixture
def audit(whyso, home):
    (home / "docs").mkdir()
    (home / "docs/manual.md").write_text(MANUAL)

    def run(quiz, *options, name="quiz.gift"):
        (home / name).write_text(quiz, "utf-8")
        return whyso("audit", name, "--docs", "docs", *options)

    return run


def verdicts(done):
    return {item["id"]: item["verdict"] for item in done.rows()[0]["items"]}


def test_one_verdict_a_question(audit):
    done = audit(QUIZ, "--json")
    assert done.status == 0
    assert verdicts(done) == {
        **{"fuel": "supported", "wrong": "contradicted", "two": "ambiguous"},
        **{"none": "uncovered", "open": "supported", "essay": "unaudited"},
    }
    (found,) = done.rows()
    fuel, wrong = found["items"][:2]
    (quote,) = fuel["quotes"]
    assert (quote["before"], quote["evidence"]["quote"]) == ("The shed is red.", "The generator runs on diesel.")
    assert (wrong["keys"], wrong["favoured"], wrong["chapter"]) == (["B"], ["A"], "Travel")
    assert [(c["name"], c["questions"], c["problems"]) for c in found["chapters"]] == [
        ("Power", 2, 0),
        ("Stores", 1, 1),
        ("Travel", 1, 1),
    ]


def test_problems_come_first_everywhere(audit, home):
    done = audit(QUIZ, "--report", "a.html", "--report", "a.xlsx")
    for text in (done.out, (home / "a.html").read_text("utf-8")):
        assert 0 < text.index("ferry sails") < text.index("in the cabinet?") < text.index("Which planet")
    ids = [row[1] for row in load_workbook(home / "a.xlsx")["Questions"].iter_rows(min_row=2, values_only=True)]
    assert ids == ["wrong", "two", "none", "essay", "fuel", "open"]


def test_users_text_stays_text(audit, home):
    stem = "=SUM(1) <script>alert(1)</script> [red]\x1b[2J?"
    row = {"id": "@x", "question": stem, "choices": ["<b>a</b>", "b"], "answerKey": "A"}
    done = audit(json.dumps(row), "--report", "a.html", "--report", "a.xlsx", name="quiz.jsonl")
    page = (home / "a.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page and "<b>a</b>" not in page
    assert "[red]" in done.out and "\x1b" not in done.out
    cell = load_workbook(home / "a.xlsx")["Questions"]["D2"]
    assert cell.data_type == "s" and cell.value.startswith("=SUM(1)")


def test_the_quiz_is_not_its_own_evidence(audit, home):
    quiz = "The moon is made of cheese.\nA) True\nB) False\nANSWER: A\n"
    (home / "docs/copy.md").write_text(quiz)
    done = audit(quiz, "--json", name="docs/quiz.txt")
    assert verdicts(done) == {None: "uncovered"}
    assert [note.split()[0] for note in done.rows()[0]["notes"]] == ["docs/copy.md", "docs/quiz.txt"]


def test_since(audit, home):
    assert audit(FUEL, "--report", "old.json", "--strict").status == 0
    (home / "docs/manual.md").write_text(MANUAL.replace("diesel", "petrol"))
    done = audit(WRONG + FUEL, "--since", "old.json", "--report", "new.json", "--report", "new.html", "--strict")
    assert done.status == 1 and "1 broke" in done.out
    new, fuel = json.loads((home / "new.json").read_text())["items"]
    assert (fuel["was"], fuel["broke"], fuel["lost"]) == ("supported", True, ["The generator runs on diesel."])
    assert (new["was"], new["broke"]) == (None, False)
    assert "Broken since old.json" in (home / "new.html").read_text("utf-8")


def test_a_dismissal_lasts_until_the_question_or_its_evidence_changes(audit, home):
    code = audit(WRONG, "--json").rows()[0]["items"][0]["code"]
    assert audit(WRONG, "--strict", "--dismiss", code).status == 0
    (home / "docs/manual.md").write_text(f"# Preface\n\nWelcome aboard.\n\n{MANUAL}")
    assert audit(FUEL + WRONG, "--strict").status == 0
    assert audit(WRONG.replace("The ferry", "A ferry"), "--strict").status == 1
    (home / "docs/manual.md").write_text(MANUAL.replace("The ferry", "The old ferry"))
    assert audit(WRONG, "--strict").status == 1


def test_a_bad_row_does_not_stop_the_others(audit):
    done = audit(
        "Question,A,B,Answer\nWhich?,x,y,E\nWhat does the generator run on?,petrol,diesel,B", "--json", name="q.csv"
    )
    assert done.status == 2 and 'q.csv, row 2: the answer "E"' in done.err
    assert [item["verdict"] for item in done.rows()[0]["items"]] == ["unaudited", "supported"]


@pytest.mark.parametrize(
    ("quiz", "options", "message"),
    [
        ("Which? {~a ~b}", [], "no answer key"),
        (FUEL, ["--report", "a.pdf"], "must end in"),
        (FUEL, ["--report", "absent/a.html"], "Create the folder"),
        (FUEL, ["--since", "quiz.gift"], "is not an audit"),
        (FUEL, ["--dismiss", "fuel"], "does not name one finding"),
    ],
)
def test_bad_input(audit, quiz, options, message):
    done = audit(quiz, *options)
    assert done.status == 2 and message in done.err


def test_a_report_never_overwrites_the_quiz(audit):
    done = audit('{"question": "Q?", "answerKey": "a"}', "--report", "quiz.json", name="quiz.json")
    assert done.status == 2 and "would overwrite" in done.err
