import pytest
from hypothesis import given
from hypothesis import strategies as st

from whyso.questions.claims import split_claims


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("The van is blue. It has six seats.", "The van has six seats."),
        ("The van is blue. It is old. It's slow.", "The van is slow."),
        ("The van is blue. Its roof is white.", "The van's roof is white."),
        ("Visitors wear badges. In the lab, they wear glasses.", "In the lab, visitors wear glasses."),
        ("Marie Curie was a chemist. She won two prizes.", "Marie Curie won two prizes."),
        # Not clear, or no pronoun at all:
        ("Tom met Bill. He left.", "He left."),
        ("The van hit the wall. It collapsed.", "It collapsed."),
        ("The vans are blue. It has six seats.", "It has six seats."),
        ("Some vans are blue. They have six seats.", "They have six seats."),
        ("The yard is small. It is illegal to park there.", "It is illegal to park there."),
    ],
)
def test_pronouns(text, last):
    assert split_claims(text)[-1].text == last


def test_list_items_wrapped_lines_and_offsets():
    text = "The café costs $2.50\r\na day. Dr. Ng runs the café.\r\n\r\n- Tea is free\r\n- Cake is not"
    parts = split_claims(text)
    assert [part.text for part in parts] == [
        "The café costs $2.50 a day.",
        "Dr. Ng runs the café.",
        "Tea is free",
        "Cake is not",
    ]
    assert text[parts[1].start : parts[1].end] == "Dr. Ng runs the café."


@given(st.text('ab Z.?!\n\r"(é😀', max_size=60))
def test_no_letter_is_lost(text):
    parts = split_claims(text)
    assert [c for part in parts for c in text[part.start : part.end] if c.isalpha()] == [c for c in text if c.isalpha()]
