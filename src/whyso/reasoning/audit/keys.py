"""From a question's key and the answer that the documents give, to the audit's verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from whyso.questions.forms import Form, question_form
from whyso.questions.question import Question
from whyso.reasoning.audit.findings import AMBIGUOUS, CONTRADICTED, SUPPORTED, UNAUDITED, UNCOVERED, Quote
from whyso.reasoning.result import ANSWERED, CONFLICTING, REFUTED, AskResult, OptionFinding, shared_fields

MAX_KEY_ODDS = 0.1
"""A key is contradicted only if it is at most this likely, as a share of the best option's probability."""
MIN_CONFIDENCE = 0.4
"""The least confidence in an unsettled question's best option for the key to be judged by it."""
MIN_RIVAL_SHARE = 0.1
MIN_RIVAL_CONFIDENCE = 0.85
"""Without a proof, an option is defensible if it has that share and is supported with this confidence."""


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: str
    reason: str
    favoured: tuple[str, ...] = ()
    quotes: tuple[Quote, ...] = ()
    basis: OptionFinding | None = None
    """The finding whose confidence, grade and proof the verdict rests on."""


def rule_on_key(question: Question, result: AskResult) -> Ruling:
    """`question` has options, and `result` is what `ask` said of it."""
    form = question_form(question)
    options = {option.label: option for option in result.options}
    keys = [options[label] for label in question.keys]
    best = options[result.best_guess or ""]
    # The question's own finding is the case for its best option, also where that is made by elimination.
    chosen = replace(best, **shared_fields(result))
    if not keys:
        if result.verdict != ANSWERED:
            return Ruling(UNAUDITED, "The quiz marks no answer as right, and the documents settle none.")
        reason = f"The quiz marks no answer as right. The documents support {_named([best])}."
        return Ruling(UNAUDITED, reason, (best.label,), _quotes(chosen), chosen)
    if result.verdict == CONFLICTING:
        reason = f"The documents disagree with each other about {_named([best])}."
        return Ruling(AMBIGUOUS, reason, (), _quotes(chosen), chosen)
    if len(keys) > 1 or form.several:
        return _several_keys(keys, [options[part.label] for part in form.parts if part.label in options], form)
    return _one_key(keys[0], best, chosen, form, result)


def _one_key(key: OptionFinding, best: OptionFinding, chosen: OptionFinding, form: Form, result: AskResult) -> Ruling:
    right = [option for option in result.options if _is_defensible(option, form, best)]
    if len(right) > 1 and key in right:
        return _ambiguous(right)
    leads = result.verdict == ANSWERED or (result.confidence >= MIN_CONFIDENCE and _holds(best, form))
    if key is best and leads:
        return Ruling(SUPPORTED, "The documents support the key.", (key.label,), _quotes(chosen), chosen)
    is_denied = _fails(key, form) and key is not best
    is_far_behind = key.probability <= MAX_KEY_ODDS * best.probability
    if leads and is_far_behind:
        reason = f"The key is {_named([key])}, but the documents support {_named([best])}."
        quotes = _quotes(chosen) + (_quotes(key) if is_denied and key.grade == "proved" else ())
        return Ruling(CONTRADICTED, reason, (best.label,), quotes, chosen)
    if is_denied and (key.grade == "proved" or is_far_behind):
        return Ruling(CONTRADICTED, _denial([key], form), (), _quotes(key), key)
    lean = f" They lean towards {_named([best])}." if leads else ""
    return Ruling(UNCOVERED, f"The documents do not settle this question.{lean}", (), _quotes(best if leads else key))


def _several_keys(keys: list[OptionFinding], parts: list[OptionFinding], form: Form) -> Ruling:
    right = [option for option in parts if _holds(option, form)]
    favoured = tuple(option.label for option in right)
    if denied := [key for key in keys if _fails(key, form)]:
        return Ruling(CONTRADICTED, _denial(denied, form), favoured, _all_quotes(denied), denied[0])
    if unkeyed := [option for option in right if option not in keys]:
        reason = f"The documents also support {_named(unkeyed)}, which the key leaves out."
        return Ruling(AMBIGUOUS, reason, favoured, _all_quotes(unkeyed), unkeyed[0])
    if unsettled := [key for key in keys if not _holds(key, form)]:
        return Ruling(UNCOVERED, f"The documents do not settle {_named(unsettled)}.", favoured, _all_quotes(unsettled))
    weakest = min(keys, key=lambda key: key.confidence)
    return Ruling(SUPPORTED, "The documents support every key.", favoured, _all_quotes(keys), weakest)


def _holds(option: OptionFinding, form: Form) -> bool:
    """Whether the documents make it a right answer. In a NOT question, that is an option that they refute."""
    if form.negated and option.label in form.compounds:
        return False
    return option.verdict == (REFUTED if form.negated else SUPPORTED)


def _fails(option: OptionFinding, form: Form) -> bool:
    if form.negated and option.label in form.compounds:
        return False
    return option.verdict == (SUPPORTED if form.negated else REFUTED)


def _is_defensible(option: OptionFinding, form: Form, best: OptionFinding) -> bool:
    # Where "both A and C" is right, A and C are true but are no answers.
    if best.label in form.compounds or option.label in form.compounds:
        return False
    is_sure = option.probability >= MIN_RIVAL_SHARE and option.confidence >= MIN_RIVAL_CONFIDENCE
    return _holds(option, form) and (option.grade == "proved" or is_sure)


def _ambiguous(right: list[OptionFinding]) -> Ruling:
    reason = f"The documents make more than one option right: {_named(right)}."
    weakest = min(right, key=lambda option: option.confidence)
    return Ruling(AMBIGUOUS, reason, tuple(option.label for option in right), _all_quotes(right), weakest)


def _denial(keys: Sequence[OptionFinding], form: Form) -> str:
    if form.negated:
        return f"The question asks what does not hold, but the documents bear out the key, {_named(keys)}."
    return f"The documents contradict the key, {_named(keys)}."


def _named(options: Sequence[OptionFinding]) -> str:
    """An open question's options have their text as their label."""
    *others, last = [f"{o.label} " * (o.label != o.text) + f"“{o.text.rstrip('.')}”" for o in options]
    return f"{', '.join(others)} and {last}" if others else last


def _quotes(option: OptionFinding) -> tuple[Quote, ...]:
    return tuple(Quote(evidence, option.label) for evidence in option.evidence)


def _all_quotes(options: Sequence[OptionFinding]) -> tuple[Quote, ...]:
    return tuple(quote for option in options for quote in _quotes(option))
