from pathlib import Path

import pytest

from whyso import Library, verify
from whyso.errors import InputError
from whyso.questions.question import Option, Question


def test_a_taught_fact_is_cited_at_once_survives_indexing_and_can_be_undone(library_of):
    library, claim = library_of(a_md="The gate is red."), "The ferry leaves at noon."
    assert library.check(claim).verdict == "unsettled"
    lesson = library.teach(claim)
    Path("a.md").write_text("The gate is blue.")
    library.add("a.md")
    result = Library().check(claim)
    assert (result.verdict, result.evidence[0].source) == ("supported", f"taught:{lesson.id}")
    assert library.teach(claim) == lesson and library.lessons() == [lesson]
    library.forget(lesson.id)
    assert library.check(claim).verdict == "unsettled"
    assert b"ferry" not in Path("whyso.db").read_bytes()


def test_a_taught_word_relation_licenses_a_proof(library_of):
    library = library_of(a_md="All staff get paid time off.")
    library.teach("PTO means paid time off.")
    result = library.check("All staff get PTO.")
    assert (result.verdict, verify(result.proof).status) == ("supported", "proved")
    assert {evidence.source for evidence in result.evidence} == {"a.md", "taught:1"}


def test_a_sentence_marked_wrong_stays_out_when_its_file_changes(library_of):
    library = library_of(a_md="The **gate** is red. The wall is tall.")
    library.mark_wrong("the gate is red")
    Path("a.md").write_text("The yard is wide.\n\nThe gate is red.")
    library.add("a.md")
    assert library.check("The gate is red.").verdict == "unsettled"
    with pytest.raises(InputError, match="No sentence"):
        library.mark_wrong("The gate is green.")


def test_the_newer_source_ends_a_conflict_and_the_older_still_fills_gaps(library_of):
    library = library_of(old_md="The museum opened in 1902. The roof is flat.", new_md="The museum opened in 1911.")
    conflict = library.check("The museum opened in 1902.")
    assert conflict.verdict == "conflicting"
    assert {evidence.source for evidence in conflict.evidence} == {"old.md", "new.md"}
    library.supersede("old.md", by="new.md")
    assert library.check("The museum opened in 1902.").verdict == "refuted"
    assert library.ask("When did the museum open?", ["1902", "1911"]).answer == "B"
    assert library.check("The roof is flat.").verdict == "supported"
    with pytest.raises(InputError, match="Undo"):
        library.supersede("new.md", by="old.md")


def test_a_solved_question_s_evidence_ranks_higher_for_a_like_one(library_of):
    favoured = "White fur hides an animal in snow."
    library = library_of(a_md=f"{favoured}\n\nThick fur keeps heat in.")
    asked = "Which trait helps a fox survive in the Arctic? Its fur."
    assert library.search(asked, 1)[0].quote != favoured
    solved = Question(
        "Which trait helps a bear survive in the Arctic?", (Option("A", "its fur"),), 1, ("A",), (favoured,)
    )
    library.teach_solved([solved])
    assert library.search(asked, 1)[0].quote == favoured
    assert list(library.info().sources) == ["a.md"]
