import pytest

from whyso.evaluation.datasets import worldtree_facts
from whyso.selection.grounding import is_grounding


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A quillet is a kind of marsupial.", True),
        ("Ferns are types of plant", True),
        ("PTO means paid time off.", True),
        ("A quillet is a marsupial.", True),
        ("A plimber is a tool that measures depth.", False),
        ("This means nobody may enter.", False),
        ("A red light means that the tank is empty.", False),
        ("Plants spread by means of seeds.", False),
        ("All marsupials have pouches.", False),
    ],
)
def test_kinds_of_fact(sentence, expected):
    assert is_grounding(sentence) == expected


def test_the_wording_agrees_with_worldtrees_tables(shared_data):
    facts = worldtree_facts(shared_data / "worldtree")
    assert sum(is_grounding(fact.text) == fact.grounding for fact in facts) > 0.96 * len(facts)
