import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from whyso import Library
from whyso.documents import read_document
from whyso.errors import InputError, LibraryError
from whyso.store.cache import cached_libraries, trim_cache
from whyso.store.shelf import Shelf
from whyso.store.stored import WORTH_ENCODING_AHEAD

AWKWARD = "# Café ☕\r\n\r\nThe naïve 🐝 flies. It hums.\r\n\r\nBring:\r\n\r\n- a net\r\n- a jar\r\n"


def sql(statement):
    with closing(sqlite3.connect("whyso.db")) as database, database:
        database.execute(statement)


def test_facts_come_back_as_they_were_read(library_of):
    facts = library_of(notes_md=AWKWARD).knowledge().index.facts
    assert facts == list(read_document(Path("notes.md"), "notes.md").facts)
    assert all(AWKWARD[fact.start : fact.end] == fact.quote for fact in facts)


def test_adding_again_encodes_only_new_sentences(home, encoder):
    (home / "docs").mkdir()
    for name in ("same", "edited", "deleted"):
        (home / "docs" / f"{name}.md").write_text(f"The {name} gate is red. The {name} wall is tall.")
    shelf = Shelf(home / "whyso.db", encoder)
    assert len(shelf.add(["docs"]).added) == 3
    assert len(shelf.knowledge().index.vectors) == len(encoder.seen) == 6
    (home / "docs/edited.md").write_text("The edited gate is blue. The edited wall is tall.")
    (home / "docs/deleted.md").unlink()
    encoder.seen.clear()
    changes = shelf.add(["docs"])
    assert (changes.unchanged, changes.updated) == (["docs/same.md"], ["docs/edited.md"])
    assert changes.removed == ["docs/deleted.md"]
    assert len(shelf.knowledge().index.vectors) == 4
    assert encoder.seen == ["The edited gate is blue."]


def test_a_bad_file_is_named_and_the_rest_is_added(home):
    (home / "good.md").write_text("The gate is red.")
    (home / "bad.pdf").write_bytes(b"not a PDF")
    (home / "photo.png").write_bytes(b"")
    changes = Library().add(".")
    assert (changes.added, list(changes.failed), changes.skipped) == (["good.md"], ["bad.pdf"], ["photo.png"])


def test_removing_leaves_what_a_fresh_library_would_hold(library_of, home):
    library = library_of(a_md="The xylograph key is under the mat. " * 400, b_md="The gate is red. The key is lost.")
    assert library.remove("a.md") == ["a.md"]
    fresh = Library("fresh.db")
    fresh.add("b.md")
    assert library.check("The key is hidden.") == fresh.check("The key is hidden.")
    assert not any(b"xylograph" in path.read_bytes() for path in home.glob("whyso.db*"))


@pytest.mark.parametrize("way", ["remove", "edit", "forget"])
def test_text_that_is_gone_leaves_no_term_in_the_word_index(library_of, home, way):
    """The index keeps a term as what it adds to the one before, so its end is what would stay."""
    library = library_of(a_md="The gate is red.")
    if way == "forget":
        lesson = library.teach("The key is under the zqjxvk.")
    else:
        library_of(secret_md="The key is under the zqjxvk.")
    for number in range(20):
        library.upload(f"{number}.md", f"Wall {number} is tall.".encode())
    assert b"qjxvk" in library.path.read_bytes()
    if way == "edit":
        library_of(secret_md="The key is lost.")
    elif way == "remove":
        library.remove("secret.md")
    else:
        library.forget(lesson.id)
    assert not any(b"qjxvk" in path.read_bytes() for path in home.glob("whyso.db*"))


def test_only_a_large_change_loads_the_encoder(home):
    def loads_a_model():
        script = "import sys, whyso; whyso.Library().add('a.md'); print('onnxruntime' in sys.modules)"
        return subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n"

    text = "".join(f"Wall {number} is tall.\n\n" for number in range(WORTH_ENCODING_AHEAD))
    (home / "a.md").write_text(text)
    assert loads_a_model()
    (home / "a.md").write_text(text + "The gate is red.")
    assert not loads_a_model()


def test_several_processes_read_what_one_does(home, monkeypatch):
    for number in range(9):
        (home / f"{number}.md").write_text(f"# Pump {number}\n\nIt weighs {number} kg. It is red.")
    (home / "bad.pdf").write_bytes(b"not a PDF")
    alone, spread = Library("alone.sqlite"), Library("spread.sqlite")
    expected = alone.add(*sorted(home.iterdir()))
    monkeypatch.setenv("WHYSO_THREADS", "2")
    monkeypatch.setattr("whyso.store.preparing.BYTES_WORTH_PROCESSES", 100)
    assert spread.add(*sorted(set(home.iterdir()) - {alone.path})) == expected
    assert spread.knowledge().index.facts == alone.knowledge().index.facts


def test_a_folder_moves_with_its_library(home):
    (home / "old").mkdir()
    (home / "old/gate.md").write_text("The gate is red.")
    Library("old/whyso.db").add("old")
    shutil.move("old", "new")
    assert Library("new/whyso.db").add("new").unchanged == ["new/gate.md"]


def test_another_encoder_s_vectors_are_made_again(library_of):
    right = library_of(a_md="The gate is red.").knowledge().index.vectors
    sql("UPDATE vectors SET encoder = 'another', vector = zeroblob(10)")
    Path("a.md").unlink()
    for _ in range(2):
        assert np.array_equal(Library().knowledge().index.vectors, right)


def test_another_process_s_change_is_seen(library_of):
    library = library_of(a_md="The gate is red.")
    library.knowledge()
    Library().upload("b.md", b"The wall is tall.")
    assert library.text("b.md") == "The wall is tall."


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "format 99.*Upgrade"),
        ("PRAGMA user_version = 1", "Delete it, run `whyso add` again"),
        ("PRAGMA application_id = 7", "another program"),
    ],
)
def test_a_file_that_is_not_ours_to_read_is_left_alone(library_of, home, statement, message):
    library_of(a_md="The gate is red.")
    sql(statement)
    before = (home / "whyso.db").read_bytes()
    with pytest.raises(LibraryError, match=message):
        Library().add("a.md")
    assert (home / "whyso.db").read_bytes() == before


def test_reading_creates_no_file(home):
    with pytest.raises(LibraryError, match="does not exist"):
        Library().check("The gate is red.")
    with pytest.raises(InputError, match="does not exist"):
        Library().add("nowhere")
    assert not list(home.iterdir())


def test_the_docs_cache_is_private_and_follows_the_files(home):
    (home / "a.md").write_text("The gate is red.")
    path = Library.from_docs("a.md").path
    assert (stat.S_IMODE(path.stat().st_mode), stat.S_IMODE(path.parent.stat().st_mode)) == (0o600, 0o700)
    (home / "a.md").write_text("The gate is blue.")
    assert Library.from_docs("a.md").text("a.md") == "The gate is blue."
    (home / "a.md").write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match=r"a\.md"):
        Library.from_docs("a.md")


def test_a_lesson_does_not_get_into_the_docs_cache(home):
    (home / "a.md").write_text("The gate is red.")
    taught = Library.from_docs("a.md")
    taught.teach("The wall is tall.")
    assert list(taught.knowledge().texts) == ["taught:1", "a.md"]
    assert list(Library.from_docs("a.md").knowledge().texts) == ["a.md"]


def test_a_file_name_that_is_not_unicode_is_refused(home):
    (home / "caf\udce9.md").write_text("The gate is red.")
    (cause,) = Library().add(".").failed.values()
    assert "Rename" in cause


def test_the_docs_cache_drops_the_least_recently_used(home):
    for name in "ab":
        (home / f"{name}.md").write_text(f"Gate {name} is red.")
    Library.from_docs("a.md")
    newest = Library.from_docs("b.md").path
    trim_cache(newest.stat().st_size + 1)
    assert cached_libraries() == [newest]
