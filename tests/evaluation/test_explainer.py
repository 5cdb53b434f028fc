import numpy as np
import pytest

from whyso import Library
from whyso.evaluation.explainer import Explainer
from whyso.evaluation.figures import mean_average_precision
from whyso.evaluation.runner import facts_folder, teach_solved
from whyso.models.weights import SHIPPED, Weights
from whyso.reasoning.pipeline import Setting
from whyso.selection import Requirements, Theta

WEIGHTS = Weights.load(SHIPPED / "diff-comb")


def test_what_is_trained_and_tabled_is_what_the_library_runs(small_worldtree):
    questions, theta = small_worldtree.questions, Theta(**WEIGHTS.settings["theta"])
    explainer = Explainer(small_worldtree.facts, WEIGHTS.encoder().encode)
    retrieved = explainer.retrieve(questions, 20)
    ours = [explainer.select(candidates, theta).score for found in retrieved for candidates in found]

    library = Library.from_docs(facts_folder(small_worldtree.facts), method="diff-comb")
    setting = Setting(library.knowledge(), Requirements())
    assessments = [option for question in questions for option in library.pipeline.assess_options(question, setting)[1]]
    # The library reads a few facts together with the one before.
    assert np.isclose([option.scores["selection"] for option in assessments], ours, atol=1e-3).mean() > 0.95


def test_votes_lift_the_gold_facts_of_like_questions(small_worldtree):
    explainer = Explainer(small_worldtree.facts, WEIGHTS.encoder().encode)
    before = mean_average_precision(explainer, small_worldtree).mean
    explainer.teach(small_worldtree)
    assert mean_average_precision(explainer, small_worldtree).mean > before + 0.05

    library = Library.from_docs(facts_folder(small_worldtree.facts), method="diff-comb")
    teach_solved(library, small_worldtree)
    assert len(library.lessons()) == pytest.approx(len(small_worldtree.questions), abs=1)
