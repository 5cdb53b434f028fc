import textwrap

import pytest

from whyso.documents import read_markdown

PAGE = """---
title: Never a fact.
---
# Café 😀 [[anchor]]

**Owls** hunt [at night](https://example.org/a.b). Zoë saw `one` &amp; left.

> A quoted line
> runs on.

- Bats fly.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_quotes_are_slices_of_the_file(read, line_end, encoding):
    text = PAGE.replace("\n", line_end)
    document = read("a.md", text.encode(encoding))
    assert document.text == text
    assert [(fact.line, fact.quote, fact.text) for fact in document.facts] == [
        (6, "**Owls** hunt [at night](https://example.org/a.b).", "Owls hunt at night."),
        (6, "Zoë saw `one` &amp; left.", "Zoë saw one & left."),
        (8, f"A quoted line{line_end}> runs on.", "A quoted line runs on."),
        (11, "Bats fly.", "Bats fly."),
    ]
    assert {fact.heading for fact in document.facts} == {"Café 😀"}


def test_inline_evidence_may_start_with_a_byte_order_mark():
    (fact,) = read_markdown("\ufeff# Owls\nOwls hunt.", "evidence").facts
    assert (fact.heading, fact.start, fact.quote) == ("Owls", 8, "Owls hunt.")


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- Owls swim. -->",
        "<!--\n\nOwls swim.\n\n-->",
        "{/* Owls swim. */}",
        "~~Owls swim.~~",
        "<del>Owls swim.</del>",
        "<script>\n\nlet owls = 'swim.';\n</script>",
        '<div style="display: none"><div>Owls</div> swim.</div>',
        "<span hidden>Owls swim.</span>",
        "![Owls swim.](owl.png)",
        '<Quiz\n  choices={[{text: "Owls <b>swim</b> }."}]}\n/>',
        "import Owls from './swim'",
    ],
)
def test_what_does_not_show_is_not_a_fact(texts, hidden):
    assert texts("a.mdx", f"Owls hunt.\n\n{hidden}\n\nBats fly.") == ["Owls hunt.", "Bats fly."]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("<Tip warning={true}>\n\n    Owls hunt.\n\n</Tip>", ["Owls hunt."]),
        ("<p>Owls <b>hunt</b></p><p>Bats fly</p>", ["Owls hunt", "Bats fly"]),
        ("Signed by <Company name> today.", ["Signed by <Company name> today."]),
        ("Write `<!--` to open a comment, and `-->` to end it.", ["Write <!-- to open a comment, and --> to end it."]),
        ("It holds if a < b and c > d.", ["It holds if a < b and c > d."]),
        ("The fee is ~~10~~ 12 euros.", ["The fee is 12 euros."]),
        ("A litre is 10<sup>3</sup> ml.", ["A litre is 10^3 ml."]),
        ("The area is 2 * 3 * 4 and max_len_x.", ["The area is 2 * 3 * 4 and max_len_x."]),
        ("Owls hunt.[^1]\n\n[^1]: Mostly.", ["Owls hunt.", "Mostly."]),
        ("# Owls hunt", ["Owls hunt"]),
        ("# Owls\n## Do not feed the owls\nBats fly.", ["Do not feed the owls", "Bats fly."]),
        (
            "Dr. Who met B. F. Skinner in the U.S. in 1950. He left.",
            ["Dr. Who met B. F. Skinner in the U.S. in 1950.", "He left."],
        ),
        ("", []),
    ],
)
def test_what_shows_is_kept(texts, written, expected):
    assert texts("a.md", written) == expected


def test_code_is_findable_but_proves_nothing(read):
    facts = read("a.md", "Install it:\n\n```sh\n# <!-- not a comment\npip install owl\n```\nOwls hunt. -->").facts
    assert (facts[1].text, facts[1].line, facts[1].partial) == ("# <!-- not a comment pip install owl", 4, True)


def test_plain_text_has_no_markup(texts):
    assert texts("a.txt", "Type *owl* and <b>press</b> it.") == ["Type *owl* and <b>press</b> it."]


PROSE = [
    "The Vale pump, which was first sold by Tarn Holdings in 1902, lifts water from a depth of 12 metres.",
    "Its maker, Wexley Mills of North Verrow, recommends a yearly check by Anna Holt or another engineer.",
    "A well-kept pump lasts for 30 years.",
]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize("width", range(32, 110, 3))
def test_wrapped_prose_is_joined(texts, name, width):
    assert texts(name, textwrap.fill(" ".join(PROSE), width)) == PROSE


@pytest.mark.parametrize(
    "lines",
    [
        [
            "a dog is a kind of animal",
            "a cat is a kind of animal",
            "Earth is a planet",
            "ice is what glaciers are made of",
            "water is wet",
        ],
        ["Dogs are mammals", "Cats are mammals", "Birds fly."],
        ["The tank holds 67 litres of water when it is filled to the brim", "The pump runs on petrol."],
        ["the sun is a star", "the moon is not a star."],
        ['"A bee is a pollinating animal"', '"a bird is a pollinating animal"'],
    ],
)
def test_separate_lines_stay_separate(texts, lines):
    assert texts("a.txt", "\n".join(lines)) == lines


def test_a_paragraph_break_inside_a_sentence_is_mended(texts):
    halves = ["The trustee should review each case before the meeting of", "creditors, and report any conflict."]
    assert texts("a.txt", "\n\n".join(halves)) == [" ".join(halves)]


def test_headings_and_clause_numbers_of_a_typed_contract(read):
    contract = """NON-DISCLOSURE AGREEMENT
The parties agree as follows:
1. Duties of the recipient
1.1 The Recipient shall not:
(a) copy the Information;
(b) show it to:
(i) a rival; or
(ii) the press.
1.2 The Recipient may keep one copy.
2. Term. This agreement ends in 2031.
2.5 litres of ink were used."""
    clauses = {fact.text: fact.clause for fact in read("a.txt", contract).facts}
    assert clauses["The Recipient shall not copy the Information."] == "1.1(a)"
    assert clauses["The Recipient shall not show it to the press."] == "1.1(b)(ii)"
    assert clauses["The Recipient may keep one copy."] == "1.2"
    assert clauses["This agreement ends in 2031."] == "2"
    assert "2.5 litres of ink were used." in clauses


def test_a_table_of_contents_is_left_out(texts):
    entries = "".join(f"{name} ........ {page}\n" for page, name in enumerate(["Owls", "Bats", "Mice", "Voles"], 1))
    assert texts("a.md", f"# Contents\n{entries}\n# Chapter 1\nOwls hunt.") == ["Owls hunt."]
    assert "Contents: 4 bolts." in texts("a.md", "# Contents\n- 4 bolts\n- 2 nuts")
