"""Parse the kernel's tokens with spaCy."""

import re
from collections.abc import Sequence
from functools import lru_cache

from whyso.kernel import operators as table
from whyso.kernel.grammar import is_well_formed
from whyso.kernel.lexicon import lemmas
from whyso.kernel.quantities import date, quantity
from whyso.kernel.sentence import LONGEST, ROOT, SUBJECTS, RejectedError, Sentence, Word
from whyso.kernel.tokens import PUNCTUATION
from whyso.logic.repairs import repaired
from whyso.models.parser import load_parser

Hint = tuple[range, str]
"""Tokens, and one plain word that the parser is shown in their place."""

# The parser never saw these as one token, so it reads a single word of the same grammar.
_STAND_INS = {
    **dict.fromkeys(("a few", "a little", "a lot of", "lots of", "plenty of"), "some"),
    **dict.fromkeys(("very few", "not many"), "few"),
    **dict.fromkeys(("rather than", "instead of", "other than", "according to", "subject to"), "without"),
    **dict.fromkeys(("except for", "apart from", "aside from"), "without"),
    **dict.fromkeys(("as long as", "so long as", "in case", "provided that"), "if"),
    **dict.fromkeys(("as soon as", "every time", "each time"), "whenever"),
    "no one": "nobody",
    "no,": "Well",
    "not all": "all",
    "not every": "every",
    "no longer": "never",
    "at all": "anymore",
    "such as": "like",
    "as well as": "and",
    "each other": "them",
}
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_JOINS = ((",", "and"), (",", "but"))
_MOST_RETRIES = 3


@lru_cache(maxsize=4096)
def parse(tokens: tuple[str, ...], hints: tuple[Hint, ...] = ()) -> Sentence | None:
    """None for a text that is too long, has no words, or is left without a tree by repairs that are at odds."""
    if len(tokens) > LONGEST or not any(token[0].isalnum() for token in tokens):
        return None
    shown = [_stand_in(token) for token in tokens]
    for span, stand_in in hints:
        shown[span.start : span.stop] = [*[[]] * (len(span) - 1), [stand_in]]
    try:
        return _parse_sentence(tokens, shown)
    except RejectedError:
        return None


def _parse_sentence(tokens: tuple[str, ...], shown: list[list[str]]) -> Sentence:
    # The parser takes the clause before a semicolon for a report, so each clause is parsed alone.
    ends = [place + 1 for place, token in enumerate(tokens[:-1]) if token in (";", ":")]
    sentence = _by_clauses(tokens, shown, ends) or Sentence(_parse_clause(tokens, shown, 0))
    if not is_well_formed(sentence):
        ends = [place + 1 for place in range(1, len(tokens)) if tokens[place - 1 : place + 1] in _JOINS]
        sentence = _by_clauses(tokens, shown, ends) or sentence
    return sentence


def _by_clauses(tokens: tuple[str, ...], shown: list[list[str]], ends: list[int]) -> Sentence | None:
    """The coordination of the stretches that stop at `ends`, if each is a clause."""
    spans = list(zip([0, *ends], [*ends, len(tokens)], strict=True))
    if not ends or not all(end - start > 2 and any(shown[start : end - 2]) for start, end in spans):
        return None
    joins = {end - 1 for end in ends if tokens[end - 1] not in PUNCTUATION}
    stops = [(start, end - 1 if end - 1 in joins else end) for start, end in spans]
    clauses = [_parse_clause(tokens[start:end], shown[start:end], start) for start, end in stops]
    if not all(map(_is_clause, clauses)):
        return None
    root = next(word.id for word in clauses[0] if word.head == ROOT)
    words = clauses[0] + [Word(place, tokens[place], "CC", "cc", root) for place in joins]
    words += [w._replace(dep="conj", head=root) if w.head == ROOT else w for clause in clauses[1:] for w in clause]
    return Sentence(sorted(word._replace(head=root) if word.dep == "punct" else word for word in words))


def _parse_clause(tokens: Sequence[str], shown: list[list[str]], first_id: int) -> list[Word]:
    """A verb that the parser takes for a noun ("Dogs bark.") is shown to it as a word that can only be a verb."""
    if title := _title(tokens):
        shown[:title] = [*[[]] * (title - 1), ["Smith"]]
    words = _run_parser(tokens, shown)
    if (remark := _remark(tokens)) and not _is_remark(words, remark):
        words = _around_remark(tokens, shown, remark) or words
    if not _is_clause(words) and not (words[0].tag == "VB" and words[0].head == ROOT and tokens[0][-1] != "s"):
        tries = [
            [*shown[:place], [verb_like(token)], *shown[place + 1 :]]
            for place, token in enumerate(tokens)
            if place and token.islower() and lemmas(token, "v") and _may_follow(words[place - 1], token)
        ]
        retries = (_run_parser(tokens, attempt) for attempt in tries[:_MOST_RETRIES])
        words = next(filter(_is_clause, retries), words)
    return [w._replace(id=w.id + first_id, head=w.head if w.head == ROOT else w.head + first_id) for w in words]


def _remark(tokens: Sequence[str]) -> range | None:
    """What stands between the commas of "Name, ..., is"."""
    commas = [place for place, token in enumerate(tokens[:-1]) if token == ","]
    end = next((place for place in commas[1:] if tokens[place + 1] in ("is", "was")), None)
    named = end and commas[0] and all(token[0].isupper() or token[0] == "(" for token in tokens[: commas[0]])
    plain = end and table.FUNCTION_WORDS.union(table.OPERATORS).isdisjoint([tokens[0].lower()])
    return range(commas[0] + 1, end) if end and named and plain and end > commas[0] + 1 else None


def _is_remark(words: list[Word], remark: range) -> bool:
    subjects = [word for word in words[: remark.start] if word.dep in SUBJECTS and word.head > remark.stop]
    inside = (word.head < remark.stop or word.dep == "punct" for word in words[remark.start : remark.stop])
    return bool(subjects) and all(inside)


def _around_remark(tokens: Sequence[str], shown: list[list[str]], remark: range) -> list[Word] | None:
    """Parse the sentence without the remark, and the remark after a plain subject."""
    start, stop = remark.start, remark.stop
    outer = _run_parser(tokens, [*shown[: start - 1], *[[]] * (len(remark) + 2), *shown[stop + 1 :]])
    who = next((word for word in outer[:start] if word.dep in SUBJECTS), None)
    if who is None:
        return None
    frame = [["Smith"] if place == who.id else [] for place in range(start - 1)]
    inner = _run_parser(tokens[: stop + 1], [*frame, *shown[start - 1 : stop + 1]])
    if inner[who.id].head != ROOT or any(word.head == ROOT for word in inner[start:]):
        return None
    return repaired([*outer[:start], *inner[start:stop], *outer[stop:]])


def _title(tokens: Sequence[str]) -> int:
    """The length of an opening title, such as "I Kissed a Girl" before "is", that holds words of a sentence."""
    for place, token in enumerate(tokens):
        if token in ("is", "was") or token[0] == "(":
            end = place - (tokens[place - 1] == '"')
            words = [word for word in tokens[:end] if word != '"']
            titled = len(words) > 1 and words[-1][0].isupper() and words[0] not in ("The", "A", "An")
            inner = any(word.lower() in table.FUNCTION_WORDS | {"a"} for word in words)
            return end if titled and inner and sum(word[0].isupper() for word in words) > 2 else 0
        if not token[0].isupper() and token not in ('"', "a", "the", "of", "to", "in", "on"):
            break
    return 0


def _stand_in(token: str) -> list[str]:
    """The words that the parser reads for a token. It reads none for an aside or a quotation mark."""
    if token == '"' or (token[0] == "(" and len(token) > 1):
        return []
    if when := date(token):
        return ["Monday"] if "day" in when else [token] if " " not in token else ["1990"]
    if amount := quantity(token):
        if token.endswith("half"):
            return ["some"]
        count = "one" if amount.value == 1 else "12"
        return ["12", "%"] if amount.dimension == "share" else [count, "miles"] if amount.dimension else [count]
    return [_STAND_INS[token.lower()]] if token.lower() in _STAND_INS else re.split(r"(?<=\w)(-)(?=\w)", token)


def verb_like(token: str) -> str:
    if token.endswith("s"):
        return "eats"
    return "eat" if token in lemmas(token, "v") and not token.endswith("ed") else "ate"


def _may_follow(before: Word, verb: str) -> bool:
    if before.lower == "who":
        return verb not in table.FUNCTION_WORDS
    if verb.endswith("ing") or verb in table.FUNCTION_WORDS or before.lower in table.FUNCTION_WORDS | table.OPERATORS:
        return False
    return verb_like(verb) == "ate" or verb.endswith("s") != (before.is_plural or before.lower.endswith("s"))


def _is_clause(words: list[Word]) -> bool:
    root = next(word for word in words if word.head == ROOT)
    children = [word for word in words if word.head == root.id]
    finite = root.tag in _FINITE or any(child.dep in ("aux", "auxpass") for child in children)
    return root.is_verb and finite and any(child.dep in (*SUBJECTS, "expl") for child in children)


def _analyse(pieces: tuple[str, ...]) -> list[Word]:
    """The parser's own reading of the pieces, heads before their dependents."""
    doc = load_parser().sentence(pieces)
    ordered = sorted(doc, key=lambda piece: sum(1 for _ in piece.ancestors))
    return [Word(piece.i, piece.text, piece.tag_, piece.dep_, piece.head.i) for piece in ordered]


def _run_parser(tokens: Sequence[str], shown: list[list[str]]) -> list[Word]:
    owners = [place for place, pieces in enumerate(shown) for _ in pieces]
    found: dict[int, Word] = {}
    for piece in _analyse(tuple(piece for group in shown for piece in group)):
        place = owners[piece.id]
        head = owners[piece.head] if piece.head != piece.id else next(iter(found), ROOT)
        found.setdefault(place, Word(place, tokens[place], piece.tag, piece.dep, head))
    root = next(iter(found))
    words = []
    for place, token in enumerate(tokens):
        if place in found:
            word = found[place]
        elif token[0].isalnum() or token == ":":
            word = Word(place, token, "NNP", "name", min((later for later in found if later > place), default=root))
        else:
            hosts = (host for host in range(place - 1, -1, -1) if host in found and tokens[host] not in PUNCTUATION)
            word = Word(place, token, "SYM", "punct" if token == '"' else "aside", next(hosts, root))
        words.append(word)
    return repaired(words)
