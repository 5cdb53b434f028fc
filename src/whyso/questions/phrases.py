"""The phrases of a sentence that could answer an open question."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from whyso.kernel.quantities import DATE, QUANTITY
from whyso.models.terms import terms

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

Kind = Literal["term", "noun", "name", "number", "date", "adjective", "list", "verb"]

MAX_TERM_WORDS = 6

_DEFINED = re.compile(r"\*\*([^*\n]{2,60})\*\*|^(\w[^:.;|\n]{1,50}):\s+(?=\S)")
_RANGE = r"\d[\d,.]*\s?(?:[-–]|to)\s?\d[\d,]*(?:\.\d+)?(?: ?(?:%|[a-zA-Z]{1,2}\b(?<!to|of|in|is|or|at|on|as|by)))?"
_AMOUNT = re.compile(rf"(?<![\w-])(?:(?P<date>{DATE}|(?:1\d|20)\d\ds?\b)|{_RANGE}|\d+/\d+|{QUANTITY})")
_CITATION = re.compile(r"\([^()]*\b(?:1\d|20)\d\d[a-z]?\)(?<=[,\w] \d{4}\))|\((?:see )?(?:figure|table)[^()]*\)", re.I)
_VAGUE = frozenset(
    """example type kind form way part thing term process people person individual study research researcher result
    number figure table chapter section other one case time lot variety area set instance contrast""".split()
)
_LEADING = frozenset(("DET", "PRON", "PUNCT", "CCONJ", "PART", "ADV", "SYM", "X"))


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """What a whole library says about its words."""

    defined: frozenset[tuple[str, ...]] = frozenset()
    rarity: Callable[[str], float] | None = None
    """A term's inverse document frequency."""


def defined_terms(quotes: Iterable[str]) -> frozenset[tuple[str, ...]]:
    """The phrases that are set in bold, or that stand before a colon as in a glossary, each as its terms."""
    found = (match[1] or match[2] for quote in quotes for match in _DEFINED.finditer(quote))
    # "magnetic resonance imaging (MRI)" defines two names.
    names = (name for text in found for name in (re.sub(r"\([^()]*\)", "", text), *re.findall(r"\((\w+)\)", text)))
    keys = {tuple(terms(name)) for name in names if len(name.split()) <= MAX_TERM_WORDS}
    return frozenset(keys - {(), *((term,) for term in terms(" ".join(_VAGUE)))})


@dataclass(frozen=True, slots=True)
class Phrase:
    span: "Span"
    kind: Kind


def phrases(doc: "Doc", vocabulary: Vocabulary) -> list[Phrase]:
    citations = [citation.span() for citation in _CITATION.finditer(doc.text)]
    found = [*_term_phrases(doc, vocabulary), *_amounts(doc), *_predicates(doc)]
    covered = {token.i for phrase in found if phrase.kind == "term" and len(phrase.span) > 1 for token in phrase.span}
    found += [
        phrase
        for chunk in doc.noun_chunks
        for phrase in _noun_phrases(chunk)
        if not all(token.i in covered for token in phrase.span)
    ]
    return [
        phrase
        for phrase in found
        if not any(start <= phrase.span.start_char < end for start, end in citations)
        and (text := phrase.span.text).count("(") == text.count(")")
    ]


def _term_phrases(doc: "Doc", vocabulary: Vocabulary) -> Iterator[Phrase]:
    """The longest defined term at each place."""
    own = [terms(token.text) for token in doc]
    start = 0
    while start < len(doc):
        ends = range(min(start + MAX_TERM_WORDS + 2, len(doc)), start, -1) if own[start] else ()
        for end in ends:
            span = doc[start:end]
            key = tuple(term for part in own[start:end] for term in part)
            is_phrase = own[end - 1] and not any(token.text in ",.;:()" for token in span)
            if is_phrase and key in vocabulary.defined and (len(span) > 1 or span[0].pos_ != "VERB" or start == 0):
                # "Just", in "the just noticeable difference", is a stop word and so has no term.
                has_more = start > 1 and doc[start - 2].pos_ == "DET" and not own[start - 1] and doc[start - 1].is_alpha
                yield Phrase(doc[start - has_more : end], "term")
                start = end - 1
                break
        start += 1


def _amounts(doc: "Doc") -> Iterator[Phrase]:
    for amount in _AMOUNT.finditer(doc.text):
        span = doc.char_span(*amount.span())
        if span and span.text.lower() != "one":
            yield Phrase(span, "date" if amount["date"] else "number")


def _predicates(doc: "Doc") -> Iterator[Phrase]:
    for token in doc:
        predicate = token.head if token.dep_ == "conj" else token
        if predicate.dep_ in ("acomp", "oprd") and token.pos_ == "ADJ":
            yield Phrase(doc[_hyphenated_start(token) : token.i + 1], "adjective")
        elif token.pos_ == "VERB" and token.dep_ in ("xcomp", "pcomp") and 0 < token.right_edge.i - token.i < 7:
            yield Phrase(doc[token.i : token.right_edge.i + 1], "verb")


def _noun_phrases(chunk: "Span") -> Iterator[Phrase]:
    doc, head = chunk.doc, chunk.root
    start = max((token.i + 1 for token in chunk[:-1] if token.text in '():“",'), default=chunk.start)
    while start < head.i and (doc[start].pos_ in _LEADING or doc[start].lower_ in ("other", "many", "such", "more")):
        start += 1
    words = doc[start : chunk.end]
    if head.pos_ == "PRON" or not len(words) or (len(words) == 1 and head.lemma_.lower() in _VAGUE):
        return
    first = chunk.end
    while first > start and (doc[first - 1].pos_ == "PROPN" or doc[first - 1].text == "-"):
        first -= 1
    if first < chunk.end and doc[first].is_title:
        yield Phrase(doc[first : chunk.end], "name")
    if first > start or not words[0].is_title:
        yield Phrase(words, "noun")
    yield from (Phrase(doc[start : word.i], "name") for word in words[1:] if word.tag_ == "POS" and words[0].is_title)
    for child in head.rights:
        if child.lower_ == "of" and child.right_edge.i - start < 6 and child.right_edge.pos_ in ("NOUN", "PROPN"):
            yield Phrase(doc[start : child.right_edge.i + 1], "noun")
    if head.dep_ != "conj" and head.conjuncts and 0 < (last := max(t.i for t in head.conjuncts)) - head.i < 12:
        yield Phrase(doc[start : last + 1], "list")


def _hyphenated_start(token: "Token") -> int:
    start = token.i
    while start > 1 and token.doc[start - 1].text == "-" and not token.doc[start - 1].whitespace_:
        start -= 2
    return start
