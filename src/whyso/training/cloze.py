"""A quiz written from its own documents, made from entailment pairs.

Science exams are built to defeat word matching, but a textbook's quiz restates the book. The decision must suit both.
"""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from whyso.documents.fact import Document, Fact
from whyso.models.encoder import Encoder
from whyso.models.parser import load_parser
from whyso.models.terms import terms
from whyso.questions.limits import lettered
from whyso.questions.question import Question
from whyso.reasoning.retrieval import nearest_facts
from whyso.store.knowledge import Knowledge
from whyso.training.judge_examples import entailment_rows, noun_phrases

PAIRS_PER_SET = 1200
QUESTIONS = 150


def cloze_quiz(data: Path, encoder: Encoder) -> tuple[Knowledge, list[Question]]:
    """The documents are the premises. A question is a supported claim with a phrase blanked out."""
    chance = random.Random(0)
    rows = [row for name in ("multinli", "vitaminc") for row in entailment_rows(data, name, PAIRS_PER_SET, chance)]
    texts = dict.fromkeys(row["evidence"] for row in rows if len(row["evidence"].split()) <= 50)
    knowledge = Knowledge.of([Document("book", "", tuple(Fact("book", t, 0, len(t), t) for t in texts))], encoder)
    supported = [
        row for row in chance.sample(rows, len(rows)) if row["label"] == "supported" and row["evidence"] in texts
    ]
    questions = (q for row in supported for q in _question(row["claim"], row["evidence"], knowledge, encoder, chance))
    return knowledge, list(islice(questions, QUESTIONS))


def _question(
    claim: str, evidence: str, knowledge: Knowledge, encoder: Encoder, chance: random.Random
) -> Iterator[Question]:
    """The wrong options are phrases from the sentences nearest the claim. Yields nothing if there are too few."""
    parser, claimed = load_parser(), set(terms(claim))
    answers = [phrase for phrase in noun_phrases(parser(claim)) if set(terms(phrase)) & set(terms(evidence))]
    near = parser.pipe(fact.text for fact in nearest_facts(claim, knowledge, encoder, 4))
    rivals = sorted(
        {p for sentence in near for p in noun_phrases(sentence) if terms(p) and claimed.isdisjoint(terms(p))}
    )
    if answers and len(rivals) >= 3:
        answer = chance.choice(answers)
        yield Question(claim.replace(answer, "____", 1), lettered([answer, *chance.sample(rivals, 3)]), keys=("A",))
