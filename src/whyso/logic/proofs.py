"""Build the proofs that rest on an opinion, or on other proofs."""

from collections.abc import Sequence
from typing import Literal

from whyso.documents.fact import Fact
from whyso.kernel import FORMAT, Proof, verify
from whyso.kernel.rewrite import Step
from whyso.kernel.tokens import tokenize
from whyso.logic.attempt import Attempt
from whyso.logic.drafts import asserted, premise_of, steps_of
from whyso.logic.parsing import parse
from whyso.logic.search import nearest
from whyso.logic.vocabulary import Vocabulary, content

_MOST_GAP_WORDS = 2


def derivation(hypothesis: str, verdict: str, facts: Sequence[Fact], steps: Sequence[Step]) -> Proof:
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
    by: Literal["judge", "selection", "comparison", "elimination"],
    model: str,
    score: float,
) -> Proof:
    """The sound steps that were made from the facts that the model read, then its opinion on the gap that is left."""
    hypothesis = attempt if isinstance(attempt, str) else attempt.hypothesis
    cited, steps = _sound_steps(hypothesis, facts) if verdict == "supported" and by == "judge" else ([], [])
    cited = list(dict.fromkeys([*cited, *facts]))
    read = [cited.index(fact) for fact in facts]
    opinion = {"rule": "opinion", "premises": read, "by": by, "model": model, "score": round(float(score), 4)}
    return derivation(hypothesis, verdict, cited, [*steps, opinion])


def _sound_steps(hypothesis: str, facts: Sequence[Fact]) -> tuple[list[Fact], list[Step]]:
    """The steps from the fact that has most of the hypothesis, if they leave one short gap."""
    tokens, usable = tokenize(hypothesis), [fact for fact in facts if asserted(fact)]
    lacking = {fact: len(content(asserted(fact)).lacking(content(tokens))) for fact in usable}
    fact = min(lacking, key=lacking.__getitem__, default=None)
    if fact and lacking[fact] <= min(_MOST_GAP_WORDS, len(content(tokens).words) / 2):
        quote, goal = parse(asserted(fact)), parse(tokens)
        pair = nearest(fact, quote, goal, Vocabulary(usable)) if quote and goal else None
        if pair and pair[1].relation.follows and (pair[0].steps or pair[1].steps):
            return steps_of(fact, *pair)
    return [], []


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
