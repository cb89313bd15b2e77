"""What `boost_r2` returns: predictors, and the weighted median of their answers."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from .._input.tables import Columns, row_count
from .._run import Kept
from .._types import Floats, P, Predictor
from ..equations import TOLERANCE, finite_alphas
from . import inputs


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionEnsemble(Kept[P]):
    r"""The result of `boost_r2`: the kept predictors and their weighted median.

    Attributes:
        predictors: The predictor of each kept round.
        errors: The $r$ of each kept round.
        alphas: The $\alpha$ of each kept round.
        stop: Why the run ended.
    """

    _first_predictor: Predictor = field(repr=False)
    _columns: Columns = field(repr=False)

    def predict(self, X: object) -> Floats:
        """The weighted median of the answers. With no round, the first predictor's answer."""
        if not self.predictors:
            return self._answers(X, (self._first_predictor,))[:, 0]
        return weighted_median(finite_alphas(self.alphas), self._answers(X, self.predictors))

    def staged_predict(self, X: object) -> Iterator[Floats]:
        """`predict` after each round. Each predictor is asked once."""
        return running_medians(self.alphas, self._answers(X, self.predictors))

    def _answers(self, X: object, predictors: tuple[Predictor, ...]) -> Floats:
        """By row and predictor."""
        self._columns.require(Columns.of(X))
        answers = np.empty((row_count(X), len(predictors)))
        for j, predictor in enumerate(predictors):
            answers[:, j] = inputs.predicted_targets(len(answers), predictor(X))
        return answers


def weighted_median(alphas: Floats, answers: Floats) -> Floats:
    """By row, the least answer that has half of Σ α at or below it."""
    order = np.argsort(answers, axis=1)
    at_or_below = np.cumsum(alphas[order], axis=1)
    middle = np.argmax(at_or_below >= np.sum(alphas) * (1 / 2 - TOLERANCE), axis=1)
    rows = np.arange(len(answers))
    medians: Floats = answers[rows, order[rows, middle]]
    return medians


def running_medians(alphas: Floats, answers: Floats) -> Iterator[Floats]:
    """`weighted_median` after each round, each in logarithmic time.

    Each row has a binary tree, whose leaves are its answers in order. Node n has the children 2n
    and 2n + 1, and holds the α that the leaves below it have got so far.
    """
    rows = np.arange(len(answers))
    order = np.argsort(answers, axis=1)
    depth = len(alphas).bit_length()
    tree = np.zeros((2 * 2**depth, len(rows)))
    for j, leaf in enumerate(2**depth + np.argsort(order, axis=1).T):
        path = (leaf >> np.arange(depth + 1)[:, None]) * len(rows) + rows
        np.add.at(tree.ravel(), path.ravel(), alphas[j])
        node = np.ones_like(rows)
        wanted = tree[1] * (1 / 2 - TOLERANCE)
        for _ in range(depth):
            left = tree.take(2 * len(rows) * node + rows)
            node = 2 * node + (left < wanted)
            wanted = wanted - np.where(left < wanted, left, 0.0)
        yield answers[rows, order[rows, node - 2**depth]]
