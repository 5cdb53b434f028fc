"""Short answers to a question with no options, proposed from retrieved sentences."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import TYPE_CHECKING

from whyso.models.parser import load_parser
from whyso.models.terms import terms
from whyso.questions.hypotheses import hypotheses
from whyso.questions.phrases import Kind, Phrase, Vocabulary, defined_terms, phrases
from whyso.questions.stems import BLANK, split_stem

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

SENTENCES_READ = 16
MAX_BLANKS = 3
ENOUGH_RARITY = 6.0
"""The inverse document frequency from which a term is specific enough to be an answer."""

Key = tuple[str, ...]

_SLOT = "Answerslot"
_NO_CLUE = frozenset(terms("n known called referred refers term example most likely best according considered"))
_ASKS_FOR: dict[Kind, re.Pattern[str]] = {
    "date": re.compile(r"\b(?:what|which) (?:year|date|century)\b|^when (?:was|were|did)\b", re.I),
    "number": re.compile(
        r"\bhow (?:many|much|long|far|old|tall|high|deep|wide|heavy|fast)\b|\bwhat percent"
        r"|\b(?:approximately|roughly|nearly) _|_ ?(?:%|(?:percent|pairs|years|times)\b)",
        re.I,
    ),
    "name": re.compile(
        r"\b(?:which|what) (?:\w+ist|person|researcher|author)\b|(?:^who|_) "
        r"(?:believed|proposed|argued|wrote|founded|developed|discovered|invented|created|was the first)\b"
        r"|\b(?:proposed|developed|founded|invented|written) by _",
        re.I,
    ),
}
_CLAUSE_END = re.compile(r"[;.]|,? \b(?:while|whereas|but|and|as(?= \w+ (?:\w+ )?(?:is|are) to))\b")
_NAMING = re.compile(
    r"(?:called|known as|termed|referred to as|refer to as|named|the term)\s+(?:an? |the )?[\"“]?$", re.I
)
_DEFINING = re.compile(
    r"[\"”]?(?: \([^()]*\))?,? (?:is|are|refers?|means|occurs|involves|describes|which (?:is|refers))\b"
)
_ASKS_TERM = re.compile(
    rf"^(?:an? |the )?{_SLOT}\b|(?:called|known as|termed|referred to as|is|are|of)(?: an?| the)? {_SLOT}\W*$|\bterm\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class _Gap:
    """What a stem says about the words that would fill it."""

    terms: frozenset[str]
    before: tuple[str, ...]
    """The terms before the gap, the nearest first."""
    after: tuple[str, ...]
    next_word: str
    """The term right after the gap: "principle" in "the ___ principle"."""
    kind: Kind | None
    asks_term: bool


def propose(stem: str, sentences: Sequence[str], limit: int, vocabulary: Vocabulary | None = None) -> list[str]:
    """Up to `limit` answers, the likeliest first. `sentences` are the retrieved ones, the most relevant first.

    For several blanks, an answer has one part for each, joined by "; ".
    """
    vocabulary = vocabulary or Vocabulary(defined_terms(sentences))
    read = [(doc, phrases(doc, vocabulary)) for doc in load_parser().pipe(sentences[:SENTENCES_READ])]
    pieces = BLANK.split(split_stem(stem)[1])
    if len(pieces) <= 2:
        return _ranked(_gap(stem), read, vocabulary)[:limit]
    if len(pieces) - 1 > MAX_BLANKS:
        return []
    ranked = []
    for before, after in pairwise(pieces):
        # Each blank is sought with the words of its own clause, if that has enough of them.
        clause = f"{_CLAUSE_END.split(before)[-1]} ___ {_CLAUSE_END.split(after)[0]}"
        gap = _gap(clause if len(terms(clause)) > 1 else pieces[0] + "___")
        ranked.append(list(enumerate(_ranked(gap, read, vocabulary)[:limit])))
    choices = sorted(product(*ranked), key=lambda parts: sum(rank for rank, _ in parts))
    answers = [[text for _, text in parts] for parts in choices]
    return ["; ".join(parts) for parts in answers if len({part.lower() for part in parts}) == len(parts)][:limit]


def _gap(stem: str) -> _Gap:
    stated = hypotheses(stem, [_SLOT])[0]
    before, _, after = stated.core.partition(_SLOT)
    asking = split_stem(stem)[1]
    following = re.match(r" ([\w’'-]+)", after)
    return _Gap(
        frozenset(terms(stated.text.replace(_SLOT, ""))) - _NO_CLUE,
        tuple(reversed(terms(before))),
        tuple(terms(after)),
        "".join(terms(following[1])[:1]) if following else "",
        next((kind for kind, pattern in _ASKS_FOR.items() if pattern.search(re.sub("_+", "_", asking))), None),
        bool(_ASKS_TERM.search(stated.statement)),
    )


def _ranked(gap: _Gap, read: Sequence[tuple["Doc", list[Phrase]]], vocabulary: Vocabulary) -> list[str]:
    rarity = vocabulary.rarity or (lambda term: ENOUGH_RARITY)
    total = sum(map(rarity, gap.terms)) or 1
    support: dict[Key, list[float]] = defaultdict(list)
    written: dict[Key, tuple[float, str]] = {}
    for rank, (doc, found) in enumerate(read):
        coverage = sum(map(rarity, sorted(gap.terms.intersection(terms(doc.text))))) / total
        own: dict[Key, float] = {}
        for phrase in found:
            span = _without_supplied(phrase.span, gap)
            key = tuple(terms(span.text))
            new = set(key) - gap.terms
            if not new or gap.kind not in (None, phrase.kind):
                continue
            specificity = min(max(map(rarity, new)), ENOUGH_RARITY) / 2
            score = 4 * coverage - 0.6 * math.log1p(rank) + specificity + _fit(phrase, span, gap)
            own[key] = max(score, own.get(key, score))
            written[key] = max((score, _as_answer(span)), written.get(key, (-math.inf, "")))
        for key, score in own.items():
            support[key].append(math.exp(score))
    # "Maslow" beside "Abraham Maslow" would split the belief in one answer.
    distinct: list[str] = []
    for key in sorted(support, key=lambda key: (-sum(support[key]), key)):
        if not any(same_answer(written[key][1], kept) for kept in distinct):
            distinct.append(written[key][1])
    return distinct


def _without_supplied(span: "Span", gap: _Gap) -> "Span":
    """ "pleasure principle" as "pleasure", for "the ___ principle"."""
    cut = next((n for n, token in enumerate(span) if n and terms(token.text) == [gap.next_word]), len(span))
    if cut < len(span) and not terms(span[cut - 1].text) and not span[cut - 1].is_punct:
        return span
    return span[: cut - (cut > 1 and span[cut - 1].is_punct)]


def _as_answer(span: "Span") -> str:
    is_capital_by_place = span[0].is_sent_start and span[0].pos_ != "PROPN" and span.text[1:].islower()
    return span.text.lower() if is_capital_by_place else span.text


def _fit(phrase: Phrase, span: "Span", gap: _Gap) -> float:
    """How much the phrase's place in its sentence is like the gap's place in the stem."""
    text = span.doc.text
    left, right = text[: span.start_char], text[span.end_char :]
    before, after = terms(left)[::-1], terms(right)
    is_subject = span.root.dep_ in ("nsubj", "nsubjpass")
    is_named = bool(_NAMING.search(left[-40:])) or (not left and right.startswith(":"))
    is_defined = is_subject and bool(_DEFINING.match(right))
    # A definition may be put either way round, so words on the other side count too.
    same_side = _overlap(gap.before, before) + _overlap(gap.after, after)
    other_side = _overlap(gap.before, after) + _overlap(gap.after, before)
    return (
        1.5 * (phrase.kind == "term")
        + (is_named + is_defined / 2) * (1 + gap.asks_term) / 2
        + (len(span) < len(phrase.span))
        + 0.5 * (is_subject and not gap.before)
        - 0.5 * (phrase.kind in ("list", "verb"))
        + same_side
        + 0.7 * other_side
    )


def _overlap(stem_side: Sequence[str], sentence_side: Sequence[str]) -> float:
    """Shared terms count the more, the nearer they are to the gap and to the phrase."""
    near = list(sentence_side[:8])
    return sum(1 / (1 + (at + near.index(term)) / 2) for at, term in enumerate(stem_side[:8]) if term in near) / 2


def same_answer(one: str, other: str) -> bool:
    """Whether two short answers differ only in articles, endings, or words left out: "Maslow", "Abraham Maslow".

    The shorter must keep at least half of the longer's terms, and all of its numbers and negations.
    """
    short, long = sorted((set(terms(one)), set(terms(other))), key=len)
    if not short:
        return one.strip().casefold() == other.strip().casefold()
    deciding = {term for term in long - short if term[0].isdigit() or term in ("no", "not", "non", "never")}
    return short <= long and 2 * len(short) >= len(long) and not deciding
