from pathlib import Path

import pytest

from whyso.documents import read_document, read_markdown
from whyso.questions.limits import lettered
from whyso.questions.question import Question
from whyso.reasoning.audit.sources import Outline, quiz_copies

QUIZ = [
    Question("What does the generator run on?", lettered(["petrol", "diesel"]), keys=("A",)),
    Question("The ferry sails on Sundays.", lettered(["True", "False"]), keys=("A",)),
]
BOOK = """# Power

The generator runs on diesel. It is tested monthly. The tank holds 90 litres. Fuel comes by boat.
Petrol is never stored. The shed is locked at night. Keys hang in the office. The roof is red.

# Travel

The ferry sails on Sundays. Tickets are free. Dogs may come aboard. The crossing takes an hour.
"""


def copied(text, name="book.md"):
    facts = read_document(Path(name), name, text.encode()).facts
    copies = quiz_copies(QUIZ, facts)
    return [fact.text for fact in facts if fact in copies], [fact.text for fact in facts if fact not in copies]


def test_sentences_that_a_quiz_quotes_stay_evidence():
    assert copied(BOOK)[0] == []
    assert copied(BOOK + "People guess what the generator runs on, and few know what the correct answer is.")[0] == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.txt", "What does the generator run on?\nA) petrol\nB) diesel\nANSWER: A\n\n"
         "The ferry sails on Sundays.\nA) True\nB) False\nANSWER: A\n"),
        ("q.txt", "What does the generator run on? {=petrol ~diesel}\n\nThe ferry sails on Sundays. {T}\n"),
        ("q.csv", "Question,A,B,Answer\nWhat does the generator run on?,petrol,diesel,A\n"
         "The ferry sails on Sundays.,True,False,A\n"),
        ("q.md", "# Quiz\n\n1. What does the generator run on?\n   - **petrol**\n   - diesel\n2. "
         "The ferry sails on Sundays. True or false?\n"),
    ],
)  # fmt: skip
def test_a_copy_of_the_quiz_is_set_aside_whole(name, text):
    assert copied(text, name)[1] == []


def test_review_questions_in_a_book():
    review = "\n## Review\n\nWhat does the generator run on?\n\n- petrol\n- diesel\n\nAnswer: petrol\n"
    assert copied(BOOK + review)[1] == copied(BOOK)[1]


def test_the_answer_under_a_question_in_a_faq_stays():
    _, kept = copied(BOOK + "\nWhat does the generator run on?\n\nIt runs on diesel.\n")
    assert kept[-1].endswith("runs on diesel.") and len(kept) > len(copied(BOOK)[1])


def test_chapters_are_headings_in_one_file_and_files_among_many():
    chapters = Outline(read_markdown(BOOK, "book.md").facts).coverage([])
    assert [(chapter.name, chapter.sentences) for chapter in chapters] == [("Power", 8), ("Travel", 4)]
    facts = [fact for name in "abcd" for fact in read_markdown(BOOK, f"book/{name}").facts]
    assert [chapter.name for chapter in Outline(facts).coverage([])] == list("abcd")
