"""The proof format and its checker. Standard library only."""

from whyso.kernel.checker import FORMAT, Proof
from whyso.kernel.definitions import WordRelation, word_relation
from whyso.kernel.relations import Polarity, Relation
from whyso.kernel.results import verify
from whyso.kernel.verification import Line, Verification

__all__ = ["FORMAT", "Line", "Polarity", "Proof", "Relation", "Verification", "WordRelation", "verify", "word_relation"]
