import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Font

from whyso.errors import InputError
from whyso.files.tables import read_sheets


def rows_of(data, suffix=".csv"):
    (sheet,) = (sheet for sheet in read_sheets(data, "a" + suffix, suffix) if not sheet.hidden)
    return [(row.number, *row.cells) for row in sheet.rows]


CELL = st.text('ab é,;"\n', min_size=1, max_size=8).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(CELL, CELL, CELL), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_what_a_spreadsheet_writes_is_read_back(rows, separator):
    rows = [("Name", "Fuel", "Note"), *rows]
    csv.writer(written := io.StringIO(), delimiter=separator).writerows(rows)
    assert rows_of(written.getvalue().encode()) == [(number, *row) for number, row in enumerate(rows, 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stock, May\n\nName;Price\nVale;1,5", [(1, "Stock, May"), (3, "Name", "Price"), (4, "Vale", "1,5")]),
        ('"a, b" , c\nd,e,,', [(1, "a, b", "c"), (2, "d", "e")]),
        ('"Stop" is a verb\tyes\n6" nail\tno', [(1, '"Stop" is a verb', "yes"), (2, '6" nail', "no")]),
        (
            "Owls hunt.\nBats fly; mice run.\nCats nap.",
            [(1, "Owls hunt."), (2, "Bats fly; mice run."), (3, "Cats nap.")],
        ),
    ],
)
def test_as_people_type_them(text, expected):
    assert rows_of(text.encode()) == expected


def test_an_unclosed_quotation_mark_names_its_row():
    with pytest.raises(InputError, match=r"a\.csv, row 2: .*quotation mark"):
        rows_of(b'a,b\n"c,d\ne,f')


def test_a_workbook_reads_as_its_author_sees_it():
    book = openpyxl.Workbook()
    book.create_sheet("Old").append(["hidden"])
    book["Old"].sheet_state = "hidden"
    cells = [(3.0, "General"), (0.07, "0%"), (5, '"£"0'), (True, "General"), (datetime.date(2031, 3, 3), "d-m-yy")]
    for column, (value, style) in enumerate(cells, 2):
        book.active.cell(3, column, value).number_format = style
    book.active.cell(3, 7, "struck").font = Font(strike=True)
    book.active.cell(900_000, 1, "far")
    book.save(saved := io.BytesIO())
    assert rows_of(saved.getvalue(), ".xlsx") == [(3, "", "3", "7%", "£5", "TRUE", "2031-03-03"), (900_000, "far")]
