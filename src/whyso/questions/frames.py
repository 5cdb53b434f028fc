"""A parsed question as a frame: a statement with a place for the answer."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from whyso.questions.clauses import (
    BE,
    SUBORDINATORS,
    first_finite,
    is_adverb,
    is_auxiliary,
    is_inverted,
    uninvert,
)
from whyso.questions.wording import lowered

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

Role = Literal["subject", "object", "complement", "in place", "amount", "why", "how", "where", "when"]

WH_WORDS = frozenset("what which who whom whose when where why how".split())
_LEAD_WORDS = frozenset(
    """in on at to for from by with of during under through into between after before about approximately around
    roughly exactly according over within toward towards upon among""".split()
)
_POINTER = re.compile(
    r"^(?:ones? ?)?(?:(?:of|among) (?:the (?:following|below|above)|these|those|the(?= \w+ (?:below|listed)))\b)?\s*|"
    r"\s*\b(?:listed )?(?:below|above|listed)$",
    re.I,
)
_EMPTY_HEADS = re.compile(r"(?:statements?|sentences?|options?|choices?|answers?|phrases?|things?|items?)$", re.I)
_ATTRIBUTES = re.compile(r"(?:colou?r|size|shape|age|height|weight|length|temperature|speed|price|nationality)$")


@dataclass(frozen=True, slots=True)
class Frame:
    """`lead`, `before`, the answer and `after` make a statement."""

    role: Role
    before: str = ""
    after: str = ""
    lead: str = ""
    """What stands before the question word: "If it rains,"."""
    head: str = ""
    """What the answer is said to be: "animal" in "Which animal ...?"."""
    preposition: str = ""
    """As in "On which day ...?"."""
    plural: bool = False
    counts: bool = False
    """It asks how many or how much."""


def wh_frame(question: "Span") -> Frame | None:
    """None if the words hold no question word that asks."""
    doc = question.doc
    fronted = _fronted(question)
    if fronted is None:
        return _in_place(question)
    start, wh = fronted
    lead = doc[question.start : start].text
    opener = lowered(doc[start : wh.i].text, common=True)
    frame = _fronted_frame(wh, doc[wh.i + 1 : question.end])
    if frame is None:
        return _in_place(question)
    if frame.role == "amount":
        return replace(frame, lead=lead, before=f"{frame.before} {opener}")
    return replace(frame, lead=lead, preposition=opener)


def _fronted(question: "Span") -> "tuple[int, Token] | None":
    """The question word that opens the main clause, and where its phrase starts."""
    found: list[tuple[int, Token]] = []
    for token in question:
        if token.lower_ not in WH_WORDS:
            continue
        after = question.doc[token.i + 1 : question.end]
        if not len(after) or (token.lower_ in ("when", "where") and not is_auxiliary(after[0])):
            continue
        start = token.i
        while start > question.start and question.doc[start - 1].lower_ in _LEAD_WORDS:
            start -= 1
        if start == question.start:
            return start, token
        after_mark = question.doc[start - 1].text in (",", ";", ":", "—", "-", "then")
        after_clause = question[0].lower_ in SUBORDINATORS and start == token.i and is_auxiliary(after[0])
        if after_mark or (after_clause and not found and token.lower_ not in ("which", "who")):
            found.append((start, token))
    if any(token.lower_ == "what" and token.i > found[-1][1].i for token in question[-2:] if found):
        return None
    # A later ", which is ..." is more often a relative clause than the question.
    asking = [pair for pair in found if pair[1].lower_ not in ("which", "who") or not is_auxiliary(pair[1].nbor())]
    return asking[0] if asking else found[-1] if found else None


def _fronted_frame(wh: "Token", rest: "Span") -> Frame | None:
    doc, word = rest.doc, wh.lower_
    if word in ("why", "how", "where", "when") and is_auxiliary(rest[0]):
        clause = uninvert(rest, needs_predicate=True)
        role: Role = word  # type: ignore[assignment]
        return Frame(role, str(clause) if clause else f"{rest[1:].text} {_spelled_out(rest[0])}")
    starts_with_verb = rest[0].tag_ in ("VBZ", "VBD", "MD") or is_auxiliary(rest[0]) or word in ("who", "whom")
    verb = rest[0] if starts_with_verb and rest[0].lower_ != "of" else first_finite(rest)
    if verb is None:
        return None
    start = verb.i
    while start > rest.start + (word == "how") and is_adverb(doc[start - 1]):
        start -= 1
    phrase, body = doc[rest.start : start], doc[start : rest.end]
    if word == "how":
        return replace(_amount(phrase, body), counts=phrase.text.startswith(("many", "much")))
    plural = verb.lower_ in ("are", "were") or verb.tag_ == "VBP"
    head = _POINTER.sub("", _singular(phrase) if phrase.text.startswith("of ") and not plural else phrase.text)
    head = "" if _EMPTY_HEADS.fullmatch(head) else re.sub(r"^(?:of|among) the ", "", head)
    if word == "whose":
        return Frame("subject", after=f"'s {rest.text}")
    if is_inverted(body):
        if clause := uninvert(body, needs_predicate=wh.i > 0 and wh.nbor(-1).lower_ in _LEAD_WORDS):
            return Frame("object", f"{clause.subject} {clause.verb}", clause.rest, head=head)
        if verb.lower_ in BE:
            if _ATTRIBUTES.fullmatch(head):
                return Frame("complement", f"the {head} of {body[1:].text} {_spelled_out(verb)}")
            if word != "which" and not len(phrase):
                return Frame("complement", f"{body[1:].text} {_spelled_out(verb)}")
    predicate = f"{_spelled_out(body[0])}{body[0].whitespace_}{body[1:].text}"
    return Frame("subject", after=predicate, head=head, plural=plural)


def _amount(phrase: "Span", body: "Span") -> Frame:
    """ "How many legs ...", "How far ..."."""
    counts = len(phrase) > 0 and phrase[0].lower_ in ("many", "much")
    unit = phrase[1:].text
    if not is_inverted(body):
        return Frame("amount", after=body.text, head=unit)
    if body[1].lower_ == "there":
        return Frame("amount", f"there {body[0].text}", body[2:].text, head=unit)
    if clause := uninvert(body):
        return Frame("amount", f"{clause.subject} {clause.verb}", clause.rest, head=unit)
    cut = next((token.i for token in body[2:] if token.lower_ in ("from", "than")), body.end)
    measure = (
        unit if counts or unit else phrase.text * (phrase.text not in ("far", "often", "fast", "big", "large", "heavy"))
    )
    return Frame(
        "amount", f"{body.doc[body.start + 1 : cut].text} {body[0].text}", body.doc[cut : body.end].text, head=measure
    )


def _in_place(question: "Span") -> Frame | None:
    """ "Sleet is made of what?" """
    doc = question.doc
    asking = [
        token
        for token in question
        if token.lower_ in ("what", "whom")
        or (token.lower_ in WH_WORDS and token.i + 1 == question.end)
        or (token.lower_ == "which" and (token.nbor().lower_ == "of" or token.nbor().pos_ in ("NOUN", "ADJ")))
        or (token.lower_ == "which" and token.i + 2 == question.end)
        or (token.lower_ == "how" and token.nbor().lower_ in ("many", "much", "long", "far", "often"))
    ]
    if not asking:
        return None
    wh = asking[-1]
    end = wh.i + 1 + (wh.lower_ == "how" and wh.i + 1 < question.end)
    start = end
    pointer = _POINTER.match(doc[start : question.end].text)
    if pointer and pointer[0].strip():
        start = end = start + len(pointer[0].split())
    end += wh.lower_ == "which" and end == wh.i + 1 < question.end
    while end < question.end and (doc[end].pos_ in ("NOUN", "ADJ") or doc[end - 1].lower_ in ("kind", "type")):
        end += 1
    before, after, head = doc[question.start : wh.i].text, doc[end : question.end].text, doc[start:end].text
    if pointer and pointer[0].strip() and head:
        head = f"one of the {head}"
    if wh.lower_ in ("why", "where", "when"):
        return Frame(wh.lower_, before)  # type: ignore[arg-type]
    return Frame("amount" if wh.lower_ == "how" else "in place", before, after, head=head)


def _singular(phrase: "Span") -> str:
    """ "animals" in "Which of these animals is ...?" stands for one animal."""
    plural = next((token for token in phrase if token.tag_ == "NNS" and token.nbor().pos_ != "NOUN"), None)
    return "".join(
        token.lemma_ + token.whitespace_ if token == plural else token.text_with_ws for token in phrase
    ).strip()


def _spelled_out(verb: "Token") -> str:
    return "is" if verb.lower_ in ("'s", "’s") else verb.text
