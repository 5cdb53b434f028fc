"""Natural-logic proof search."""

from whyso.kernel import WordRelation, word_relation
from whyso.logic.attempt import Attempt, Gap, Proved
from whyso.logic.proofs import joined_proof, judged_proof
from whyso.logic.prover import Prover
from whyso.logic.view import proof_view

__all__ = [
    "Attempt",
    "Gap",
    "Proved",
    "Prover",
    "WordRelation",
    "joined_proof",
    "judged_proof",
    "proof_view",
    "word_relation",
]
