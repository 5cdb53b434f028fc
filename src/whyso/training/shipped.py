"""Make the default method's weights from the public data sets in DATA, into the model folder FOLDER.

python -m whyso.training.shipped judge DATA FOLDER
python -m whyso.training.shipped decision DATA FOLDER METHOD
"""

import json
import random
import sys
from dataclasses import asdict, replace
from pathlib import Path

from whyso.api.library import Library
from whyso.evaluation import datasets
from whyso.evaluation.runner import facts_folder, teach_solved
from whyso.models.hub import SMALL_JUDGE
from whyso.models.weights import Weights
from whyso.questions.question import Claim
from whyso.training.cloze import cloze_quiz
from whyso.training.combiner import Solved, assessed_claims, assessed_questions, fit_decision
from whyso.training.judge import train_judge
from whyso.training.judge_examples import HELD_OUT, claim_examples, question_examples, science_rows
from whyso.training.judge_operators import operator_examples
from whyso.training.judge_prose import prose_examples, read_generics

CALIBRATION_SUITES = ("fever", "contracts", "wice", "med")
CLAIMS_PER_SUITE = 250


def make_judge(data: Path, folder: Path) -> None:
    chance = random.Random(0)
    generics = read_generics(data, chance)
    generated = [*prose_examples(generics, chance), *operator_examples(generics, chance)]
    train_judge(SMALL_JUDGE, [*claim_examples(data, chance), *question_examples(data, chance)], generated, folder)


def make_decision(data: Path, folder: Path, method: str) -> None:
    """The large judge is slow, so `accurate` is fitted on a third of the cases."""
    library, stride = Library(method=method, model=folder), 3 if method == "accurate" else 1
    claims = assessed_claims(library, calibration_claims(data)[::stride]) if library.pipeline.assessor.panel else []
    questions = held_out_questions(data, folder, method, stride)
    if claims:
        book, quiz = cloze_quiz(data, library.pipeline.assessor.encoder)
        questions += assessed_questions(library, quiz[::stride], book)
    decision = fit_decision(library.pipeline.decision, questions, claims)
    entries = json.loads(Weights.load(folder).file("decision.json").read_bytes()) | {method: asdict(decision)}
    (folder / "decision.json").write_text(json.dumps(entries, indent=2) + "\n", encoding="utf-8")


def held_out_questions(data: Path, folder: Path, method: str, stride: int = 1) -> list[Solved]:
    """ARC's only: OpenBookQA's facts do not settle its questions.

    Half are asked with the other train questions taught, so that their votes get a weight.
    """
    unseen = datasets.arc(data / "arc", "train", "both").questions[::HELD_OUT]
    questions = unseen[::stride]
    solved = datasets.worldtree(data / "worldtree", "train")
    solved = replace(solved, questions=tuple(question for question in solved.questions if question not in unseen))
    plain, taught = (Library.from_docs(facts_folder(science_rows(data)), method=method, model=folder) for _ in range(2))
    teach_solved(taught, solved)
    return assessed_questions(plain, questions[::2]) + assessed_questions(taught, questions[1::2])


def calibration_claims(data: Path) -> list[Claim]:
    """In the suites' order, so that claims on the same evidence follow each other."""
    suites = [datasets.suite(data / "suites" / name).claims for name in CALIBRATION_SUITES]
    return [rows[at] for rows in suites for at in sorted(random.Random(0).sample(range(len(rows)), CLAIMS_PER_SUITE))]


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["judge", data_path, model_path]:
            make_judge(Path(data_path), Path(model_path))
        case ["decision", data_path, model_path, method_name]:
            make_decision(Path(data_path), Path(model_path), method_name)
        case _:
            sys.exit(__doc__)
