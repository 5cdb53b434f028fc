import resource
import subprocess
import sys
import zipfile
import zlib

import pytest

from whyso.documents import MAX_FILE_BYTES, read_document
from whyso.errors import InputError
from whyso.files.limits import MAX_UNPACKED_BYTES, MEGABYTE

READ = """
import sys
from pathlib import Path
from whyso.documents import read_document
from whyso.errors import InputError
try:
    print(len(read_document(Path(sys.argv[1]), "it").facts), "facts")
except InputError as error:
    print(error)
"""


def read_under_caps(path):
    """What reading says, in a process with 500 MB of memory and 20 seconds of CPU."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (500 * MEGABYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    return subprocess.run(
        [sys.executable, "-c", READ, path], preexec_fn=cap, capture_output=True, check=True, text=True
    ).stdout


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.pdf").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "over the limit of 500 MB" in read_under_caps(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("name", "part"), [("a.docx", "_rels/.rels"), ("a.epub", "META-INF/container.xml"), ("a.xlsx", "xl/a.xml")]
)
def test_a_zip_that_unpacks_to_too_much(tmp_path, name, part):
    with (
        zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(part, "w") as file,
    ):
        for _ in range(MAX_UNPACKED_BYTES // MEGABYTE + 1):
            file.write(bytes(MEGABYTE))
    assert "unpacked, is over the limit" in read_under_caps(tmp_path / name)


def test_a_pdf_that_unpacks_to_too_much(tmp_path, pdf):
    packer = zlib.compressobj()
    first, again = (packer.compress(bytes(MEGABYTE)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    (tmp_path / "a.pdf").write_bytes(pdf(first + again * 3000))
    assert "unpacked, is over the limit" in read_under_caps(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("name", "content", "outcome"),
    [
        ("a.md", "> " * 10_000 + "x", "nested too deeply"),
        ("a.md", "".join(f"{'  ' * depth}- x\n" for depth in range(100)), "nested too deeply"),
        ("a.html", "<div>" * 100_000 + "x", "nested too deeply"),
        ("a.html", "<table>" + "<tr><td rowspan=9999 colspan=99>a<td>b" * 9999, "over 500 columns"),
        ("a.html", f"<table><tr><td rowspan=9999>{'a ' * 100_000}" + "<tr><td>b" * 9999, "over the limit of 100 MB"),
        ("a.csv", "a," * 100_000, "over 500 columns"),
        ("a.txt", "word " * 200_000, " facts"),
        ("a.md", "[a](<b <!-- *c " * 10_000, " facts"),
        ("a.md", f"|a|{'b ' * 50_000}|\n|-|-|\n" + "|1|2|\n" * 5000, " facts"),
    ],
    ids=lambda value: value[:20],
)
def test_extreme_shapes_are_read_or_refused_within_the_caps(tmp_path, name, content, outcome):
    (tmp_path / name).write_text(content)
    assert outcome in read_under_caps(tmp_path / name)


def test_entities_and_external_references_are_not_followed(tmp_path, texts, docx, epub):
    (tmp_path / "secret.txt").write_text("Owls swim.")
    declaration = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>'
    for name, data in [
        ("a.docx", docx("<w:p><w:r><w:t>&e;</w:t></w:r></w:p>", declaration)),
        ("a.epub", epub(f"{declaration}&e;")),
    ]:
        with pytest.raises(InputError, match="declares XML entities"):
            texts(name, data)
    assert "swim" not in " ".join(texts("a.html", f'{declaration}<p>&e;</p><iframe src="{tmp_path}/secret.txt">'))


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.md", "No such file"), ("a.doc", "not in a format"), ("folder.md", "not a regular file")]
)
def test_a_path_that_cannot_be_read(tmp_path, name, cause):
    (tmp_path / "folder.md").mkdir()
    with pytest.raises(InputError, match=f"{name} .*{cause}"):
        read_document(tmp_path / name, name)
