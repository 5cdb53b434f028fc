import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whyso.questions import read_questions

FUEL = ("Which fuel?", ["petrol", "diesel"], ["B"])


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Which fuel? {~petrol =diesel}", FUEL),
        ("// note\n$CATEGORY: a\n\n::fuel:: Which\nfuel? {\n ~petrol # no\n\n =diesel#yes\n ####hint\n}", FUEL),
        ("[html]<p>Which&nbsp;<b>fuel</b>?</p>{~<p>petrol</p> =[plain]diesel}", FUEL),
        ("Which fuel?{~%50%petrol =diesel}", FUEL),
        ("It runs on {=diesel ~gas} all year.", ("It runs on _____ all year.", ["diesel", "gas"], ["A"])),
        ("Metals?{~%50%tin ~%-100%oak ~%50%iron}", ("Metals?", ["tin", "oak", "iron"], ["A", "C"])),
        ("Ice floats.{T}", ("Ice floats.", ["True", "False"], ["A"])),
        ("Ice sinks.{false#why}", ("Ice sinks.", ["True", "False"], ["B"])),
        ("Who?{=Ann =Ann Lee =%50%Lee}", ("Who?", [], ["Ann", "Ann Lee"])),
        ("When?{#1998}", ("When?", [], ["1998"])),
        ("How far?{#2.5:0.1}", ("How far?", [], ["between 2.4 and 2.6"])),
        (r"Is \{x\} a set\: 1 \= 1?{=a \~ b ~\#}", ("Is {x} a set: 1 = 1?", ["a ~ b", "#"], ["A"])),
        ("Which?{\n=E = mc2\n~F = ma\n}", ("Which?", ["E = mc2", "F = ma"], ["A"])),
    ],
)
def test_question(read, text, question):
    assert read("quiz.txt", text) == [question]


def test_missing_blank_lines(read):
    assert read("q.gift", "Which fuel? {~petrol =diesel}\r\nWhich fuel?\r\n{~petrol =diesel}\r\n") == [FUEL, FUEL]


def test_other_items_are_listed():
    text = "::e::Discuss.{}\n\nPair.{=a->b =c->d}\n\nA {=b} c {=d}.\n\nRead this.\n\nOpen {=a ~b\n\nIce floats.{T}"
    *bad, good = read_questions("q.gift", data=text.encode())
    assert [row.unsupported for row in bad] == [True, True, True, True, False]
    assert (bad[0].id, bad[0].text) == ("e", "Discuss.")
    assert bad[4].error.startswith("q.gift, line 9: a brace has no partner")
    assert good.place == "line 11"


TEXT = st.text("ab é~=#{}:\\", min_size=1, max_size=12).map(lambda text: " ".join(f"x{text}".split()))


@given(TEXT, st.lists(TEXT, min_size=2, max_size=5), st.sampled_from([" ", "\n", "\r\n  "]))
def test_what_is_written_is_read_back(read, stem, options, gap):
    stem_, *escaped = (re.sub(r"[~=#{}:\\]", r"\\\g<0>", text) for text in (stem, *options))
    answers = gap.join(mark + text for mark, text in zip("~=~~~", escaped, strict=False))
    assert read("q.gift", f"{stem_}{{{gap}{answers}{gap}}}") == [(stem, options, ["B"])]
