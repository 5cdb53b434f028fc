"""Fit the confidence and thresholds of `--method neunli` on the public data sets in DATA, into the model FOLDER.

python -m whyso.training.neunli.shipped DATA FOLDER
"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from whyso.api.library import Library
from whyso.evaluation.runner import facts_folder
from whyso.evaluation.sources import load
from whyso.progress import note
from whyso.reasoning.assessment import Assessment
from whyso.reasoning.choices import answer_signals
from whyso.reasoning.decision import Decision, sigmoid, softmax, weigh
from whyso.reasoning.result import SUPPORTED, UNSETTLED
from whyso.reasoning.statements import VERDICTS, Arbiter
from whyso.training.combiner import Solved, assessed_claims, assessed_questions, fit_decision
from whyso.training.shipped import calibration_claims

QUESTIONS = 150
CLAIM_STRIDE = 4
LEAST_SUPPORT = 0.2
"""The scorer only ranks, so the judge must see support in the one premise. This is twice what the default asks."""
PRECISION = 0.85
THRESHOLDS = (0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)

Outcome = tuple[float, bool]
"""A verdict's confidence, and whether it is right."""


def make_decision(data: Path, folder: Path) -> None:
    """On ARC dev questions that are not in QA-S. The scorer alone ranks the options."""
    science = load(data / "arc", "dev", [data / "worldtree", data / "openbookqa"])
    measured = [load(data / "regents", "dev"), load(data / "regents", "test")]
    taken = {question.id for dataset in measured for question in dataset.questions}
    free = [question for question in science.questions if question.id not in taken]
    library = Library.from_docs(facts_folder(science.facts), method="neunli", model=folder)
    questions = assessed_questions(library, [free[at * len(free) // QUESTIONS] for at in range(QUESTIONS)])
    claims = assessed_claims(library, calibration_claims(data)[::CLAIM_STRIDE])
    decision = fit_decision(library.pipeline.decision, questions, claims, ranking=("nearness",))
    decision = replace(
        decision,
        least_support=LEAST_SUPPORT,
        question_threshold=threshold("questions", list(_answers(decision, questions))),
        claim_threshold=threshold("claims", list(_verdicts(Arbiter(library.pipeline.assessor, decision), claims))),
    )
    (folder / "decision.json").write_text(json.dumps({"neunli": asdict(decision)}, indent=2) + "\n", encoding="utf-8")


def threshold(kind: str, outcomes: Sequence[Outcome]) -> float:
    """The lowest at which PRECISION of the verdicts are right, or else the highest."""
    for least in THRESHOLDS:
        rights = [right for confidence, right in outcomes if confidence >= least]
        if sum(rights) >= PRECISION * len(rights):
            break
    note(f"At the threshold {least}, {sum(rights)} of {len(rights)} verdicts on {kind} are right")
    return least


def _answers(decision: Decision, questions: Sequence[Solved]) -> Iterator[Outcome]:
    for options, key in questions:
        shares = softmax(np.array([weigh(decision.options, option.signals) for option in options]))
        if (best := options[shares.argmax()]).opinion.entailed >= LEAST_SUPPORT:
            yield sigmoid(weigh(decision.answer, answer_signals(shares.max(), best))), best is options[key]


def _verdicts(arbiter: Arbiter, claims: Sequence[tuple[Assessment, str]]) -> Iterator[Outcome]:
    for assessment, label in claims:
        guess, confidence = arbiter.guess(assessment)
        if guess != UNSETTLED:
            yield confidence, guess == label if label in VERDICTS else guess != SUPPORTED


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    make_decision(*map(Path, sys.argv[1:]))
