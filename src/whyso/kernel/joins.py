"""Proofs made of other proofs."""

from itertools import accumulate
from typing import Any

from whyso.kernel.operators import DENYING, OPAQUE, OPERATORS
from whyso.kernel.sentence import require
from whyso.kernel.tokens import PUNCTUATION, keys, tokenize
from whyso.kernel.verification import Line, Verification

_CONNECTIVES = ("and", "but", "while", "whereas")
_OPTION_WORDS = {"all-options": {"all", "both", "and", "each"}, "no-option": {"none", "neither"}}
_OPINIONS = {
    "division": "The text was divided into these claims by rewording it, which the kernel cannot replay.",
    "elimination": "The answer is what remains once the other options are set aside.",
}


def check_join(proof: dict[str, Any], parts: list[Verification]) -> Verification:
    kind, verdict = proof["join"], proof["verdict"]
    for number, part in enumerate(parts, 1):
        require(part, f"part {number}, {part.reason}")
    verdicts = [part["verdict"] for part in proof["parts"]]
    claims = [keys(tokenize(part["hypothesis"])) for part in proof["parts"]]
    text = tokenize(proof["hypothesis"])
    assumptions = [assumption for part in parts for assumption in part.assumptions]
    fault = f"join ({kind}): the parts do not show that the hypothesis is {verdict}"
    if kind == "elimination":
        require(verdict in ("supported", "refuted"), fault)
        reason = _OPINIONS[kind]
    elif kind == "conflict":
        require(verdict == "conflicting" and sorted(verdicts) == ["refuted", "supported"], fault)
        require(claims == [keys(text)] * 2, "join (conflict): the parts are about another hypothesis")
        reason = "The sources both support and refute it."
    elif kind in ("parts", "division"):
        require(verdict == _conjunction(verdicts), fault)
        if kind == "parts":
            covered = _spells(text, claims) if verdict == "supported" else _within(text, claims)
            require(covered, "join (parts): the parts are not the sentences of the hypothesis")
        reason = _OPINIONS.get(kind) or (
            "Every part is supported." if verdict == "supported" else f"A part is {verdict}."
        )
    else:
        require(kind in _OPTION_WORDS, f"there is no join {kind!r}")
        require(_OPTION_WORDS[kind] & set(keys(text)), f"join ({kind}): the hypothesis names no other options")
        if kind == "no-option":
            verdicts = [{"supported": "refuted", "refuted": "supported"}.get(part, part) for part in verdicts]
        require(verdict == _conjunction(verdicts), fault)
        reason = f"The option says that {'none' if kind == 'no-option' else 'each'} of the options it names is right."
        named = "are all that it names" if verdict == "supported" else "are among those it names"
        assumptions.append(f"The options in the parts of “{proof['hypothesis']}” {named}.")
    line = Line(kind, "", proof["hypothesis"], reason, opinion=kind in _OPINIONS)
    opinions = [f"part {number}, {part.reason}" for number, part in enumerate(parts, 1) if part.status == "judged"]
    opinions += [f"join ({kind}): {reason}"] * line.opinion
    found = (tuple(dict.fromkeys(assumptions)), (line,), tuple(parts))
    return Verification("judged", opinions[0], *found) if opinions else Verification("proved", reason, *found)


def _conjunction(verdicts: list[str]) -> str | None:
    return next((verdict for verdict in ("refuted", "conflicting", "supported") if verdict in verdicts), None)


def _spells(text: tuple[str, ...], claims: list[list[str]]) -> bool:
    """Whether the text is the claims in order, with a full stop, or "and" or the like, between each two.

    In one sentence, later claims may share a definite opening with the first: "The van is blue and has six seats."
    """
    words, first = keys(text), claims[0]
    spoken = accumulate(int(token not in PUNCTUATION) for token in text)
    marks = {count: token for count, token in zip(spoken, text, strict=True) if token in (".", "!", ";", ",")}
    sharing = "." not in text[:-1] and not {"and", "but"}.isdisjoint(words)
    shareable = _definite_opening(first) if sharing else 0
    if words[: len(first)] != first:
        return False
    at = len(first)
    for claim in claims[1:]:
        joined = words[at : at + 1] != claim[:1] and "".join(words[at : at + 1]) in _CONNECTIVES
        openings = (
            range(0 if joined or marks.get(at, ",") != "," else 1, shareable + 1) if joined or at in marks else ()
        )
        at += joined
        rests = (claim[shared:] for shared in openings if claim[:shared] == first[:shared])
        if not (rest := next((rest for rest in rests if rest and words[at : at + len(rest)] == rest), None)):
            return False
        at += len(rest)
    return at == len(words)


def _definite_opening(claim: list[str]) -> int:
    """How many words come before the first operator; none if the subject could be "a man" or "men"."""
    if not claim or claim[0] == "a" or claim[0].endswith(("s", "men", "people", "children")):
        return 0
    logical = (place for place, word in enumerate(claim) if word in OPERATORS - {"a"} or word in OPAQUE | DENYING)
    return next(logical, len(claim) - 1)


def _within(text: tuple[str, ...], claims: list[list[str]]) -> bool:
    """Whether each claim is a whole sentence of the text."""
    ends = [place for place, token in enumerate(text) if token in (".", "!")]
    sentences = [keys(text[start:end]) for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
    return all(claim in sentences for claim in claims)
