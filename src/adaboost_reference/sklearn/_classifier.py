"""`boost` as a scikit-learn classifier."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin

from .. import _scores
from .._input import checks
from .._input.rows import take_rows
from .._input.tables import only_rows, row_count
from .._types import Floats, Labels, Predictor, Stop, VariantName
from ..boosting import Round
from ..ensemble import Ensemble
from ..extensions import GradedStump, boost_m2, boost_real
from ..fit import boost
from ..learners import RandomLearner
from ..stump import Stump
from ._base import BoostedEstimator, inherit_input_tags
from ._inputs import PresentRows, accuracy
from ._members import Copies, GivesProbabilities, Model, Probabilities, Seed, total_for_members
from ._stubs import Tags, assert_all_finite
from ._stump import StumpClassifier, branch_weights

Member = Model | StumpClassifier | GradedStump

GRADED: dict[str, Callable[..., Ensemble]] = {"m2": boost_m2, "real": boost_real}
ALGORITHMS: dict[str, Callable[..., Ensemble]] = {
    "samme": partial(boost, variant="samme"),
    "m1": partial(boost, variant="m1"),
    **GRADED,
}


class AdaBoostClassifier(ClassifierMixin, BoostedEstimator[Member]):
    r"""`boost` with the parameters, attributes and methods of scikit-learn's class of this name.

    Args:
        estimator: A classifier. If its `fit` takes no `sample_weight`, each copy is fitted on rows
            drawn by weight. The default is the exact stump.
        n_estimators: The most rounds to run.
        learning_rate: The $\eta$ of (2).
        random_state: Seeds the draws and the copies of `estimator`. The exact stump needs no seed.
        variant: `"samme"` or `"m1"`, as for `boost`; `"m2"` for `boost_m2`; or `"real"` for
            `boost_real`, with its default smoothing. The last two use `predict_proba`.

    Attributes:
        estimator_: `estimator`, or by default an unfitted `StumpClassifier`.
        estimators_: The fitted estimator of each kept round. By default it is a `StumpClassifier`,
            or under `"m2"` and `"real"` a `GradedStump`, which is called and has no `predict`.
        estimator_errors_: The $r$ of each kept round.
        estimator_weights_: The $\alpha$ of each kept round.
        stop_: Why the run ended, as `Ensemble.stop`.
        classes_: The labels that had weight, sorted.
        n_classes_: Their number.
        n_features_in_: The number of columns in `X`.
        feature_names_in_: Their names, if `X` had any.

    Examples:
        >>> model = AdaBoostClassifier(n_estimators=3).fit([[0], [1], [2]], ["a", "b", "a"])
        >>> model.estimator_errors_.round(4).tolist(), model.predict([[1]]).tolist()
        ([0.3333, 0.25, 0.1667], ['b'])
    """

    def __init__(
        self,
        estimator: Model | None = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        random_state: Seed = None,
        variant: VariantName | Literal["m2", "real"] = "samme",
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state
        self.variant = variant

    def fit(self, X: object, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Run the variant. A row of weight zero is absent, for `estimator` too."""
        self._check_parameters()
        checks.choice("variant", self.variant, ALGORITHMS)
        with self._all_or_nothing():
            self._ensemble, members = (
                self._fit_stumps(X, y, sample_weight)
                if self.estimator is None
                else self._fit_copies(self.estimator, X, y, sample_weight)
            )
        self.n_classes_ = len(self.classes_)
        self.estimator_ = self._estimator()
        self.estimators_ = members
        self.estimator_errors_ = self._ensemble.errors
        self.estimator_weights_ = self._ensemble.alphas
        self.stop_: Stop = self._ensemble.stop
        return self

    def predict(self, X: object) -> Labels:
        """The class with the largest vote, as `Ensemble.predict`."""
        return self.ensemble_.predict(self._table(X))

    def predict_proba(self, X: object) -> Floats:
        """The softmax of the votes, as `Ensemble.predict_proba`."""
        return self.ensemble_.predict_proba(self._table(X))

    def predict_log_proba(self, X: object) -> Floats:
        """The log-softmax of the votes. It ranks rows even where `predict_proba` rounds to 1."""
        voters = self.ensemble_
        if not voters.predictors:
            with np.errstate(divide="ignore"):
                return np.log(self.predict_proba(X))
        return _scores.log_softmax(voters.votes(self._table(X)).T).T

    def decision_function(self, X: object) -> Floats:
        r"""Each class's vote minus the mean of the others', divided by $\sum_j |\alpha_j|$.

        With two classes, the second's value minus the first's: one number per row. It lies from
        −2 to 2, except under `"real"`. It stays finite after a perfect round.
        """
        voters = self.ensemble_
        return _decision(voters.votes(self._table(X)), np.abs(voters.alphas).sum())

    def score(self, X: object, y: object, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy, with `y` read as `fit` reads it."""
        return accuracy(y, self.predict(X), sample_weight)

    def staged_predict(self, X: object) -> Iterator[Labels]:
        """`predict` after each kept round."""
        return self.ensemble_.staged_predict(self._table(X))

    def staged_predict_proba(self, X: object) -> Iterator[Floats]:
        """`predict_proba` after each kept round."""
        return self.ensemble_.staged_predict_proba(self._table(X))

    def staged_decision_function(self, X: object) -> Iterator[Floats]:
        """`decision_function` after each kept round."""
        voters = self.ensemble_
        return map(_decision, voters.staged_votes(self._table(X)), accumulate(abs(voters.alphas)))

    def staged_score(
        self, X: object, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """`score` after each kept round."""
        return (accuracy(y, y_hat, sample_weight) for y_hat in self.staged_predict(X))

    def __sklearn_tags__(self) -> Tags:
        tags = inherit_input_tags(super().__sklearn_tags__(), self._estimator())
        tags.classifier_tags.multi_class = self.variant != "real"
        return tags

    def _estimator(self) -> Model | StumpClassifier:
        return StumpClassifier() if self.estimator is None else self.estimator

    def _fit_stumps(
        self, X: object, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[Ensemble, list[Member]]:
        table = self._stump_table(X, fitting=True)
        rows = PresentRows(y, sample_weight, table.shape[0])
        table = only_rows(table, rows.mask)
        members: list[Member] = []

        def add_member(round: Round[Stump | GradedStump]) -> None:
            stump = round.predictor
            if isinstance(stump, GradedStump):
                members.append(stump)
            else:
                weights = branch_weights(stump, table, rows.sample, round.weights)
                members.append(StumpClassifier().adopt(stump, rows.classes, weights, self))

        return self._boost(table, rows, on_round=add_member), members

    def _fit_copies(
        self, estimator: Model, X: object, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[Ensemble, list[Member]]:
        table = self._member_table(X, estimator, fitting=True)
        rows = PresentRows(y, sample_weight, row_count(table))
        if not rows.mask.all():
            table = take_rows(table, np.flatnonzero(rows.mask))
        copies = Copies(estimator, table, rows.y, self.random_state)
        if self.variant == "real" and not hasattr(estimator, "predict_proba"):
            raise ValueError(f"variant 'real' needs predict_proba, which {estimator!r} lacks")
        total = total_for_members(rows.weights)

        def learner(w: Floats) -> Predictor:
            by_row = w.reshape(len(rows.y), -1).sum(axis=1)  # M2 weighs each wrong label too
            return _predictor(copies.fit(by_row, total), self.variant, rows.classes)

        members: list[Member] = []
        ensemble = self._boost(
            table,
            rows,
            learner=learner if copies.takes_weights else RandomLearner(learner),
            on_round=lambda _: members.append(copies.newest),
        )
        return ensemble, members

    def _boost(self, X: object, rows: PresentRows, **options: object) -> Ensemble:
        ensemble = ALGORITHMS[self.variant](
            X,
            rows.y,
            rounds=self.n_estimators,
            eta=self.learning_rate,
            sample_weight=rows.weights,
            **options,
        )
        self.classes_ = rows.classes
        return ensemble

    def _table(self, X: object) -> object:
        if type(self.estimator_) is StumpClassifier:
            return self._stump_table(X, fitting=False)
        table = self._member_table(X, self.estimator_, fitting=False)
        if not (self.estimators_ or self.__sklearn_tags__().input_tags.allow_nan):
            assert_all_finite(table)  # no member is there to refuse it
        return table

    @property
    def ensemble_(self) -> Ensemble:
        """The members and their weights as an `Ensemble`, for the bounds and the plots."""
        alphas = self._alphas()
        predictors = tuple(_predictor(m, self._ensemble.variant, self.classes_) for m in self)
        return replace(self._ensemble, classes=self.classes_, predictors=predictors, alphas=alphas)


def _predictor(member: Member, variant: str, classes: Labels) -> Predictor:
    """What the ensemble asks, for this member's answers."""
    if isinstance(member, GradedStump):
        return member
    if variant in GRADED and isinstance(member, GivesProbabilities):
        return Probabilities(member, classes)
    return member.stump_ if type(member) is StumpClassifier else member.predict


def _decision(votes: Floats, total: float) -> Floats:
    shares = _scores.relative(votes.T, total)
    k = len(shares)
    leads: Floats = (k * shares - shares.sum(axis=0)) / max(k - 1, 1)
    return leads[1] - leads[0] if k == 2 else leads.T
