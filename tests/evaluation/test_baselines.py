import numpy as np
import pytest
import torch

from whyso.evaluation.baselines import retrieval_only
from whyso.evaluation.baselines.bert import BertReader
from whyso.evaluation.baselines.diff_explainer import RelaxedLayer
from whyso.evaluation.baselines.explanation_lp import search_theta
from whyso.evaluation.explainer import Explainer
from whyso.evaluation.figures import accuracy
from whyso.models.encoder import Encoder
from whyso.models.hub import MINILM
from whyso.questions.limits import lettered
from whyso.questions.question import Question
from whyso.selection import Theta
from whyso.selection.graph import edge_weights


@pytest.fixture(scope="module")
def problem(small_worldtree):
    explainer = Explainer(small_worldtree.facts, Encoder().encode)
    return explainer, small_worldtree.questions, explainer.retrieve(small_worldtree.questions, 5)


def test_retrieval_alone_beats_chance(problem):
    assert accuracy(retrieval_only.predict(*problem)).low > 0.25


def test_the_search_for_theta_loses_nothing_to_its_start(problem):
    explainer, questions, retrieved = problem
    found, start = (accuracy(explainer.predict(questions, retrieved, t)) for t in (search_theta(*problem, 11), Theta()))
    assert found.mean >= start.mean


def test_the_relaxation_bounds_the_exact_optimum_closely_and_has_a_gradient(problem):
    explainer, _, retrieved = problem
    gaps = []
    for candidates, *_ in retrieved:
        graph = explainer.graph(candidates)
        weights = torch.tensor(edge_weights(graph.features, candidates.similarity, Theta().array()), requires_grad=True)
        relaxed = RelaxedLayer()(weights[None], [graph.structure])[0]
        relaxed[0, 0].backward()
        assert weights.grad.isfinite().all()
        gaps.append((weights * relaxed).sum().item() - explainer.select(candidates, Theta()).score)
    assert min(gaps) > -0.01
    assert np.median(gaps) < 0.05


def test_bert_learns_the_questions_that_it_is_shown(problem):
    explainer = problem[0]
    options = lettered(["moss", "iron", "rain"])
    questions = [Question(f"Which is {word}?", options, keys=("B",)) for word in ("best", "next", "last", "mine")]
    retrieved = explainer.retrieve(questions, 1)
    reader = BertReader(explainer, str(MINILM.fetch()))
    assert accuracy(reader.predict(questions, retrieved)).mean < 1
    reader.fit(questions, retrieved, epochs=20)
    assert accuracy(reader.predict(questions, retrieved)).mean == 1
