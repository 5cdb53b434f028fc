"""The columns of the paper's Table 1, from a method's predictions."""

from collections.abc import Sequence

from whyso.evaluation.datasets import Dataset
from whyso.evaluation.explainer import Explainer, Prediction
from whyso.evaluation.metrics import Estimate, average_precision, consistency_at, faithful, precision_at


def accuracy(predictions: Sequence[Prediction]) -> Estimate:
    return Estimate.of(prediction.answer in prediction.question.keys for prediction in predictions)


def explanation_figures(predictions: Sequence[Prediction], dataset: Dataset) -> dict[str, Estimate]:
    """On abstract facts only, since the paper's grounding facts came from ConceptNet and were never gold."""
    abstract = {fact.uid for fact in dataset.facts if not fact.grounding}
    explained = [prediction for prediction in predictions if prediction.question.id in dataset.explanations]
    selected = [[fact.uid for fact in prediction.explanation if fact.uid in abstract] for prediction in explained]
    gold = [abstract.intersection(dataset.explanations[prediction.question.id]) for prediction in explained]
    right = [prediction.answer in prediction.question.keys for prediction in explained]
    rows = list(zip(right, selected, gold, strict=True))
    figures = {f"precision@{k}": [precision_at(k, chosen, wanted) for _, chosen, wanted in rows] for k in (1, 2)}
    figures |= {f"consistency@{k}": consistency_at(k, selected, gold) for k in (1, 2, 3)}
    figures |= {f"faithfulness@{k}": [faithful(ok, chosen[:k], wanted) for ok, chosen, wanted in rows] for k in (1, 2)}
    return {name: Estimate.of(values) for name, values in figures.items() if values}


def mean_average_precision(explainer: Explainer, dataset: Dataset) -> Estimate:
    """Over all facts, abstract and grounding."""
    questions = [question for question in dataset.questions if question.id in dataset.explanations]
    rankings = zip(questions, explainer.rankings(questions), strict=True)
    return Estimate.of(average_precision(ranking, dataset.explanations[question.id]) for question, ranking in rankings)
