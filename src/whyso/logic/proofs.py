"""Build the proofs that rest on an opinion, or on other proofs."""

from collections.abc import Sequence
from typing import Literal

from whyso.documents.fact import Fact
from whyso.kernel import FORMAT, Proof, verify
from whyso.kernel.premises import Premise
from whyso.logic.attempt import Attempt


def premise_of(fact: Fact) -> Premise:
    premise: Premise = {"source": fact.source, "quote": fact.quote, "start": fact.start, "end": fact.end}
    if fact.heading:
        premise["heading"] = fact.heading
    if fact.context:
        premise["text"] = fact.text
        premise["context"] = [
            {"kind": part.kind, "quote": part.quote, "start": part.start, "end": part.end} for part in fact.context
        ]
    return premise


def derivation(hypothesis: str, verdict: str, facts: Sequence[Fact], steps: Sequence[dict]) -> Proof:
    return {
        "format": FORMAT,
        "hypothesis": hypothesis,
        "verdict": verdict,
        "premises": [premise_of(fact) for fact in facts],
        "steps": list(steps),
    }


def judged_proof(
    attempt: Attempt | str,
    verdict: str,
    facts: Sequence[Fact],
    by: Literal["judge", "selection", "elimination"],
    model: str,
    score: float,
) -> Proof:
    """The sound steps that were made from the facts that the model read, then its opinion on the gap that is left."""
    attempt = Attempt(attempt) if isinstance(attempt, str) else attempt
    cited, steps = list(facts), []
    if attempt.partial and verdict == "supported" and attempt.partial.facts[0] in facts:
        cited, steps = list(dict.fromkeys([*attempt.partial.facts, *facts])), attempt.partial.proof["steps"]
    read = [cited.index(fact) for fact in facts]
    opinion = {"rule": "opinion", "premises": read, "by": by, "model": model, "score": round(float(score), 4)}
    return derivation(attempt.hypothesis, verdict, cited, [*steps, opinion])


def joined_proof(
    kind: Literal["parts", "conflict", "all-options", "no-option", "elimination"],
    hypothesis: str,
    verdict: str,
    parts: Sequence[Proof],
) -> Proof:
    """One proof from several. It is proved only if they all are; `verify` gives the grade.

    - `parts`: every claim of a text, in order, if it is supported; else the refuted or conflicting ones.
      If the claims are not the text's own sentences, word for word, the division is marked as an opinion.
    - `conflict`: a support and a refutation of the hypothesis.
    - `all-options`, `no-option`: "all of the above" and "none of the above", from the options they name.
    - `elimination`: whatever is known of the other options. Always judged.
    """
    proof = {"format": FORMAT, "hypothesis": hypothesis, "verdict": verdict, "join": kind, "parts": list(parts)}
    return proof | {"join": "division"} if kind == "parts" and not verify(proof) else proof
