"""Diff-Explainer (Thayaparan et al. 2022): the semidefinite relaxation of the same program, through cvxpylayers."""

from collections.abc import Sequence
from functools import cache

import cvxpy
import numpy as np
import torch
from cvxpylayers.torch import CvxpyLayer
from torch import Tensor, nn

from whyso.evaluation.explainer import PAPER_CONSTRAINTS, Candidates, Explainer, Prediction
from whyso.questions.question import Question
from whyso.selection import Selection, Theta
from whyso.selection.graph import Structure, edge_weights

SOLVER_OPTIONS = {"eps": 1e-3, "max_iters": 2000, "n_jobs_forward": 1, "n_jobs_backward": 1}


class RelaxedLayer(nn.Module):
    """Called as `SelectionLayer` is, for structures without chains or padding. Y holds fractions."""

    def forward(self, weights: Tensor, structures: Sequence[Structure]) -> Tensor:
        abstract = np.array([~structure.grounding for structure in structures])
        # Row j lists the facts of which one must be selected for j to be. An abstract fact lists itself.
        supports = [
            np.where(own.grounding[:, None], own.links & own.starts[:, None], np.eye(len(own.links)))
            for own in structures
        ]
        given = [weights.cpu().double(), torch.tensor(abstract).double(), torch.tensor(np.array(supports))]
        (relaxed,) = _program(weights.shape[1])(*given, solver_args=SOLVER_OPTIONS)
        return relaxed[:, 1:, 1:].clamp(0, 1).to(weights)


@torch.no_grad()
def predict(
    explainer: Explainer, questions: Sequence[Question], retrieved: Sequence[Sequence[Candidates]], theta: Theta
) -> list[Prediction]:
    """An option's score is its relaxed optimum. Its explanation is the facts that are more than half selected."""

    def select(candidates: Candidates) -> Selection:
        graph = explainer.graph(candidates)
        weights = edge_weights(graph.features, candidates.similarity, theta.array())
        relaxed = RelaxedLayer()(torch.from_numpy(weights)[None], [graph.structure])[0].numpy()
        return Selection(Selection.of(weights, relaxed.diagonal() > 0.5).chosen, float((weights * relaxed).sum()))

    return [
        explainer.prediction(question, found, list(map(select, found)))
        for question, found in zip(questions, retrieved, strict=True)
    ]


@cache
def _program(size: int) -> CvxpyLayer:
    """Y = [1, x][1, x]ᵀ is relaxed to any positive semidefinite matrix that obeys equations 8 to 12."""
    weights, abstract, supports = cvxpy.Parameter((size, size)), cvxpy.Parameter(size), cvxpy.Parameter((size, size))
    relaxed = cvxpy.Variable((size + 1, size + 1), symmetric=True)
    nodes, edges = relaxed[0, 1:], relaxed[1:, 1:]
    constraints = [
        relaxed >> 0,
        relaxed[0, 0] == 1,
        cvxpy.diag(edges) == nodes,
        abstract @ nodes <= PAPER_CONSTRAINTS.max_abstract,
        nodes <= supports @ nodes,
    ]
    if size > 1:
        j, k = np.triu_indices(size, 1)
        edge = edges[j, k]
        constraints += [edge >= 0, edge <= nodes[j], edge <= nodes[k], edge >= nodes[j] + nodes[k] - 1]
    problem = cvxpy.Problem(cvxpy.Maximize(cvxpy.sum(cvxpy.multiply(weights, edges))), constraints)
    return CvxpyLayer(problem, [weights, abstract, supports], [relaxed])
