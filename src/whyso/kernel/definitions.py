"""The patterns that turn a quote into a relation between two terms."""

import re
from dataclasses import dataclass
from functools import lru_cache

from whyso.kernel.lexicon import lemmas
from whyso.kernel.operators import FUNCTION_WORDS, KINDS_OF_KIND, NOT_RESTRICTIVE, OPERATORS
from whyso.kernel.relations import Relation
from whyso.kernel.tokens import spell, tokenize

_TERM = r"(?:[^\W\d][\w'&/.-]* ){0,4}?[^\W\d][\w'&/-]*"
_LEFT, _RIGHT = f"(?P<left>{_TERM})", f"(?P<right>{_TERM})"
_KIND = "(?:kind|type|sort|form|species|variety)"
_SAME = "(?:is|are) (?:(?:also )?called|also known as)|is (?:short|a synonym|another (?:name|word|term)) (?:of|for)"
_SIGN = "(?P<sign>means|stands for|is the same as|(?:is|are) known as)"
_PATTERNS = [
    (rf"(?:the term |an? |the )?{_LEFT} (?:{_SAME}|{_SIGN}) (?:an? |the )?{_RIGHT}", Relation.EQUIVALENCE),
    (rf"(?:an? |all |the )?{_LEFT} (?:is|are) (?:an? )?{_KIND}s? of {_RIGHT}", Relation.FORWARD),
    (rf"(?:an? |every |each )?{_LEFT} is an? {_RIGHT}", Relation.FORWARD),
    (rf"(?:all )?{_LEFT} are {_RIGHT}(?<=[^su]s)", Relation.FORWARD),
]
_REPORTING = re.compile(r" (?:say|said|claim|think|thought|believe|argue|allege|suppose|assume|den[yi])e?[sd]? ")
_DEFINITIONS = re.compile("definition|glossary|terminology", re.IGNORECASE)
_ABBREVIATION = re.compile(r"\( ?([A-Z]{2,7})s? ?\)")
_NOT_IN_A_TERM = (OPERATORS | FUNCTION_WORDS | NOT_RESTRICTIVE) - {"of", "off"}


@dataclass(frozen=True, slots=True)
class WordRelation:
    """`left` is a kind of `right` (forward), or means the same (equivalence). Both are as the quote spells them."""

    left: str
    right: str
    relation: Relation
    doubtful: bool = False
    """The sentence may speak of things and not of words: smoke means fire, but is no name for it."""


@lru_cache(maxsize=4096)
def word_relation(text: str) -> WordRelation | None:
    """The two terms of a sentence that says only "X is a (kind of) Y" or "X means Y"."""
    if len(text) > 200:
        return None
    line = " ".join(token for token in tokenize(text) if token != '"').removesuffix(" .")
    for pattern, relation in () if _REPORTING.search(line) else _PATTERNS:
        match = re.fullmatch(pattern, line, re.IGNORECASE)
        if match and _NOT_IN_A_TERM.isdisjoint(f"{match['left']} {match['right']}".lower().split()):
            return WordRelation(match["left"], match["right"], relation, _is_doubtful(match, text))
    return None


def _is_doubtful(match: re.Match[str], text: str) -> bool:
    """A term shows that it is being defined by quotation marks, by capitals, or by being no word of the lexicon."""
    if not (sign := match.groupdict().get("sign")):
        return match["right"].split()[-1] in KINDS_OF_KIND
    term = match["right" if "known" in sign else "left"]
    coined = sign != "stands for" and term.isalpha() and not any(lemmas(term, part) for part in "nvar")
    capitals = (
        all(word[0].isupper() and word.isalpha() for word in term.split()) if " " in term else not term[1:].islower()
    )
    return not (coined or capitals or '"' in tokenize(text) or "the term " in text.lower())


@lru_cache(maxsize=4096)
def stated_relations(tokens: tuple[str, ...], heading: str = "") -> tuple[WordRelation, ...]:
    """The sentence's word relation, if it is one, and each abbreviation that it brings in: "paid time off (PTO)"."""
    relation = word_relation(spell(tokens))
    found = [relation] if relation and (not relation.doubtful or _DEFINITIONS.search(heading)) else []
    for place, token in enumerate(tokens):
        if short := _ABBREVIATION.fullmatch(token):
            phrases = (" ".join(tokens[start:place]) for start in range(place - 1, max(place - 8, -1), -1))
            if long := next((phrase for phrase in phrases if short[1] in _initials(phrase)), None):
                found.append(WordRelation(short[1], long, Relation.EQUIVALENCE))
    return tuple(found)


def _initials(phrase: str) -> tuple[str, str]:
    """With the small words, and without."""
    words = re.split("[ -]", phrase)
    large = (word for word in words if word not in ("of", "and", "for", "the"))
    return "".join(word[:1] for word in words).upper(), "".join(word[:1] for word in large).upper()
