"""Questions with no options: short answers from the retrieved sentences stand in as options."""

import math
from collections.abc import Sequence
from dataclasses import replace

from whyso.models.encoder import Encoder
from whyso.questions.clauses import AUXILIARIES
from whyso.questions.forms import Form
from whyso.questions.phrases import Vocabulary
from whyso.questions.question import Option, Question
from whyso.questions.short_answers import SENTENCES_READ, propose
from whyso.questions.stems import BLANK, split_stem
from whyso.reasoning.assessment import Assessment
from whyso.reasoning.choices import Choice, choose
from whyso.reasoning.result import ANSWERED, CONFLICTING, REFUTED, SUPPORTED, UNSETTLED
from whyso.reasoning.retrieval import nearest_facts
from whyso.reasoning.statements import Arbiter
from whyso.store.knowledge import Knowledge

CANDIDATES = 4
RANK_WEIGHT = 1.5
"""How far a proposal's rank counts beside its option score."""


def with_proposed_options(question: Question, knowledge: Knowledge, encoder: Encoder) -> Question:
    """Each option's label is its text, and the likeliest comes first. There may be none."""
    words = split_stem(question.stem)[1].lower().split()
    if words and words[0] in AUXILIARIES and "or" not in words and not BLANK.search(question.stem):
        answers = ["yes", "no"]
    else:
        index = knowledge.index
        facts = nearest_facts(BLANK.sub(" ", question.stem), knowledge, encoder, SENTENCES_READ)
        vocabulary = Vocabulary(index.corpus.defined(), index.rarity)
        answers = propose(question.stem, [fact.reading for fact in facts], CANDIDATES, vocabulary)
    return replace(question, options=tuple(Option(answer, answer) for answer in dict.fromkeys(answers)))


def choose_proposed(
    options: Sequence[Option], form: Form, assessments: Sequence[Assessment], arbiter: Arbiter
) -> Choice:
    """The right answer may not be among the proposals, so the best one must also hold as a claim on its own."""
    prior = [-RANK_WEIGHT * math.log1p(rank) for rank in range(len(assessments))]
    choice = choose(options, form, assessments, arbiter, prior)
    if form.truth or form.compounds or not arbiter.assessor.panel or choice.finding.verdict == CONFLICTING:
        return choice
    at = next(at for at, option in enumerate(choice.options) if option.label == choice.finding.best_guess)
    own = arbiter.finding(assessments[at])
    holds = own.best_guess == (REFUTED if form.negated else SUPPORTED)
    confidence = choice.finding.confidence * (own.confidence if holds else (1 - own.confidence) / 2)
    finding = replace(choice.finding, confidence=confidence)
    if finding.verdict == ANSWERED and not (holds and confidence >= arbiter.decision.question_threshold):
        note = "The nearest sentences suggest this answer, but do not clearly state it."
        finding = replace(finding, verdict=UNSETTLED, grade=None, proof=None, note=note)
    return replace(choice, finding=finding)
