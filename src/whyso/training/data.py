"""The data sets of a training run, from public folders and from users' own quizzes and documents."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from whyso.documents import read_document
from whyso.errors import InputError
from whyso.evaluation.datasets import Dataset, Split, TableFact
from whyso.evaluation.sources import has_splits, load
from whyso.progress import note
from whyso.questions.question import Question
from whyso.selection.grounding import is_grounding
from whyso.store.files import existing, files_under, is_document
from whyso.store.knowledge import wording

HELD_OUT = 0.15
FEWEST_TO_HOLD_OUT = 40


def training_data(
    paths: Sequence[Path],
    docs: Sequence[Path] = (),
    facts: Sequence[Path] = (),
    dev: Path | None = None,
    keys_from: int | None = None,
) -> tuple[list[Dataset], Dataset | None]:
    """What to train on, and what to choose the best epoch on.

    That is `dev`, else the first data set's dev split, else a share of its questions if it has enough.
    """

    def prepared(path: Path, split: Split) -> Dataset:
        return _with_facts(_trainable(load(path, split, facts, keys_from), path), docs, path)

    datasets = [prepared(path, "train") for path in paths]
    if dev or has_splits(paths[0]):
        return _merged(datasets), prepared(dev or paths[0], "dev")
    first = datasets[0]
    if len(first.questions) < FEWEST_TO_HOLD_OUT:
        return _merged(datasets), None
    shuffled = tuple(random.Random(0).sample(first.questions, len(first.questions)))
    cut = round(HELD_OUT * len(shuffled))
    return _merged([replace(first, questions=shuffled[cut:]), *datasets[1:]]), replace(first, questions=shuffled[:cut])


def _trainable(dataset: Dataset, path: Path) -> Dataset:
    def usable(question: Question) -> bool:
        labels = [option.label for option in question.options]
        return len(labels) > 1 and len(question.keys) == 1 and question.keys[0] in labels

    questions = tuple(filter(usable, dataset.questions))
    if not questions:
        raise InputError(f"{path} has no question to train on. Each needs two or more options, and one key.")
    if skipped := len(dataset.questions) + len(dataset.claims) - len(questions):
        note(f"{path}: left out {skipped:,} of its rows, since training needs options and exactly one key.")
    if not has_splits(path):
        # Users' ids may be missing or repeated, and gold facts are kept by id.
        questions = tuple(replace(question, id=f"{path}:{at}") for at, question in enumerate(questions))
    return replace(dataset, questions=questions, claims=())


def _with_facts(dataset: Dataset, docs: Sequence[Path], path: Path) -> Dataset:
    """Add the sentences of the documents. A question's `evidence` lists its gold facts."""
    sentences: dict[str, str] = {}
    for root in map(existing, docs or filter(None, [dataset.docs])):
        for file in (file for file in files_under(root) if file == root or is_document(file)):
            sentences |= {wording(fact.text): fact.reading for fact in read_document(file, str(file)).facts}
    explanations = dict(dataset.explanations)
    for question in dataset.questions:
        if question.evidence:
            sentences |= {wording(text): text for text in question.evidence if wording(text) not in sentences}
            explanations[question.id] = tuple(dict.fromkeys(map(wording, question.evidence)))
    facts = (*dataset.facts, *(TableFact(uid, text, "docs", is_grounding(text)) for uid, text in sentences.items()))
    if not facts:
        raise InputError(f"The questions in {path} have no facts to be answered from. Name documents with --docs.")
    return replace(dataset, facts=facts, explanations=explanations)


def _merged(datasets: Sequence[Dataset]) -> list[Dataset]:
    """Data sets with the same facts become one. WorldTree's questions are ARC's, and count once."""
    by_facts: dict[tuple[TableFact, ...], Dataset] = {}
    for dataset in datasets:
        known = by_facts.setdefault(dataset.facts, dataset)
        questions = tuple(dict.fromkeys(known.questions + dataset.questions))
        explanations = {**dataset.explanations, **known.explanations}
        by_facts[dataset.facts] = replace(known, questions=questions, explanations=explanations)
    return list(by_facts.values())
