"""The patterns that turn a quote into a relation between two terms."""

import re
from dataclasses import dataclass
from functools import lru_cache

from whyso.kernel.operators import FUNCTION_WORDS, NOT_RESTRICTIVE, OPERATORS
from whyso.kernel.relations import Relation
from whyso.kernel.tokens import tokenize

_TERM = r"(?:[^\W\d][\w'&/.-]* ){0,4}?[^\W\d][\w'&/-]*"
_LEFT, _RIGHT = f"(?P<left>{_TERM})", f"(?P<right>{_TERM})"
_KIND = "(?:kind|type|sort|form|species|variety)"
_SAME = (
    "means|stands for|is short for|(?:is|are) (?:also )?(?:called|known as)|is another (?:name|word|term) for|"
    "is a synonym (?:of|for)|is the same as"
)
_PATTERNS = [
    (re.compile(pattern, re.IGNORECASE), relation)
    for pattern, relation in [
        (rf"(?:the term |an? |the )?{_LEFT} (?:{_SAME}) (?:an? |the )?{_RIGHT}", Relation.EQUIVALENCE),
        (rf"(?:an? |all |the )?{_LEFT} (?:is|are) (?:an? )?{_KIND}s? of {_RIGHT}", Relation.FORWARD),
        (rf"(?:an? |every |each )?{_LEFT} is an? {_RIGHT}", Relation.FORWARD),
        (rf"(?:all )?{_LEFT} are {_RIGHT}(?<=[^su]s)", Relation.FORWARD),
    ]
]
_REPORTING = re.compile(r" (?:say|said|claim|think|thought|believe|argue|allege|suppose|assume|den[yi])e?[sd]? ")
_NOT_IN_A_TERM = (OPERATORS | FUNCTION_WORDS | NOT_RESTRICTIVE) - {"of", "off"}


@dataclass(frozen=True, slots=True)
class WordRelation:
    """`left` is a kind of `right` (forward), or means the same (equivalence). Both are as the quote spells them."""

    left: str
    right: str
    relation: Relation


@lru_cache(maxsize=4096)
def word_relation(text: str) -> WordRelation | None:
    """The two terms of a sentence that says only "X is a (kind of) Y" or "X means Y"."""
    if len(text) > 200:
        return None
    line = " ".join(token for token in tokenize(text) if token != '"').removesuffix(" .")
    for pattern, relation in _PATTERNS:
        match = pattern.fullmatch(line)
        if match and _NOT_IN_A_TERM.isdisjoint(f"{match['left']} {match['right']}".lower().split()):
            return None if _REPORTING.search(line) else WordRelation(match["left"], match["right"], relation)
    return None
