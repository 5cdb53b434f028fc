"""A method is a configuration of the one pipeline."""

from dataclasses import dataclass
from pathlib import Path

from whyso.errors import InputError
from whyso.models.hub import BASE_JUDGE, LARGE_JUDGE, NEUNLI, SMALL_JUDGE, Pretrained
from whyso.models.weights import DEFAULT, SHIPPED
from whyso.reasoning.retrieval import OPTION_WEIGHT
from whyso.selection import Constraints


@dataclass(frozen=True)
class Method:
    name: str
    judges: tuple[Pretrained, ...]
    """Without any, nothing is proved either: the selection score decides."""
    constraints: Constraints
    chains: bool = True
    """Whether is-a facts are followed from the hypothesis over several links."""
    retrieved: int = 20
    option_weight: float = 0.35
    """What holding the option's own words adds to a fact's relevance."""
    weights: Path = DEFAULT
    search: str | None = None
    """What retrieves and proves in place of the usual stages, as "module:Class". Only this method imports it."""
    networks: tuple[Pretrained, ...] = ()
    """Those that `search` runs."""


METHODS = {
    method.name: method
    for method in (
        Method("default", (SMALL_JUDGE, BASE_JUDGE), Constraints(max_abstract=4, max_grounding=2)),
        Method("accurate", (SMALL_JUDGE, BASE_JUDGE, LARGE_JUDGE), Constraints(max_abstract=4, max_grounding=2)),
        Method(
            "diff-comb",
            (),
            Constraints(max_abstract=2),
            chains=False,
            option_weight=OPTION_WEIGHT,
            weights=SHIPPED / "diff-comb",
        ),
        Method(
            "neunli",
            (SMALL_JUDGE,),
            Constraints(),
            weights=SHIPPED / "neunli",
            search="whyso.reasoning.neunli.stage:NeuNLI",
            networks=NEUNLI,
        ),
    )
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {name!r}. Choose one of: {', '.join(METHODS)}.")
    return METHODS[name]
