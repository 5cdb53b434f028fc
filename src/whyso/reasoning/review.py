"""The cascade: put close cases before the larger judges."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from whyso.reasoning.assessment import Assessment
from whyso.reasoning.decision import Decision, softmax, weigh
from whyso.reasoning.judging import Opinion, Panel

LARGER_WEIGHT = 0.7
"""What a judge's opinion counts for beside that of the smaller ones."""
CONTENDER = 0.2
"""An option is read again if its share is at least this part of the leader's doubt."""


def reviewed(assessments: Sequence[Assessment], panel: Panel, decision: Decision, rivals: bool) -> list[Assessment]:
    """`rivals` says that the hypotheses are options of which one is right. Otherwise each stands or falls alone."""
    found = list(assessments)
    for judge, sure in zip(panel.judges[1:], decision.review, strict=False):
        doubtful = _contenders(found, decision, sure) if rivals else [max(one.opinion) < sure for one in found]
        close = [at for at, one in enumerate(found) if doubtful[at] and one.judges and not one.by_polarity]
        opinions = panel.opinions([(found[at].read, found[at].hypothesis) for at in close], judge)
        for at, opinion in zip(close, opinions, strict=True):
            found[at] = _revised(found[at], opinion, judge.pretrained.name)
    return found


def _contenders(options: Sequence[Assessment], decision: Decision, sure: float) -> list[bool]:
    shares = softmax(np.array([weigh(decision.options, option.signals) for option in options]))
    if shares.max() >= sure:
        return [False] * len(options)
    return (shares >= CONTENDER * (1 - shares.max())).tolist()


def _revised(found: Assessment, opinion: Opinion, judge: str) -> Assessment:
    nearest = found.nearest.towards(opinion, LARGER_WEIGHT) if len(found.read) == 1 else found.nearest
    whole = found.opinion.towards(opinion, LARGER_WEIGHT)
    return replace(found, opinion=whole, nearest=nearest, judges=(*found.judges, judge))
