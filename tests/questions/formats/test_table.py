import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from whyso.errors import InputError
from whyso.questions import read_cases, read_claims
from whyso.questions.question import Claim

QUIZ = [("Which fuel?", ["petrol", "diesel", "gas"], ["B"]), ("Which café?", ["Bo", "Al", "Cy"], ["C"])]


def rows(first, second, numbered=False):
    one, two = ("q1,", "q2,") if numbered else ("", "")
    return f"{one}Which fuel?,petrol,diesel,gas,{first}\n{two}Which café?,Bo,Al,Cy,{second}\n"


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,C,Answer\n" + rows("B", "C"),
        "QUESTION TEXT,Option A,Option B,Option C,Correct Answer\n" + rows("b", "(c)"),
        "Quiz 3\nQuestions\n\nstem,choice_a,choice_b,choice_c,answerKey\n" + rows("Diesel", "cy."),
        "Question,Answer 1,Answer 2,Answer 3,Key\n" + rows("2", "3"),
        "Question,A,B,C,Answer\n" + rows("Option B", "C) Cy"),
        "Question,option0,option1,option2,label\n" + rows("1", "2"),
        "Frage,A,B,C,Lösung\n" + rows("B", "C"),
        "Question,A,B,C,Answer\n" + rows("B", "C").replace("\n", "\nPart two\nQuestion,A,B,C,Answer\n", 1),
        "Question,A,B,C,Answer\nWhich fuel?,A. petrol,B. diesel,C. gas,B\nWhich café?,a) Bo,b) Al,c) Cy,C",
        "Question,Options,Answer\nWhich fuel?,petrol | diesel | gas,B\nWhich café?,\"['Bo' 'Al' 'Cy']\",Cy",
        "correct,question,a,b,c,correct_letter\n1,Which fuel?,petrol,diesel,gas,B\n2,Which café?,Bo,Al,Cy,C",
        rows("B", "C"),
        rows("diesel", "Cy"),
        rows("2", "3"),
        rows("B", "C", numbered=True),
        "B,Which fuel?,petrol,diesel,gas\nC,Which café?,Bo,Al,Cy",
        rows("B,see page 2", "C,see page 3"),
        "My quiz\n\n" + rows("B", "C").replace(",", ";"),
        "Which fuel?,B,petrol,diesel,gas\nWhich café?,C,Bo,Al,Cy",
    ],
)
def test_as_people_save_it(read, text):
    assert read("q.csv", text) == QUIZ


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_tab_delimited_text(read, encoding):
    assert read("q.txt", ("Question,A,B,C,Answer\n" + rows("B", "C")).replace(",", "\t").encode(encoding)) == QUIZ


def test_a_template_with_title_rows_and_empty_numbered_rows(read):
    book = Workbook()
    book.active.append(["Read the next sheet, then fill it in."])
    sheet = book.create_sheet()
    answers = [f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4)]
    for row in (
        [None, "Quiz template"],
        [],
        [None, "Question - max 120 characters", *answers, "Time limit (sec) – 5, 10", "Correct answer(s) - choose one"],
        [1, "Which fuel?", "petrol", "diesel", "gas", None, 20, 2],
        [2, "How many?", 1, 2, 3, 4, 20, "1,3"],
        [3, None, None, None, None, None, 20],
    ):
        sheet.append(row)
    book.save(file := io.BytesIO())
    assert read("q.xlsx", file.getvalue()) == [QUIZ[0], ("How many?", ["1", "2", "3", "4"], ["A", "C"])]


def test_numbers_that_could_count_from_0_or_1(read):
    text = "Question,A,B,C,Answer\n" + rows("1", "2")
    with pytest.raises(InputError, match="could count from 0 or from 1"):
        read("q.csv", text)
    assert read("q.csv", text, keys_from=0) == QUIZ
    assert [keys for *_, keys in read("q.csv", text, with_keys=False)] == [[], []]
    assert [keys for *_, keys in read("q.csv", rows("0", "2"))] == [["A"], ["C"]]


def test_numbers_that_could_be_text_or_position(read):
    with pytest.raises(InputError, match="text or its position"):
        read("q.csv", "Question,A,B,C,Answer\nHow many?,3,2,9,3")
    assert read("q.csv", "Question,A,B,C,Answer\nHow many?,3,2,9,3\nHow few?,7,8,9,9")[0][2] == ["A"]


def test_a_header_with_no_question_column(read):
    with pytest.raises(InputError, match="row 1 heads the options but no questions"):
        read("q.csv", "ID,A,B,C,Answer\nq1,x,y,z,B")


def test_an_empty_option_keeps_its_letter(read):
    assert read("q.csv", "Question,A,B,C,Answer\nWhich?,x,,z,C") == [("Which?", ["x", "z"], ["C"])]


def test_a_right_answer_beside_wrong_ones(read):
    text = "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2\nWhich fuel?,gas,petrol,diesel"
    assert read("q.csv", text) == [("Which fuel?", ["diesel", "gas", "petrol"], ["B"])]


def test_rows_of_other_kinds(read):
    text = "Question,Type,A,B,Answer\nIce floats.,TF,,,TRUE\nWho?,short,,,Ann\nDiscuss.,Essay,,,\n"
    text += "Which?,MC,x,y,E\n,MC,x,y,A"
    truth, short, essay, wrong, empty = read("q.csv", text)
    assert (truth, short) == (("Ice floats.", ["True", "False"], ["A"]), ("Who?", [], ["Ann"]))
    assert (
        "row 4: essay items" in essay and 'row 5: the answer "E"' in wrong and "row 6: the question is empty" in empty
    )


CELL = st.text('ab é,;"\n', max_size=8).map(lambda text: f"x{text}y")


@given(
    st.lists(st.tuples(CELL, st.lists(CELL, min_size=3, max_size=3), st.sampled_from("ABC")), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_what_is_written_is_read_back(read, questions, separator):
    writer = csv.writer(file := io.StringIO(), delimiter=separator)
    writer.writerows(
        [["Question", "A", "B", "C", "Answer"], *([stem, *options, key] for stem, options, key in questions)]
    )
    assert read("q.csv", file.getvalue()) == [(stem, options, [key]) for stem, options, key in questions]


def test_claims(tmp_path):
    path = tmp_path / "claims.csv"
    path.write_text("Report\nID,Note,Claim,Label\n7,see the manual first,Ice floats on water.,Supported\n")
    assert read_claims(path) == read_cases(path) == [Claim("Ice floats on water.", "7", "supported")]
    path.write_text("Ice floats on water.\nTin is a metal.\n")
    assert read_claims(path) == [Claim("Ice floats on water."), Claim("Tin is a metal.")]
    path.write_text("Ice floats on water.,see the manual first\n")
    with pytest.raises(InputError, match='Put "Claim" at the top'):
        read_claims(path)
