"""Proofs made of other proofs."""

from itertools import accumulate
from typing import Any

from whyso.kernel.lexicon import lemmas
from whyso.kernel.operators import DEFINITE, DENYING, FUNCTION_WORDS, OPAQUE, OPERATORS
from whyso.kernel.quantities import quantity
from whyso.kernel.sentence import require
from whyso.kernel.tokens import PUNCTUATION, keys, tokenize
from whyso.kernel.verification import Line, Verification

_LOGICAL = OPERATORS | OPAQUE | DENYING | {"or"}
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
            checks = (_spells, _relates) if verdict == "supported" else (_within,)
            covered = any(check(text, claims) for check in checks)
            require(covered, "join (parts): the parts are not the sentences of the hypothesis")
        reason = _OPINIONS.get(kind, f"{'Every' if verdict == 'supported' else 'A'} part is {verdict}.")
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
        bare = joined or marks.get(at, ",") != ","
        openings = range(0 if bare else 1, shareable + 1) if joined or at in marks else ()
        at += joined
        rests = (claim[shared:] for shared in openings if claim[:shared] == first[:shared])
        if not (rest := next((rest for rest in rests if rest and words[at : at + len(rest)] == rest), None)):
            return False
        at += len(rest)
    return at == len(words)


def _relates(text: tuple[str, ...], claims: list[list[str]]) -> bool:
    """Whether the text is "X is an N that V", and the claims are "X is an N" and "X V" of one definite X."""
    words, first = keys(text), claims[0]
    be = next((place for place, word in enumerate(first) if word in ("is", "was")), 0)
    # In "the son of a doctor who", the clause may describe either.
    plain = first[be + 1 : be + 2] == ["a"] and (FUNCTION_WORDS | OPERATORS).isdisjoint(first[be + 2 :])
    if not (plain and len(claims) == 2 and 0 < be <= _definite_opening(first) and claims[1][:be] == first[:be]):
        return False
    return "." not in text[:-1] and any(words == [*first, link, *claims[1][be:]] for link in ("that", "which", "who"))


def _definite_opening(claim: list[str]) -> int:
    """How many words speak of the same things wherever they stand; none if the subject could be "young men"."""
    plurals = [word for word in claim[:2] if word.endswith(("s", "men", "people", "children"))]
    bare = any(word == claim[0] or not lemmas(word, "v") for word in plurals)
    if not claim or (claim[0] not in DEFINITE and (bare or claim[0] == "a" or lemmas(claim[0], "a"))):
        return 0
    stops = (place + (word == "a") for place, word in enumerate(claim) if word in _LOGICAL or quantity(word))
    return next(stops, len(claim) - 1)


def _within(text: tuple[str, ...], claims: list[list[str]]) -> bool:
    """Whether each claim is a whole sentence of the text."""
    ends = [place for place, token in enumerate(text) if token in (".", "!")]
    sentences = [keys(text[start:end]) for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
    return all(claim in sentences for claim in claims)
