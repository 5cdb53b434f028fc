"""Diff-Comb Explainer over a data set's facts: the pipeline's own retrieval and graph, with any encoder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from whyso.documents.fact import Fact
from whyso.evaluation.datasets import Dataset, TableFact
from whyso.models.terms import terms
from whyso.questions.question import Question
from whyso.reasoning.retrieval import Query, Search
from whyso.selection import Constraints, Selection, Theta
from whyso.selection.graph import VOTE_SIMILARITY, Graph, build_graph, edge_weights
from whyso.selection.grounding import is_grounding
from whyso.selection.solver import solve
from whyso.store.corpus import Entry
from whyso.store.index import Index
from whyso.store.knowledge import Knowledge

Encode = Callable[[Sequence[str]], np.ndarray]
PAPER_CONSTRAINTS = Constraints(max_abstract=2)


@dataclass(frozen=True, slots=True)
class Candidates:
    """The facts retrieved for one hypothesis, best first."""

    terms: frozenset[str]
    """Of the hypothesis."""
    positions: list[int]
    similarity: np.ndarray

    def top(self, count: int) -> "Candidates":
        return Candidates(self.terms, self.positions[:count], self.similarity[:count])


@dataclass(frozen=True, slots=True)
class Prediction:
    question: Question
    answer: str
    """The label of the option with the best score."""
    explanation: tuple[TableFact, ...]
    """What was selected for the right option, best first."""


def joined_hypotheses(question: Question) -> list[str]:
    """As in the paper, the question followed by the option."""
    return [f"{question.stem} {option.text}" for option in question.options]


def key_place(question: Question) -> int:
    return [option.label for option in question.options].index(question.keys[0])


def solved_text(question: Question) -> str:
    return joined_hypotheses(question)[key_place(question)]


class Explainer:
    def __init__(self, facts: Sequence[TableFact], encode: Encode) -> None:
        self.facts, self.encode = facts, encode
        self.knowledge = Knowledge(self._index([fact.text for fact in facts]))
        self.position = {fact.uid: position for position, fact in enumerate(facts)}
        self.grounding = np.array([is_grounding(fact.text) for fact in facts])
        self._terms = [frozenset(entry.terms) for entry in self.knowledge.index.entries]

    def teach(self, solved: Dataset) -> None:
        """Let the gold facts of `solved` vote from now on."""
        questions = [question for question in solved.questions if question.id in solved.explanations]
        evidence = [[self.facts[self.position[uid]].text for uid in solved.explanations[q.id]] for q in questions]
        index = self._index([solved_text(question) for question in questions])
        self.knowledge = replace(self.knowledge, solved=index, explanations=evidence)

    def query(self, question: Question, place: int, vector: np.ndarray) -> Query:
        """For the option at `place`, whose hypothesis has this vector."""
        options = [frozenset(terms(option.text)) for option in question.options]
        distinct = options[place] - frozenset.intersection(*options)
        return Query(frozenset(terms(joined_hypotheses(question)[place])), vector, distinct or options[place])

    def candidates(self, query: Query, count: int) -> Candidates:
        search = Search(query, self.knowledge)
        matches, positions = search.matches, search.nearest(count)
        return Candidates(
            query.terms, positions, matches.cosine[positions] + VOTE_SIMILARITY * matches.votes[positions]
        )

    def retrieve(self, questions: Sequence[Question], count: int) -> list[list[Candidates]]:
        """For each option of each question."""
        vectors = self.encode([text for question in questions for text in joined_hypotheses(question)])
        blocks = np.split(vectors, np.cumsum([len(question.options) for question in questions])[:-1])
        return [
            [self.candidates(self.query(question, place, vector), count) for place, vector in enumerate(block)]
            for question, block in zip(questions, blocks, strict=True)
        ]

    def graph(self, candidates: Candidates) -> Graph:
        fact_terms = [self._terms[position] for position in candidates.positions]
        return build_graph(candidates.terms, fact_terms, candidates.similarity, self.grounding[candidates.positions])

    def select(self, candidates: Candidates, theta: Theta, graph: Graph | None = None) -> Selection:
        graph = graph or self.graph(candidates)
        weights = edge_weights(graph.features, candidates.similarity, theta.array())
        return Selection.of(weights, solve(weights, graph.structure, PAPER_CONSTRAINTS))

    def prediction(self, question: Question, found: Sequence[Candidates], chosen: Sequence[Selection]) -> Prediction:
        """`found` and `chosen` have an entry for each option."""
        best, key = int(np.argmax([selection.score for selection in chosen])), key_place(question)
        explanation = tuple(self.facts[found[key].positions[place]] for place in chosen[key].chosen)
        return Prediction(question, question.options[best].label, explanation)

    def predict(
        self, questions: Sequence[Question], retrieved: Sequence[Sequence[Candidates]], theta: Theta
    ) -> list[Prediction]:
        return [
            self.prediction(question, found, [self.select(candidates, theta) for candidates in found])
            for question, found in zip(questions, retrieved, strict=True)
        ]

    def rankings(self, questions: Sequence[Question]) -> list[list[str]]:
        """For each question with its right answer, the uids of all facts, best first."""
        rankings = []
        for question, vector in zip(questions, self.encode(list(map(solved_text, questions))), strict=True):
            query = self.query(question, key_place(question), vector)
            order = np.argsort(-Search(query, self.knowledge).matches.relevance, kind="stable")
            rankings.append([self.facts[position].uid for position in order.tolist()])
        return rankings

    def _index(self, texts: Sequence[str]) -> Index:
        vectors = self.encode(texts).astype(np.float16)
        facts = (Fact("", text, 0, len(text), text) for text in texts)
        return Index([Entry(fact, terms(fact.text), vector) for fact, vector in zip(facts, vectors, strict=True)])
