import json

import pytest

from whyso.questions import read_cases, read_claims, read_questions
from whyso.questions.question import Claim, Option, Question

CHOICES = [{"label": "1", "text": "petrol"}, {"label": "2", "text": "diesel"}]
ROW = {
    "id": 7,
    "question": {"stem": "Which fuel?", "choices": CHOICES},
    "answerKey": "2",
    "evidence": "Diesel.",
    "x": 1,
}
QUESTION = Question("Which fuel?", (Option("1", "petrol"), Option("2", "diesel")), 7, ("2",), ("Diesel.",))
COLUMNS = {"label": ["1", "2"], "text": ["petrol", "diesel"]}


@pytest.mark.parametrize(
    "text",
    [
        f"{json.dumps(ROW)}\r\n\r\n",
        json.dumps([ROW], indent=2),
        json.dumps(ROW, indent=2),
        json.dumps(ROW | {"answerKey": 2}),
        json.dumps(ROW | {"question": "Which fuel?", "choices": COLUMNS}),
    ],
)
def test_question(text):
    assert read_questions("q.jsonl", data=text.encode()) == [QUESTION]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": 1, "question": ', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("3", "not a JSON object"),
        ('{"claim": "Ice floats."}', "Use `whyso check --file`"),
        ('{"question": {"stem": " "}}', "the question is empty"),
        ('{"question": "Q?", "choices": "a"}', "not a list"),
        ('{"question": "Q?", "choices": ["a", null]}', "is missing or is not text"),
        ('{"question": "Q?", "choices": [{"label": "B", "text": "a"}, "b"]}', "two options have the label B"),
        ('{"question": "Q?", "evidence": 3}', '"evidence" is neither'),
        ('{"question": "Q\\ud83d?"}', "half of a Unicode character"),
        (json.dumps({"question": "Q?", "choices": ["a"] * 27}), "the limit is 26"),
        (json.dumps({"question": "Q" * 10_001}), "the limit is 10,000"),
    ],
    ids=range(12),
)
def test_a_bad_row_keeps_its_place(line, message):
    first, bad, last = read_questions("q.jsonl", data="\n".join([json.dumps(ROW), line, json.dumps(ROW)]).encode())
    assert first == last == QUESTION
    assert bad.error.startswith("q.jsonl, line 2: ") and message in bad.error


def test_claims_and_cases(tmp_path):
    path = tmp_path / "cases.jsonl"
    claim = {"id": "c", "claim": "A\u2028b.", "label": "refuted", "evidence": ["x", "y"]}
    path.write_text(json.dumps(claim, ensure_ascii=False) + "\n" + json.dumps(ROW), "utf-8")
    assert read_cases(path) == [Claim("A\u2028b.", "c", "refuted", ("x", "y")), QUESTION]
    assert "whyso ask --file" in read_claims(path)[1].error


def test_a_file_copied_from_a_chat_with_its_code_fence(read):
    assert read("q.jsonl", '```json\n{"question": "Who?", "choices": ["Al", "Bo"]}\n```') == [
        ("Who?", ["Al", "Bo"], [])
    ]
