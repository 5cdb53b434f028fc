import json
import shutil
import subprocess
import sys

import pytest

from whyso import Library, verify
from whyso.errors import InputError, ModelError
from whyso.models.weights import DEFAULT
from whyso.reasoning.neunli import stage
from whyso.reasoning.neunli.model import SHIPPED_NEUNLI
from whyso.selection import Requirements

NOTES = "The pump is painted blue.\n\nThe valve is made of {}.\n\nThe engineer thanked the driver."
VALVE = "What is the valve made of?"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("neunli") / "whyso.db", method="neunli")


@pytest.mark.parametrize(("metal", "answer"), [("brass", "A"), ("steel", "B")])
def test_the_answer_follows_the_documents(library, metal, answer):
    result = library.ask(VALVE, ["brass", "steel", "wood"], evidence=NOTES.format(metal))
    assert (result.answer, result.grade, verify(result.to_dict()).status) == (answer, "judged", "judged")
    assert [evidence.quote for evidence in result.evidence] == [f"The valve is made of {metal}."]


@pytest.mark.parametrize(
    ("question", "options"),
    [
        (VALVE, ["steel", "wood"]),
        ("What do plants need to grow?", ["sunlight", "plastic"]),
        ("What is the pump made of?", ["brass", "steel"]),
    ],
)
def test_what_the_documents_do_not_say_is_not_answered(library, question, options):
    assert library.ask(question, options, evidence=NOTES.format("brass")).verdict == "unsettled"


@pytest.mark.parametrize(
    ("claim", "verdicts"),
    [
        ("The pump is painted blue.", {"supported"}),
        ("The pump is not painted blue.", {"refuted"}),
        ("The driver thanked the engineer.", {"unsettled", "refuted"}),
        ("Water boils when it is heated.", {"unsettled"}),
    ],
)
def test_a_claim_needs_more_than_a_near_sentence_and_is_never_proved(library, claim, verdicts):
    result = library.check(claim, evidence=NOTES.format("brass"))
    assert result.verdict in verdicts
    assert result.grade != "proved"


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("Emus fly.", "Birds fly. Emus are birds. Emus do not fly."),
        ("The door is open.", "The door is open. The door is not open."),
        ("No animals bark.", "No cats bark."),
    ],
)
def test_an_exception_a_conflict_or_a_downward_place_is_not_overlooked(library, claim, evidence):
    result = library.check(claim, evidence=evidence)
    assert result.verdict != "supported"
    assert result.grade != "proved"


def test_the_proof_holds_the_path(library):
    result = library.check("All young dogs sleep.", evidence="All dogs sleep.\n\nGranite is hard.")
    assert [(step["rule"], step.get("old")) for step in result.proof["steps"]] == [
        ("predicted", "young"),
        ("opinion", None),
    ]
    assert verify(result.proof).status == "judged"


def test_a_large_library_gives_a_short_list(library, monkeypatch):
    monkeypatch.setattr(stage, "MOST_AVERAGED", 1)
    assert library.ask(VALVE, ["brass", "iron"], evidence=NOTES.format("iron")).answer == "B"


def test_no_sentence_and_too_long_a_statement(library):
    nothing = Requirements(avoid=["pump", "valve", "driver"])
    assert library.ask(VALVE, ["brass", "iron"], evidence=NOTES, requirements=nothing).verdict == "unsettled"
    with pytest.raises(InputError, match="neunli reads at most 256"):
        library.check("The pump holds " + "xqzzyv " * 70 + "oil.", evidence=NOTES)
    with pytest.raises(InputError, match="cites one premise"):
        library.check("The pump is blue.", evidence=NOTES, requirements=Requirements(min_facts=2))


def test_a_model_of_another_method_or_with_a_part_missing_is_refused(home):
    shutil.copytree(SHIPPED_NEUNLI, "headless", ignore=shutil.ignore_patterns("scorer-head*"))
    for folder in (DEFAULT, "headless"):
        with pytest.raises(ModelError, match="not a model for the method neunli"):
            Library(method="neunli", model=folder).check("The pump is blue.", evidence=NOTES)


@pytest.mark.parametrize(("method", "absent"), [("neunli", "torch"), ("default", "whyso.models.neunli")])
def test_what_a_method_runs_without(handbook, method, absent):
    script = (
        f"import sys; sys.modules[{absent!r}] = None; from whyso.cli.main import main; sys.exit(main(sys.argv[1:]))"
    )
    asking = ["ask", "What does the backup generator run on?", "-o", "petrol", "-o", "diesel", "--json"]
    run = subprocess.run(
        [sys.executable, "-c", script, *asking, "--docs", handbook, "--method", method], capture_output=True, check=True
    )
    assert json.loads(run.stdout)["answer"] == "B"
