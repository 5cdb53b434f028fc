"""Questions whose answer no one sentence gives, because it takes a value from a sentence about each option."""

from dataclasses import replace
from typing import Any

from whyso.logic import judged_proof
from whyso.questions.comparison import compare, compared_items, only_measures
from whyso.questions.question import Question
from whyso.reasoning.choices import Choice
from whyso.reasoning.result import ANSWERED, SUPPORTED, UNSETTLED, OptionFinding, evidence_of, shared_fields
from whyso.reasoning.retrieval import nearest_facts
from whyso.reasoning.statements import Arbiter, settled
from whyso.store.knowledge import Knowledge

SENTENCES_PER_ITEM = 8
INCOMPARABLE = "The documents do not give a value for each option that puts one of them ahead."


def by_comparison(question: Question, choice: Choice, knowledge: Knowledge, arbiter: Arbiter) -> Choice:
    """`choice`, unless values in the documents put one option ahead of the others."""
    texts = [option.text for option in question.options]
    encoder, confidence = arbiter.assessor.encoder, arbiter.decision.rule_confidence
    queries = [f"{item} {question.stem}" for item in compared_items(question.stem, texts)]
    near = [fact for query in queries for fact in nearest_facts(query, knowledge, encoder, SENTENCES_PER_ITEM)]
    facts = [fact for fact in dict.fromkeys(near) if not fact.partial]
    comparison = compare(question.stem, texts, [fact.text for fact in facts]) if facts else None
    cited = [facts[m.sentence] for m in comparison.measures if m.sentence is not None] if comparison else []
    if not comparison or not cited:
        quoted = [evidence.text for evidence in choice.finding.evidence]
        if choice.finding.verdict != ANSWERED or not only_measures(question.stem, texts, quoted):
            return choice
        open_fields: dict[str, Any] = {"verdict": UNSETTLED, "grade": None, "proof": None, "note": INCOMPARABLE}
        options = tuple(replace(option, **open_fields) for option in choice.options)
        return Choice(replace(choice.finding, confidence=1 / len(texts), **open_fields), options)
    winner, cited = choice.options[comparison.option], list(dict.fromkeys(cited))
    proof = judged_proof(winner.hypothesis, SUPPORTED, cited, "elimination", "comparison", confidence)
    finding = replace(settled(SUPPORTED, confidence, evidence_of(cited), proof), note=f"Compared: {comparison.reason}.")

    def revised(option: OptionFinding) -> OptionFinding:
        if option is winner:
            return replace(option, **shared_fields(finding), probability=confidence)
        rest = (1 - confidence) / (len(texts) - 1)
        return replace(option, verdict=UNSETTLED, grade=None, proof=None, note=finding.note, probability=rest)

    verdict = ANSWERED if finding.verdict == SUPPORTED else UNSETTLED
    return Choice(replace(finding, verdict=verdict, best_guess=winner.label), tuple(map(revised, choice.options)))
