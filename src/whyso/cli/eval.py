"""whyso eval"""

import json
import random
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from whyso.cli.options import AsJson, KeysFrom, Limits, Sources, print_json
from whyso.errors import InputError

if TYPE_CHECKING:
    from whyso.evaluation.runner import Run


def evaluate(
    data: Path,
    /,
    *,
    split: Literal["train", "dev", "test"] = "dev",
    facts: list[Path] | None = None,
    votes: bool = False,
    sample: int | None = None,
    results: Path | None = None,
    keys_from: KeysFrom = None,
    sources: Sources = Sources(),
    limits: Limits = Limits(),
    as_json: AsJson = False,
) -> None:
    """Measure accuracy, precision, calibration and time on labelled questions or claims.

    Parameters
    ----------
    data
        The folder of WorldTree, ARC, ARC-Challenge, ARC-Easy, OpenBookQA, Regents or a suite, or a labelled file.
    split
        Of a public data set; dev unless given.
    facts
        Answer from this data set's facts: WorldTree, OpenBookQA, WordNet or ConceptNet. Repeatable.
    votes
        Teach the train split's gold facts first, so that similar solved questions vote.
    sample
        Run only this many rows, always the same ones.
    results
        Also write each row's result to this file, as JSON Lines.
    """
    from whyso.evaluation.runner import evaluate, facts_folder, teach_solved
    from whyso.evaluation.sources import has_splits, load
    from whyso.questions.question import BadRow, Claim, Question

    own_sources = bool(sources.docs or sources.library)
    if own_sources and (facts or votes):
        raise InputError("--facts and --votes build a library of their own. Leave out --docs and --library.")
    if sample is not None and sample < 1:
        raise InputError(f"--sample is {sample}. Give a number of rows, 1 or more.")
    dataset = load(data, split, facts or (), keys_from)
    if votes and (split == "train" or not has_splits(data) or not dataset.facts):
        raise InputError("--votes teaches a public data set's train split, so it needs that set's dev or test split.")
    rows: list[Question | Claim] = [*dataset.questions, *dataset.claims]
    if sample and sample < len(rows):
        rows = [rows[at] for at in sorted(random.Random(0).sample(range(len(rows)), sample))]
    if results:
        # A path that cannot be written should fail before a long run, not after it.
        results.touch()

    solved = load(data, "train", facts or ()) if votes else None
    if not own_sources and (docs := facts_folder(dataset.facts) if dataset.facts else dataset.docs):
        sources = replace(sources, docs=[docs])
    library = sources.open()
    if solved:
        teach_solved(library, solved)
    run = evaluate(library, rows, limits.scope())

    if results:
        objects = [{"id": r.id, "error": r.error} if isinstance(r, BadRow) else r.to_dict() for r in run.results]
        results.write_text("".join(json.dumps(row) + "\n" for row in objects), encoding="utf-8")
    if as_json:
        print_json({"model": library.pipeline.model} | asdict(run.scores) | {"seconds": run.seconds})
    else:
        print(_summary(library.pipeline.model, run))


def _summary(model: str, run: "Run") -> str:
    scores = run.scores
    lines = {
        "Model": model,
        "Rows": f"{scores.rows:,}" + (f", of which {scores.failed:,} could not be run" if scores.failed else ""),
        "Accuracy": scores.accuracy,
        "Balanced accuracy": scores.balanced_accuracy,
        "Answered": scores.answered,
        "Right when answered": scores.precision,
        "Proved": scores.proved,
        "Right when proved": scores.proved_precision,
        "Calibration error": scores.calibration_error,
        "Risk-coverage area": scores.risk_coverage_area,
        "Time": f"{run.seconds:.1f} s, {scores.rows / run.seconds:.1f} rows a second",
    }
    shown = {name: f"{100 * v:.1f}" if isinstance(v, float) else v for name, v in lines.items() if v is not None}
    return "\n".join([*(f"{name:<21}{value}" for name, value in shown.items()), "", "Percentages, with 95% intervals."])
