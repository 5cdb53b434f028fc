import json
from dataclasses import replace

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whyso import Library
from whyso.documents.fact import Fact
from whyso.logic import judged_proof
from whyso.reasoning.result import CheckResult, ClaimFinding, evidence_of
from whyso.reports.explanation import changes
from whyso.reports.html import results_page

MARKUP = '"><script>alert(1)</script>'
RULE = "No visitor may bring animals into the station."


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("html") / "unused.db")


def texts(html, kind):
    return [" ".join(element.text_content().split()) for element in lxml.html.fromstring(html).find_class(kind)]


def judged(claim, fact):
    proof = judged_proof(claim, "supported", [fact], "judge", "a-model", 0.9)
    found = {"verdict": "supported", "best_guess": "supported", "confidence": 0.9, "grade": "judged"}
    found |= {"evidence": evidence_of([fact]), "proof": proof, "claim": claim}
    return CheckResult(**found, claims=(ClaimFinding(**found, start=0, end=len(claim)),))


def test_a_step_shows_its_changed_words_polarity_and_reason(library):
    page = results_page([library.check("No visitor may bring dogs into the station.", evidence=RULE)])
    step = texts(page, "step")[-1]
    assert "“dog” is a kind of “animal”" in step and "downward" in step
    assert "<del>animals</del> <ins>dogs</ins>" in page
    assert texts(page, "opinion") == []


def test_an_opinion_is_never_shown_as_proved():
    page = results_page([judged("Pets stay outside.", Fact("a.md", RULE, 0, len(RULE), RULE))])
    assert "a-model" in texts(page, "opinion")[0]
    assert texts(page, "proved") == []


def test_each_side_of_a_conflict_has_its_own_evidence(library):
    sides = ["The cable is 2 km long.", "The cable is 3 km long."]
    first, second = texts(results_page([library.check(sides[0], evidence=sides)]), "part")
    assert "Supported" in first and "evidence 1" in first and "evidence 2" not in first
    assert "Refuted" in second and "evidence 2" in second and "evidence 1" not in second


def test_users_words_stay_text_and_the_file_needs_nothing_else():
    result = judged(f"Signs say {MARKUP}\u202e", Fact(MARKUP, MARKUP, 0, len(MARKUP), MARKUP, heading=MARKUP))
    page = results_page([replace(result, id="\ud800", note=MARKUP)])
    assert lxml.html.fromstring(page.encode()).xpath("//script | //link | //*[@src or @href]") == []
    assert texts(page, "place") == [f"{MARKUP}, {MARKUP}"]
    assert "\u202e" not in page


def test_a_notebook_shows_the_same_view_with_styles_that_stay_inside_it(library):
    result = library.ask("What may no visitor bring?", ["animals", "books"], evidence=RULE)
    cell = result._repr_html_()
    assert texts(cell, "result") == texts(results_page([result]), "result")
    rules = [line.strip() for line in lxml.html.fromstring(cell).findtext(".//style").splitlines() if "{" in line]
    assert all(rule.startswith((".whyso", "@")) for rule in rules)


def test_the_html_option_writes_every_row_of_a_file(whyso, home):
    (home / "claims.jsonl").write_text(
        "\n".join(map(json.dumps, [{"claim": RULE, "evidence": RULE}, {"id": "second"}]))
    )
    refused = whyso("check", "--file", "claims.jsonl", "--html", "no folder/out.html")
    assert (refused.status, refused.out) == (2, "")
    whyso("check", "--file", "claims.jsonl", "--html", "out.html")
    page = (home / "out.html").read_text(encoding="utf-8")
    assert "Supported" in texts(page, "result")[0] and texts(page, "fault")[0].startswith("second:")


@given(*[st.lists(st.sampled_from(["a", "dog", "not", "2.5", ",", "."]), min_size=1).map(" ".join)] * 2)
def test_marked_changes_spell_both_sentences(before, after):
    def words(*kinds):
        spelled = "".join(text if kind in kinds else " " for kind, text in changes(before, after))
        return [word for word in spelled.split() if word not in ",."]

    assert words("kept", "new") == [word for word in after.split() if word not in ",."]
    assert words("kept", "old") == [word for word in before.split() if word not in ",."]
