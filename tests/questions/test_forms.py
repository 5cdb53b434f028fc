import pytest

from whyso.questions.forms import Compound, positive_stem, question_form
from whyso.questions.limits import lettered
from whyso.questions.question import Option, Question


def form(stem, *options):
    return question_form(Question(stem, lettered(options)))


@pytest.mark.parametrize("options", [("False", "True"), ("no", "Yes."), ("F", "T")])
def test_true_or_false(options):
    truth = form("Does ice float?", *options).truth
    assert (truth.hypothesis.statement, truth.true_label, truth.false_label) == ("Ice floats.", "B", "A")


@pytest.mark.parametrize(
    ("stem", "positive"),
    [
        ("Which of these is NOT in the kit?", "Which of these is in the kit?"),
        ("Which metal isn't magnetic?", "Which metal is magnetic?"),
        ("Which animal does not lay eggs?", "Which animal lays eggs?"),
        ("Which bird cannot fly?", "Which bird can fly?"),
        ("Which statement about tides is false?", "Which statement about tides is true?"),
        ("Which metal is least likely to rust?", "Which metal is most likely to rust?"),
        ("Select the incorrect statement.", "Select the correct statement."),
        ("All of the following are metals EXCEPT:", "Which of the following are metals?"),
        ("Symptoms include all of the following except ____.", "Symptoms include ___."),
        ("Ann does not swim. Which sport is not hers?", "Ann does not swim. Which sport is hers?"),
        ("If it is not raining, which tool is not needed?", "If it is not raining, which tool is needed?"),
        ("____ is not a planet.", "____ is a planet."),
    ],
)
def test_negated(stem, positive):
    assert positive_stem(stem) == positive


@pytest.mark.parametrize(
    "stem",
    [
        "Ann does not swim. Which sport is hers?",
        "A stimulus that does not elicit a response is a ____.",
        "Which test was used for recruits who were not fluent?",
        "Why does oil not mix with water?",
        "What happens if the door is not shut?",
        "Which colour warns birds not to eat a moth?",
        "Why is gold the metal that is least likely to rust?",
        "Which bias relies on a false belief?",
        "All senses, except for smell, pass through the ____.",
        "Which organ is needed for smell but not for taste?",
    ],
)
def test_a_negation_that_is_part_of_the_matter(stem):
    assert positive_stem(stem) is None


@pytest.mark.parametrize(
    ("text", "kind", "labels"),
    [
        ("All of the above.", "all", "ABC"),
        ("all the above", "all", "ABC"),
        ("All these choices are correct", "all", "ABC"),
        ("None of these", "none", "ABC"),
        ("both A and C", "all", "AC"),
        ("a and b", "all", "AB"),
        ("(a), (b) & (c)", "all", "ABC"),
        ("neither A nor B", "none", "AB"),
        ("both iron and tin", "all", "AC"),
    ],
)
def test_compound(text, kind, labels):
    found = form("Which is a metal?", "iron", "gold", "tin", text)
    assert found.compounds == {"D": Compound(kind, tuple(labels))}
    assert [part.label for part in found.parts] == ["A", "B", "C"]


def test_letters_name_positions_when_labels_are_numbers():
    options = (Option("1", "iron"), Option("2", "tin"), Option("3", "both a and b"))
    assert question_form(Question("Which is a metal?", options)).compounds == {"3": Compound("all", ("1", "2"))}


@pytest.mark.parametrize(
    "options",
    [("A", "B", "A and B", "O"), ("1", "2", "1 and 2"), ("Both losses fall", "None of the items are good", "x")],
)
def test_options_that_only_look_compound(options):
    assert form("Which is it?", *options).compounds == {}


def test_none_is_an_amount_when_an_amount_is_asked():
    assert form("How many legs has a snake?", "none", "two", "four").compounds == {}


def test_numbered_statements():
    found = form("Which are metals?\nI. iron\nII. wood\nIII. tin", "I only", "I and III only", "I, II, and III")
    assert found.stem == "Which are metals?"
    assert found.parts == (Option("I", "iron"), Option("II", "wood"), Option("III", "tin"))
    assert found.compounds["B"] == Compound("all", ("I", "III"), ("II",))


def test_several():
    assert form("Which are metals? Select all that apply.", "iron", "tin").several
    assert not form("Which are metals?", "iron", "tin").several
