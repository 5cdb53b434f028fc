from dataclasses import replace

import pytest

from whyso import Library
from whyso.reasoning.judging import Opinion
from whyso.reasoning.pipeline import Setting
from whyso.reasoning.review import reviewed
from whyso.selection import Requirements

SMALL, BOTH = ("deberta-xsmall",), ("deberta-xsmall", "deberta-base")
EVIDENCE = "The Tenant shall not keep animals at the Premises, other than fish."


@pytest.fixture(scope="module")
def pipeline():
    return Library().pipeline


@pytest.fixture(scope="module")
def assessed(pipeline):
    setting = Setting(Library().inline_knowledge((EVIDENCE,)), Requirements())
    found = pipeline.assess_claim("An aquarium with goldfish is allowed.", setting)
    scores = dict.fromkeys(pipeline.decision.options, 0.0)

    def with_opinion(*opinion, **fields):
        fields = {"judges": SMALL, "by_polarity": False, "scores": scores} | fields
        return replace(found, opinion=Opinion(*opinion), nearest=Opinion(*opinion), **fields)

    return with_opinion


def judges_of(pipeline, assessments, rivals):
    return [found.judges for found in reviewed(assessments, pipeline.assessor.panel, pipeline.decision, rivals)]


def test_only_a_close_claim_is_read_again(pipeline, assessed):
    claims = [assessed(0.5, 0.1, 0.4), assessed(0.99, 0.005, 0.005), assessed(0.5, 0.1, 0.4, by_polarity=True)]
    assert judges_of(pipeline, claims, rivals=False) == [BOTH, SMALL, SMALL]


def test_only_the_options_in_contention_are_read_again(pipeline, assessed):
    options = [assessed(0.8, 0.1, 0.1), assessed(0.001, 0.5, 0.499), assessed(0.75, 0.1, 0.15)]
    assert judges_of(pipeline, options, rivals=True) == [BOTH, SMALL, BOTH]


@pytest.mark.parametrize(("support", "judges"), [(0.95, SMALL), (0.4, BOTH)])
def test_a_clear_leader_is_read_again_if_its_own_support_is_weak(pipeline, assessed, support, judges):
    options = [assessed(support, 0.01, 0.99 - support), assessed(0.0001, 0.5, 0.4999)]
    assert judges_of(pipeline, options, rivals=True) == [judges, SMALL]


def test_opinions_are_mixed_by_their_geometric_mean():
    assert Opinion(0.8, 0.1, 0.1).towards(Opinion(0.1, 0.8, 0.1), 0.5) == pytest.approx(
        [part / (2 * 0.08**0.5 + 0.1) for part in (0.08**0.5, 0.08**0.5, 0.1)]
    )
