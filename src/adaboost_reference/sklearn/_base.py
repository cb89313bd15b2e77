"""What the classifier and the regressor share."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter

import numpy as np
from sklearn.utils.validation import check_is_fitted

from .._input import checks
from .._run import Kept, StoppedEarlyWarning
from .._types import Floats, Stop
from ..equations import finite_alphas
from ._inputs import TableReader, member_table
from ._members import Model
from ._stubs import BaseEstimator, Tags


class BoostedEstimator(TableReader):
    """A sequence of fitted members, each with its weight."""

    n_estimators: int
    learning_rate: float

    @property
    def feature_importances_(self) -> Floats:
        r"""The mean of the members' importances, weighted by $|\alpha|$.

        A member is left out if it uses no feature, or if its own importances are not finite.
        """
        alphas = self._alphas()
        with np.errstate(all="ignore"):
            own = list(map(attrgetter("feature_importances_"), self))
        each = np.reshape(own, (-1, self.n_features_in_))
        usable = each.any(axis=1) & np.isfinite(each).all(axis=1)
        if not usable.any():
            return np.zeros(self.n_features_in_)
        mean: Floats = np.average(each[usable], 0, np.abs(finite_alphas(alphas[usable])))
        return mean

    def __len__(self) -> int:
        return len(self.estimators_)

    def __getitem__(self, index: int) -> Model:
        return self.estimators_[index]

    def __iter__(self) -> Iterator[Model]:
        return iter(self.estimators_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        estimator = self._estimator()
        if isinstance(estimator, BaseEstimator):
            tags.input_tags = estimator.__sklearn_tags__().input_tags
        return tags

    def _estimator(self) -> Model:
        raise NotImplementedError

    def _member_table(self, X: object, *, fitting: bool) -> object:
        table = member_table(X, self._estimator() if fitting else self.estimator_)
        self._check_columns(X, table, fitting)
        return table

    def _alphas(self) -> Floats:
        """The members' weights as they are now: programs prune a model by editing both lists."""
        check_is_fitted(self, "estimators_")
        return np.asarray(self.estimator_weights_[: len(self)], dtype=np.float64)

    @contextmanager
    def _fitting(self) -> Iterator[None]:
        checks.count("n_estimators", self.n_estimators, least=1)
        checks.positive("learning_rate", self.learning_rate)
        with self._all_or_nothing(), warnings.catch_warnings():
            # Here a late perfect member does not silence the others.
            warnings.filterwarnings("ignore", r".*\(perfect\)", StoppedEarlyWarning)
            yield

    def _keep(self, kept: Kept, members: list[Model], deficit: Callable[[], float]) -> None:
        """A late perfect member outweighs the largest `deficit` of a training row, and no more."""
        self.estimator_: Model = self._estimator()
        self.estimators_: list[Model] = members
        self.estimator_errors_ = kept.errors
        self.estimator_weights_: Floats = kept.alphas
        self.stop_: Stop = kept.stop
        if len(members) > 1 and np.isinf(last := kept.alphas[-1]):
            self.estimator_weights_[-1] = np.sign(last) * (max(deficit(), 0) + self.learning_rate)
