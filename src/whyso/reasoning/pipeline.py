"""From one question or claim to its result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from whyso.errors import InputError
from whyso.models.threads import on_row_threads
from whyso.models.weights import Weights
from whyso.questions.claims import split_claims
from whyso.questions.forms import Form, question_form
from whyso.questions.hypotheses import Hypothesis, hypotheses
from whyso.questions.limits import checked
from whyso.questions.question import Claim, Question
from whyso.reasoning.assessment import Assessment, Assessor
from whyso.reasoning.choices import choose
from whyso.reasoning.comparisons import by_comparison
from whyso.reasoning.decision import Decision
from whyso.reasoning.methods import Method
from whyso.reasoning.open_questions import choose_proposed, with_proposed_options
from whyso.reasoning.result import ANSWERED, UNSETTLED, AskResult, CheckResult, ClaimFinding, Finding, shared_fields
from whyso.reasoning.review import reviewed
from whyso.reasoning.statements import Arbiter, whole_text
from whyso.selection import Requirements
from whyso.store.knowledge import Knowledge

Item = TypeVar("Item")
Found = TypeVar("Found", bound=Finding)


@dataclass(frozen=True)
class Setting:
    """What a row is decided from, and under which conditions."""

    knowledge: Knowledge
    required: Requirements
    threshold: float | None = None
    """The user's own least confidence for a verdict, in place of the method's."""


class Pipeline:
    def __init__(self, method: Method, weights: Weights) -> None:
        self.assessor = Assessor(method, weights)
        self.decision = Decision.load(weights, method.name)
        self.model = f"{method.name}@{weights.fingerprint()}"

    def ask(self, question: Question, setting: Setting) -> AskResult:
        result = self._newest(self._ask, checked(question), setting)
        result = _held_to(result, setting.threshold)
        answer = result.best_guess if result.verdict == ANSWERED else None
        return replace(result, answer=answer, id=question.id, model=self.model)

    def check(self, claim: Claim, setting: Setting) -> CheckResult:
        if not self.assessor.panel:
            raise InputError(
                f"The method {self.assessor.method.name} ranks options and cannot tell whether a claim follows. "
                "Use --method default or accurate."
            )
        parts = split_claims(checked(claim).text)
        if not parts:
            raise InputError("The claim has no words. Write it as a sentence.")
        each = on_row_threads if len(parts) > 1 else map
        findings = list(each(lambda part: self._newest(self._check, part.text, setting), parts))
        claims = tuple(
            ClaimFinding(**shared_fields(_held_to(finding, setting.threshold)), claim=p.text, start=p.start, end=p.end)
            for p, finding in zip(parts, findings, strict=True)
        )
        whole = shared_fields(_held_to(whole_text(claim.text, findings), setting.threshold))
        return CheckResult(**whole, claim=claim.text, claims=claims, id=claim.id, model=self.model)

    def assess_options(self, question: Question, setting: Setting) -> tuple[Form, list[Assessment]]:
        if not self.assessor.panel:
            # The paper's hypothesis is the question and the option as they are written.
            form = Form(question.stem, question.options)
            made = [Hypothesis("", text, text) for text in (f"{form.stem} {part.text}" for part in form.parts)]
        else:
            form = question_form(question)
            made = [form.truth.hypothesis] if form.truth else hypotheses(form.stem, [p.text for p in form.parts])
        return form, self._assess(made, [part.text for part in form.parts] or [made[0].text], setting, form)

    def assess_claim(self, claim: str, setting: Setting) -> Assessment:
        return self._assess([Hypothesis("", claim, claim)], [claim], setting)[0]

    def _assess(
        self, made: Sequence[Hypothesis], options: Sequence[str], setting: Setting, form: Form | None = None
    ) -> list[Assessment]:
        assessments = self.assessor.assess(made, options, setting.knowledge, setting.required, scored=form is not None)
        rivals = form is not None and not (form.truth or form.negated or form.compounds or form.several)
        panel = self.assessor.panel
        return reviewed(assessments, panel, self.decision, rivals) if panel else assessments

    def _ask(self, question: Question, setting: Setting) -> AskResult:
        decision = self.decision if setting.threshold is None else replace(self.decision, question_threshold=0)
        arbiter, posed = Arbiter(self.assessor, decision), question
        if not question.options:
            posed = with_proposed_options(question, setting.knowledge, self.assessor.encoder)
        if not posed.options:
            note = "No sentence offers an answer of the kind asked for."
            return AskResult(question=question.stem, verdict=UNSETTLED, best_guess=None, confidence=0.0, note=note)
        form, assessments = self.assess_options(posed, setting)
        choice = (choose if question.options else choose_proposed)(posed.options, form, assessments, arbiter)
        if self.assessor.panel and question.options and not form.negated and choice.finding.grade != "proved":
            choice = by_comparison(question, choice, setting.knowledge, arbiter)
        return AskResult(**shared_fields(choice.finding), question=question.stem, options=choice.options)

    def _check(self, claim: str, setting: Setting) -> Finding:
        decision = self.decision if setting.threshold is None else replace(self.decision, claim_threshold=0)
        arbiter, assessment = Arbiter(self.assessor, decision), self.assess_claim(claim, setting)
        return arbiter.contested(assessment, arbiter.finding(assessment))

    def _newest(self, decide: Callable[[Item, Setting], Found], item: Item, setting: Setting) -> Found:
        """Where a finding cites a superseded source, its successor has the last word, if it settles the matter."""
        finding = decide(item, setting)
        cited = {evidence.source for evidence in finding.evidence}
        pairs = [(newer, older) for newer, older in setting.knowledge.superseded if older in cited]
        if not pairs:
            return finding
        outdated = {older for _, older in pairs}
        knowledge = setting.knowledge.where(lambda fact: fact.source not in outdated)
        again = self._newest(decide, item, replace(setting, knowledge=knowledge))
        if again.verdict == UNSETTLED:
            return finding
        return replace(again, note=again.note or f"Set aside as superseded: {', '.join(sorted(outdated))}.")


def _held_to(finding: Found, threshold: float | None) -> Found:
    if threshold is None or finding.verdict == UNSETTLED or finding.confidence >= threshold:
        return finding
    note = f"The confidence is below the threshold, {threshold:.2f}."
    return replace(finding, verdict=UNSETTLED, grade=None, proof=None, note=note)
