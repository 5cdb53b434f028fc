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
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("Pump,Fuel,Price", "PUMP,FUEL,PRICE"),
        CLEAN.replace("5", "５"),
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
        ("No.,Name,Weight (kg)\n7,Vale,4 kg", ["The no. of Vale is 7; its weight is 4 kg."]),
        ("Pump,Age,Weight\nVale,#DIV/0!,1.25E+03", ["The weight of the pump Vale is 1250."]),
        ("Pump,Weight\nVale,4\nTotal,4", ["The weight of the pump Vale is 4.", "The weight of the total is 4."]),
        ("Name,Weight\n,kg\nVale,4", ["The weight of Vale is 4 kg."]),
        ("Name,Weight,\n,empty,full\nVale,4,9", ["The weight empty of Vale is 4; its weight full is 9."]),
        ("By,Anna\nName,Fuel,Age\nVale,oil,4", ["By Anna", "By Anna: The fuel of Vale is oil; its age is 4."]),
        ("Owls hunt. Bats fly.\nMice run.", ["Owls hunt.", "Bats fly.", "Mice run."]),
        ("Name,Weight\nVale,4\n\nName,Age\nAnna,31", ["The weight of Vale is 4.", "The age of Anna is 31."]),
    ],
)
def test_other_shapes(texts, table, expected):
    assert texts("a.csv", table) == expected


@pytest.mark.parametrize(
    ("table", "numbers", "warning"),
    [
        ("Vale;12,5\nOsk;1.200\nRudd;1 200,75\nTam;1,200", ["12.5", "1200", "1200.75", "1.200"], "decimal comma"),
        ("Vale;12.5\nOsk;1,200", ["12.5", "1,200"], None),
        ("Vale;9\nOsk;1.200", ["9", "1.200"], 'row 3: "1.200" could'),
        ("Vale;12.5\nOsk;1,2", ["12.5", "1,2"], None),
    ],
)
def test_numbers_from_a_continental_spreadsheet(read, table, numbers, warning):
    document = read("a.csv", f"Name;Weight\n{table}")
    assert [fact.text.split()[-1].removesuffix(".") for fact in document.facts] == numbers
    assert [warning in message for message in document.warnings] == [True] * bool(warning)


def test_an_empty_file_is_not_added_in_silence(read):
    assert "holds no sentences" in read("a.csv", "").warnings[0]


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
