import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from whyso.documents.pdf import read_pdf
from whyso.errors import InputError

SENTENCES = [f"The pump at station {number} lifts water from the lower lake to the mill." for number in range(12)]
SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"


def column(lines, x=72, top=100):
    return [(x, top + 12 * number, line) for number, line in enumerate(lines)]


@pytest.mark.parametrize("drawn_across", [False, True])
def test_two_columns(texts, pdf, drawn_across):
    lines = textwrap.wrap(" ".join(SENTENCES), 36)
    page = column(lines[:13]) + column(lines[13:], x=320)
    assert texts("a.pdf", pdf(sorted(page, key=lambda line: line[1]) if drawn_across else page)) == SENTENCES


def test_sentences_run_on_past_heads_footnotes_and_page_numbers(read, pdf):
    lines = textwrap.wrap(" ".join(SENTENCES), 50)
    pages = [
        [(72, 40, "Pump manual"), *column(lines[6 * n : 6 * n + 6]), (300, 760, f"Page {n + 1} of 3")] for n in range(3)
    ]
    pages[0].insert(-1, (72, 700, "Mills are old.", 7))
    facts = read("a.pdf", pdf(*pages)).facts
    assert [fact.text for fact in facts] == [*SENTENCES, "Mills are old."]
    assert [fact.page for fact in facts] == [1] * 5 + [2] * 4 + [3] * 3 + [1]


def test_hyphens_and_ligatures(texts, pdf):
    lines = [
        "A well-made ﬁlter needs main-",
        "tenance. Such a ﬁlter is well-",
        "made, and it is fully self-",
        "cleaning.",
    ]
    lines += ["Its maintenance is a simple mat-", "ter of rinsing the whole fil-", "ter in water."]
    assert texts("a.pdf", pdf(column(lines))) == [
        "A well-made filter needs maintenance.",
        "Such a filter is well-made, and it is fully self-cleaning.",
        "Its maintenance is a simple matter of rinsing the whole filter in water.",
    ]


def test_headings_lists_and_clauses(read, pdf):
    page = [(72, 60, "Manual", 20), (72, 84, "Vale pump", 10, "bold")]
    page += column(
        ["Runs on petrol.", "4.2 Before each use, staff must:", "(a) check the oil; and", "(b) open the valve."]
    )
    facts = read("a.pdf", pdf(page)).facts
    assert (facts[0].text, facts[0].chapters) == ("Vale pump runs on petrol.", ("Manual",))
    assert (facts[-1].text, facts[-1].clause) == ("Before each use, staff must open the valve.", "4.2(b)")


def test_a_table_with_wrapped_and_empty_cells(texts, pdf):
    page = [(72, 100, "Pump", 10, "bold"), (200, 100, "Fuel", 10, "bold"), (330, 100, "Weight", 10, "bold")]
    page += [(72, 120, "Vale"), (200, 120, "unleaded"), (200, 132, "petrol"), (330, 120, "4 kg")]
    page += [(72, 152, "Osk"), (330, 152, "9 kg"), (72, 172, "Orly"), (200, 172, "coal"), (330, 172, "7 kg")]
    assert texts("a.pdf", pdf(page))[:2] == [
        "The fuel of the pump Vale is unleaded petrol; its weight is 4 kg.",
        "The weight of the pump Osk is 9 kg.",
    ]


@pytest.mark.parametrize(
    "unwanted",
    [
        ["q 3 Tr", (72, 200, "Owls swim."), "Q"],
        ["q 1 1 1 rg", (72, 200, "Owls swim."), "Q"],
        [(72, 900, "Owls swim.")],
        [(72, 200, "Owls swim.", 0.5)],
        [(72, 200, "Owls swim."), "72 595 60 0.5 re f"],
        ["q 0.7 0.7 -0.7 0.7 300 0 cm", (72, 500, "DRAFT", 60), "Q"],
    ],
)
def test_invisible_and_struck_out_text_is_left_out(texts, pdf, unwanted):
    assert texts("a.pdf", pdf([(72, 100, "Owls hunt."), *unwanted])) == ["Owls hunt."]


@pytest.mark.parametrize(
    "page",
    [
        [(72, 200, "Owls hunt."), "72 590 60 0.5 re f"],
        ["60 580 200 30 re f 1 1 1 rg", (72, 200, "Owls hunt.")],
        ["0 1 -1 0 792 0 cm", (72, 200, "Owls hunt.")],
    ],
    ids=["underlined", "white on black", "sideways"],
)
def test_unusual_text_that_shows_is_kept(texts, pdf, page):
    assert texts("a.pdf", pdf(page)) == ["Owls hunt."]


def test_scans(read, texts, pdf):
    with pytest.raises(InputError, match=r"a\.pdf is scanned.*OCR"):
        read("a.pdf", pdf([SCAN], [SCAN, (300, 760, "2")]))
    (warning,) = read("a.pdf", pdf(column(SENTENCES[:2]), [SCAN])).warnings
    assert "scanned pages" in warning
    assert ": 2." in warning
    assert texts("a.pdf", pdf([SCAN, "3 Tr", *column(SENTENCES[:2])])) == SENTENCES[:2]


def test_encrypted_and_damaged_files(read, pdf):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    with pytest.raises(InputError, match=r"a\.pdf is encrypted"):
        read("a.pdf", pdf(column(SENTENCES), trailer=lock))
    with pytest.raises(InputError, match=r"a\.pdf is damaged"):
        read("a.pdf", pdf(column(SENTENCES))[:80])


def test_threads_may_read_at_once(texts, pdf):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(texts, ["a.pdf"] * 20, [pdf(column(SENTENCES))] * 20)) == [SENTENCES] * 20


def test_real_files(read, shared_data):
    folder = shared_data / "files/documents"
    facts = read("a.pdf", (folder / "federal-register-2020-17221.pdf").read_bytes()).facts
    crossing = next(fact for fact in facts if fact.text.startswith("On October 29, 2018"))
    assert (crossing.page, crossing.heading) == (1, "Background")
    assert "Soekarno-Hatta International Airport" in crossing.text
    assert sum("Proposed Rules" in fact.text for fact in facts) == 0
    latin = (folder / "multicolumn.pdf").read_bytes()
    assert "Lorem ipsum dolor sit amet, consectetuer adipiscing elit. Ut purus" in read_pdf(latin, "a.pdf").text
    with pytest.raises(InputError, match="not in English"):
        read("a.pdf", latin)
