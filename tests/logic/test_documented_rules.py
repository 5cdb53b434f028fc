import re
from pathlib import Path

import pytest

from whyso.documents import read_markdown
from whyso.kernel.rules import RULES
from whyso.logic import Prover

PAGE = (Path(__file__).parents[2] / "docs" / "proofs.md").read_text()
EXAMPLES = re.findall(r"^\| `(\w+)` \| (.+?\.) \| (.+?\.) \| (.+?\.) \|$", PAGE, re.MULTILINE)
REFUSALS = re.findall(r"^\| ([^|`]+\.) \| ([^|]+\.) \| [^|]+\. \|$", PAGE, re.MULTILINE)


def test_every_rule_has_an_example():
    assert {example[0] for example in EXAMPLES} == RULES.keys()


@pytest.mark.parametrize(("rule", "document", "follows", "does_not"), EXAMPLES)
def test_example(rule, document, follows, does_not):
    facts = read_markdown(document, "notes.md").facts
    assert rule in [step["rule"] for step in Prover().attempt(follows, facts).support.proof["steps"]]
    assert not Prover().attempt(does_not, facts).support


def test_refusals():
    assert len(REFUSALS) > 5
    for document, claim in REFUSALS:
        assert not Prover().attempt(claim, read_markdown(document, "notes.md").facts).support, claim
