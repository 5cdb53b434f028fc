"""Questions with no options: short answers from the retrieved sentences stand in as options."""

import math
from dataclasses import replace
from weakref import WeakKeyDictionary

from whyso.models.encoder import Encoder
from whyso.questions.clauses import AUXILIARIES
from whyso.questions.phrases import Vocabulary, defined_terms
from whyso.questions.question import Option, Question
from whyso.questions.short_answers import SENTENCES_READ, propose
from whyso.questions.stems import BLANK, split_stem
from whyso.reasoning.assessment import PARSER_LOCK
from whyso.reasoning.retrieval import nearest_facts
from whyso.store.index import Index
from whyso.store.knowledge import Knowledge

CANDIDATES = 4
RANK_WEIGHT = 2.0
"""How far a proposal's rank counts beside its option score."""

_DEFINED: WeakKeyDictionary[Index, frozenset[tuple[str, ...]]] = WeakKeyDictionary()


def with_proposed_options(question: Question, knowledge: Knowledge, encoder: Encoder) -> Question:
    """Each option's label is its text, and the likeliest comes first. There may be none."""
    words = split_stem(question.stem)[1].lower().split()
    if words and words[0] in AUXILIARIES and "or" not in words and not BLANK.search(question.stem):
        answers = ["yes", "no"]
    else:
        index = knowledge.index
        facts = nearest_facts(BLANK.sub(" ", question.stem), knowledge, encoder, SENTENCES_READ)
        with PARSER_LOCK:
            if index not in _DEFINED:
                _DEFINED[index] = defined_terms(fact.quote for fact in index.facts)
            vocabulary = Vocabulary(_DEFINED[index], index.rarity)
            answers = propose(question.stem, [fact.reading for fact in facts], CANDIDATES, vocabulary)
    return replace(question, options=tuple(Option(answer, answer) for answer in dict.fromkeys(answers)))


def rank_prior(count: int) -> list[float]:
    """What to add to the scores of `count` proposals."""
    return [-RANK_WEIGHT * math.log1p(rank) for rank in range(count)]
