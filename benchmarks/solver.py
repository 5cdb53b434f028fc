"""Our search against HiGHS, on the graphs of WorldTree dev questions: `python benchmarks/solver.py WORLDTREE`.

Both get the same weights and constraints. Ours is timed through `solve`, with its checks; HiGHS without the time
that it takes to build its model. The shipped θ all but ignores grounding facts, which makes a program easy for both,
so the untrained θ is run as well, on a quarter of the graphs.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from whyso.evaluation.datasets import worldtree
from whyso.evaluation.explainer import PAPER_CONSTRAINTS, Explainer
from whyso.models.weights import SHIPPED, Weights
from whyso.selection import Theta
from whyso.selection.graph import Structure, edge_weights
from whyso.selection.milp import Milp
from whyso.selection.solver import solve

REPEATS = 20


def compare(programs: list[tuple[np.ndarray, Structure]]) -> str:
    solve(*programs[0], PAPER_CONSTRAINTS)
    started = time.process_time()
    for _ in range(REPEATS):
        ours = [solve(*program, PAPER_CONSTRAINTS) for program in programs]
    our_seconds = (time.process_time() - started) / REPEATS / len(programs)

    models = [Milp(*program, PAPER_CONSTRAINTS) for program in programs]
    started = time.process_time()
    theirs = [model.solve() for model in models]
    their_seconds = (time.process_time() - started) / len(programs)

    same = sum(abs(x @ w @ x - y @ w @ y) < 1e-6 for (w, _), x, y in zip(programs, ours, theirs, strict=True))
    times = f"{1e6 * our_seconds:.0f} µs | {1e3 * their_seconds:.1f} ms | {their_seconds / our_seconds:,.0f}"
    return f"{times} | {same} of {len(programs)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worldtree", type=Path)
    parser.add_argument("--questions", type=int, default=12)
    arguments = parser.parse_args()
    dev, weights = worldtree(arguments.worldtree, "dev"), Weights.load(SHIPPED / "diff-comb")
    explainer = Explainer(dev.facts, weights.encoder().encode)
    questions = dev.questions[:: max(len(dev.questions) // arguments.questions, 1)][: arguments.questions]
    print("| k | θ | Ours | HiGHS | Ratio | Same optimum |\n|---|---|---|---|---|---|")
    for k in (20, 50):
        retrieved = [candidates for found in explainer.retrieve(questions, k) for candidates in found]
        graphs = [(explainer.graph(candidates), candidates.similarity) for candidates in retrieved]
        for name, theta, step in (("shipped", Theta(**weights.settings["theta"]), 1), ("untrained", Theta(), 4)):
            programs = [(edge_weights(g.features, cosines, theta.array()), g.structure) for g, cosines in graphs]
            print(f"| {k} | {name} | {compare(programs[::step])} |", flush=True)


if __name__ == "__main__":
    main()
