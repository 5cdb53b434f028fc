import os
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from whyso import Library
from whyso.documents import read_markdown
from whyso.questions.question import Claim
from whyso.reasoning.retrieval import nearest_facts
from whyso.selection import Requirements
from whyso.store.database import LibraryChanged
from whyso.store.knowledge import LIBRARY_SHORTLISTS, Knowledge
from whyso.store.shelf import Shelf

WORDS = ["pump", "valve", "2.5", "1,000", "café", "red", "gate", "not", "or", "near"]
(SMALL, _), (_, SHORTLIST), _ = LIBRARY_SHORTLISTS


def stored_vectors(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(*) FROM vectors").fetchone()[0]


def test_the_file_is_searched_as_memory_is_after_any_changes(home, encoder):
    chance, shelf, texts = random.Random(0), Shelf(home / "whyso.db", encoder), {}
    for _ in range(40):
        name = f"{chance.choice('abcde')}.md"
        if name in texts and chance.random() < 0.3:
            shelf.remove([name])
            del texts[name]
        else:
            sentences = [" ".join(chance.choices(WORDS, k=4)) for _ in range(chance.randrange(1, 4))]
            texts[name] = "".join(f"# {chance.choice(WORDS)}\n\nThe **big {s}** is there.\n\n" for s in sentences)
            shelf.upload(name, texts[name].encode())
        stored = shelf.knowledge()
        held = Knowledge.of([read_markdown(texts[name], name) for name in sorted(texts)], encoder)
        assert dict(stored.texts) == held.texts
        assert stored.index.entries == held.index.entries
        assert stored.index.corpus.sections() == held.index.corpus.sections()
        assert stored.index.corpus.defined() == held.index.corpus.defined()
        for term in {term for entry in held.index.entries for term in entry.terms}:
            assert np.array_equal(stored.index.word_scores([term]), held.index.word_scores([term]))


def test_a_question_encodes_a_short_list_and_a_later_process_reuses_it(home, encoder):
    Path("a.md").write_text("".join(f"Pump {number} is red.\n\n" for number in range(SMALL + 1)))
    shelf = Shelf(home / "whyso.db", encoder)
    shelf.add(["a.md"], ahead=False)
    revision = shelf.revision()
    first = nearest_facts("Is pump 977 red?", shelf.knowledge(), encoder, 3)
    assert first[0].text == "Pump 977 is red."
    assert (len(encoder.seen), stored_vectors(shelf.path)) == (1 + SHORTLIST, SHORTLIST)
    encoder.seen.clear()
    assert nearest_facts("Is pump 977 red?", shelf.knowledge(), encoder, 3) == first
    assert (encoder.seen, shelf.revision()) == (["Is pump 977 red?"], revision)


def test_results_depend_on_neither_the_order_of_rows_nor_the_stored_vectors(home, handbook, monkeypatch):
    monkeypatch.setattr("whyso.store.stored.LIBRARY_SHORTLISTS", ((np.inf, 6),))
    monkeypatch.setattr("whyso.store.stored.WORTH_ENCODING_AHEAD", 1)
    claims = [Claim(text) for text in ("Staff may share laptops.", "The generator runs on petrol.", "Leave is paid.")]
    ahead = Library()
    ahead.add(handbook)
    assert stored_vectors(ahead.path) == sum(ahead.info().sources.values())
    expected = list(ahead.run(claims))
    assert list(Library.from_docs(handbook).run(claims[::-1])) == expected[::-1]
    assert list(Library.from_docs(handbook).run(claims)) == expected


def test_a_library_that_cannot_be_written_is_still_asked(library_of):
    library = library_of(a_md="The gate is red.")
    with closing(sqlite3.connect(library.path, isolation_level=None)) as writer:
        if os.geteuid():
            library.path.chmod(0o444)
        else:
            # No permission stops root.
            writer.execute("BEGIN IMMEDIATE")
        assert library.search("gate")[0].quote == "The gate is red."
    assert stored_vectors(library.path) == 0


def test_a_view_ignores_later_documents_and_refuses_to_outlive_its_own(library_of):
    library = library_of(b_md="The gate is red.")
    early, unread = library.knowledge(), Library().knowledge()
    library.upload("a.md", b"The gate is old. The gate is shut.")
    assert early.index.facts_at(early.index.holding(["gate"]).tolist()) == early.index.facts
    assert [fact.text for fact in early.index.facts] == ["The gate is red."]
    library_of(b_md="The gate is blue.")
    with pytest.raises(LibraryChanged):
        unread.index.word_scores(["gate"])


def test_a_row_whose_document_is_replaced_under_it_starts_again(library_of):
    library = library_of(a_md="The gate is red.")
    editions = ["The gate is blue."]

    def replace_once(fact):
        if editions:
            library_of(a_md=editions.pop())
        return False

    result = library.check("The gate is blue.", requirements=Requirements(avoid=[replace_once], use=["gate"]))
    assert (result.verdict, result.evidence[0].quote) == ("supported", "The gate is blue.")


def test_a_path_with_the_signs_of_an_address_is_just_a_path(home):
    library = Library("50% a?b#c.db")
    library.upload("a.md", b"The gate is red.")
    assert [path.name for path in home.iterdir()] == ["50% a?b#c.db"]
    assert library.text("a.md") == "The gate is red."


def test_a_quote_from_an_upload_is_verified_against_the_library(whyso):
    library = Library()
    library.upload("a.md", b"The gate is red.")
    Path("result.json").write_text(whyso("check", "The gate is red.", "--json").out)
    assert whyso("verify", "result.json", "--library", "whyso.db").status == 0
    library.upload("a.md", b"The gate is blue.")
    assert whyso("verify", "result.json", "--library", "whyso.db").status == 1
