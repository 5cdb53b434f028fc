"""A sheet with no header gives the clean file's questions or a message, whatever the order of its columns."""

from itertools import permutations

import pytest

from whyso.errors import InputError

QUIZ = [
    ("Which fuel does the generator use?", ["unleaded petrol", "red diesel", "bottled gas"], ["B"]),
    ("Who approves annual leave?", ["the cook", "the duty medic", "the manager"], ["C"]),
    ("Acetone is kept in the ____.", ["yellow cabinet", "cold store", "boat shed"], ["A"]),
    ("When do the gates open?", ["at noon", "at first light", "after dusk"], ["B"]),
    ("What must visitors wear?", ["a name badge", "rubber boots", "a helmet"], ["A"]),
    ("Where is the muster point?", ["the jetty", "the main gate", "the car park"], ["C"]),
]
BACKWARDS = ["key", "options", "stem"]
KEYS = {
    "letter": lambda options, key: key,
    "number": lambda options, key: str("ABC".index(key) + 1),
    "text": lambda options, key: options["ABC".index(key)],
}


def sheet(order, style="letter", quiz=QUIZ):
    lines = []
    for number, (stem, options, (key,)) in enumerate(quiz, 1):
        cells = {
            "stem": stem,
            "options": ",".join(options),
            **dict(zip("ABC", options, strict=True)),
            "key": KEYS[style](options, key),
            "id": str(number),
            "topic": "Site rules" if number < 4 else "Safety",
            "marks": str(1 + number % 2),
            "note": f"This is explained in full in section {number} of the station handbook.",
        }
        lines.append(",".join(cells[name] for name in order))
    return "\n".join(lines)


@pytest.mark.parametrize("style", KEYS)
def test_stem_options_key_and_id_in_any_order(read, style):
    for order in (*permutations(["stem", "options", "key"]), *permutations(["stem", "options", "key", "id"])):
        if style == "text" or [name for name in order if name != "id"] != BACKWARDS:
            assert read("q.csv", sheet(order, style)) == QUIZ, order


def test_stems_that_are_statements_are_told_by_their_length(read):
    quiz = [(f"By section {n} of the handbook the right one is", *rest) for n, (_, *rest) in enumerate(QUIZ)]
    for order in permutations(["stem", "options", "key"]):
        assert list(order) == BACKWARDS or read("q.csv", sheet(order, quiz=quiz)) == quiz, order


@pytest.mark.parametrize("style", KEYS)
@pytest.mark.parametrize("extra", ["topic", "marks", "note"])
def test_another_column_is_never_taken_for_an_option_or_the_key(read, extra, style):
    for order in permutations(["stem", "options", "key", extra]):
        try:
            assert read("q.csv", sheet(order, style)) == QUIZ, order
        except InputError as error:
            assert "no header row" in str(error)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("A stem B C key", r'column 1 \("unleaded petrol"\) may be an option'),
        ("stem A B key C", "column 5 .* may be an option"),
        ("key C B A stem", "from either end"),
        ("options key", "no column looks like questions"),
        ("A stem B key C", "do not stand side by side"),
        ("stem options note key", "column 5 .* does not look like one"),
    ],
)
def test_a_doubt_names_the_column_and_the_fix(read, order, cause):
    with pytest.raises(InputError, match=f"q.csv: it has no header row, and .*{cause}.*Question, A, B"):
        read("q.csv", sheet(order.split()))


def test_rows_of_different_lengths_end_in_their_key(read):
    text = "Which fuel?,petrol,diesel,gas,B\nWho?,Bo,Al,A\nWhen?,May,June,July,August,D"
    assert [(len(options), keys) for _, options, keys in read("q.csv", text)] == [(3, ["B"]), (2, ["A"]), (4, ["D"])]


def test_options_that_are_numbers(read):
    assert read("q.csv", "4,8,2,B,How many legs has a spider?\n3,9,6,C,How many has an ant?")[1] == (
        "How many has an ant?",
        ["3", "9", "6"],
        ["C"],
    )
