import pytest

from whyso.documents import read_markdown
from whyso.kernel import verify
from whyso.kernel.tokens import tokenize
from whyso.logic import Prover, joined_proof, judged_proof, proof_view
from whyso.logic.parsing import parse
from whyso.logic.polarities import word_polarities

FACTS = read_markdown(
    "The van is blue. The van has six seats. The van is not new. Ann bought a red flarn.", "a.md"
).facts
BLUE, SEATS, NEW = "The van is blue.", "The van has six seats.", "The van is new."


def proof_of(claim):
    found = Prover().attempt(claim, FACTS)
    return (found.support or found.refutation).proof


def opinion(claim, verdict="supported"):
    return judged_proof(claim, verdict, FACTS[3:], "judge", "small", 0.9)


def test_a_judged_proof_shows_the_sound_steps_and_the_gap():
    view = proof_view(opinion("Ann bought a glip."))
    assert view["status"] == "judged"
    assert [(step["rule"], step["old"], step["new"], step["opinion"]) for step in view["steps"]] == [
        ("quote", "", "", False),
        ("drop", "red", "", False),
        ("opinion", "flarn", "glip", True),
    ]


def test_an_opinion_cannot_be_cut_away_or_built_on():
    proof = opinion("Ann bought a glip.")
    assert not verify(proof | {"steps": proof["steps"][:-1]})
    assert not verify(proof | {"steps": proof["steps"] + proof["steps"][1:2]})


def test_steps_from_the_hypothesis_are_shown_as_one_chain():
    facts = read_markdown("No guest brought a dog.", "a.md").facts
    last = proof_view(Prover().attempt("No guest brought a large dog.", facts).support.proof)["steps"][-1]
    assert (last["rule"], last["new"], last["polarity"], last["relation"]) == ("add", "large", "downward", "forward")
    assert (last["before"], last["after"]) == ("No guest brought a dog.", "No guest brought a large dog.")


def test_a_rejected_proof_shows_nothing_of_itself():
    view = proof_view(proof_of(BLUE) | {"verdict": "refuted"})
    assert (view["status"], view["steps"], view["premises"]) == ("rejected", [], [])


@pytest.mark.parametrize(
    ("kind", "hypothesis", "verdict", "parts", "status"),
    [
        ("parts", f"{BLUE} {SEATS}", "supported", [BLUE, SEATS], "proved"),
        ("parts", f"{BLUE} {NEW}", "refuted", [NEW], "proved"),
        ("parts", f"{BLUE} {NEW}", "supported", [BLUE, NEW], "rejected"),
        ("parts", f"{BLUE} It has six seats.", "supported", [BLUE, SEATS], "judged"),
        ("parts", f"{BLUE} {SEATS}", "supported", [BLUE], "judged"),
        ("parts", "The van is blue the van has six seats.", "supported", [BLUE, SEATS], "judged"),
        ("parts", "The van is blue or has six seats.", "refuted", [NEW], "judged"),
        ("parts", "If the van is new, it is fast.", "refuted", [NEW], "judged"),
        ("all-options", "all of the above", "supported", [BLUE, SEATS], "proved"),
        ("all-options", "all of the above", "supported", [BLUE, NEW], "rejected"),
        ("all-options", "all of the above", "supported", [], "rejected"),
        ("all-options", "Pigs fly.", "supported", [BLUE], "rejected"),
        ("no-option", "none of these", "supported", [NEW], "proved"),
        ("no-option", "none of these", "refuted", [BLUE], "proved"),
        ("elimination", "red", "supported", [BLUE, SEATS], "judged"),
        ("conflict", BLUE, "conflicting", [BLUE, NEW], "rejected"),
    ],
)
def test_joins(kind, hypothesis, verdict, parts, status):
    assert verify(joined_proof(kind, hypothesis, verdict, list(map(proof_of, parts)))).status == status


def test_a_join_is_proved_only_if_every_part_is():
    proof = joined_proof("conflict", BLUE, "conflicting", [proof_of(BLUE), opinion(BLUE, "refuted")])
    assert verify(proof).status == "judged"
    proof["parts"][0]["verdict"] = "refuted"
    assert verify(proof).reason.startswith("part 1, step 1 (quote)")


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("Every dog that did not bark slept", "+ - - + - + +"),
        ("Most dogs chase no cat", "+ = - + -"),
        ("At least five people left without coats", "+ + - + + + -"),
    ],
)
def test_word_polarities(text, marks):
    signs = {"upward": "+", "downward": "-", "non-monotone": "="}
    assert " ".join(signs[polarity] for _, polarity in word_polarities(parse(tokenize(text)))) == marks
