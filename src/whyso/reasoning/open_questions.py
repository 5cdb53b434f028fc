"""Questions with no options: short answers from the retrieved sentences stand in as options."""

from dataclasses import replace

from whyso.models.encoder import Encoder
from whyso.questions.clauses import AUXILIARIES
from whyso.questions.question import Option, Question
from whyso.questions.short_answers import propose
from whyso.questions.stems import BLANK, split_stem
from whyso.reasoning.assessment import PARSER_LOCK
from whyso.reasoning.retrieval import nearest_facts
from whyso.store.knowledge import Knowledge

SENTENCES = 10
CANDIDATES = 4


def with_proposed_options(question: Question, knowledge: Knowledge, encoder: Encoder) -> Question:
    """Each option's label is its text. There may be none."""
    words = split_stem(question.stem)[1].lower().split()
    if words and words[0] in AUXILIARIES and "or" not in words and not BLANK.search(question.stem):
        answers = ["yes", "no"]
    else:
        facts = nearest_facts(BLANK.sub(" ", question.stem), knowledge, encoder, SENTENCES)
        with PARSER_LOCK:
            answers = propose(question.stem, [fact.reading for fact in facts], CANDIDATES)
    return replace(question, options=tuple(Option(answer, answer) for answer in dict.fromkeys(answers)))
