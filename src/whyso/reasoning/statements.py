"""From an assessed hypothesis to its verdict, and from the verdicts of a text's claims to the text's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import log, prod
from typing import Literal

import numpy as np

from whyso.documents.fact import Fact
from whyso.kernel import Proof, verify
from whyso.logic import joined_proof, judged_proof
from whyso.models.terms import terms
from whyso.reasoning.assessment import Assessment, Assessor
from whyso.reasoning.decision import Decision, softmax, weigh
from whyso.reasoning.judging import SILENT
from whyso.reasoning.result import CONFLICTING, REFUTED, SUPPORTED, UNSETTLED, Evidence, Finding, evidence_of

Join = Literal["parts", "conflict", "all-options", "no-option", "elimination"]

VERDICTS = (SUPPORTED, REFUTED, UNSETTLED)
"""In the order of the judge's labels."""


@dataclass(frozen=True)
class Arbiter:
    assessor: Assessor
    decision: Decision

    def finding(self, assessment: Assessment) -> Finding:
        """A proof decides; else the judge does, if it is sure enough."""
        attempt = assessment.attempt
        sides = [
            settled(verdict, self.decision.rule_confidence, evidence_of(proved.facts), proved.proof)
            for verdict, proved in ((SUPPORTED, attempt.support), (REFUTED, attempt.refutation))
            if proved
        ]
        if len(sides) == 2:
            return joined("conflict", attempt.hypothesis, CONFLICTING, sides)
        if sides:
            return sides[0]
        guess, confidence = self.guess(assessment)
        if guess != UNSETTLED and confidence >= self.decision.claim_threshold:
            return self.judged(assessment, guess, confidence)
        evidence = evidence_of(assessment.read)
        return Finding(
            verdict=UNSETTLED, best_guess=guess, confidence=confidence, evidence=evidence, note=gap(assessment)
        )

    def contested(self, assessment: Assessment, finding: Finding) -> Finding:
        """`finding`, unless two of the retrieved sentences disagree on the matter."""
        # The prover has weighed a general rule against its named exception, which is no conflict.
        overruled = finding.verdict == REFUTED and finding.grade == "proved"
        if finding.verdict == CONFLICTING or overruled or not (panel := self.assessor.panel):
            return finding
        # All retrieved facts are searched, since selection penalises near-twins.
        if not (rivals := panel.disagreement(assessment.retrieved, assessment.hypothesis)):
            return finding
        sides = [
            self._opinion(assessment, verdict, [fact], score, score)
            for verdict, (fact, score) in zip((SUPPORTED, REFUTED), rivals, strict=True)
        ]
        return joined("conflict", assessment.attempt.hypothesis, CONFLICTING, sides)

    def guess(self, assessment: Assessment) -> tuple[str, float]:
        """The likeliest verdict where no proof closed, and the probability that it is right."""
        if assessment.opinion == SILENT:
            return UNSETTLED, self.decision.rule_confidence
        shares = softmax(np.array([weigh(self.decision.claim, signals) for signals in verdict_signals(assessment)]))
        return VERDICTS[shares.argmax()], float(shares.max())

    def judged(self, assessment: Assessment, verdict: str, confidence: float) -> Finding:
        score = assessment.opinion[VERDICTS.index(verdict)] if self.assessor.panel else assessment.scores["selection"]
        return self._opinion(assessment, verdict, assessment.read, score, confidence)

    def _opinion(
        self, assessment: Assessment, verdict: str, facts: Sequence[Fact], score: float, confidence: float
    ) -> Finding:
        panel = self.assessor.panel
        first = panel.judges[0] if panel else self.assessor.encoder
        model = " and ".join(assessment.judges) or first.pretrained.name
        if assessment.support and verdict == SUPPORTED and tuple(facts) == assessment.read:
            return settled(verdict, confidence, evidence_of(facts), assessment.support(model, score))
        proof = judged_proof(assessment.attempt, verdict, facts, "judge" if panel else "selection", model, score)
        return settled(verdict, confidence, evidence_of(facts), proof)


def verdict_signals(assessment: Assessment) -> list[dict[str, float]]:
    """For each of VERDICTS, the judge's log-probabilities, and which verdict it is."""
    return [
        {"whole": log(whole + 1e-3), "nearest": log(nearest + 1e-3)}
        | {name: float(name == verdict) for name in VERDICTS}
        for verdict, whole, nearest in zip(VERDICTS, assessment.opinion, assessment.nearest, strict=True)
    ]


def settled(verdict: str, confidence: float, evidence: tuple[Evidence, ...], proof: Proof) -> Finding:
    """The grade is the kernel's. No verdict stands on a proof that it rejects."""
    check = verify(proof)
    if not check:
        note = f"The kernel rejected the proof: {check.reason}"
        return Finding(verdict=UNSETTLED, best_guess=verdict, confidence=confidence, evidence=evidence, note=note)
    return Finding(
        verdict=verdict, best_guess=verdict, confidence=confidence, grade=check.status, evidence=evidence, proof=proof
    )


def joined(kind: Join, hypothesis: str, verdict: str, parts: Sequence[Finding]) -> Finding:
    proof = joined_proof(kind, hypothesis, verdict, [part.proof for part in parts if part.proof])
    return settled(verdict, prod(part.confidence for part in parts), all_evidence(parts), proof)


def all_evidence(findings: Sequence[Finding]) -> tuple[Evidence, ...]:
    return tuple(dict.fromkeys(evidence for finding in findings for evidence in finding.evidence))


def whole_text(text: str, parts: Sequence[Finding]) -> Finding:
    """Supported if every part is; else the first of refuted, conflicting and unsettled that a part has."""
    if len(parts) == 1:
        return parts[0]
    worst_first = (REFUTED, CONFLICTING, UNSETTLED, SUPPORTED)
    verdict = next(v for v in worst_first if any(part.verdict == v for part in parts))
    guess = verdict if verdict != UNSETTLED else next(v for v in worst_first if any(p.best_guess == v for p in parts))
    confidences = [part.confidence for part in parts if part.best_guess == guess]
    confidence = prod(confidences) if guess == SUPPORTED else max(confidences)
    deciding = [part for part in parts if part.verdict == verdict]
    if verdict != UNSETTLED:
        return settled(
            verdict, confidence, all_evidence(deciding), joined("parts", text, verdict, deciding).proof or {}
        )
    note = f"The documents do not settle {len(deciding)} of the {len(parts)} claims."
    return Finding(verdict=verdict, best_guess=guess, confidence=confidence, evidence=all_evidence(parts), note=note)


def gap(assessment: Assessment) -> str:
    """Where the way from the evidence to the hypothesis breaks."""
    if found := assessment.attempt.gap:
        old, new = (f'"{words}"' if words else "nothing" for words in (found.old, found.new))
        return f"The nearest sentence has {old} where this has {new}, and no rule leads from one to the other."
    stated = {term for fact in assessment.read for term in terms(f"{fact.heading or ''} {fact.reading}")}
    words = dict.fromkeys(re.findall(r"\w+(?:[.,'’-]\w+)*", assessment.hypothesis))
    if missing := [word for word in words if not stated.issuperset(terms(word))]:
        return f"The nearest sentences do not mention: {', '.join(missing)}."
    return "The nearest sentences use these words, but do not clearly say this."
