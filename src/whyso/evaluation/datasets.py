"""The public data sets and suites, each read from the folder that its makers' archive unpacks to."""

import csv
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Literal

from whyso.errors import InputError
from whyso.questions import read_cases
from whyso.questions.question import Claim, Question, good_rows

Split = Literal["train", "dev", "test"]
GROUNDING_TABLES = frozenset({"KINDOF", "SYNONYMY"})


@dataclass(frozen=True, slots=True)
class TableFact:
    uid: str
    text: str
    table: str
    grounding: bool


@dataclass(frozen=True, slots=True)
class Dataset:
    questions: tuple[Question, ...] = ()
    claims: tuple[Claim, ...] = ()
    facts: tuple[TableFact, ...] = ()
    explanations: Mapping[str | int | None, tuple[str, ...]] = field(default_factory=dict)
    """The uids of the gold facts, by question id."""
    docs: Path | None = None


def worldtree_tables(folder: Path) -> list[Path]:
    return sorted([*folder.glob("tables/*.tsv"), *folder.glob("tablestore/*/tables/*.tsv")])


def worldtree_facts(folder: Path) -> tuple[TableFact, ...]:
    """The live rows of the table store. Of rows that share a uid, the first stands."""
    tables = worldtree_tables(folder)
    if not tables:
        raise InputError(f"{folder} holds no tables/*.tsv. Give the folder that WorldTree V2.1 unpacks to.")
    facts: dict[str, TableFact] = {}
    for table in tables:
        header, *rows = _tsv(table)
        for row in rows:
            cells = [(name, cell.strip()) for name, cell in zip(header, row, strict=False)]
            named = dict(cells)
            text = " ".join(cell for name, cell in cells if cell and not name.startswith("[SKIP]"))
            if (uid := named.get("[SKIP] UID")) and text and not named.get("[SKIP] DEP"):
                facts.setdefault(uid, TableFact(uid, text, table.stem, table.stem in GROUNDING_TABLES))
    return tuple(facts.values())


def worldtree(folder: Path, split: Split, arc_folder: Path | None = None) -> Dataset:
    """The questions' text comes from ARC, by id. `arc_folder` is by default `arc`, beside `folder`."""
    facts = worldtree_facts(folder)
    listings = [path for name in ("explanations", "ids", "questions") for path in folder.glob(f"**/{name}.{split}.tsv")]
    if not listings:
        raise InputError(f"{folder} holds no questions.{split}.tsv. Give the folder that WorldTree V2.1 unpacks to.")
    header, *rows = _tsv(listings[0])
    by_id = {question.id: question for question in arc(arc_folder or folder.parent / "arc", split, "both").questions}
    live = {fact.uid for fact in facts}
    questions: list[Question] = []
    explanations: dict[str | int | None, tuple[str, ...]] = {}
    for row in (dict(zip(header, cells, strict=False)) for cells in rows):
        if question := by_id.get(row.get("QuestionID")):
            questions.append(question)
            uids = dict.fromkeys(pair.partition("|")[0] for pair in row.get("explanation", "").split())
            if gold := tuple(uid for uid in uids if uid in live):
                explanations[question.id] = gold
    return Dataset(tuple(questions), facts=facts, explanations=explanations)


def arc(folder: Path, split: Split, part: Literal["challenge", "easy", "both"] = "challenge") -> Dataset:
    names = [f"ARC-{name}" for name in ("Challenge", "Easy") if part in (name.lower(), "both")]
    paths = [folder / name / f"{name}-{split.title()}.jsonl" for name in names]
    return Dataset(tuple(question for path in paths for question in cases(path).questions))


def openbookqa(folder: Path, split: Split) -> Dataset:
    """The facts are the open book. A question's explanation is the fact that it was written from."""
    texts = (line.strip().strip('"') for line in _lines(folder / "Main" / "openbook.txt"))
    facts = {text: TableFact(f"openbook-{n}", text, "openbook", False) for n, text in enumerate(texts) if text}
    path = folder / "Additional" / f"{split}_complete.jsonl"
    questions, rows = cases(path).questions, [json.loads(line) for line in _lines(path) if line.strip()]
    explanations = {row["id"]: (facts[row["fact1"]].uid,) for row in rows if row["fact1"] in facts}
    return Dataset(questions, facts=tuple(facts.values()), explanations=explanations)


def regents(folder: Path, split: Split) -> Dataset:
    return cases(folder / f"{split}.jsonl")


def suite(folder: Path) -> Dataset:
    """A folder with questions.jsonl, claims.jsonl or both, and with docs/ unless each row brings its evidence."""
    questions, claims, docs = folder / "questions.jsonl", folder / "claims.jsonl", folder / "docs"
    if not questions.is_file() and not claims.is_file():
        raise InputError(f"{folder} holds neither questions.jsonl nor claims.jsonl, so it is not a suite.")
    return Dataset(
        cases(questions).questions if questions.is_file() else (),
        cases(claims).claims if claims.is_file() else (),
        docs=docs if docs.is_dir() else None,
    )


def cases(path: Path, keys_from: int | None = None) -> Dataset:
    """A file of questions or claims, in any format that whyso reads."""
    rows = good_rows(read_cases(path, keys_from=keys_from))
    questions = tuple(row for row in rows if isinstance(row, Question))
    return Dataset(questions, tuple(row for row in rows if isinstance(row, Claim)))


def conceptnet_facts(path: Path) -> tuple[TableFact, ...]:
    """From tab-separated rows: the relation, then its two concepts. Only IsA is taken."""
    return _is_a_facts("conceptnet", [(row[1], row[2]) for row in _tsv(path) if row[:1] == ["IsA"] and len(row) > 2])


def wordnet_facts(folder: Path) -> tuple[TableFact, ...]:
    """One fact for each hypernym of each noun synset in a WordNet dictionary, by the synsets' first names."""
    synsets = {
        fields[0]: fields for line in _lines(folder / "data.noun") if line[:1].isdigit() and (fields := line.split())
    }
    pairs = [
        (fields[4], synsets[offset][4])
        for fields in synsets.values()
        for pointer, offset in pairwise(fields[: fields.index("|")])
        if pointer == "@"
    ]
    return _is_a_facts("wordnet", pairs)


def _is_a_facts(table: str, pairs: list[tuple[str, str]]) -> tuple[TableFact, ...]:
    texts = dict.fromkeys(f"{narrow} is a kind of {broad}".replace("_", " ") for narrow, broad in pairs)
    return tuple(TableFact(f"{table}-{number}", text, table, True) for number, text in enumerate(texts))


def _lines(path: Path) -> list[str]:
    if not path.is_file():
        raise InputError(f"{path} is missing. Give the folder that the data set's archive unpacks to.")
    return path.read_text(encoding="utf-8-sig").split("\n")


def _tsv(path: Path) -> list[list[str]]:
    return list(csv.reader(_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE))
