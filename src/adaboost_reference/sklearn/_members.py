"""A scikit-learn model as a weak learner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Protocol, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.validation import has_fit_parameter

from .._input.labels import encode
from .._input.rows import take_rows
from .._types import Array, Floats, Indices, Labels, Learner, P
from ..learners import RandomLearner, draw_rows, row_weights
from ._inputs import member_table
from ._stubs import BaseEstimator, clone

Seed = int | np.random.RandomState | None


class Model(Protocol):
    """What boosting needs of a scikit-learn estimator."""

    @property
    def fit(self) -> Callable[..., object]: ...  # with or without sample_weight
    def predict(self, X: object) -> ArrayLike: ...
    def get_params(self) -> dict[str, object]: ...
    def set_params(self, **params: object) -> Self: ...


@dataclass(frozen=True)
class Predictions:
    """A member as a predictor."""

    member: Model

    def __call__(self, X: object) -> ArrayLike:
        return self.member.predict(self._as_fitted(X))

    def _as_fitted(self, X: object) -> object:
        return member_table(X, self.member) if hasattr(X, "columns") else X


@dataclass(frozen=True)
class Probabilities(Predictions):
    """A member's probabilities for every class. A class that it never saw gets 0."""

    classes: Labels

    def __call__(self, X: object) -> Floats:
        predict_proba, own_classes = attrgetter("predict_proba", "classes_")(self.member)
        return widen(predict_proba(self._as_fitted(X)), own_classes, self.classes, 0.0)


def widen(scores: Floats, own_classes: Labels, classes: Labels, others: float) -> Floats:
    """Scores by row and class, with a column for each of `classes`."""
    table = np.full((len(scores), len(classes)), others)
    table[:, encode(classes, own_classes, "the member's classes")] = scores
    return table


def copy_learner(
    estimator: Model, X: object, y: Array, seed: Seed, ask: Callable[[Model], P], w: Floats | None
) -> Learner[P]:
    """Fits a newly seeded copy in each round, and makes it a predictor with `ask`.

    The copy gets weights on the scale of the initial `w`. With no `w`, or if it takes no weights,
    it gets rows drawn by weight.
    """
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise ValueError(f"estimator must have fit and predict, got {estimator!r}")
    random = check_random_state(seed)

    def weigh(weights: Floats) -> P:
        model = _seeded_copy(estimator, random)
        model.fit(X, y, sample_weight=row_weights(weights) * total)
        return ask(model)

    def draw(weights: Floats, classes: Sequence[Indices]) -> P:
        model = _seeded_copy(estimator, random)
        rows = draw_rows(weights, classes, random)
        model.fit(take_rows(X, rows), y[rows])
        return ask(model)

    if w is not None and has_fit_parameter(estimator, "sample_weight"):
        total = _total(w)
        return weigh
    if isinstance(estimator, BaseEstimator) and estimator.__sklearn_tags__().input_tags.pairwise:
        raise ValueError(
            f"{estimator!r} is fitted on rows drawn by weight, which would not match "
            "the columns of a precomputed kernel or distance: pass the features instead"
        )
    return RandomLearner(draw)


def _seeded_copy(estimator: Model, random: np.random.RandomState) -> Model:
    model = clone(estimator)
    # Drawn in scikit-learn's order and range, so that each round has the same seed in both.
    for name in sorted(model.get_params()):
        if name.split("__")[-1] == "random_state":
            model.set_params(**{name: random.randint(2**31 - 1)})
    return model


def _total(weights: Floats) -> float:
    """Regularised estimators depend on the weights' scale, so they get the caller's.

    On an extreme scale estimators overflow or learn nothing. They then get a mean weight of 1.
    """
    with np.errstate(over="ignore"):
        total = float(weights.sum())
    return total if 1e-12 <= total <= 1e12 else len(weights)
