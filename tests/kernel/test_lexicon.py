import subprocess
import sys
from pathlib import Path

import pytest

from whyso.kernel import Relation, lexicon

TABLE = Path(lexicon.__file__).parent / "wordnet" / "table.txt"


def first_sense(lemma, part):
    return lemma, next(iter(lexicon.senses(lemma, part)))


def test_the_search_finds_entries_all_through_the_table():
    lines = TABLE.read_text().splitlines()
    for line in [*lines[::997], lines[-1]]:
        key, value = line.split("\t")
        assert lexicon._entry(key) == tuple(value.split())
    assert lexicon._entry("quillet n") == lexicon._entry("") == lexicon._entry("\U0010ffff") == ()


@pytest.mark.parametrize(
    ("part", "old", "new", "relation"),
    [
        ("n", "poodle", "animal", Relation.FORWARD),
        ("n", "rodent", "squirrel", Relation.REVERSE),
        ("n", "film", "movie", Relation.EQUIVALENCE),
        ("a", "hot", "cold", Relation.ALTERNATION),
        ("n", "dog", "cat", Relation.INDEPENDENCE),
    ],
)
def test_relations(part, old, new, relation):
    assert lexicon.sense_relation(part, first_sense(old, part), first_sense(new, part)) is relation


def test_forms_and_names():
    assert lexicon.lemmas("geese", "n") == ("goose",)
    assert lexicon.is_inflection("ate", "eaten", "VBD") and not lexicon.is_inflection("eats", "eaten", "VBD")
    assert not lexicon.senses("lyon", "n")


def test_the_kernel_needs_only_the_standard_library():
    source = Path(lexicon.__file__).parents[2]
    code = f"import sys; sys.path.insert(0, {str(source)!r}); from whyso import verify; print(verify({{}}).status)"
    assert subprocess.run([sys.executable, "-S", "-c", code], capture_output=True, text=True).stdout == "rejected\n"
