"""A data set's questions as NeuNLI and its comparisons take them: hypotheses, each with its retrieved premises."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from whyso.errors import InputError
from whyso.evaluation.datasets import Dataset
from whyso.evaluation.explainer import key_place
from whyso.models.neunli.tokens import pieces
from whyso.models.neunli.vectors import word_vectors
from whyso.progress import note, track
from whyso.questions.forms import question_form
from whyso.questions.hypotheses import hypotheses
from whyso.questions.question import Question
from whyso.reasoning.neunli.goals import Goal, goal_for, room_for_premise
from whyso.reasoning.neunli.premises import PremiseIndex
from whyso.reasoning.neunli.reasoner import Reasoner


@dataclass(frozen=True)
class Case:
    question: Question
    goals: tuple[Goal, ...]
    """One for each option."""
    negated: bool
    """Whether the question asks which option does not hold."""

    @property
    def key(self) -> int:
        return key_place(self.question)

    def choice(self, scores: Sequence[float]) -> int:
        """The option's text breaks a tie, as in `ask`."""
        signed = np.negative(scores) if self.negated else np.array(scores)
        return min(range(len(signed)), key=lambda at: (-signed[at], self.question.options[at].text))

    def with_premises(self, count: int) -> "Case":
        return replace(self, goals=tuple(replace(goal, premises=goal.premises[:count]) for goal in self.goals))


def premised(dataset: Dataset, premises: int, rewritten: bool = True) -> list[Case]:
    """A question is left out, with a message, if it is too long for the scorer."""
    texts = [fact.text for fact in dataset.facts]
    index, cases = PremiseIndex(texts, word_vectors()), []
    for question in track(dataset.questions, "Retrieving premises", len(dataset.questions)):
        form = question_form(question)
        made = hypotheses(form.stem, [option.text for option in question.options])
        try:
            rooms = list(map(room_for_premise, made))
        except InputError:
            continue
        nearest = zip(index.nearest([hypothesis.text for hypothesis in made], premises), rooms, strict=True)
        found = [[texts[at] for at in own if len(pieces(texts[at])) <= room] for own, room in nearest]
        if all(found):
            goals = (goal_for(hypothesis, own, rewritten) for hypothesis, own in zip(made, found, strict=True))
            cases.append(Case(question, tuple(goals), form.negated))
    if skipped := len(dataset.questions) - len(cases):
        note(f"Left out {skipped:,} questions that are too long for the scorer, with their premises.")
    return cases


def choices(reasoner: Reasoner, cases: Sequence[Case]) -> list[int]:
    answered = track(cases, "Answering", len(cases))
    return [case.choice([path.score for path in reasoner.best_paths(case.goals)]) for case in answered]
