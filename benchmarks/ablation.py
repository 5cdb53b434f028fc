"""What each stage adds to the default method, on the plain multiple-choice questions of two dev sets.

    python benchmarks/ablation.py DATA

Stages are switched off; no weight is fitted again.
"""

import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from whyso import Library
from whyso.evaluation import datasets
from whyso.evaluation.runner import facts_folder
from whyso.logic import Attempt
from whyso.models.judge import Judge
from whyso.reasoning.decision import weigh
from whyso.reasoning.judging import Panel
from whyso.training.combiner import JUDGE_SIGNALS, RETRIEVAL_SIGNALS, assessed_questions


def accuracy(assessed, weights):
    picks = [np.argmax([weigh(weights, option.signals) for option in options]) == key for options, key in assessed]
    return 100 * np.mean(picks)


def ablate(library, questions):
    assessor, weights = library.pipeline.assessor, library.pipeline.decision.options
    whole = assessed_questions(library, questions)
    assessor.prover = SimpleNamespace(attempt=lambda hypothesis, facts: Attempt(hypothesis))
    unproved = assessed_questions(library, questions)
    assessor.panel = Panel(assessor.panel.judges[:1])
    small = assessed_questions(library, questions)
    assessor.panel = Panel((Judge(),))
    stock = assessed_questions(library, questions)
    return len(whole), {
        "The best fact's cosine": accuracy(whole, {"cosine": 1}),
        "All retrieval signals": accuracy(whole, {name: weights[name] for name in RETRIEVAL_SIGNALS}),
        "The stock small judge alone": accuracy(stock, {name: weights[name] for name in JUDGE_SIGNALS}),
        "The trained small judge alone": accuracy(small, {name: weights[name] for name in JUDGE_SIGNALS}),
        "Retrieval and the stock small judge": accuracy(stock, weights),
        "Retrieval and the trained small judge": accuracy(small, weights),
        "Those and the base judge on close cases": accuracy(unproved, weights),
        "Those and the prover: `default`": accuracy(whole, weights),
    }


def main(data):
    worldtree, psychology = (
        datasets.worldtree(data / "worldtree", "dev"),
        datasets.suite(data / "suites" / "psychology"),
    )
    science_count, science = ablate(Library.from_docs(facts_folder(worldtree.facts)), worldtree.questions)
    book_count, book = ablate(Library.from_docs(psychology.docs), psychology.questions)
    print(f"| Options ranked by | WorldTree dev ({science_count}) | psychology ({book_count}) |\n|---|---|---|")
    for name in science:
        print(f"| {name} | {science[name]:.1f} | {book[name]:.1f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
