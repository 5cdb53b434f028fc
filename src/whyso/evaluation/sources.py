"""Tell from a path which data set it is, and give it the facts that its questions are answered from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from whyso.errors import InputError
from whyso.evaluation import datasets
from whyso.evaluation.datasets import Dataset, Split, TableFact


def load(path: Path, split: Split, facts: Sequence[Path] = (), keys_from: int | None = None) -> Dataset:
    """`facts` replace the data set's own. ARC and Regents have none, and take those of a `worldtree` beside them.

    A file or a suite has no splits.
    """
    dataset = datasets.cases(path, keys_from) if path.is_file() else _folder(path, split)
    if facts:
        found = tuple(dict.fromkeys(fact for source in facts for fact in load_facts(source)))
        uids = {fact.uid for fact in found}
        kept = {id_: gold for id_, gold in dataset.explanations.items() if uids.issuperset(gold)}
        return replace(dataset, facts=found, explanations=kept)
    if has_splits(path) and not dataset.facts:
        for parent in path.absolute().parents[:2]:
            if datasets.worldtree_tables(parent / "worldtree"):
                return replace(dataset, facts=datasets.worldtree_facts(parent / "worldtree"))
    return dataset


def has_splits(path: Path) -> bool:
    return path.is_dir() and not _is_suite(path)


def load_facts(path: Path) -> tuple[TableFact, ...]:
    if datasets.worldtree_tables(path):
        return datasets.worldtree_facts(path)
    if _is_openbookqa(path):
        return datasets.openbookqa(path, "dev").facts
    if (path / "data.noun").is_file():
        return datasets.wordnet_facts(path)
    if path.suffix == ".tsv" and (found := datasets.conceptnet_facts(path)):
        return found
    raise InputError(
        f"{path} is not a source of facts. --facts takes the folder of WorldTree, OpenBookQA or WordNet, "
        "or a .tsv file of ConceptNet's IsA rows. Name documents with --docs."
    )


def _folder(path: Path, split: Split) -> Dataset:
    if not path.exists():
        raise InputError(f"{path} does not exist. Give a data set's folder, or a file of questions or claims.")
    if _is_suite(path):
        return datasets.suite(path)
    if datasets.worldtree_tables(path):
        return datasets.worldtree(path, split, path.absolute().parent / "arc")
    if _is_openbookqa(path):
        return datasets.openbookqa(path, split)
    if (path / "ARC-Challenge").is_dir():
        return datasets.arc(path, split, "both")
    if path.name in ("ARC-Challenge", "ARC-Easy"):
        return datasets.arc(path.parent, split, "easy" if path.name == "ARC-Easy" else "challenge")
    if (path / f"{split}.jsonl").is_file():
        return datasets.regents(path, split)
    raise InputError(
        f"{path} is not a data set that whyso knows. Give the folder of WorldTree, ARC, ARC-Challenge, ARC-Easy or "
        f"OpenBookQA, one that holds {split}.jsonl, questions.jsonl or claims.jsonl, or a file of questions or claims."
    )


def _is_suite(path: Path) -> bool:
    return (path / "questions.jsonl").is_file() or (path / "claims.jsonl").is_file()


def _is_openbookqa(path: Path) -> bool:
    return (path / "Main" / "openbook.txt").is_file()
