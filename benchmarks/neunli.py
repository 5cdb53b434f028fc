"""The tables of docs/neunli.md.

    python benchmarks/neunli.py DATA WORK [TABLE...]

DATA holds arc/, worldtree/, openbookqa/ and regents/. Models and finished rows are kept in WORK, so a run can resume.
The tables are relations, comparisons, premises, explanations and speed; all of them by default.
`scorer` trains the shipped Poincaré model again, into WORK/poincare.
"""

import sys
import time
from pathlib import Path

from neunli_bench import NEURAL, SHALLOW, SPLITS, Bench

from whyso.evaluation.baselines import one_at_a_time
from whyso.evaluation.metrics import Estimate, paired_test
from whyso.reasoning.neunli.model import SHIPPED_NEUNLI, classifier_in
from whyso.training.neunli.relations import macro_f1, quality, train_classifier
from whyso.training.neunli.word_pairs import split_by_pair, split_by_word, word_pairs

TIMED_QUESTIONS = 30
UNSEEN_EPOCHS = 2
FIGURE = Path(__file__).parents[1] / "docs" / "images" / "neunli-premises.png"
CURVES = ("NeuNLI", "NeuNLI, no reasoning", "NeuNLI-E", "NeuNLI-E, no reasoning")


def relations(bench: Bench) -> None:
    """Table 6. The classifier for unseen words is trained without those words, for half as many epochs."""
    pairs, unseen = word_pairs(), bench.work / "unseen"
    if not (unseen / "relations-head.safetensors").is_file():
        train_classifier(split_by_word, unseen, epochs=UNSEEN_EPOCHS)
    tests = (SHIPPED_NEUNLI, split_by_pair(pairs).test), (unseen, split_by_word(pairs).test)
    found = [quality(classifier_in(folder), test) for folder, test in tests]
    rows = [
        [relation.label, f"{sum(pair.relation is relation for pair in pairs):,}"]
        + [f"{value:.2f}" for split in found for value in split[relation]]
        for relation in found[0]
    ]
    rows.append(["macro F1", f"{len(pairs):,}", *(cell for own in found for cell in ("", "", f"{macro_f1(own):.3f}"))])
    print_table(["Relation", "Pairs", "P", "R", "F1", "Unseen P", "R", "F1"], rows)
    print(f"Test pairs: {len(tests[0][1]):,}, and {len(tests[1][1]):,} of unseen words\n")


def comparisons(bench: Bench) -> None:
    """Table 4. Each p-value is against NeuNLI on the same questions."""
    rows = []
    for name in (*SHALLOW, "Word vectors only", "HyperQA", *NEURAL):
        rows.append([name])
        for split in SPLITS:
            right, ours = (bench.outcomes(system, split)["right"] for system in (name, "NeuNLI"))
            rows[-1] += [str(Estimate.of(right)), f"{paired_test(right, ours):.2g}" if name != "NeuNLI" else ""]
    print_table(["Method", *(cell for split in SPLITS for cell in (f"{split} ({len(bench.cases(split))})", "p"))], rows)


def premises(bench: Bench) -> None:
    """Figure 3."""
    from matplotlib.figure import Figure

    figure, counts = Figure(figsize=(9, 3.4), layout="constrained"), range(1, 6)
    for axes, split in zip(figure.subplots(1, 2, sharey=True), SPLITS[:2], strict=True):
        curves = {n: [100 * Estimate.of(bench.outcomes(n, split, k)["right"]).mean for k in counts] for n in CURVES}
        for at, (name, accuracies) in enumerate(curves.items()):
            axes.plot(counts, accuracies, "--s" if at % 2 else "-o", color=f"C{at // 2}", label=name, alpha=0.8)
        axes.set(title=split, xlabel="Premises", ylabel="Accuracy, %", xticks=counts)
        print_table([split, *map(str, counts)], [[name, *(f"{a:.1f}" for a in own)] for name, own in curves.items()])
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center")
    figure.savefig(FIGURE, dpi=100)


def explanations(bench: Bench) -> None:
    """In place of Table 7: how often the premise cited for the right option is in WorldTree's gold explanation."""
    names = ("Solr only", "NaturalLI", "Word vectors only", "HyperQA", "Plain BERT", "NeuNLI, no reasoning", "NeuNLI")
    gold = {name: bench.outcomes(name, SPLITS[2])["gold"] for name in names}
    rows = [[name, str(Estimate.of(own)), f"{paired_test(own, gold['NeuNLI']):.2g}"] for name, own in gold.items()]
    print_table(["Method", "Cited premise is gold", "p"], rows)
    for split in SPLITS:
        edited = Estimate.of(bench.outcomes("NeuNLI", split)["edited"])
        print(f"{split}: the chosen option's path has an edit in {edited}")


def speed(bench: Bench) -> None:
    """In CPU seconds, with the networks loaded and nothing remembered. Both sides share parsing and retrieval."""
    reasoner, cases = bench.reasoner(SHIPPED_NEUNLI), bench.cases(SPLITS[0])
    cases = [case.with_premises(reasoner.limits.premises) for case in cases]
    one_at_a_time.best_path(reasoner, cases[-1].goals[0])
    seconds, answers, paths = [0.0, 0.0], 0, []
    for case in cases[:TIMED_QUESTIONS]:
        started = time.process_time()
        ours = reasoner.best_paths(case.goals)
        halfway = time.process_time()
        printed = [one_at_a_time.best_path(reasoner, goal) for goal in case.goals]
        seconds = [seconds[0] + halfway - started, seconds[1] + time.process_time() - halfway]
        answers += case.choice([path.score for path in ours]) == case.choice([path.score for path in printed])
        paths += [one == other for one, other in zip(ours, printed, strict=True)]
    each = [total / TIMED_QUESTIONS for total in seconds]
    print(
        f"A question takes {each[0]:.2f} s, and {each[1]:.1f} s one candidate at a time: {each[1] / each[0]:.1f} times"
    )
    print(f"The same answer for {answers} of {TIMED_QUESTIONS}; the same path for {sum(paths)} of {len(paths)} options")


def scorer(bench: Bench) -> None:
    print(f"Wrote {bench.tuned('poincare')}")


def print_table(header: list[str], rows: list[list[str]]) -> None:
    print("\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)) + "\n", flush=True)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (relations, comparisons, premises, explanations, speed)}
    jobs = tables | {"scorer": scorer}
    if len(sys.argv) < 3 or not jobs.keys() >= set(sys.argv[3:]):
        sys.exit(__doc__)
    shared = Bench(Path(sys.argv[1]), Path(sys.argv[2]))
    for table_name in sys.argv[3:] or tables:
        jobs[table_name](shared)
