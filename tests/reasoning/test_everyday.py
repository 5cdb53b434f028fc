"""One model-labelled case for each common kind of fault, through the whole pipeline."""

import json
from pathlib import Path

import pytest

from whyso import Library, verify


def cases(name):
    rows = map(json.loads, Path(__file__).with_name(f"everyday_{name}.jsonl").read_text().splitlines())
    return [pytest.param(row, id=row["id"]) for row in rows]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("everyday") / "unused.db")


@pytest.mark.parametrize("row", cases("claims"))
def test_claim(library, row):
    result = library.check(row["claim"], evidence=row["evidence"])
    assert result.verdict != "supported" if row["label"] == "not_supported" else result.verdict == row["label"]
    assert row.get("grade") in (None, result.grade)
    assert result.grade == (verify(result.proof).status if result.proof else None)


@pytest.mark.parametrize("row", cases("questions"))
def test_question(library, row):
    options = {choice["label"]: choice["text"] for choice in row["question"]["choices"]}
    result = library.ask(row["question"]["stem"], options, evidence=row["evidence"])
    assert result.answer == row["answerKey"]
    assert result.grade == (verify(result.proof).status if result.proof else None)
