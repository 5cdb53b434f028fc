"""Blanks answered with their options hidden: `python benchmarks/open_answers.py SUITE`.

An answer is exact if it has the key's terms, apart from those that the stem supplies. It matches if it is exact, or
if one of the two only leaves out words of the other ("Maslow", "Abraham Maslow"). Other synonyms count as wrong.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from whyso import Library
from whyso.evaluation.datasets import suite
from whyso.models.terms import terms
from whyso.questions.question import Question
from whyso.questions.short_answers import same_answer
from whyso.questions.stems import BLANK
from whyso.reasoning.result import ANSWERED, AskResult


def is_right(question: Question, answer: str | None, *, exact: bool = False) -> bool:
    key = next(option.text for option in question.options if option.label in question.keys)
    keys, parts, given = key.split(";"), (answer or "").split(";"), set(terms(question.stem))

    def agree(wanted: str, part: str) -> bool:
        own = set(terms(wanted)) - given
        return (bool(own) and own == set(terms(part)) - given) or (not exact and same_answer(wanted, part))

    return len(keys) == len(parts) and all(map(agree, keys, parts))


def figures(cases: Sequence[tuple[Question, AskResult]]) -> dict[str, str]:
    flags = {
        "Best guess matches": [is_right(question, result.best_guess) for question, result in cases],
        "Best guess is exact": [is_right(question, result.best_guess, exact=True) for question, result in cases],
        "A proposal matches": [any(is_right(q, option.text) for option in result.options) for q, result in cases],
        "Answered": [result.verdict == ANSWERED for _, result in cases],
        "Matches when answered": [is_right(q, result.answer) for q, result in cases if result.verdict == ANSWERED],
    }
    return {name: f"{sum(found) / (len(found) or 1):.1%} of {len(found)}" for name, found in flags.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--library", type=Path, help="a library of the suite's documents, if there is one")
    arguments = parser.parse_args()
    blanks = [
        question for question in suite(arguments.suite).questions if question.keys and BLANK.search(question.stem)
    ]
    library = Library(arguments.library) if arguments.library else Library.from_docs(arguments.suite / "docs")
    results = library.run([replace(question, options=(), keys=()) for question in blanks])
    for name, figure in figures(list(zip(blanks, results, strict=True))).items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
