import contextlib
import io
import random

import pytest

from whyso.errors import InputError
from whyso.questions import read_claims, read_questions
from whyso.questions.question import BadRow, Claim, Question

SAMPLES = {
    "q.gift": "// [id:1]\n::a::[html]<p>Which?</p>{~%50%x#no =y}\n\nWhen?{#=1:2 =3..4}\n\nIce.{T}",
    "q.txt": "1. Which?\nA) x\n*B) y\nANSWER: B\n\nIce.\nANSWER: true",
    "q.csv": 'ID,Question,Options,A,B,Answer,Distractor\n1,Which?,"[""x""]",x,y,2,\n2,"Who, then?",,x,y,"A,B",z',
    "n.csv": "1,Which one?,x,y,z,B\n2,Who is it?,x,y,z,C",
    "q.jsonl": '{"id": 1, "question": {"stem": "Q?", "choices": [{"label": "A", "text": "x"}]}, "answerKey": "A"}',
    "q.xml": '<quiz><question type="numerical"><questiontext><text>Q</text></questiontext><answer fraction="100">'
    "<text>1</text><tolerance>2</tolerance></answer></question></quiz>",
}


def test_plain_lines(tmp_path):
    path = tmp_path / "lines.txt"
    path.write_bytes("# Notes\r\n- The café is open.\r\n\r\n2. It costs 2.50.\r\n".encode("utf-16"))
    assert read_claims(path) == [Claim("The café is open."), Claim("It costs 2.50.")]
    assert read_questions(path) == [Question("The café is open."), Question("It costs 2.50.")]


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b'{"claim": "Ice floats."}\n{')))
    claim, bad = read_claims("-")
    assert claim == Claim("Ice floats.") and bad.error.startswith("standard input, line 2")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("q.csv", None, "cannot be read"),
        ("q.csv", b" \n", "holds no questions"),
        ("q.csv", b"Question,A,B,Answer\n", "holds no questions"),
        ("q.docx", b"PK", "Save it as text, CSV or XLSX"),
        ("q.xlsx", b"PK", "damaged"),
    ],
)
def test_a_file_that_cannot_be_used(tmp_path, name, data, message):
    if data:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_questions(tmp_path / name)


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files_give_rows_or_a_message(name):
    chance, sample, read = random.Random(0), SAMPLES[name].encode(), 0
    for _ in range(400):
        data = bytearray(sample)
        for _ in range(chance.randint(1, 4)):
            at, other = chance.randrange(len(data) + 1), chance.randrange(len(sample))
            data[at : at + chance.randint(0, 3)] = sample[other : other + chance.randint(0, 5)]
        with contextlib.suppress(InputError):
            for row in read_questions(name, data=bytes(data)):
                labels = {option.label for option in row.options} if isinstance(row, Question) else set()
                assert isinstance(row, BadRow) or not labels or set(row.keys) <= labels
                read += 1
    assert read


@pytest.mark.parametrize(
    ("name", "count", "unsupported"),
    [
        ("moodle/examples.txt", 43, 3),
        ("moodle/questions.aiken.txt", 2, 0),
        ("moodle/truefalse.xml", 2, 0),
        ("tables/ham-technician.csv", 409, 0),
        ("tables/business_ethics_test.csv", 100, 0),
    ],
)
def test_real_quizzes(shared_data, name, count, unsupported):
    rows = read_questions(shared_data / "files/quizzes" / name)
    assert len(rows) == count
    assert [row.unsupported for row in rows if isinstance(row, BadRow)] == [True] * unsupported
    assert all(row.keys for row in rows if isinstance(row, Question))
