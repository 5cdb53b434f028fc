"""No solver: the best retrieved facts are the explanation, and the option with the nearest fact wins."""

from collections.abc import Sequence

from whyso.evaluation.explainer import Candidates, Explainer, Prediction
from whyso.questions.question import Question
from whyso.selection import Selection


def predict(
    explainer: Explainer, questions: Sequence[Question], retrieved: Sequence[Sequence[Candidates]]
) -> list[Prediction]:
    def keep_all(candidates: Candidates) -> Selection:
        return Selection(tuple(range(len(candidates.positions))), float(candidates.similarity.max()))

    return [
        explainer.prediction(question, found, list(map(keep_all, found)))
        for question, found in zip(questions, retrieved, strict=True)
    ]
