"""What a file's own program would not show is not a fact, and the user is told."""

import io

import openpyxl
import pytest

from whyso.documents import read_document, read_file
from whyso.questions import read_questions

BODY = '<p>Owls hunt.</p><div class="box"><p id="old" class="note stale">Owls swim at night.</p></div>'
LINK = '<link rel="stylesheet" href="{}">'.format


@pytest.fixture
def site(tmp_path):
    def read(head, **sheets):
        for name, text in {"pages/a.html": head + BODY, **{f"css/{n}.css": t for n, t in sheets.items()}}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        return read_document(tmp_path / "pages/a.html", "a.html")

    return read


@pytest.mark.parametrize(
    ("css", "hidden"),
    [
        (".stale { display: none }", True),
        ("div.box > P#old { VISIBILITY: hidden }", True),
        ("p + div .note.stale { text-decoration: line-through }", True),
        ("@media screen { [class~=stale] { display: none } }", True),
        (".stale { display: none !important } #old { display: block }", True),
        (".stale { display: none } @media print { .stale { display: block } }", True),
        ("a:unknown { display: none } .x { color } .stale { display: none", True),
        (".stale { display: none } .box .note { display: block }", False),
        (".stale { display: none } @media (min-width: 40em) { .stale { display: block } }", False),
        (".stale { display: none } .box:hover .stale { display: block }", False),
        ("@media (max-width: 40em) { .stale { display: none } }", False),
        (".stale::before, .menu .stale, body { display: none }", False),
        ("/* .stale { display: none } */" + "@media screen {" * 5000, False),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_linked_sheet_hides_what_a_browser_would(site, css, hidden):
    document = site(LINK("../css/site.css"), site=css)
    assert [fact.text for fact in document.facts] == ["Owls hunt.", "Owls swim at night."][: 2 - hidden]
    assert [warning for warning in document.warnings if "Owls swim" in warning] == list(document.warnings)
    assert len(document.warnings) == hidden


@pytest.mark.parametrize(
    ("head", "hidden"),
    [
        (LINK("/css/site.css?v=2"), True),
        (LINK("../css/outer.css"), True),
        ("<style>@import url('../css/site.css');</style>", True),
        ("<LINK HREF=../css/s%69te.css REL=StyleSheet>", True),
        ('<link rel="stylesheet" media="print" href="../css/site.css">', False),
        ('<link rel="alternate stylesheet" href="../css/site.css">', False),
        (f"<!-- {LINK('../css/site.css')} -->", False),
        (LINK("../css/gone.css") + LINK("../css") + LINK("%00"), False),
        (LINK("//css/site.css") + LINK("x-site:../css/site.css"), False),
        (LINK("../css/site.css") + '<button aria-controls="old"></button>', False),
    ],
)
def test_the_ways_to_link_a_sheet(site, head, hidden):
    document = site(head, site=".stale { display: none }", outer='@import "outer.css"; @import "site.css";')
    assert len(document.facts) == 2 - hidden


def test_a_page_changes_when_its_sheet_hides_something_else(site, tmp_path):
    def contents(css):
        site(LINK("../css/site.css"), site=css)
        return read_file(tmp_path / "pages/a.html", "a.html")

    assert contents("p { color: red }") == contents("p { color: blue }") != contents("#old { display: none }")


def test_a_book_s_own_sheet(texts, epub):
    book = epub(LINK("../META-INF/look.xml") + BODY, look=".stale { display: none }")
    assert texts("a.epub", book) == ["Owls hunt."]


def workbook(rows, hidden_rows=(), hidden_columns=""):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row.split(","))
    for number in hidden_rows:
        book.active.row_dimensions[number].hidden = True
    for letter in hidden_columns:
        book.active.column_dimensions[letter].hidden = True
    book.create_sheet("Old").append(["Owls swim."])
    book["Old"].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_hidden_rows_columns_and_sheets(read):
    rows = ["Pump,Old fuel,Fuel", "Vale,coal,petrol", "Rudd,coal,gas", "Osk,coal,diesel"]
    document = read("a.xlsx", workbook(rows, [3, 9], "BF"))
    assert [(fact.line, fact.text) for fact in document.facts] == [
        (2, "The fuel of the pump Vale is petrol."),
        (4, "The fuel of the pump Osk is diesel."),
    ]
    assert [warning.split(". ")[0] for warning in document.warnings] == [
        'a.xlsx: left out the hidden row 3 and column B of sheet "Sheet"',
        'a.xlsx: left out the hidden sheet "Old"',
    ]


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        (["Question,A,B,Answer", "Which fuel?,oil,gas,B", "Dropped?,x,y,A"], "D"),
        (["Question,A,B,Answer,Key", "Which fuel?,oil,gas,A,B", "Dropped?,x,y,A,A"], "D"),
        (["Quiz", "Which fuel?,oil,gas,B", "Dropped?,x,y,A"], "D"),
    ],
)
def test_a_quiz_keeps_a_hidden_key_only_if_it_shows_none(rows, column, capsys):
    (question,) = read_questions("q.xlsx", data=workbook(rows, [3], column))
    assert (question.stem, len(question.options), question.keys) == ("Which fuel?", 2, ("B",))
    assert "q.xlsx: left out the hidden row 3" in capsys.readouterr().err
