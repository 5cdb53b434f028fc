"""The paper's two kinds of fact. A grounding fact ties one concept to another; an abstract fact states something."""

import re

MAX_WORDS = 20
_NAMED = re.compile(
    r"\b(?:(?:is|are) (?:an? )?(?:kind|type|sort)s? of|is (?:similar to|synonymous with)"
    r"|(?<!this )(?<!by )(?<!a )means(?! that\b))\s",
    re.I,
)
_BARE = re.compile(r"(?:an? )?[\w-]+(?: [\w-]+)? is an? [\w-]+(?: [\w-]+)?\.?", re.I)


def is_grounding(sentence: str) -> bool:
    """Whether a short sentence says "X is a (kind of) Y", "X means Y" or "X is similar to Y".

    This takes in WorldTree's KINDOF and SYNONYMY tables. It is wider than what the prover accepts as a word relation,
    since it licenses no step of a proof.
    """
    return sentence.count(" ") < MAX_WORDS and bool(_NAMED.search(sentence) or _BARE.fullmatch(sentence))
