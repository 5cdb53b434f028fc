import json

import pytest


@pytest.fixture
def suite(home):
    (home / "suite" / "docs").mkdir(parents=True)
    (home / "suite" / "docs" / "pump.md").write_text("The pump is painted blue.\n\nThe valve is made of brass.\n")
    questions = [
        ("What colour is the pump painted?", ["blue", "red"], "A"),
        ("What is the valve made of?", ["steel", "brass"], "B"),
        ("What is the valve made of?", ["brass", "wood"], "B"),
    ]
    with (home / "suite" / "questions.jsonl").open("w") as file:
        for number, (stem, texts, key) in enumerate(questions):
            choices = [{"label": label, "text": text} for label, text in zip("AB", texts, strict=True)]
            print(
                json.dumps({"id": number, "question": {"stem": stem, "choices": choices}, "answerKey": key}), file=file
            )
    return home / "suite"


def test_a_suite_with_one_wrong_key(whyso, suite, home):
    (scores,) = whyso("eval", suite, "--json", "--results", "results.jsonl").rows()
    assert scores["accuracy"]["low"] < scores["accuracy"]["mean"] == pytest.approx(2 / 3)
    assert scores["seconds"] > 0
    assert [json.loads(line)["best_guess"] for line in (home / "results.jsonl").read_text().splitlines()] == list("ABA")


def test_a_file_with_docs_and_a_sample(whyso, suite):
    run = whyso("eval", suite / "questions.jsonl", "--docs", suite / "docs", "--sample", 2, "--method", "diff-comb")
    assert run.status == 0
    assert run.out.splitlines()[1].split() == ["Rows", "2"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent"], "does not exist"),
        (["suite", "--sample", "0"], "--sample is 0"),
        (["suite", "--votes"], "public data set's train split"),
        (["suite", "--facts", "suite"], "not a source of facts"),
        (["suite/questions.jsonl"], "--docs"),
        (["open.txt", "--docs", "suite/docs"], "nothing to score"),
    ],
)
def test_bad_input(whyso, suite, home, arguments, message):
    (home / "open.txt").write_text("What colour is the pump?\n")
    run = whyso("eval", *arguments)
    assert run.status == 2
    assert message in run.err
