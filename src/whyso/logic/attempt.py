"""What the prover found for one hypothesis."""

from dataclasses import dataclass
from typing import Literal

from whyso.documents.fact import Fact
from whyso.kernel import Polarity, Proof


@dataclass(frozen=True, slots=True)
class Proved:
    proof: Proof
    """Accepted by the kernel as proved."""
    facts: tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class Gap:
    """The one fact that lines up with the whole hypothesis, and why that gave no proof.

    - `wrong-way`: an edit goes against its polarity, or takes away a report, a condition or a hedge such as
      "former". The hypothesis does not follow from this fact.
    - `right-way`: every edit suits its polarity, but one needs a reading that the kernel will not vouch for.
    - `other-value`: a measure or share became another that excludes it, where the kernel will not vouch for that.
    - `unknown-pair`: the other edits are sound, and `old` became `new`, whose relation is not known. An
      entailment model tends to read every position as upward, so in a downward one ask it the converse question.
    """

    kind: Literal["wrong-way", "right-way", "other-value", "unknown-pair"]
    fact: Fact
    old: str
    new: str
    polarity: Polarity


@dataclass(frozen=True, slots=True)
class Attempt:
    """With both `support` and `refutation`, the sources conflict."""

    hypothesis: str
    support: Proved | None = None
    refutation: Proved | None = None
    gap: Gap | None = None
