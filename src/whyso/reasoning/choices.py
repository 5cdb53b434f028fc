"""Choose among a question's options, given what was found for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from whyso.questions.forms import Compound, Form, Truth
from whyso.questions.question import Option
from whyso.reasoning.assessment import Assessment
from whyso.reasoning.decision import log_odds, sigmoid, softmax, weigh
from whyso.reasoning.result import (
    ANSWERED,
    CONFLICTING,
    REFUTED,
    SUPPORTED,
    UNSETTLED,
    Finding,
    OptionFinding,
    shared_fields,
)
from whyso.reasoning.statements import Arbiter, all_evidence, joined

OPPOSITE = {SUPPORTED: REFUTED, REFUTED: SUPPORTED}
SILENCE = 0.3
"""How far an option that the documents are silent on counts towards "none of these". Absence is not refutation."""


@dataclass(frozen=True)
class Choice:
    """`finding.best_guess` is a label."""

    finding: Finding
    options: tuple[OptionFinding, ...]


def choose(
    options: Sequence[Option], form: Form, assessments: Sequence[Assessment], arbiter: Arbiter, prior: ArrayLike = 0.0
) -> Choice:
    """`assessments` are those of `form.parts`, or of its one statement. `prior` is added to their scores."""
    if form.truth:
        return _true_or_false(options, form.truth, assessments[0], arbiter)
    parts = {part.label: assessment for part, assessment in zip(form.parts, assessments, strict=True)}
    findings = {label: arbiter.finding(assessment) for label, assessment in parts.items()}
    scores = np.array([weigh(arbiter.decision.options, assessment.signals) for assessment in assessments]) + prior
    if form.compounds:
        findings |= {label: _compound(options, label, compound, findings) for label, compound in form.compounds.items()}
        scores = _compound_scores(options, form, parts)
    shares = softmax(-scores if form.negated and not form.compounds else scores)
    # The text breaks a tie, so that the order of the options does not.
    at = min(range(len(options)), key=lambda at: (-shares[at], options[at].text))
    best, share = options[at].label, float(shares[at])

    if best in form.compounds or form.negated:
        support, confidence = _from_verdicts(options[at], form, findings, share)
    else:
        confidence = sigmoid(weigh(arbiter.decision.answer, answer_signals(share, parts[best])))
        if form.several and findings[best].verdict == SUPPORTED:
            confidence = findings[best].confidence
        support = findings[best] = _best_option(parts[best], findings[best], confidence, arbiter)
    option_findings = tuple(
        _option(option, parts[option.label].hypothesis if option.label in parts else option.text, findings, float(p))
        for option, p in zip(options, shares, strict=True)
    )
    return Choice(_answer(support, best, confidence, arbiter), option_findings)


def answer_signals(share: float, best: Assessment) -> dict[str, float]:
    return best.signals | {"share": log_odds(share)}


def _best_option(assessment: Assessment, finding: Finding, confidence: float, arbiter: Arbiter) -> Finding:
    """Set beside its rivals, an option can be supported on less than a lone claim needs, but never on nothing."""
    decision = arbiter.decision
    mentioned = bool(assessment.read) and assessment.scores["together"] > 0
    enough = mentioned and assessment.opinion.entailed >= decision.least_support
    if finding.verdict == UNSETTLED and enough and confidence >= decision.question_threshold:
        finding = arbiter.judged(assessment, SUPPORTED, confidence)
    return arbiter.contested(assessment, finding) if finding.verdict == SUPPORTED else finding


def _answer(support: Finding, label: str, confidence: float, arbiter: Arbiter) -> Finding:
    """The question's verdict, from the finding that this option is the right one."""
    support = replace(support, best_guess=label, confidence=confidence)
    if support.verdict == CONFLICTING:
        return support
    if support.verdict == SUPPORTED and confidence >= arbiter.decision.question_threshold:
        return replace(support, verdict=ANSWERED)
    notes = {SUPPORTED: "No option stands out from the others.", REFUTED: "The documents support none of the options."}
    return replace(support, verdict=UNSETTLED, grade=None, proof=None, note=notes.get(support.verdict, support.note))


def _true_or_false(options: Sequence[Option], truth: Truth, assessment: Assessment, arbiter: Arbiter) -> Choice:
    finding = arbiter.contested(assessment, arbiter.finding(assessment))
    holds, fails = _beliefs(assessment)
    share = holds / (holds + fails)
    denial = replace(
        finding,
        verdict=OPPOSITE.get(finding.verdict, finding.verdict),
        best_guess=OPPOSITE.get(finding.best_guess or "", finding.best_guess),
    )
    findings = {truth.true_label: finding, truth.false_label: denial}
    shares = {truth.true_label: share, truth.false_label: 1 - share}
    statements = {
        truth.true_label: assessment.hypothesis,
        truth.false_label: f"It is false that: {assessment.hypothesis}",
    }
    best = max(shares, key=shares.__getitem__)
    # Where the documents are silent, either answer is as likely as the other.
    confidence = finding.confidence if finding.best_guess in OPPOSITE else 0.5
    return Choice(
        _answer(findings[best], best, confidence, arbiter),
        tuple(_option(option, statements[option.label], findings, shares[option.label]) for option in options),
    )


def _from_verdicts(option: Option, form: Form, findings: dict[str, Finding], share: float) -> tuple[Finding, float]:
    """The case for a compound option, or for the odd one out in a NOT question."""
    own = findings[option.label]
    if form.negated and option.label in form.compounds:
        compound = form.compounds[option.label]
        flipped = replace(compound, kind="none" if compound.kind == "all" else "all")
        own = _compound([option], option.label, flipped, findings)
    elif form.negated:
        others = [findings[part.label] for part in form.parts if part.label != option.label]
        if own.verdict == REFUTED and not any(other.verdict == REFUTED for other in others):
            own = replace(own, verdict=SUPPORTED, note="The documents refute this option, as the question asks.")
        elif own.verdict != SUPPORTED and others and all(other.verdict == SUPPORTED for other in others):
            own = joined("elimination", option.text, SUPPORTED, others)
            own = replace(own, note="By elimination: the documents support every other option.")
        else:
            note = "The documents neither refute one option alone nor support all the others."
            own = Finding(verdict=UNSETTLED, best_guess=None, confidence=0.5, evidence=all_evidence(others), note=note)
    settled = own.verdict == SUPPORTED
    return own, max(share, own.confidence) if settled else share * 0.75


def _compound(options: Sequence[Option], label: str, compound: Compound, findings: dict[str, Finding]) -> Finding:
    text = next(option.text for option in options if option.label == label)
    named = [findings[name] for name in compound.labels]
    wanted = SUPPORTED if compound.kind == "all" else REFUTED
    against = [finding for finding in named if finding.verdict == OPPOSITE[wanted]]
    against += [findings[name] for name in compound.excluded if findings[name].verdict == SUPPORTED]
    kind = "all-options" if compound.kind == "all" else "no-option"
    if not against and all(finding.verdict == wanted for finding in named):
        return joined(kind, text, SUPPORTED, named)  # type: ignore[arg-type]
    if against:
        return joined(kind, text, REFUTED, against[:1])  # type: ignore[arg-type]
    note = "The documents do not settle every option that this one names."
    return Finding(verdict=UNSETTLED, best_guess=UNSETTLED, confidence=0.5, evidence=all_evidence(named), note=note)


def _compound_scores(options: Sequence[Option], form: Form, parts: dict[str, Assessment]) -> np.ndarray:
    """For each option, the log-probability that just the parts that it names are right."""
    beliefs = {label: _beliefs(assessment) for label, assessment in parts.items()}
    right = {label: 1 - holds if form.negated else holds for label, (holds, _) in beliefs.items()}

    def probability(label: str) -> float:
        compound = form.compounds.get(label, Compound("all", (label,)))
        if compound.kind == "none":
            return prod(beliefs[name][0 if form.negated else 1] for name in compound.labels)
        return prod(chance if name in compound.labels else 1 - chance for name, chance in right.items())

    return np.log([probability(option.label) for option in options])


def _beliefs(assessment: Assessment) -> tuple[float, float]:
    """How far the documents bear a hypothesis out, and how far they tell against it. Neither is ever 0 or 1."""
    entailed, contradicted, neither = assessment.opinion
    return 0.01 + 0.98 * entailed, 0.01 + 0.98 * (contradicted + SILENCE * neither)


def _option(option: Option, hypothesis: str, findings: dict[str, Finding], probability: float) -> OptionFinding:
    fields = shared_fields(findings[option.label])
    return OptionFinding(**fields, label=option.label, text=option.text, hypothesis=hypothesis, probability=probability)
