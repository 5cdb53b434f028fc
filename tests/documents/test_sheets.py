import io

import openpyxl
import pytest

CLEAN = "Pump,Fuel,Price\nZoë,petrol,£5\nOsk,diesel,£9\n"
EXPECTED = [
    "The fuel of the pump Zoë is petrol; its price is £5.",
    "The fuel of the pump Osk is diesel; its price is £9.",
]


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN,
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", ",,\n,,,,\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        "sep=|\n" + CLEAN.replace(",", "|"),
        CLEAN.replace("Osk", "Pump,Fuel,Price\nOsk"),
    ],
)
def test_variants_give_the_clean_result(texts, variant):
    assert texts("a.csv", variant) == EXPECTED


def test_a_title_row_is_context_and_rows_keep_their_numbers(read):
    fact = read("a.csv", f"Stock in May,,\n\n{CLEAN}").facts[-1]
    assert (fact.text, fact.line) == (f"Stock in May: {EXPECTED[1]}", 5)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Vale,4 kg\nOsk,9 kg", ["Vale: 4 kg.", "Osk: 9 kg."]),
        ("Name,Weight\n,kg\nVale,4", ["The weight of Vale is 4 kg."]),
        ("Name,Weight,\n,empty,full\nVale,4,9", ["The weight empty of Vale is 4; its weight full is 9."]),
        ("By,Anna\nName,Fuel,Age\nVale,oil,4", ["By Anna", "By Anna: The fuel of Vale is oil; its age is 4."]),
        ("Owls hunt. Bats fly.\nMice run.", ["Owls hunt.", "Bats fly.", "Mice run."]),
        ("Name,Weight\nVale,4\n\nName,Age\nAnna,31", ["The weight of Vale is 4.", "The age of Anna is 31."]),
    ],
)
def test_other_shapes(texts, table, expected):
    assert texts("a.csv", table) == expected


def test_a_workbook(read):
    book = openpyxl.Workbook()
    book.active.title = "Pumps"
    for line in CLEAN.splitlines():
        book.active.append(line.split(","))
    book.save(saved := io.BytesIO())
    facts = read("a.XLSX", saved.getvalue()).facts
    assert [(fact.heading, fact.line, fact.text) for fact in facts] == [
        ("Pumps", 2, EXPECTED[0]),
        ("Pumps", 3, EXPECTED[1]),
    ]
