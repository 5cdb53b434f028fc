import json
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

from whyso import Library, verify
from whyso.errors import InputError
from whyso.questions.question import BadRow, Claim
from whyso.selection import Requirements

FUEL = "What does the backup generator run on?"


@pytest.fixture(scope="module")
def library(handbook):
    return Library.from_docs(handbook)


def test_an_answer_comes_with_located_quotes_and_a_proof(library):
    result = library.ask(FUEL, options=["petrol", "diesel", "batteries"])
    assert (result.verdict, result.answer, result.best_guess) == ("answered", "B", "B")
    assert verify(json.loads(json.dumps(result.proof))).status == result.grade
    assert [option.verdict == "supported" for option in result.options] == [False, True, False]
    assert result.evidence[0].heading == "Backup generator"
    for evidence in result.evidence:
        text = Path(evidence.source).read_bytes().decode()
        assert text[evidence.start : evidence.end] == evidence.quote
        assert text.count("\n", 0, evidence.start) + 1 == evidence.line


def test_the_verdict_follows_the_documents_not_the_model_s_memory(library):
    question, options = "What is the capital of France?", ["Paris", "Lyon"]
    assert library.ask(question, options, evidence="The capital of France is Lyon.").answer == "B"
    for silent in (library.ask(question, options), library.ask(question, options, evidence="")):
        assert (silent.verdict, silent.answer, silent.grade, silent.proof) == ("unsettled", None, None, None)


def test_the_order_of_the_options_changes_nothing(library):
    outcomes = set()
    for options in permutations(["seven days", "25 days", "30 days"]):
        result = library.ask("How much annual leave do full-time staff get?", {text: text for text in options})
        outcomes.add((result.verdict, result.answer, result.confidence, result.evidence))
    assert [answer for _, answer, _, _ in outcomes] == ["25 days"]


def test_a_row_s_result_does_not_depend_on_its_neighbours(library):
    claims = ["Staff may share passwords.", "The Heron has nine seats.", "The tide gauge uses radar.", "Pay is weekly."]
    assert list(library.run([Claim(claim) for claim in claims])) == [library.check(claim) for claim in claims]


def test_a_paragraph_names_the_part_that_is_not_supported(library):
    text = "The sampling cable is 2 km long. The canteen opens at noon."
    result = library.check(text)
    assert result.verdict == "unsettled"
    assert [(text[c.start : c.end], c.verdict) for c in result.claims] == [
        ("The sampling cable is 2 km long.", "supported"),
        ("The canteen opens at noon.", "unsettled"),
    ]
    refuted = library.check(f"{text} Staff may share passwords.")
    assert refuted.verdict == "refuted" and verify(refuted.proof)


def test_a_bad_row_does_not_stop_the_others(library):
    bad, good = library.run([Claim("word " * 700, id=1), Claim("Food is not allowed in the laboratory.", id=2)])
    assert isinstance(bad, BadRow) and bad.id == 1 and "512" in bad.error
    assert (good.id, good.verdict) == (2, "supported")


def test_only_limits_the_evidence_to_files_or_chapters(library):
    claim = "The sampling cable is 2 km long."
    verdicts = [library.check(claim, only=[name]).verdict for name in ("equip*.md", "instruments", "safety")]
    assert verdicts == ["supported", "supported", "unsettled"]
    with pytest.raises(InputError, match="matches no file"):
        library.check(claim, only=["payroll"])


def test_only_takes_a_chapter_with_its_sections_and_no_other(library):
    book = "# Chapter 1\n\n## Gates\n\nThe gate is red.\n\n# Chapter 12\n\nThe wall is tall."
    verdicts = [
        library.check(c, evidence=book, only=["Chapter 1"]).verdict for c in ("The gate is red.", "The wall is tall.")
    ]
    assert verdicts == ["supported", "unsettled"]


def test_requirements_bind_the_evidence(library):
    claim = "The tide gauge uses radar."
    assert library.check(claim, requirements=Requirements(avoid=["equipment.md"])).verdict == "unsettled"
    used = library.check(claim, requirements=Requirements(use=["leave.md"])).evidence
    assert any(evidence.source.endswith("leave.md") for evidence in used)


def test_a_threshold_turns_a_verdict_into_a_best_guess(library):
    result = library.check("The sampling cable is 2 km long.", threshold=1)
    assert (result.verdict, result.best_guess, result.proof) == ("unsettled", "supported", None)


def test_diff_comb_answers_by_selection_alone_and_checks_no_claims(handbook):
    library = Library.from_docs(handbook, method="diff-comb")
    result = library.ask(FUEL, ["milk", "diesel"], threshold=0)
    assert (result.answer, result.grade, result.proof["steps"][-1]["by"]) == ("B", "judged", "selection")
    with pytest.raises(InputError, match="ranks options"):
        library.check("The gate is red.")


def test_verify_needs_only_the_standard_library(library):
    proof = json.dumps(library.check("The sampling cable is 2 km long.").proof)
    source = str(Path(sys.modules["whyso"].__file__).parents[1])
    code = (
        "import json, sys; sys.path.append(sys.argv[1]); import whyso; print(whyso.verify(json.load(sys.stdin)).status)"
    )
    run = subprocess.run([sys.executable, "-IS", "-c", code, source], input=proof, capture_output=True, text=True)
    assert run.stdout.strip() == "proved", run.stderr
