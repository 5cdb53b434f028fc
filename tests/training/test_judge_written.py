import random
from collections import Counter
from pathlib import Path

import pytest

from whyso.errors import InputError
from whyso.training.judge import CONTRADICTED, ENTAILED, NEUTRAL, NOT_ENTAILED
from whyso.training.judge_written import passage_examples, read_textbook, textbook_examples

WRITTEN = Path(__file__).parents[2] / "training-data"
SECTION = """# Tides
1 The largest tides, called spring tides, come at new and full moon.
2 Neap tides come at the quarters.
3 ebb: the fall of the tide
Q 1 | The sea rises highest in a ________ tide. | spring | neap
"""


def test_every_written_claim_is_read_with_its_label():
    examples = [e for kind in ("agreements", "articles") for e in passage_examples(WRITTEN / kind, random.Random(0))]
    assert Counter(e.pairs[0].labels for e in examples) == {ENTAILED: 1795, CONTRADICTED: 1099, NEUTRAL: 1904}


def test_a_line_without_a_mark_is_named(tmp_path):
    (tmp_path / "01.txt").write_text("> A passage.\nA claim.\n")
    with pytest.raises(InputError, match=r"01\.txt"):
        list(passage_examples(tmp_path, random.Random(0)))


def test_every_written_question_has_the_sentences_that_settle_it():
    _, exercises = read_textbook(WRITTEN / "textbooks")
    assert len(exercises) == 1330
    assert all(exercise.settling for exercise in exercises)


def test_a_question_is_shown_with_and_without_its_evidence(tmp_path):
    held_out = "# Rocks\n1 Basalt is dark.\nQ 1 | ____ is dark. | basalt | chalk\n"
    (tmp_path / "01.txt").write_text(f"{held_out}\n{SECTION}")
    ranked, bare = textbook_examples(tmp_path, random.Random(0))
    assert [pair.labels for pair in ranked.pairs] == [ENTAILED, NOT_ENTAILED]
    assert "spring tides" in ranked.pairs[0].premise
    assert "entailment" not in bare.pairs[0].labels
    assert "spring tides" not in bare.pairs[0].premise
