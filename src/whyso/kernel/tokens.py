"""From a quote as it stands in a document to the tokens that a proof works on.

A date, a quantity, an operator of several words and a bracketed aside are each one token.
"""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from whyso.kernel.quantities import value_at

PUNCTUATION = frozenset([",", ".", ";", ":", "!", '"', "'", "—"])

_PHRASES = (
    "a few|very few|a little|a lot of|lots of|plenty of|no one|not all|not every|not many|no longer|at all|such as|"
    "as well as|rather than|instead of|other than|according to|as long as|so long as|in case|provided that|each other|"
    "as soon as|every time|each time|subject to|except for|apart from|aside from"
)
_CONTRACTIONS = {"m": "am", "re": "are", "ve": "have", "ll": "will"}
_MARKUP = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\n[ \t>]*", " "),
        (r"^\s*(?:>\s*)*(?:[-*+•]\s+|\d{1,3}[.)]\s+|#{1,6}\s+)?", ""),
        (r"\[([^\[\]]*)\]\([^()\s]*\)", r"\1"),
        (r"-L[RS]B-|\[", "("),
        (r"-R[RS]B-|\]", ")"),
        (r"``|''|[“”]", '"'),
        (r"[‘’]", "'"),
        (r"`|(?<![\w*])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_])[*_]{1,3}(?![\w*])", ""),
        (r"^(?:Figure|Note|Tip|Important|Caution|Warning)(?: [\d.]+)?: (?=\w)", ""),
        (r"^(?:Note|Notice|Recall|Remember|Keep in mind) that (?=\w+ \w+ )", ""),
        (r"\s--?\s|\s[–−]\s|--", " — "),
        (r"\b([Cc])an(?:not|'t)\b", r"\1an not"),
        (r"\b([Ww])(?:on|o n)'t\b", r"\1ill not"),
        (r"\b([Cc])a n't\b", r"\1an not"),
        (r" ?n't\b", " not"),
        *((rf"(?<=\w) ?'{short}\b", f" {full}") for short, full in _CONTRACTIONS.items()),
        (r"\s+", " "),
    ]
]
_TOKEN = re.compile(
    # "No, dogs are allowed" is not "No dogs are allowed".
    r"^No,|"
    rf"\((?:[^()]|\([^()]*\))*\)|(?i:{_PHRASES})(?![\w-])|'[sd]\b|(?:[A-Za-z]\.){{2,}}"
    r"|(?:Dr|Mr|Mrs|Ms|Prof|St|Jr|Sr|Inc|Ltd|vs|[A-Z])\.(?= \w)"
    r"|\w+(?:(?:[-–/&]|[.,:](?=\d)|\.(?=[a-z])|'(?![sd]\b))\w+)*[+#]*|\S"
)
_SPACE_BEFORE_MARK = re.compile(r" (?=[,.;:!?](?: |$)|'[sd]?(?: |$))")
_ARTICLE_BEFORE_VOWEL = re.compile(r"(^A|(?<= )a)(?= (?!one|eu|and |or |is |in |of |on )[aeio])")
_AGREEMENT = {"an": "a", "am": "is", "are": "is", "were": "was", "has": "have", "does": "do"}


@lru_cache(maxsize=2048)
def tokenize(text: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFC", html.unescape(text))
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    tokens, end = [], 0
    while found := _TOKEN.search(text, end):
        found = value_at(found) or found
        tokens.append(found[0])
        end = found.end()
    return tuple(tokens)


@lru_cache(maxsize=8192)
def key(token: str) -> str:
    """What two tokens share when they are the same word. Case counts only in a unit: "5 mW" is not "5 MW"."""
    if token[0] == "(" and len(token) > 1:
        return f"({' '.join(keys(tokenize(token[1:-1])))})"
    lowered = token if token[0].isdigit() else token.lower()
    return _AGREEMENT.get(lowered, lowered)


def keys(tokens: Iterable[str]) -> list[str]:
    return [key(token) for token in tokens if token not in PUNCTUATION]


def spell(tokens: Iterable[str]) -> str:
    """The tokens as a line of text."""
    line = _SPACE_BEFORE_MARK.sub("", " ".join(tokens))
    return _ARTICLE_BEFORE_VOWEL.sub(r"\1n", line)
