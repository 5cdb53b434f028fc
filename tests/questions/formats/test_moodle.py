import pytest

from whyso.errors import InputError


def item(kind, stem, *answers, extra=""):
    written = "".join(f'<answer fraction="{credit}"><text>{text}</text></answer>' for text, credit in answers)
    asked = f'<questiontext format="html"><text><![CDATA[{stem}]]></text></questiontext>'
    return f'<question type="{kind}">{asked}{extra}{written}</question>'


def quiz(*items):
    return f'<quiz><question type="category"/>{"".join(items)}</quiz>'


def test_each_type(read):
    *good, essay = read(
        "q.xml",
        quiz(
            item("multichoice", "<p>Is 10<sup>3</sup></p><p>big?<script>x()</script></p>", ("no", 50), ("yes", 100)),
            item("multichoice", "Metals?", ("tin", 50), ("oak", -100), ("iron", 50), extra="<single>false</single>"),
            item("truefalse", "Ice sinks.", ("true", 0), ("false", 100)),
            item("shortanswer", "Who?", ("Ann", 100), ("Bo", 50), ("*", 0)),
            item("numerical", "When?", ("1998", 100)),
            item("essay", "Discuss."),
        ),
    )
    assert good == [
        ("Is 10^3 big?", ["no", "yes"], ["B"]),
        ("Metals?", ["tin", "oak", "iron"], ["A", "C"]),
        ("Ice sinks.", ["True", "False"], ["B"]),
        ("Who?", [], ["Ann"]),
        ("When?", [], ["1998"]),
    ]
    assert "essay items cannot be checked" in essay


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_encodings(read, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + quiz(item("shortanswer", "Café?", ("oui", 100)))
    assert read("q.xml", text.encode(encoding)) == [("Café?", [], ["oui"])]


def test_entities_are_not_followed(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    declared = f'<!DOCTYPE quiz [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(InputError, match="declares XML entities"):
        read("q.xml", declared + quiz(item("shortanswer", "Who?", ("&x;", 100))))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<quiz><question></quiz>", "not well-formed.*line 1"),
        ("<html/>", "not Moodle XML"),
        ("<a>" * 9999, "well-formed"),
    ],
)
def test_other_files(read, text, message):
    with pytest.raises(InputError, match=message):
        read("q.xml", text)
