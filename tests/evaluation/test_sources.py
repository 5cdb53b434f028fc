import pytest

from whyso.errors import InputError
from whyso.evaluation.sources import load, load_facts


@pytest.mark.parametrize(
    ("folder", "split", "questions", "facts", "explained"),
    [
        ("worldtree", "dev", 496, 9029, 496),
        ("worldtree", "test", 1663, 9029, 0),
        ("arc/ARC-Challenge", "test", 1172, 9029, 0),
        ("arc", "dev", 299 + 570, 9029, 0),
        ("openbookqa", "dev", 500, 1326, 500),
        ("regents", "dev", 61, 9029, 0),
        ("suites/psychology", "dev", 311, 0, 0),
    ],
)
def test_public_data_sets_have_their_published_sizes(shared_data, folder, split, questions, facts, explained):
    dataset = load(shared_data / folder, split)
    assert (len(dataset.questions), len(dataset.facts), len(dataset.explanations)) == (questions, facts, explained)


def test_table_rows_become_facts(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "KINDOF.tsv").write_text(
        "A\t[SKIP] UID\t[FILL] is\tB\t[SKIP] DEP\n"
        '"hot dog\t1\tis a kind of\tfood;meal\t\n'
        "cat\t2\tis a kind of\tplant\tmoved\n"
        "dog\t1\tis a kind of\trepeat\t\n"
    )
    assert [(f.uid, f.text, f.grounding) for f in load_facts(tmp_path)] == [
        ("1", '"hot dog is a kind of food;meal', True)
    ]


def test_wordnet_and_conceptnet_give_grounding_facts(tmp_path):
    (tmp_path / "data.noun").write_text(
        "  1 A licence line\n"
        "00000010 05 n 01 sea_bird 0 001 ~ 00000020 n 0000 | a gloss with @ in it\n"
        "00000020 05 n 02 gull 0 seagull 0 001 @ 00000010 n 0000 | a gloss\n"
    )
    (tmp_path / "pairs.tsv").write_text("IsA\trook\tchess piece\nPartOf\twheel\tcar\n")
    facts = load_facts(tmp_path) + load_facts(tmp_path / "pairs.tsv")
    assert [fact.text for fact in facts] == ["gull is a kind of sea bird", "rook is a kind of chess piece"]
    assert all(fact.grounding for fact in facts)


def test_unknown_folders_are_named(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        load(tmp_path / "absent", "dev")
    with pytest.raises(InputError, match="not a data set"):
        load(tmp_path, "dev")
    with pytest.raises(InputError, match="not a source of facts"):
        load_facts(tmp_path)
