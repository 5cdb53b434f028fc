import io
import os
import random
import re
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whyso.documents.sentences import MAX_READING, size
from whyso.errors import InputError

ROUNDS = int(os.environ.get("WHYSO_FUZZ_ROUNDS", "300"))

MARKUP = [
    *"* ** _ ` `` ~~ [ ] ( ) ](x) ![ \\ \\* &amp; &#10; & < > <b> </b> <br> <p> </p> <!-- -->".split(),
    *'<A/> <sup> </sup> { } | : . ? - ; " ’'.split(),
    *[
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        " ",
        "  ",
        "\t",
        "\n# ",
        "\n- ",
        "\n  - ",
        "\n1. ",
        "\n(a) ",
        "\n> ",
        "\n```\n",
        "\n---\n",
        "\n|-|-|\n",
    ],
    *[
        "\0",
        "\x0c",
        "\x1c",
        "\x85",
        "\xa0",
        "\xad",
        "\u2028",
        "\u200b",
        "\ufeff",
        "\ufdd0",
        "e\u0301",
        "😀",
        "İ",
        "It ",
        "Runs on ",
        "the ",
        "Owls",
        "12",
    ],
]
TAGS = "p div b sup br ul ol li dl dt dd table tr td th thead caption h1 pre main nav del a".split()
HTML = [
    *(f"<{tag}>" for tag in TAGS),
    *(f"</{tag}>" for tag in TAGS),
    "<td colspan=2 rowspan=0>",
    "Owls",
    ": ",
    "2",
    " ",
    "\xad",
    "(a) ",
]


@pytest.mark.parametrize(
    ("name", "pieces"), [("a.md", MARKUP), ("a.txt", MARKUP), ("a.html", HTML), ("a.csv", [*MARKUP, *",,,,;;\n\n\n\n"])]
)
def test_any_soup_of_markup_is_read_or_refused(read, name, pieces):
    chance, facts = random.Random(name), 0
    for _ in range(5 * ROUNDS):
        with suppress(InputError):
            facts += len(read(name, "".join(chance.choices(pieces, k=chance.randrange(40)))).facts)
    assert facts > ROUNDS


WRAPPERS = ["{}", "{}", "**{}** too", "*{}*", "`{}`", "[{}](http://a.b/c)", "<b>{}</b>", "{}.", "{},", "é{}😀", "{}:"]
SEPARATORS = [
    " ",
    " ",
    " ",
    "\n",
    "\r\n",
    "\n\n",
    "\n- ",
    "\n  - ",
    "\n\n> ",
    "\n\n1. ",
    "  \n",
    " <!-- c --> ",
    " ~~s~~ ",
]


@settings(max_examples=ROUNDS)
@given(st.lists(st.tuples(st.sampled_from(WRAPPERS), st.sampled_from(SEPARATORS)), max_size=40))
def test_every_visible_word_is_quoted_once_by_a_fact_that_says_it(read, parts):
    text = "".join(wrapper.format(f"w{number}x") + separator for number, (wrapper, separator) in enumerate(parts))
    text += "end"  # A lone "-" under a line would make that line a heading.
    facts = read("a.md", text).facts
    quoted = [re.findall(r"w\d+x", fact.quote) for fact in facts]
    assert [word for words in quoted for word in words] == re.findall(r"w\d+x", text)
    for fact, words in zip(facts, quoted, strict=True):
        assert all(word in fact.text.lower() for word in words)
        assert fact.line == len(text[: fact.start + 1].splitlines())


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["pump ", "It is ", "a, ", "x" * 50, "1.2.3"]),
            st.integers(1, 150),
            st.sampled_from([". ", ":\n- ", "\n\n"]),
        ),
        max_size=6,
    )
)
def test_no_fact_is_too_long_to_read(read, parts):
    for fact in read("a.md", "".join(word * count + end for word, count, end in parts)).facts:
        assert size(fact.reading) <= MAX_READING


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        start, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        patch = chance.choice(
            [b"", chance.randbytes(1), b"0", b"99999", b"-", data[other : other + chance.randrange(40)]]
        )
        data[start : start + chance.choice([0, 1, 1, 20])] = patch
    return bytes(data)


@pytest.fixture(scope="module")
def zipped_samples(docx, epub):
    book = openpyxl.Workbook()
    for row in [("Pump", "Weight"), ("Vale", 4.5)]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    properties = '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    item = f"<w:p>{properties}<w:r><w:t>Owls hunt.</w:t></w:r></w:p>"
    cell = f'<w:tc><w:tcPr><w:gridSpan w:val="1"/><w:vMerge/></w:tcPr>{item}</w:tc>'
    numbering = """<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="%1."/>
        </w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>"""
    word = docx(f"{item}<w:tbl>{f'<w:tr>{cell * 2}</w:tr>' * 2}</w:tbl>", numbering=numbering)
    return {"a.xlsx": saved.getvalue(), "a.docx": word, "a.epub": epub("<h1>Owls</h1><p>Owls hunt.</p>")}


@pytest.mark.parametrize("name", ["a.docx", "a.epub", "a.xlsx"])
def test_a_damaged_archive_is_read_or_refused(read, zipped, zipped_samples, name):
    chance, sample, refused = random.Random(name), zipped_samples[name], 0
    with zipfile.ZipFile(io.BytesIO(sample)) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    for number in range(ROUNDS):
        part = chance.choice(list(parts))
        try:
            read(name, zipped(parts | {part: mutated(parts[part], chance)}) if number % 3 else mutated(sample, chance))
        except InputError as error:
            assert name in str(error)
            refused += 1
    assert 0 < refused < ROUNDS


def test_any_scatter_of_words_on_a_page_is_read_or_refused(read, pdf):
    chance, facts = random.Random(0), 0
    words = [
        "Owls hunt.",
        "the mice",
        "main-",
        "(a)",
        "•",
        "12",
        "1 Note",
        "A long line of words that runs on and",
        "\xad",
        "-",
    ]

    def page():
        places = [
            (chance.choice([72, 90, 200, 320]), 100 + 6 * chance.randrange(20)) for _ in range(chance.randrange(25))
        ]
        places.sort(key=chance.choice([lambda place: place, lambda place: place[::-1], lambda place: 0]))
        return [
            (*place, chance.choice(words), chance.choice([10, 10, 10, 6, 16]), chance.choice(["plain", "bold"]))
            for place in places
        ]

    for number in range(ROUNDS):
        data = pdf(page(), page())
        with suppress(InputError):
            facts += len(read("a.pdf", data if number % 4 else mutated(data, chance)).facts)
    assert facts > ROUNDS
