"""Fit the decision's linear models."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from whyso.api.library import Library
from whyso.models.threads import on_row_threads
from whyso.progress import track
from whyso.questions.question import Claim, Question
from whyso.reasoning.assessment import Assessment
from whyso.reasoning.choices import answer_signals
from whyso.reasoning.decision import Decision, Signals, softmax, weigh
from whyso.reasoning.pipeline import Setting
from whyso.reasoning.result import REFUTED, SUPPORTED, UNSETTLED
from whyso.reasoning.statements import VERDICTS, verdict_signals
from whyso.selection import Requirements
from whyso.store.knowledge import Knowledge

RIDGE = 0.02
RETRIEVAL_SIGNALS = ("cosine", "cosine_and_words", "together", "option", "votes")
JUDGE_SIGNALS = ("entailed", "nearest_entails")
ANSWER_SIGNALS = ("share", "entailed", "bias")
CLAIM_SIGNALS = ("whole", "nearest", SUPPORTED, REFUTED)

Solved = tuple[list[Assessment], int]
"""A question's assessed options, and the place of its key."""


def fit_decision(
    start: Decision, questions: Sequence[Solved], claims: Sequence[tuple[Assessment, str]], ranking: Sequence[str] = ()
) -> Decision:
    """`claims` are assessed claims with their labels; a method with no judge has none. The thresholds are kept.

    `ranking` names the signals that rank the options, for a method with its own.
    """
    names = ranking or (RETRIEVAL_SIGNALS + JUDGE_SIGNALS if claims else ("selection",))
    signals = [[option.signals for option in options] for options, _ in questions]
    weights = fit_softmax(signals, [[key] for _, key in questions], names)

    outcomes, right = [], []
    for options, key in questions:
        shares = softmax(np.array([weigh(weights, option.signals) for option in options]))
        outcomes.append([answer_signals(shares.max(), options[shares.argmax()]) | {"bias": 1.0}, {}])
        right.append([0 if shares.argmax() == key else 1])
    fitted = replace(
        start, options=weights, answer=fit_softmax(outcomes, right, ANSWER_SIGNALS if claims else ("share", "bias"))
    )

    judged = [(found, label) for found, label in claims if not (found.attempt.support or found.attempt.refutation)]
    if not judged:
        return fitted
    accepted = [[VERDICTS.index(label)] if label in VERDICTS else [1, 2] for _, label in judged]
    return replace(fitted, claim=fit_softmax([verdict_signals(found) for found, _ in judged], accepted, CLAIM_SIGNALS))


def assessed_questions(
    library: Library, questions: Sequence[Question], knowledge: Knowledge | None = None
) -> list[Solved]:
    """Only plain questions: the others are decided from their options' verdicts."""
    setting, pipeline = Setting(knowledge or library.knowledge(), Requirements()), library.pipeline
    assessed = on_row_threads(lambda question: pipeline.assess_options(question, setting), questions)
    return [
        (options, [part.label for part in form.parts].index(question.keys[0]))
        for question, (form, options) in zip(questions, track(assessed, "Questions", len(questions)), strict=True)
        if not (form.truth or form.negated or form.compounds)
    ]


def assessed_claims(library: Library, claims: Sequence[Claim]) -> list[tuple[Assessment, str]]:
    """Each claim has its label and its own evidence."""

    def assess(claim: Claim) -> tuple[Assessment, str]:
        setting = Setting(library.inline_knowledge(claim.evidence or ()), Requirements())
        return library.pipeline.assess_claim(claim.text, setting), claim.label or UNSETTLED

    return list(track(on_row_threads(assess, claims), "Claims", len(claims)))


def fit_softmax(cases: Sequence[Sequence[Signals]], right: Sequence[Sequence[int]], names: Sequence[str]) -> Signals:
    """The weights under which a softmax over each case's choices most likely picks one of its `right` ones."""
    width = max(map(len, cases))
    values = torch.zeros(len(cases), width, len(names), dtype=torch.float64)
    absent, wrong = (torch.full((len(cases), width), -torch.inf, dtype=torch.float64) for _ in range(2))
    for at, (choices, accepted) in enumerate(zip(cases, right, strict=True)):
        values[at, : len(choices)] = torch.tensor([[choice.get(name, 0.0) for name in names] for choice in choices])
        absent[at, : len(choices)] = 0
        wrong[at, list(accepted)] = 0
    weights = torch.zeros(len(names), dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=500, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        total = RIDGE * weights @ weights - ((values @ weights + absent).log_softmax(1) + wrong).logsumexp(1).sum()
        total.backward()
        return total

    optimizer.step(loss)
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}
