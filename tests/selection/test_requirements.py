import numpy as np
import pytest

from whyso.documents.fact import Fact
from whyso.errors import InputError
from whyso.models.terms import terms
from whyso.selection import Budget, Constraints, Requirements, Theta, select

FACTS = [
    Fact(source, text, 0, len(text), text)
    for source, text in [
        ("notes/fish.md", "Fins push water so that a fish can steer and also move forward."),
        ("notes/fish.md", "Gills help."),
        ("book/birds.md", "Wings lift birds."),
        ("book/birds.md", "Beaks crack seeds."),
    ]
]


def chosen(**requirements):
    constraints = Requirements(**requirements).constraints(FACTS, Constraints())
    fact_terms = [frozenset(terms(fact.text)) for fact in FACTS]
    similarity = np.array([0.9, 0.5, 0.3, 0.1])
    hypothesis = frozenset(terms("Fins help a fish move."))
    return select(hypothesis, fact_terms, similarity, [False] * 4, Theta(), constraints, chains=False).chosen


@pytest.mark.parametrize(
    ("requirements", "expected"),
    [
        ({}, (0, 1)),
        ({"max_facts": 1}, (0,)),
        ({"max_facts": 3}, (0, 1, 2)),
        ({"min_facts": 4}, (0, 1, 2, 3)),
        ({"use": "beaks crack"}, (0, 3)),
        ({"use": ["birds.md"]}, (0, 2)),
        ({"use": ["book/"]}, (0, 2)),
        ({"avoid": ["notes/fish.md"]}, (2, 3)),
        ({"avoid": ["gill"]}, (0, 1)),
        ({"avoid": lambda fact: "Gills" in fact.text}, (0, 2)),
        ({"budgets": [Budget(lambda fact: len(fact.text.split()), upper=6)]}, (1, 2)),
    ],
)
def test_requirements_change_what_is_selected(requirements, expected):
    assert chosen(**requirements) == expected


@pytest.mark.parametrize(
    ("requirements", "message"),
    [
        ({"use": ["reptiles.md"]}, "must use 'reptiles.md'"),
        ({"use": ["Gills help"], "avoid": ["notes"]}, "must use 'Gills help'"),
        ({"use": ["notes", "book"], "max_facts": 1}, "No connected set of the 4"),
    ],
)
def test_requirements_that_cannot_be_met_say_so(requirements, message):
    with pytest.raises(InputError, match=message):
        chosen(**requirements)
