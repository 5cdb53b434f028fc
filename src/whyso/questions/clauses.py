"""Undo the word order of a question, from the parser's tags.

The parser saw few questions in training, so its tags are trusted further than its tree.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from whyso.models.verbs import inflected, verb_forms, verb_lemmas

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

BE = frozenset("is are was were am 's ’s".split())
DO = frozenset("do does did".split())
HAVE = frozenset("has have had".split())
MODALS = frozenset("can could may might must shall should will would ca wo".split())
AUXILIARIES = BE | DO | HAVE | MODALS
FINITE_TAGS = frozenset(("VBZ", "VBP", "VBD", "MD"))
SUBORDINATORS = frozenset("if when while because after before as since unless once although whereas until".split())
_RELATIVES = frozenset("that who which whose".split())
_BEFORE_NO_VERB = _RELATIVES | frozenset("to a an the of in on at for by with from -".split())
_DEGREE = frozenset("most best more least not n't n’t likely also".split())


@dataclass(frozen=True, slots=True)
class Clause:
    """A clause in statement order, cut where a questioned object would stand."""

    subject: str
    verb: str
    rest: str
    has_object_gap: bool = True

    def __str__(self) -> str:
        return " ".join(filter(None, (self.subject, self.verb, self.rest)))


def is_adverb(token: "Token") -> bool:
    return token.tag_ in ("RB", "RBS", "RBR") or token.lower_ in _DEGREE


def is_auxiliary(token: "Token") -> bool:
    return token.lower_ in AUXILIARIES and token.tag_ != "POS" and not (token.lower_ in MODALS and token.pos_ == "NOUN")


def can_be_verb(token: "Token", tag: str) -> bool:
    return any(token.lower_ in verb_forms(lemma, tag) for lemma in verb_lemmas(token.lower_))


def first_finite(span: "Span") -> "Token | None":
    """The main clause's verb or first auxiliary, in words that begin with a noun phrase."""
    open_relatives = 0
    for token in span:
        if token.lower_ in _RELATIVES and token.i > span.start and token.nbor(-1).lower_ != "of":
            open_relatives += 1
        elif is_auxiliary(token) or (token.tag_ in FINITE_TAGS and token.dep_ not in ("amod", "compound", "acl")):
            if token.lower_ == "following" or (token.tag_ == "VBD" and _is_reduced_relative(token, span)):
                continue
            if not open_relatives:
                return token
            open_relatives -= 1
    # "Which process forms clouds?" is easily read as a row of nouns.
    for tag in ("VBZ", "VBD", "VB"):
        for token in span[1:]:
            if token.nbor(-1).tag_ not in ("DT", "IN", "TO", "POS", "PRP$") and can_be_verb(token, tag):
                return token
    return None


def _is_reduced_relative(token: "Token", span: "Span") -> bool:
    """As in "Which tool used by farmers is ..."."""
    after = span.doc[token.i + 1 : span.end]
    return token.dep_ != "ROOT" and len(after) > 0 and after[0].tag_ == "IN" and any(map(is_auxiliary, after))


def is_inverted(span: "Span") -> bool:
    """Whether a noun phrase, which may be the subject, follows the auxiliary that `span` starts with."""
    following = next((token for token in span[1:] if not is_adverb(token)), None)
    if not is_auxiliary(span[0]) or following is None:
        return False
    if span[0].lower_ in HAVE:
        return following.tag_ != "VBN" and any(token.tag_ == "VBN" and token.dep_ == "ROOT" for token in span)
    if span[0].lower_ in BE:
        return starts_noun_phrase(span[1])
    is_verb = following.tag_ in ("VB", "VBP") or (following.i > span.start + 1 and can_be_verb(following, "VB"))
    return not is_verb and _main_verb(span) is not None


def starts_noun_phrase(token: "Token") -> bool:
    if is_adverb(token) or token.tag_ in ("IN", "TO") or token.lower_ == "being":
        return False
    if token.pos_ in ("ADJ", "VERB"):
        return token.dep_ in ("amod", "compound", "nsubj", "csubj") or token.nbor().text == "-"
    return True


def uninvert(span: "Span", *, needs_predicate: bool = False) -> Clause | None:
    """ "does the ferry run today" as "the ferry runs today"; None if "be" has only a noun phrase after it."""
    doc, auxiliary = span.doc, span[0]
    word = {"'s": "is", "’s": "is", "ca": "can", "wo": "will"}.get(auxiliary.lower_, auxiliary.lower_)
    negated = len(span) > 1 and span[1].lower_ in ("n't", "n’t", "not")
    start = span.start + 1 + negated
    verb = _predicate(doc[start : span.end], needs_predicate) if word in BE else _main_verb(span)
    if verb is None:
        return None
    subject_end = verb.i
    while subject_end > start + 1 and is_adverb(doc[subject_end - 1]):
        subject_end -= 1
    gap, found = _object_gap(doc[verb.i : span.end])
    adverbs = doc[subject_end : verb.i].text
    if word in DO and not negated and "not" not in adverbs.lower().split():
        words = [adverbs, conjugated(verb.text, word) + verb.whitespace_ + doc[verb.i + 1 : gap].text]
    else:
        words = [word, "not" * negated, doc[subject_end:gap].text]
    return Clause(doc[start:subject_end].text, " ".join(filter(None, words)).strip(), doc[gap : span.end].text, found)


def conjugated(verb: str, auxiliary: str) -> str:
    if auxiliary == "do":
        return verb
    return inflected(verb, "VBZ" if auxiliary == "does" else "VBD")


def _main_verb(span: "Span") -> "Token | None":
    tags = ("VBN",) if span[0].lower_ in HAVE else ("VB", "VBP")
    after_subject = [token for token in span[2:] if token.nbor(-1).lower_ not in _BEFORE_NO_VERB and token.is_alpha]
    main_clause = after_subject[
        : next((n for n, t in enumerate(after_subject) if n and t.lower_ in ("if", "when")), None)
    ]
    tagged = [token for token in main_clause if token.tag_ in tags and token.dep_ not in ("relcl", "compound")]
    if tagged:
        return span[0].head if span[0].head in tagged else tagged[0]
    possible = [token for token in main_clause if token.is_lower and can_be_verb(token, tags[0])]
    return next((token for token in possible if token.dep_ == "ROOT"), possible[-1] if possible else None)


def _predicate(span: "Span", needed: bool) -> "Token | None":
    """Where the predicate starts in a subject and predicate, such as "glass made of"."""
    words = [token for token in span[1:] if token.nbor(-1).tag_ not in ("DT", "PRP$", "POS", "HYPH", "TO")]
    words = words[: next((n for n, token in enumerate(words) if token.lower_ in ("if", "when", "because")), None)]
    if not words:
        return None
    last = words[-1]
    stranded = last.i == span.end - 1 and last.tag_ in ("IN", "RP", "TO")
    for token in words:
        if token.tag_ in ("VBN", "VBG", "VBD") and token.dep_ != "amod":
            passive = token.dep_ == "ROOT" and token.head.i >= span.start and (needed or token is last)
            if passive or (token.lower_ in ("called", "known", "named") and last.i - token.i < 2):
                return token
            if stranded and (needed or last.i - token.i < 3):
                return token
    if span[0].lower_ in ("there", "it", "they", "he", "she", "we", "you", "i"):
        return span[1] if needed or span[0].lower_ not in ("there", "it") else None
    if not needed:
        return (last.nbor(-1) if last.nbor(-1).pos_ == "ADJ" else last) if stranded else None
    participles = [token for token in words if token.tag_ in ("VBN", "VBD") and token.dep_ not in ("amod", "relcl")]
    if participles and not any(token.dep_ in ("acomp", "attr") and token.i > participles[0].i for token in words):
        return participles[0]
    for token in words:
        after_noun = next(t for t in reversed(span.doc[span.start : token.i]) if not is_adverb(t) or t.i == span.start)
        starts_phrase = token.pos_ in ("ADJ", "DET") or token.tag_ in ("VBN", "VBG")
        if starts_phrase and after_noun.pos_ in ("NOUN", "PROPN", "PRON", "NUM", "VERB"):
            return token
    return next((token for token in words if token.tag_ == "IN" and token.lower_ != "of"), None)


def _object_gap(span: "Span") -> tuple[int, bool]:
    """Where an object is missing, in words that start with the main verb, and whether one is."""
    doc = span.doc
    if span[0].lower_ == "do":
        return span.start + 1, True
    for token in span[1:]:
        ends_clause = token.i + 1 == span.end or token.nbor().lower_ in (*SUBORDINATORS - {"as"}, ",", "to", "in")
        if token.tag_ in ("IN", "RP") and ends_clause and token.lower_ not in SUBORDINATORS - {"as"}:
            return token.i + 1, True
    position = span.start + 1
    while position < span.end:
        token = doc[position]
        if (
            token.tag_ in ("RP", "VBN")
            or token.lower_ == "likely"
            or (token.tag_ == "VBG" and doc[position - 1].lower_ == "be")
        ):
            position += 1
        elif token.lower_ == "to" and _continues_verb(doc[position : span.end]):
            position += 2
        elif token.pos_ in ("DET", "NOUN", "PROPN", "PRON", "ADJ"):
            # The verb has its object: "help a fish do", "give the plant".
            later = [t for t in doc[position : span.end] if t.tag_ == "VB" or t.lower_ == "do"]
            open_verb = next((t for t in later if _lacks_object(t, span.end)), None)
            return (open_verb.i + 1, True) if open_verb else (span.end, False)
        else:
            break
    return position, True


def _lacks_object(verb: "Token", end: int) -> bool:
    return verb.i + 1 == end or verb.nbor().pos_ in ("ADP", "SCONJ", "PART", "PUNCT")


def _continues_verb(span: "Span") -> bool:
    """True of "to buy" in "What does she need to buy?", but not in "What does she need to buy bread?"."""
    return len(span) > 1 and span[1].pos_ in ("VERB", "AUX") and _lacks_object(span[1], span.end)
