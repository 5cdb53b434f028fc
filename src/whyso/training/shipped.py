"""Make the default method's weights from the public data sets in DATA and the texts in WRITTEN, into FOLDER.

python -m whyso.training.shipped judges DATA WRITTEN FOLDER
python -m whyso.training.shipped decision DATA WRITTEN FOLDER METHOD
"""

import json
import random
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from whyso.api.library import Library
from whyso.evaluation import datasets
from whyso.evaluation.runner import facts_folder, teach_solved
from whyso.models.hub import BASE_JUDGE, SMALL_JUDGE
from whyso.models.weights import Weights
from whyso.questions.question import Claim
from whyso.store.knowledge import Knowledge
from whyso.training.cloze import cloze_quiz
from whyso.training.combiner import Solved, assessed_claims, assessed_questions, fit_decision
from whyso.training.judge import Example, train_judge
from whyso.training.judge_examples import HELD_OUT, claim_examples, question_examples, science_rows
from whyso.training.judge_operators import operator_examples
from whyso.training.judge_prose import prose_examples, read_generics
from whyso.training.judge_written import passage_examples, read_textbook, textbook_examples

CALIBRATION_SUITES = ("fever", "contracts", "wice", "med")
CLAIMS_PER_SUITE = 250
PASSES = {
    # questions, entailment pairs, operators, generated prose, written texts
    SMALL_JUDGE: ((1, 1, 1, 0.85, 0), (0.25, 0.17, 0.4, 0.16, 2)),
    BASE_JUDGE: ((0.63, 0.085, 0.4, 0.1, 0), (0.2, 0.1, 0.2, 0.06, 1)),
}
"""How many times a judge sees each kind of example, early and late in its training."""


def make_judges(data: Path, written: Path, folder: Path) -> None:
    chance = random.Random(0)
    generics = read_generics(data, chance)
    passages = [example for kind in ("agreements", "articles") for example in passage_examples(written / kind, chance)]
    kinds = (
        list(question_examples(data, chance)),
        list(claim_examples(data, chance)),
        list(operator_examples(generics, chance)),
        list(prose_examples(generics, chance)),
        [*passages, *textbook_examples(written / "textbooks", chance)],
    )
    for judge, phases in PASSES.items():
        early, late = (_mixed(kinds, passes, chance) for passes in phases)
        train_judge(judge, early, late, folder)


def _mixed(kinds: Sequence[list[Example]], passes: Sequence[float], chance: random.Random) -> list[Example]:
    return [
        example
        for kind, times in zip(kinds, passes, strict=True)
        for example in kind * int(times) + chance.sample(kind, round(times % 1 * len(kind)))
    ]


def make_decision(data: Path, written: Path, folder: Path, method: str) -> None:
    """The entry that `folder` now has decides which cases the larger judges read."""
    library = Library(method=method, model=folder)
    claims = assessed_claims(library, calibration_claims(data)) if library.pipeline.assessor.panel else []
    questions = held_out_questions(data, folder, method)
    if claims:
        encoder = library.pipeline.assessor.encoder
        book, quiz = cloze_quiz(data, encoder)
        questions += assessed_questions(library, quiz, book)
        sections, exercises = read_textbook(written / "textbooks")
        quiz = [exercise.question for exercise in exercises if exercise.held_out]
        questions += assessed_questions(library, quiz, Knowledge.of(sections, encoder))
    decision = fit_decision(library.pipeline.decision, questions, claims)
    entries = json.loads(Weights.load(folder).file("decision.json").read_bytes()) | {method: asdict(decision)}
    (folder / "decision.json").write_text(json.dumps(entries, indent=2) + "\n", encoding="utf-8")


def held_out_questions(data: Path, folder: Path, method: str) -> list[Solved]:
    """ARC's only: OpenBookQA's facts do not settle its questions.

    Half are asked with the other train questions taught, so that their votes get a weight.
    """
    unseen = datasets.arc(data / "arc", "train", "both").questions[::HELD_OUT]
    solved = datasets.worldtree(data / "worldtree", "train")
    solved = replace(solved, questions=tuple(question for question in solved.questions if question not in unseen))
    plain, taught = (Library.from_docs(facts_folder(science_rows(data)), method=method, model=folder) for _ in range(2))
    teach_solved(taught, solved)
    return assessed_questions(plain, unseen[::2]) + assessed_questions(taught, unseen[1::2])


def calibration_claims(data: Path) -> list[Claim]:
    """In the suites' order, so that claims on the same evidence follow each other."""
    suites = [datasets.suite(data / "suites" / name).claims for name in CALIBRATION_SUITES]
    return [rows[at] for rows in suites for at in sorted(random.Random(0).sample(range(len(rows)), CLAIMS_PER_SUITE))]


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["judges", data_path, written_path, model_path]:
            make_judges(Path(data_path), Path(written_path), Path(model_path))
        case ["decision", data_path, written_path, model_path, method_name]:
            make_decision(Path(data_path), Path(written_path), Path(model_path), method_name)
        case _:
            sys.exit(__doc__)
