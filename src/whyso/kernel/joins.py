"""Proofs made of other proofs."""

from typing import Any

from whyso.kernel.operators import OPAQUE, OPERATORS
from whyso.kernel.sentence import require
from whyso.kernel.tokens import keys, tokenize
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
    """Whether the text is the claims in order, with at most "and" or the like between them.

    In one sentence, later claims may share a definite opening with the first: "The van is blue and has six seats."
    """
    rest, first = keys(text), claims[0]
    sharing = "." not in text[:-1] and not {"and", "but"}.isdisjoint(rest)
    definite = next(
        (place for place, word in enumerate(first) if word in OPERATORS - {"a"} or word in OPAQUE), len(first)
    )
    openings = range(max(definite, 1) if sharing and first[0] != "a" and not first[0].endswith("s") else 1)
    for number, claim in enumerate(claims):
        starts = [0, 1] if number and rest[:1] and rest[0] in _CONNECTIVES else [0]
        ends = (
            start + len(claim) - shared
            for start in starts
            for shared in (openings if number else [0])
            if claim[:shared] == first[:shared] and rest[start:][: len(claim) - shared] == claim[shared:] != []
        )
        if (end := next(ends, None)) is None:
            return False
        rest = rest[end:]
    return not rest


def _within(text: tuple[str, ...], claims: list[list[str]]) -> bool:
    """Whether each claim is a whole sentence of the text."""
    ends = [place for place, token in enumerate(text) if token in (".", "!")]
    sentences = [keys(text[start:end]) for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
    return all(claim in sentences for claim in claims)
