"""Whether whyso knows when its documents do not settle a question.

    python benchmarks/doubt.py SUITES

Asks the psychology questions of the wrong book, and then of the right book less the evidence that was cited.
"""

import sys
from pathlib import Path

from whyso import Library
from whyso.evaluation.datasets import suite
from whyso.models.terms import terms
from whyso.selection import Requirements

REMOVALS = 100


def restates(result):
    """A test for the cited sentences, and for any other that holds every term of the answer."""
    cited = {evidence.quote for evidence in result.evidence}
    answer = set(terms(next(option.text for option in result.options if option.label == result.answer)))
    return lambda fact: fact.quote in cited or bool(answer and answer <= set(terms(fact.reading)))


def main(suites):
    questions = suite(suites / "psychology").questions
    wrong_book = list(Library.from_docs(suites / "hf-course" / "docs").run(questions))
    print(f"Wrong book: {sum(r.verdict == 'answered' for r in wrong_book)} of {len(questions)} answered")

    library = Library.from_docs(suites / "psychology" / "docs")
    questions = questions[:: len(questions) // REMOVALS]
    answered = [(q, r) for q, r in zip(questions, library.run(questions), strict=True) if r.verdict == "answered"]
    kept = changed = 0
    for question, before in answered:
        (after,) = library.run([question], requirements=Requirements(avoid=[restates(before)]))
        kept += after.answer == before.answer
        changed += after.answer not in (None, before.answer)
    print(f"Evidence removed: of {len(answered)} answers, {kept} stand, {changed} change, and the rest are unsettled")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
