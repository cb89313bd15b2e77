"""`boost_r2` as a scikit-learn regressor."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeRegressor

from .._input.sample import initial_weights
from .._types import Floats, Mask
from ..extensions import RegressionEnsemble, boost_r2
from ..extensions.inputs import targets
from ..extensions.r2 import LossName, residuals_from
from ._base import BoostedEstimator
from ._inputs import flattened
from ._members import Model, Predictions, Seed, copy_learner


class AdaBoostRegressor(RegressorMixin, BoostedEstimator):
    r"""`boost_r2` with the parameters and methods of scikit-learn's class of this name.

    As there, each round's copy of `estimator` is fitted on rows drawn by weight.

    Args:
        estimator: A regressor. The default is a tree of depth 3.
        n_estimators: The most rounds to run.
        learning_rate: The $\eta$ of (2).
        loss: `"linear"`, `"square"` or `"exponential"`, as for `boost_r2`.
        random_state: Seeds the draws, and each round's copy of `estimator`.

    Attributes:
        estimator_: The unfitted estimator that each round copies.
        estimators_: The fitted estimator of each kept round.
        estimator_errors_: The $r$ of each kept round.
        estimator_weights_: The $\alpha$ of each kept round.
        stop_: Why the run ended, as `Ensemble.stop`.
        n_features_in_: The number of columns in `X`.
        feature_names_in_: Their names, if `X` had any.

    Examples:
        >>> X, y = [[x] for x in range(40)], [x * x for x in range(40)]
        >>> AdaBoostRegressor(n_estimators=10, random_state=0).fit(X, y).score(X, y) > 0.99
        True
    """

    def __init__(
        self,
        estimator: Model | None = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        loss: LossName = "linear",
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.loss = loss
        self.random_state = random_state

    def fit(self, X: object, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Run `boost_r2`. A row of weight zero is never drawn, and its error does not count."""
        with self._fitting():
            X = self._member_table(X, fitting=True)
            y = targets("y", flattened(y))
            w = initial_weights(sample_weight, len(y))
            learner = copy_learner(self._estimator(), X, y, self.random_state, Predictions, None)
            rounds, eta = self.n_estimators, self.learning_rate
            self._ensemble = boost_r2(
                X, y, learner=learner, rounds=rounds, eta=eta, loss=self.loss, sample_weight=w
            )
            members = [predictor.member for predictor in self._ensemble.predictors]
            self._keep(self._ensemble, members, partial(_deficit, self._ensemble, X, y, w > 0))
        return self

    def predict(self, X: object) -> Floats:
        """The weighted median of the members' answers."""
        return self.ensemble_.predict(self._member_table(X, fitting=False))

    def staged_predict(self, X: object) -> Iterator[Floats]:
        """`predict` after each kept round."""
        return self.ensemble_.staged_predict(self._member_table(X, fitting=False))

    def staged_score(
        self, X: object, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """$R^2$ after each kept round."""
        for y_hat in self.staged_predict(X):
            yield float(r2_score(y, y_hat, sample_weight=sample_weight))

    @property
    def ensemble_(self) -> RegressionEnsemble:
        """The members and their weights, as `boost_r2` would return them."""
        alphas = self._alphas()
        predictors = tuple(map(Predictions, self))
        fitted: RegressionEnsemble = self._ensemble.first(len(self))
        return replace(fitted, predictors=predictors, alphas=alphas, _columns=self._columns)

    def _estimator(self) -> Model:
        return DecisionTreeRegressor(max_depth=3) if self.estimator is None else self.estimator


def _deficit(ensemble: RegressionEnsemble, X: object, y: Floats, present: Mask) -> float:
    """A row's median is right once the right answers outweigh the lean to one side."""
    earlier = ensemble.predictors[:-1]
    residuals = residuals_from(y, present)
    sides = np.sign([residuals(np.asarray(predictor(X))) for predictor in earlier])
    alphas = ensemble.alphas[:-1]
    return float(np.max(np.abs(alphas @ sides) - alphas @ (sides == 0)))
