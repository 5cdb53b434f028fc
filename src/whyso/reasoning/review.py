"""The cascade: put close cases before the larger judges."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from whyso.reasoning.assessment import Assessment
from whyso.reasoning.decision import Decision, softmax, weigh
from whyso.reasoning.judging import Opinion, Panel

CONTENDER = 0.2
"""An option is read again if its share is at least this part of the leader's doubt."""
CLEAR_SUPPORT = 0.7
"""A leader with less is read again however far it leads, since it may only be the least bad option."""


def reviewed(assessments: Sequence[Assessment], panel: Panel, decision: Decision, rivals: bool) -> list[Assessment]:
    """`rivals` says that the hypotheses are options of which one is right. Otherwise each stands or falls alone."""
    found = list(assessments)
    for judge, review in zip(panel.judges[1:], decision.review, strict=False):
        if rivals:
            doubtful = _contenders(found, decision, review["options_below"])
        else:
            doubtful = [max(one.opinion) < review["claims_below"] for one in found]
        close = [at for at, one in enumerate(found) if doubtful[at] and one.judges and not one.by_polarity]
        opinions = panel.opinions([(found[at].read, found[at].hypothesis) for at in close], judge)
        for at, opinion in zip(close, opinions, strict=True):
            found[at] = _revised(found[at], opinion, judge.pretrained.name, review["weight"])
    return found


def _contenders(options: Sequence[Assessment], decision: Decision, sure: float) -> list[bool]:
    shares = softmax(np.array([weigh(decision.options, option.signals) for option in options]))
    lead = shares.max()
    return [
        (lead < sure and share >= CONTENDER * (1 - lead)) or (share == lead and option.opinion.entailed < CLEAR_SUPPORT)
        for option, share in zip(options, shares, strict=True)
    ]


def _revised(found: Assessment, opinion: Opinion, judge: str, weight: float) -> Assessment:
    nearest = found.nearest.towards(opinion, weight) if len(found.read) == 1 else found.nearest
    return replace(
        found, opinion=found.opinion.towards(opinion, weight), nearest=nearest, judges=(*found.judges, judge)
    )
