"""A paragraph as the claims that it makes, each able to stand alone."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from whyso.models.parser import load_parser
from whyso.questions.sentences import sentence_spans
from whyso.questions.wording import lowered

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_LIST_MARK = re.compile(r"^[ \t]*(?:[-*+•]|\d{1,3}[.)]|#{1,6})[ \t]+", re.M)
_PRONOUN = re.compile(r"\b(?:it|its|they|their|he|his|she|her)\b", re.I)
_PLURAL = ("they", "their")
_PERSONAL = ("he", "his", "she", "her")


@dataclass(frozen=True, slots=True)
class ClaimPart:
    text: str
    """The sentence on one line, with a pronoun subject replaced where it is clear what it stands for."""
    start: int
    end: int
    """The sentence as written is the paragraph from `start` to `end`."""
    resolved: tuple[str, str] | None = None
    """The pronoun that was replaced, and the words put in its place."""


def split_claims(text: str) -> list[ClaimPart]:
    """Sentences and list items, in order. The parser is loaded only if a later one holds a pronoun.

    >>> [part.text for part in split_claims("The van is blue. It has six seats.")]
    ['The van is blue.', 'The van has six seats.']
    """
    parts: list[ClaimPart] = []
    for start, end in _spans(text):
        written = " ".join(text[start:end].split())
        stated, resolved = _resolve(parts[-1].text, written) if parts and _PRONOUN.search(written) else (written, None)
        parts.append(ClaimPart(stated, start, end, resolved))
    return parts


def _spans(text: str) -> list[tuple[int, int]]:
    marks = list(_LIST_MARK.finditer(text))
    starts, ends = [0, *(mark.end() for mark in marks)], [*(mark.start() for mark in marks), len(text)]
    return [
        (offset + start, offset + end)
        for offset, stop in zip(starts, ends, strict=True)
        for start, end in sentence_spans(text[offset:stop])
        if re.search(r"\w", text[offset + start : offset + end])
    ]


def _resolve(previous: str, written: str) -> tuple[str, tuple[str, str] | None]:
    earlier, doc = load_parser().pipe([previous, written])
    subject, antecedent = _subject(doc), _subject(earlier)
    if subject is None or antecedent is None or antecedent.pos_ not in ("NOUN", "PROPN"):
        return written, None
    pronoun = subject.left_edge
    if not _PRONOUN.fullmatch(pronoun.text) or _is_empty_it(pronoun) or not _agrees(pronoun, antecedent):
        return written, None
    # "Tom met Bill. He left": with two people, or a second clause, it is not clear who is meant.
    rivals = [
        token
        for token in earlier
        if not antecedent.is_ancestor(token) and token != antecedent and _agrees(pronoun, token)
        if token.dep_ in ("nsubj", "nsubjpass") or (token.dep_ in ("dobj", "dative") and _is_specific(token))
    ]
    name = _name(antecedent)
    if rivals or name is None:
        return written, None
    if pronoun != subject:
        name += "'" if name.endswith("s") and pronoun.lower_ in _PLURAL else "'s"
    rest = doc[pronoun.i + 1 :].text
    contraction = re.match(r"['’](s|re|ll|ve)\b", rest)
    if contraction:
        spelled = {"re": "are", "ll": "will", "ve": "have", "s": "has" if " been " in rest else "is"}[contraction[1]]
        rest = spelled + rest[contraction.end() :]
    name = name[0].upper() + name[1:] if pronoun.i == 0 else name
    return f"{doc[: pronoun.i].text_with_ws if pronoun.i else ''}{name} {rest}", (pronoun.text, name)


def _subject(doc: "Doc") -> "Token | None":
    return next((token for token in doc if token.dep_ in ("nsubj", "nsubjpass") and token.head.dep_ == "ROOT"), None)


def _is_empty_it(pronoun: "Token") -> bool:
    """As in "It is illegal to park here"."""
    verb = pronoun.head
    if pronoun.lower_ != "it":
        return False
    has_clause = any(child.dep_ in ("xcomp", "ccomp") for child in verb.children)
    return verb.lemma_ in ("rain", "snow") or (has_clause and verb.lemma_ in ("be", "seem", "appear", "take", "follow"))


def _agrees(pronoun: "Token", noun: "Token") -> bool:
    plural = noun.tag_ in ("NNS", "NNPS") or any(child.dep_ == "conj" for child in noun.children)
    if noun.pos_ not in ("NOUN", "PROPN") or plural != (pronoun.lower_ in _PLURAL):
        return False
    return pronoun.lower_ not in _PERSONAL or noun.pos_ == "PROPN" or noun.dep_.startswith("nsubj")


def _is_specific(noun: "Token") -> bool:
    return noun.pos_ == "PROPN" or noun.left_edge.lower_ == "the"


def _name(noun: "Token") -> str | None:
    """The noun's phrase, as a later sentence would repeat it; None for "no van" or "some vans"."""
    words = noun.doc[noun.left_edge.i : noun.right_edge.i + 1]
    first = words[0]
    if first.like_num or (
        first.pos_ in ("DET", "ADJ") and first.lower_ in ("no", "some", "few", "many", "most", "several", "neither")
    ):
        return None
    name = words.text if any(token.dep_ == "conj" for token in noun.children) else re.split(r",| \(", words.text)[0]
    return lowered(name, common=first.pos_ != "PROPN")
