import numpy as np
import pytest
import torch

from whyso.errors import InputError
from whyso.selection import Constraints, Linear, Theta
from whyso.selection.graph import Structure, build_graph, edge_weights
from whyso.training.layer import SelectionLayer
from whyso.training.losses import answer_loss, explanation_loss, retrieval_loss


def test_the_backward_pass_on_a_case_worked_by_hand():
    weights = torch.diag(torch.tensor([1.0, 0.8, 0.1]))[None].requires_grad_()
    subgraph = SelectionLayer(Constraints(max_abstract=1), interpolation=0.5)(weights)
    assert subgraph[0].diagonal().tolist() == [1, 0, 0]
    # Wanting fact 1 raises it to 0.8 + 0.5, past fact 0.
    (-subgraph[0, 1, 1]).backward()
    assert weights.grad[0].tolist() == [[2, 0, 0], [0, -2, 0], [0, 0, 0]]


def test_too_small_a_step_gives_no_gradient():
    weights = torch.diag(torch.tensor([1.0, 0.8]))[None].requires_grad_()
    (-SelectionLayer(Constraints(max_abstract=1), interpolation=0.1)(weights)[0, 1, 1]).backward()
    assert not weights.grad.any()


def test_the_explanation_loss_alone_teaches_a_batch_its_gold_facts():
    torch.manual_seed(0)
    weights = torch.randn(8, 6, 6).triu().requires_grad_()
    gold = torch.stack([torch.randperm(6) < 2 for _ in range(8)])
    layer, optimizer = SelectionLayer(interpolation=20), torch.optim.Adam([weights], 0.1)

    def selected():
        return layer(weights).diagonal(dim1=1, dim2=2)

    assert (selected() == gold).all(1).sum() <= 2
    for _ in range(60):
        optimizer.zero_grad()
        explanation_loss(selected(), gold).backward()
        optimizer.step()
    assert (selected() == gold).all()


def test_programs_of_different_sizes_share_a_batch_and_obey_linear_constraints():
    weights = torch.eye(3).expand(2, 3, 3) * torch.tensor([3.0, 2, 1])
    padded = SelectionLayer()(weights, [Structure.all_abstract(1), Structure.all_abstract(3)])
    assert padded.diagonal(dim1=1, dim2=2).tolist() == [[1, 0, 0], [1, 1, 0]]
    not_both = Constraints(linear=(Linear((1, 1, 0), upper=1),))
    assert SelectionLayer(not_both)(weights)[0].diagonal().tolist() == [1, 0, 1]


def test_edge_weights_are_the_same_in_numpy_and_torch():
    similarity = np.array([0.5, -0.2, 0.3])
    graph = build_graph(frozenset("ab"), list(map(frozenset, ["ax", "abx", "bx"])), similarity, [False, False, True])
    arrays = graph.features, similarity, Theta().array()
    assert edge_weights(*map(torch.from_numpy, arrays)).numpy() == pytest.approx(edge_weights(*arrays))


def test_losses_on_cases_worked_by_hand():
    assert answer_loss(torch.tensor([0.0, np.log(3) / 2]), 0, temperature=2) == pytest.approx(np.log(4))
    selected, gold = torch.tensor([1.0, 0.0]), torch.tensor([True, True])
    assert explanation_loss(selected, gold) == pytest.approx(-np.log(0.9 * 0.1) / 2)
    assert retrieval_loss(torch.full((3,), 0.5), torch.tensor([True, False, False])) == pytest.approx(np.log(3))


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match="above 0"):
        SelectionLayer(interpolation=0)
    with pytest.raises(InputError, match=r"shape \[3, 3\]"):
        SelectionLayer()(torch.eye(3))
