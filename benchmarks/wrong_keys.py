"""How well `whyso audit` finds wrong keys: `python benchmarks/wrong_keys.py SUITE`.

A seeded tenth of the suite's keys are changed to another option. The questions are answered once, since an answer
does not depend on the key, and the audit's verdicts are then taken for many seeds.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from whyso import Library
from whyso.evaluation.datasets import suite
from whyso.questions.question import Question
from whyso.reasoning.audit.findings import AMBIGUOUS, CONTRADICTED, SUPPORTED, UNCOVERED
from whyso.reasoning.audit.keys import rule_on_key
from whyso.reasoning.result import AskResult

CHANGED_SHARE = 0.1
VERDICTS = (CONTRADICTED, AMBIGUOUS, UNCOVERED, SUPPORTED)


def tally(cases: Sequence[tuple[Question, AskResult]], seeds: range) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {"changed": Counter(), "untouched": Counter()}
    for seed in seeds:
        chance = random.Random(seed)
        changed = set(chance.sample(range(len(cases)), round(CHANGED_SHARE * len(cases))))
        for at, (question, result) in enumerate(cases):
            if at in changed:
                wrong = [option.label for option in question.options if option.label not in question.keys]
                question = replace(question, keys=(chance.choice(wrong),))
            counts["changed" if at in changed else "untouched"][rule_on_key(question, result).verdict] += 1
    return counts


def print_table(cases: Sequence[tuple[Question, AskResult]], seeds: int) -> None:
    print(f"| Keys | Seeds | {' | '.join(VERDICTS)} |\n|---|---|{'---|' * len(VERDICTS)}")
    for count in (1, seeds):
        for keys, counts in tally(cases, range(count)).items():
            shares = " | ".join(f"{counts[verdict] / counts.total():.1%}" for verdict in VERDICTS)
            print(f"| {counts.total() // count} {keys} | {count} | {shares} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--library", type=Path, help="a library to audit against, in place of the suite's documents")
    parser.add_argument("--method", default="default")
    parser.add_argument("--seeds", type=int, default=100)
    arguments = parser.parse_args()
    questions = [question for question in suite(arguments.suite).questions if question.keys]
    if arguments.library:
        library = Library(arguments.library, method=arguments.method)
    else:
        library = Library.from_docs(arguments.suite / "docs", method=arguments.method)
    print_table(list(zip(questions, library.run(questions), strict=True)), arguments.seeds)


if __name__ == "__main__":
    main()
