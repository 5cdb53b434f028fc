from dataclasses import replace

import numpy as np
import pytest
import torch

from whyso.evaluation.premised import Case
from whyso.models.neunli.reader import OnnxReader
from whyso.questions.hypotheses import Hypothesis
from whyso.questions.question import Option, Question
from whyso.reasoning.neunli.goals import goal_for
from whyso.reasoning.neunli.limits import Limits
from whyso.reasoning.neunli.model import SHIPPED_NEUNLI
from whyso.training.neunli.objective import NeuNLI, NoisyProposer
from whyso.training.neunli.settings import Settings

PREMISES = ["Some children drank cold fresh clean water.", "The farmer bought a big old car."]
STATEMENTS = ["Some children drank water.", "The farmer bought an automobile."]
GOALS = tuple(goal_for(Hypothesis("", text, text), PREMISES) for text in STATEMENTS)
CASE = Case(Question("Which?", (Option("A", "water"), Option("B", "automobile")), keys=("A",)), GOALS, negated=False)


@pytest.fixture(scope="module")
def model():
    return NeuNLI(Settings(limits=Limits(substitutes=20, step_cost=0)), torch.float32)


def test_the_gradient_reaches_the_masked_language_model(model):
    reasoner = model.reasoner(NoisyProposer(model.proposer, seed=0))
    paths = reasoner.best_paths(GOALS)
    assert any(edit.new for path in paths for edit in path.edits)
    loss = model.loss([CASE], seed=0)
    # Straight through: the loss is that of the words that the search chose.
    assert loss.item() == pytest.approx(
        -torch.tensor([path.score for path in paths]).log_softmax(0)[0].item(), abs=1e-3
    )
    loss.backward()
    for weights in (model.proposer.adapters(), model.scorer.adapters(), model.scorer.head_weights.values()):
        assert sum(weight.grad.abs().sum() for weight in weights) > 0


def test_without_a_proposed_word_it_does_not(model):
    model.zero_grad()
    model.loss([replace(CASE, goals=tuple(replace(goal, sites=()) for goal in GOALS))], seed=0).backward()
    assert all(weight.grad is None for weight in model.proposer.adapters())


def test_noise_changes_the_proposals_with_the_seed_only(model):
    gaps = [GOALS[0].gap(GOALS[0].sites[0])]
    one, again, other = (NoisyProposer(model.proposer, seed).words(gaps) for seed in (0, 0, 1))
    assert one == again != other


def test_both_readers_give_what_transformers_gives(model):
    gaps = [goal.gap(site) for goal in GOALS for site in goal.sites[:2]]
    pairs = [goal.pair((), at) for goal in GOALS for at in (0, 1)]
    for reader, inputs in ((model.proposer, gaps), (model.scorer, pairs)):
        expected = []
        for tokens in inputs:
            segments = (torch.arange(len(tokens.ids)) >= tokens.second).long()[None]
            whole = reader.model if reader is model.proposer else reader.model.base_model
            expected.append(whole(torch.tensor([tokens.ids]), token_type_ids=segments)[0][0, tokens.read, :].detach())
        assert np.abs(reader.read(inputs) - np.array(expected)).max() < 1e-3
        onnx = OnnxReader(reader.pretrained, SHIPPED_NEUNLI)
        rounded = onnx.read(inputs)
        assert np.corrcoef(rounded.ravel(), np.ravel(expected))[0, 1] > 0.995
        assert np.array_equal(rounded, np.concatenate([onnx.read([tokens]) for tokens in inputs]))
