import pytest

from whyso.questions.limits import lettered
from whyso.questions.question import Question
from whyso.reasoning.audit.keys import rule_on_key
from whyso.reasoning.result import AskResult, OptionFinding

VERDICTS = {"+": "supported", "-": "refuted", "?": "unsettled"}


def ruling(stem, keys, verdict, marks, shares, last="zinc"):
    """`marks` has one sign for each option's verdict."""
    question = Question(stem, lettered(["tin", "iron", last]), keys=tuple(keys))
    options = tuple(
        OptionFinding(
            label=option.label,
            text=option.text,
            hypothesis=option.text,
            probability=share,
            verdict=VERDICTS[mark],
            best_guess=VERDICTS[mark],
            confidence=0.9,
        )
        for option, mark, share in zip(question.options, marks, shares, strict=True)
    )
    best = max(options, key=lambda option: option.probability)
    result = AskResult(
        question=stem, verdict=verdict, best_guess=best.label, confidence=best.probability, options=options
    )
    found = rule_on_key(question, result)
    return found.verdict, "".join(found.favoured)


CLEAR, CLOSE = (0.998, 0.001, 0.001), (0.5, 0.45, 0.05)


@pytest.mark.parametrize(
    ("keys", "verdict", "marks", "shares", "expected"),
    [
        ("A", "answered", "+??", CLEAR, ("supported", "A")),
        ("B", "answered", "+??", CLEAR, ("contradicted", "A")),
        ("B", "unsettled", "?-?", CLEAR, ("contradicted", "")),
        ("B", "unsettled", "++?", CLOSE, ("ambiguous", "AB")),
        ("A", "conflicting", "+??", CLEAR, ("ambiguous", "")),
        ("B", "unsettled", "???", CLEAR, ("uncovered", "")),
        ("A", "unsettled", "???", CLEAR, ("uncovered", "")),
        ("B", "unsettled", "+??", CLOSE, ("uncovered", "")),
        ("", "answered", "+??", CLEAR, ("unaudited", "A")),
        ("AB", "unsettled", "++?", CLOSE, ("supported", "AB")),
        ("AB", "unsettled", "+-?", CLOSE, ("contradicted", "A")),
        ("AB", "unsettled", "+++", CLOSE, ("ambiguous", "ABC")),
        ("AB", "unsettled", "+??", CLOSE, ("uncovered", "A")),
    ],
)
def test_verdict(keys, verdict, marks, shares, expected):
    assert ruling("Which is in the kit?", keys, verdict, marks, shares) == expected


def test_a_not_question():
    stem = "Which is NOT in the kit?"
    assert ruling(stem, "A", "answered", "?++", CLEAR) == ("supported", "A")
    assert ruling(stem, "B", "answered", "?++", CLEAR) == ("contradicted", "A")
    assert ruling(stem, "A", "unsettled", "--+", CLOSE) == ("ambiguous", "AB")


def test_the_parts_of_a_right_compound_are_not_rivals():
    case = ("answered", "+++", (0.001, 0.001, 0.998), "both a and b")
    assert ruling("Which is in the kit?", "C", *case) == ("supported", "C")
    assert ruling("Which is in the kit?", "A", *case) == ("contradicted", "C")
