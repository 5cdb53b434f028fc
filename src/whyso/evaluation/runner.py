"""Run a data set through the public `Library`, as a user's questions would be."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from whyso.api.library import Library, Scope
from whyso.errors import InputError
from whyso.evaluation.datasets import Dataset, TableFact
from whyso.evaluation.scores import Scores, is_labelled, score
from whyso.models.hub import cache_folder
from whyso.questions.question import BadRow, Claim, Question
from whyso.reasoning.result import AskResult, CheckResult
from whyso.store.knowledge import wording


@dataclass(frozen=True)
class Run:
    scores: Scores
    seconds: float
    """From the first row to the last, loading the models included and indexing not."""
    results: Sequence[AskResult | CheckResult | BadRow]


def evaluate(library: Library, rows: Sequence[Question | Claim], scope: Scope | None = None) -> Run:
    if not any(map(is_labelled, rows)):
        raise InputError("No row has an answer key or a label, so there is nothing to score. Use `whyso ask --file`.")
    if claim := next((row for row in rows if isinstance(row, Claim) and not row.label), None):
        raise InputError(f"The claim {claim.id or claim.text!r} has no label. Give it one, or leave it out.")
    started = time.perf_counter()
    results = list(library.run(rows, **(scope or {})))
    seconds = time.perf_counter() - started
    return Run(score(list(zip(rows, results, strict=True))), seconds, results)


def facts_folder(facts: Sequence[TableFact]) -> Path:
    """The facts as documents in the user's cache: a file for each table, a paragraph for each fact."""
    folder = cache_folder("facts") / hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
    folder.mkdir(exist_ok=True)
    tables = defaultdict(list)
    for fact in facts:
        tables[fact.table].append(fact.text)
    for table, texts in tables.items():
        path, data = folder / f"{table}.md", "\n\n".join(texts).encode() + b"\n"
        if not path.is_file() or path.read_bytes() != data:
            path.write_bytes(data)
    return folder


def teach_solved(library: Library, solved: Dataset) -> None:
    """Let the gold facts of `solved` vote. The few that the library does not read as one sentence are left out."""
    known = {wording(fact.text) for fact in library.knowledge().index.facts}
    texts = {fact.uid: fact.text for fact in solved.facts if wording(fact.text) in known}
    questions = [
        replace(question, evidence=evidence)
        for question in solved.questions
        if (evidence := tuple(texts[uid] for uid in solved.explanations.get(question.id, ()) if uid in texts))
    ]
    if not questions:
        raise InputError("--votes needs train questions with gold facts, as WorldTree and OpenBookQA have.")
    library.teach_solved(questions)
