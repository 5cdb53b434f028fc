import pytest

from whyso.errors import InputError


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def item(text, level):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>')


def row(*cells, properties=""):
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr>"


STYLES = """<w:style w:styleId="Titre1"><w:name w:val="heading 1"/><w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>
<w:style w:styleId="Ours"><w:name w:val="Ours"/><w:basedOn w:val="Titre1"/></w:style>
<w:style w:styleId="Secret"><w:basedOn w:val="Secret"/><w:rPr><w:vanish/></w:rPr></w:style>"""


@pytest.mark.parametrize(
    "unwanted",
    [
        "<w:del><w:r><w:delText>10</w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('10')}</w:moveFrom>",
        run("10", "<w:strike/>"),
        run("10", "<w:vanish/>"),
        run("10", '<w:rStyle w:val="Secret"/>'),
        "<w:r><w:instrText>REF 10</w:instrText></w:r>",
    ],
)
def test_deleted_and_hidden_text_is_left_out(texts, docx, unwanted):
    inserted = "<w:ins>" + run("12", '<w:strike w:val="0"/>') + "</w:ins>"
    body = paragraph(run("The fee is ") + unwanted + inserted + run(" euros."))
    assert texts("a.docx", docx(body, styles=STYLES)) == ["The fee is 12 euros."]


@pytest.mark.parametrize(
    "heading",
    [paragraph("Vale pump", f'<w:pStyle w:val="{style}"/>') for style in ("Titre1", "Ours")]
    + [paragraph(run("Vale pump", "<w:b/>"))],
)
def test_headings(read, docx, heading):
    (fact,) = read("a.docx", docx(heading + paragraph("Runs on petrol."), styles=STYLES)).facts
    assert (fact.heading, fact.text) == ("Vale pump", "Vale pump runs on petrol.")


def test_clause_numbers_are_counted_out(read, docx):
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:numFmt w:val="{style}"/><w:lvlText w:val="{template}"/></w:lvl>'
        for level, (style, template) in enumerate([("decimal", "%1."), ("decimal", "%1.%2"), ("lowerRoman", "(%3)")])
    )
    numbering = f"""<w:abstractNum w:abstractNumId="7">{levels}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>"""
    clauses = [("Term", 0), ("The lease ends.", 1), ("Duties", 0), ("Staff must:", 1), ("sign in;", 2), ("wash.", 2)]
    fact = read("a.docx", docx("".join(item(*clause) for clause in clauses), numbering=numbering)).facts[-1]
    assert (fact.heading, fact.clause, fact.text) == ("Duties", "2.1(ii)", "Staff must wash.")


def test_tables(texts, docx):
    merged = "<w:tcPr><w:vMerge/></w:tcPr>" + paragraph("")
    table = (
        row(paragraph("Pump"), paragraph("Fuel"), properties="<w:tblHeader/>")
        + row(paragraph("Vale"), paragraph("petrol"))
        + row(paragraph("Old"), paragraph("coal"), properties="<w:del/>")
        + row(paragraph("Osk"), merged)
    )
    assert texts("a.docx", docx(f"<w:tbl>{table}</w:tbl>")) == [
        "The fuel of the pump Vale is petrol.",
        "The fuel of the pump Osk is petrol.",
    ]


def test_text_boxes_and_footnotes_are_read_once(texts, docx):
    box = f"<w:txbxContent>{paragraph('Bats fly.')}</w:txbxContent>"
    extras = f'<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback><w:footnoteReference w:id="2"/></w:r>'
    notes = "".join(
        f'<w:footnote w:id="{n}">{paragraph(text)}</w:footnote>' for n, text in [(1, "Cut."), (2, "Mice run.")]
    )
    found = texts("a.docx", docx(paragraph(run("Owls hunt.") + extras), footnotes=notes))
    assert found == ["Owls hunt.", "Bats fly.", "Mice run."]


@pytest.mark.parametrize(
    ("data", "cause"), [(b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"), (b"Owls hunt.", "damaged")]
)
def test_a_file_that_cannot_be_opened_is_named_with_its_cause(read, data, cause):
    with pytest.raises(InputError, match=rf"a\.docx is {cause}"):
        read("a.docx", data)


def test_a_real_handbook(read, shared_data):
    facts = read("a.docx", (shared_data / "files/documents/handbook-872p.docx").read_bytes()).facts
    assert sum("standing trustee must" in fact.text and fact.heading is not None for fact in facts) > 100
    assert not any("PURPOSE1-1" in fact.text for fact in facts)
