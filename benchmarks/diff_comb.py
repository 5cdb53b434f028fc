"""The tables of docs/diff-comb.md: `python benchmarks/diff_comb.py DATA TABLE...`.

DATA holds the folders worldtree and arc. Models and finished rows are kept under --work, and are not made again.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from diff_comb_bench import END_TO_END, Bench, Figures, exact, figures, sample, theta_of
from matplotlib.figure import Figure

from whyso.evaluation.baselines import diff_explainer, retrieval_only
from whyso.evaluation.baselines.bert import BertReader
from whyso.evaluation.baselines.explanation_lp import search_theta
from whyso.evaluation.datasets import Dataset, conceptnet_facts, wordnet_facts
from whyso.evaluation.explainer import Explainer, Prediction, joined_hypotheses
from whyso.evaluation.figures import accuracy, mean_average_precision
from whyso.models.terms import terms
from whyso.selection import Theta

Rows = Iterator[tuple[str, Figures]]
K_VALUES = (1, 2, 3, 5, 10, 20, 30, 40, 50)
SMALL_TRAIN, SMALL_TEST, SMALL_K = 400, 300, 5


def worldtree(bench: Bench) -> Rows:
    """Table 1, with the ablation."""

    def measured(explainer: Explainer, predict) -> Figures:
        return figures(predict, bench.dev, bench.test) | {"MAP": mean_average_precision(explainer, bench.dev)}

    def retrieval() -> Figures:
        explainer = bench.explainer(bench.retriever)
        return measured(
            explainer, lambda d: retrieval_only.predict(explainer, d.questions, explainer.retrieve(d.questions, 20))
        )

    def explanation_lp() -> Figures:
        explainer = bench.explainer(bench.retriever)
        return measured(explainer, exact(explainer, searched_theta(bench)))

    def diff_comb(folder: Path, votes: bool = False) -> Figures:
        explainer = bench.explainer(folder)
        if votes:
            explainer.teach(bench.train)
        return measured(explainer, exact(explainer, theta_of(folder)))

    def trained(name: str, **changes) -> Figures:
        return diff_comb(bench.model(name, replace(END_TO_END, start=bench.retriever, **changes), bench.train))

    rows = {
        "shipped": partial(diff_comb, bench.shipped),
        "shipped-with-votes": partial(diff_comb, bench.shipped, votes=True),
        "retrieval-only": retrieval,
        "explanation-lp": explanation_lp,
        "answer-and-explanation": partial(trained, "answer-and-explanation"),
        "answer-only": partial(trained, "answer-only", explanation_weight=0, through_solver="both", interpolation=152),
        "detached": partial(trained, "detached", explanation_weight=0, through_solver="none"),
    }
    return ((name, bench.row(name, measure)) for name, measure in rows.items())


@cache
def searched_theta(bench: Bench) -> Theta:
    explainer, questions = bench.explainer(bench.retriever), sample(bench.train, 1000).questions
    return search_theta(explainer, questions, explainer.retrieve(questions, 20), trials=30)


def small(bench: Bench) -> Rows:
    """The slow baselines and ours, each with one epoch on the same few questions, and scored on the same sample."""
    train, test = sample(bench.train, SMALL_TRAIN), sample(bench.test, SMALL_TEST)
    settings = replace(END_TO_END, start=bench.retriever, retrieved=SMALL_K, shortlist=SMALL_K, batch=8)

    def diff_comb() -> Figures:
        folder = bench.model("small-diff-comb", settings, train)
        return figures(exact(bench.explainer(folder), theta_of(folder), SMALL_K), bench.dev, test)

    def relaxed() -> Figures:
        folder = bench.model("small-diff-explainer", settings, train, diff_explainer.RelaxedLayer())
        explainer = bench.explainer(folder)

        def predict(dataset: Dataset) -> list[Prediction]:
            retrieved = explainer.retrieve(dataset.questions, SMALL_K)
            return diff_explainer.predict(explainer, dataset.questions, retrieved, theta_of(folder))

        return figures(predict, bench.dev, test)

    def bert(k: int) -> Figures:
        explainer = bench.explainer(bench.retriever)

        def inputs(dataset: Dataset) -> tuple:
            return dataset.questions, [[c.top(k) for c in found] for found in explainer.retrieve(dataset.questions, 3)]

        reader = BertReader(explainer)
        reader.fit(*inputs(train))
        return {"test": accuracy(reader.predict(*inputs(test)))}

    rows = {
        "small-diff-comb": diff_comb,
        "small-diff-explainer": relaxed,
        "small-bert": partial(bert, 0),
        "small-bert-with-facts": partial(bert, 3),
    }
    return ((name, bench.row(name, measure)) for name, measure in rows.items())


def arc(bench: Bench) -> Rows:
    """Table 3: the stock encoder, trained on ARC's answers and nothing else."""

    def measure(name: str, part: str, epochs: int) -> Figures:
        folder = bench.model(name, replace(END_TO_END, epochs=epochs, explanation_weight=0), bench.arc("train", part))
        return figures(exact(bench.explainer(folder), theta_of(folder)), bench.arc("dev"), bench.arc("test"))

    for name, part, epochs in (("arc", "challenge", 2), ("arc-with-easy", "both", 1)):
        yield name, bench.row(name, partial(measure, name, part, epochs))


def grounding(bench: Bench) -> Rows:
    """With ConceptNet's and WordNet's is-a facts: those whose terms all occur in the facts or the dev questions."""

    def measure() -> Figures:
        texts = [fact.text for fact in bench.dev.facts] + [h for q in bench.dev.questions for h in joined_hypotheses(q)]
        known = {term for text in texts for term in terms(text)}
        pairs = conceptnet_facts(bench.data / "conceptnet" / "isa.tsv") + wordnet_facts(Path("/usr/share/wordnet"))
        extra = tuple(fact for fact in pairs if known.issuperset(terms(fact.text)))
        print(f"{len(extra):,} of {len(pairs):,} is-a facts added")
        explainer = bench.explainer(bench.shipped, bench.dev.facts + extra)
        return figures(exact(explainer, theta_of(bench.shipped), 50), bench.dev)

    yield "grounding", bench.row("grounding", measure)


def mpnet(bench: Bench) -> Rows:
    """The paper's encoder, briefly: its top two layers, on the small budget."""

    def measure() -> Figures:
        settings = replace(END_TO_END, encoder="mpnet", layers=2, batch=8)
        folder = bench.model("mpnet", settings, sample(bench.train, SMALL_TRAIN))
        return figures(exact(bench.explainer(folder), theta_of(folder)), bench.dev)

    yield "mpnet", bench.row("mpnet", measure)


def distractors(bench: Bench) -> Rows:
    """Figure 3. Each model was trained with k = 20."""

    def curve(folder: Path, theta) -> Figures:
        explainer, questions = bench.explainer(folder), bench.test.questions
        retrieved = explainer.retrieve(questions, max(K_VALUES))
        tops = {k: [[candidates.top(k) for candidates in found] for found in retrieved] for k in K_VALUES}
        return {str(k): accuracy(explainer.predict(questions, top, theta())) for k, top in tops.items()}

    figure = Figure((6, 3.4), layout="constrained")
    axes = figure.subplots()
    for name, folder, theta in (
        ("Diff-Comb", bench.shipped, partial(theta_of, bench.shipped)),
        ("ExplanationLP", bench.retriever, partial(searched_theta, bench)),
    ):
        row = bench.row(f"distractors-{name}", partial(curve, folder, theta))
        means, lows, highs = ([100 * getattr(point, end) for point in row.values()] for end in ("mean", "low", "high"))
        axes.plot(K_VALUES, means, marker="o", label=name)
        axes.fill_between(K_VALUES, lows, highs, alpha=0.15)
        yield name, row
    axes.set(xlabel="Retrieved facts, k", ylabel="WorldTree test accuracy (%)")
    axes.legend()
    figure.savefig(bench.work / "distractors.png", dpi=110)


def main() -> None:
    tables = {table.__name__: table for table in (worldtree, small, arc, grounding, mpnet, distractors)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="+", choices=tables)
    parser.add_argument("--work", type=Path, default=Path("build/diff-comb"))
    arguments = parser.parse_args()
    bench = Bench(arguments.data, arguments.work)
    for table in arguments.tables:
        for name, row in tables[table](bench):
            print(name, *(f"  {column}: {figure}" for column, figure in row.items()), sep="\n", flush=True)


if __name__ == "__main__":
    main()
