"""Search for a proof or a refutation of a hypothesis among retrieved facts."""

from collections.abc import Sequence

from whyso.documents.fact import Fact
from whyso.kernel import verify
from whyso.logic.attempt import Attempt, Proved
from whyso.logic.proofs import derivation


class Prover:
    def attempt(self, hypothesis: str, facts: Sequence[Fact]) -> Attempt:
        for fact in facts:
            proof = derivation(hypothesis, "supported", [fact], [{"rule": "quote", "premises": [0]}])
            if verify(proof):
                return Attempt(hypothesis, Proved(proof, (fact,)))
        return Attempt(hypothesis)
