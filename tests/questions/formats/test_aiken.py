import pytest

FUEL = ("Which fuel?", ["petrol", "red diesel"], ["B"])


@pytest.mark.parametrize(
    "text",
    [
        "Which fuel?\nA) petrol\nB) red diesel\nANSWER: B\n",
        "Which fuel?\r\n\r\n a. petrol \r\n b. red diesel\r\n\r\nAnswer: b\r\n",
        "1. Which fuel?\n(A) petrol\n(B) red\n   diesel\nCorrect answer: Red Diesel\nFeedback: see page 2\n",
        "Which fuel?\nA)petrol\n*B)red diesel\n",
    ],
)
@pytest.mark.parametrize("title", ["", "Chapter 3 quiz\nName:\n\n"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_as_people_type_it(read, text, title, gap):
    assert read("quiz.txt", title + text + gap + text) == [FUEL, FUEL]


def test_a_key_that_names_no_option(read):
    text = "Which?\nA) x\nB) y\nANSWER: E\n\nWhich fuel?\nA) petrol\nB) red diesel\nANSWER: B"
    bad, good = read("quiz.txt", text)
    assert bad.startswith('quiz.txt, line 1: the answer "E" is not one of this question\'s options (A, B)')
    assert good == FUEL
    assert read("quiz.txt", text, with_keys=False)[0] == ("Which?", ["x", "y"], [])


def test_questions_without_options_are_kept(read):
    assert read("quiz.txt", "1. Discuss tides.\n\n2. Ice floats.\nANSWER: True\n\n3. Who?\nANSWER: Ann") == [
        ("Discuss tides.", [], []),
        ("Ice floats.", ["True", "False"], ["A"]),
        ("Who?", [], ["Ann"]),
    ]


def test_a_scenario_stays_with_its_question(read):
    (question,) = read("quiz.txt", "Ann has a pump.\n\nWhich fuel?\nA) petrol\nB) red diesel\nANSWER: B")
    assert question[0] == "Ann has a pump.\nWhich fuel?"
