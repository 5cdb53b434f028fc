"""The prover's figures, with no judge: `python benchmarks/proofs.py DATA`.

DATA holds the folders natlog and suites. Times are CPU time, with the parser loaded and no parse cached.
"""

import argparse
import csv
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from time import process_time

from whyso import Library, verify
from whyso.documents import Fact, read_markdown
from whyso.evaluation.datasets import suite
from whyso.kernel.tokens import tokenize
from whyso.logic import Prover
from whyso.logic.parsing import parse
from whyso.logic.polarities import word_polarities
from whyso.models.terms import terms
from whyso.questions.forms import question_form
from whyso.questions.hypotheses import hypotheses
from whyso.reasoning.evidence import gather
from whyso.reasoning.retrieval import queries_for
from whyso.selection import Requirements

RETRIEVED = 30
SIGNS = {"upward": "+", "downward": "-", "non-monotone": "="}
VERDICTS = {(True, False): "supported", (False, True): "refuted", (True, True): "conflicting"}

Case = tuple[str, Sequence[Fact], str]
"""A hypothesis, its facts and its label."""


def share(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}% ({part}/{whole})" if whole else "none"


def polarity(gold: Path) -> None:
    pairs: list[tuple[str, str]] = []
    for row in csv.DictReader(gold.read_text().splitlines()):
        marked = word_polarities(parse(tokenize(row["Sentence"])))
        pairs += zip(row["Polarity"].split(), (SIGNS[mark] for _, mark in marked), strict=True)
    right, opposite = sum(a == b for a, b in pairs), sum({a, b} == {"+", "-"} for a, b in pairs)
    print(f"token polarity: {share(right, len(pairs))} right, {share(opposite, len(pairs))} opposite")


def claims(folder: Path) -> Iterator[Case]:
    """Of a long document, the facts that share most terms with the claim stand in for retrieval."""
    for claim in suite(folder).claims:
        wanted, facts = set(terms(claim.text)), [fact for text in claim.evidence for fact in facts_of(text)]
        facts.sort(key=lambda fact: -len(wanted.intersection(terms(fact.text))))
        yield claim.text, facts[:RETRIEVED], claim.label


@cache
def facts_of(text: str) -> Sequence[Fact]:
    return read_markdown(text, "evidence").facts


def options(folder: Path) -> Iterator[Case]:
    """Each option of each plain question, with the facts that the default method retrieves for it."""
    library = Library.from_docs(folder / "docs")
    assessor, knowledge = library.pipeline.assessor, library.knowledge()
    for question in suite(folder).questions:
        form = question_form(question)
        if form.truth or form.negated or form.compounds:
            continue
        texts = [option.text for option in form.parts]
        made = hypotheses(form.stem, texts)
        queries = queries_for([hypothesis.text for hypothesis in made], texts, assessor.encoder)
        for option, hypothesis, query in zip(form.parts, made, queries, strict=True):
            found = gather(query, knowledge, assessor.method, assessor.theta, Requirements())
            label = "supported" if option.label in question.keys else "not_supported"
            yield hypothesis.core, () if hypothesis.scenario else found.selected + found.others, label


def measure(name: str, cases: Iterator[Case]) -> None:
    counts, gaps, searches, proofs = Counter(), Counter(), [], []
    for hypothesis, facts, label in cases:
        parse.cache_clear()
        start = process_time()
        attempt = Prover().attempt(hypothesis, facts)
        searches.append(process_time() - start)
        counts[VERDICTS.get((bool(attempt.support), bool(attempt.refutation))), label] += 1
        proofs += [json.dumps(proved.proof) for proved in (attempt.support, attempt.refutation) if proved]
        if attempt.gap:
            gaps[attempt.gap.kind, label == "supported"] += 1
    replays = []
    for proof in map(json.loads, proofs):
        tokenize.cache_clear()
        start = process_time()
        verify(proof)
        replays.append(process_time() - start)
    supported = sum(count for (_, label), count in counts.items() if label == "supported")
    proved = {pair: count for pair, count in counts.items() if pair[0]}
    right = sum(count for (verdict, label), count in proved.items() if verdict == label)
    print(f"{name}: {share(counts['supported', 'supported'], supported)} of the supported are proved")
    print(f"  proved verdicts that match the label: {share(right, sum(proved.values()))}")
    print(f"  median search {1000 * median(searches):.1f} ms, verify {1000 * median(replays or [0]):.2f} ms")
    for kind in sorted({kind for kind, _ in gaps}):
        print(f"  {kind} gaps labelled supported: {share(gaps[kind, True], gaps[kind, True] + gaps[kind, False])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("suites", nargs="*", default=["med", "everyday", "fever", "wice", "contracts", "psychology"])
    arguments = parser.parse_args()
    polarity(arguments.data / "natlog" / "polarity_gold.csv")
    for name in arguments.suites:
        folder = arguments.data / "suites" / name
        measure(name, options(folder) if (folder / "docs").is_dir() else claims(folder))
