import io
import zipfile
import zlib
from pathlib import Path

import pytest

from whyso.documents import read_document

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read_checked(name, content):
    """Reads a file's content, and checks what must hold of every document."""
    document = read_document(Path(name), name, content.encode() if isinstance(content, str) else content)
    for fact in document.facts:
        for part in (fact, *fact.context):
            assert 0 <= part.start < part.end <= len(document.text)
            assert document.text[part.start : part.end] == part.quote
        assert fact.text == " ".join(fact.text.split()) != ""
    return document


def zip_of(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def docx_of(body, prologue="", **parts):
    link = '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/></Relationships>'
    return zip_of(
        {
            "_rels/.rels": link,
            "word/document.xml": f"{prologue}<w:document {WORD}><w:body>{body}</w:body></w:document>",
            **{f"word/{name}.xml": f"<w:{name} {WORD}>{content}</w:{name}>" for name, content in parts.items()},
        }
    )


def epub_of(*chapters, **more):
    items = "".join(f'<item id="c{n}" href="c%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in range(9))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    return zip_of(
        {
            **{f"book/c {n}.xhtml": chapter for n, chapter in reversed(list(enumerate(chapters)))},
            "META-INF/container.xml": '<container><rootfile full-path="book/package.opf"/></container>',
            "book/package.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"META-INF/{name}.xml": content for name, content in more.items()},
        }
    )


def pdf_of(*pages, trailer=""):
    """A page is a list of (x, y from the top, text[, size[, "bold"]]) and of raw drawing commands, or packed bytes."""

    def drawn(x, y, text, size=10, font="plain"):
        escaped = text.replace("(", r"\(").replace(")", r"\)").replace("ﬁ", "\x01")
        return f"BT /{font} {size} Tf {x} {792 - y} Td ({escaped}) Tj ET"

    font = "/Subtype/Type1/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>/BaseFont"
    fonts = f"/Font<</plain<</Type/Font{font}/Courier>>/bold<</Type/Font{font}/Courier-Bold>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode()]
    for page in pages:
        if not isinstance(page, bytes):
            commands = (part if isinstance(part, str) else drawn(*part) for part in page)
            page = zlib.compress("\n".join(commands).encode("cp1252"))
        described = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<<{fonts}>>"
        objects.append(f"<<{described}/Contents {len(objects) + 2} 0 R>>".encode())
        objects.append(b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(page), page))
    data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    size = len(objects) + 1
    end = f"trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF"
    return data + b"xref\n0 %d\n" % size + table + end.encode()


@pytest.fixture(scope="session")
def read():
    return read_checked


@pytest.fixture(scope="session")
def texts():
    return lambda name, content: [fact.text for fact in read_checked(name, content).facts]


@pytest.fixture(scope="session")
def docx():
    return docx_of


@pytest.fixture(scope="session")
def epub():
    return epub_of


@pytest.fixture(scope="session")
def pdf():
    return pdf_of


@pytest.fixture(scope="session")
def zipped():
    return zip_of
