import pytest

from whyso.questions.phrases import Vocabulary, defined_terms
from whyso.questions.short_answers import propose, same_answer

SENTENCES = [
    "The sampling cable is 2 km long and was laid on 3 May 1998 (Okoro, 2004).",
    "Ada Okoro designed the tide gauge for the harbour.",
    "The cloudiness of water is called turbidity.",
    "The gauge works on the radar principle.",
    "The master sends commands.",
    "The node sends readings.",
]


@pytest.mark.parametrize(
    ("stem", "answer"),
    [
        ("How long is the sampling cable?", "2 km"),
        ("When was the cable laid?", "3 May 1998"),
        ("Who designed the tide gauge?", "Ada Okoro"),
        ("____ is the cloudiness of water.", "turbidity"),
        ("The gauge works on the ____ principle.", "radar"),
        ("The ____ sends readings, while the ____ sends commands.", "node; master"),
    ],
)
def test_the_best_answer(stem, answer):
    assert propose(stem, SENTENCES, 3)[0] == answer


def test_only_the_kind_asked_for_and_no_citations():
    assert propose("In what year was the cable laid?", SENTENCES, 9) == ["3 May 1998"]
    assert propose("How many masters are there?", SENTENCES[4:], 9) == []


def test_a_defined_term_is_taken_whole():
    vocabulary = Vocabulary(defined_terms(["- **just noticeable difference (JND)**: the least change that is felt"]))
    sentences = ["People feel the least change at the just noticeable difference."]
    assert propose("People feel the least change at the ____.", sentences, 1, vocabulary) == [
        "just noticeable difference"
    ]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Maslow", "Abraham Maslow", True),
        ("the cones", "Cone", True),
        ("stage 2 sleep", "stage sleep", False),
        ("testable", "not testable", False),
        ("disorder", "major depressive disorder", False),
        ("classical conditioning", "operant conditioning", False),
    ],
)
def test_same_answer(one, other, same):
    assert same_answer(one, other) is same
