"""AdaBoost as a scikit-learn classifier."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Literal, Self, cast

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.dummy import DummyClassifier

from .. import _scores
from .._input import checks
from .._input.tables import Table
from .._types import Floats, Labels, Predictor, VariantName
from ..boosting import Round
from ..ensemble import Ensemble
from ..extensions import GradedStump, boost_m2, boost_real
from ..fit import boost
from ..stump import Stump
from ._base import BoostedEstimator
from ._inputs import PresentRows, accuracy
from ._members import Model, Predictions, Probabilities, Seed, copy_learner, widen
from ._stubs import Tags, assert_all_finite
from ._stump import StumpClassifier, branch_weights

GRADED: dict[str, Callable[..., Ensemble]] = {"m2": boost_m2, "real": boost_real}
ALGORITHMS: dict[str, Callable[..., Ensemble]] = {
    "samme": partial(boost, variant="samme"),
    "m1": partial(boost, variant="m1"),
    **GRADED,
}


class AdaBoostClassifier(ClassifierMixin, BoostedEstimator):
    r"""AdaBoost with the parameters, attributes and methods of scikit-learn's class of this name.

    Args:
        estimator: A classifier. If its `fit` takes no `sample_weight`, each copy is fitted on rows
            drawn by weight. The default is the exact stump.
        n_estimators: The most rounds to run.
        learning_rate: The $\eta$ of (2).
        random_state: Seeds the draws and the copies of `estimator`. The exact stump needs no seed.
        variant: `"samme"` or `"m1"`, as for `boost`; `"m2"` for `boost_m2`; or `"real"` for
            `boost_real`, with its default smoothing. The last two use `predict_proba`.
            `"auto"` is M2 if there is no `estimator` and more than two classes have weight,
            and otherwise SAMME.

    Attributes:
        estimator_: `estimator`, or by default an unfitted `StumpClassifier`.
        estimators_: The fitted classifier of each kept round: by default a `StumpClassifier`.
        estimator_errors_: The $r$ of each kept round.
        estimator_weights_: The $\alpha$ of each kept round.
        stop_: Why the run ended, as `Ensemble.stop`.
        classes_: The labels, sorted. One whose rows had no weight has the probability 0.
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
        variant: VariantName | Literal["auto", "m2", "real"] = "auto",
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state
        self.variant = variant

    def fit(self, X: object, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Run the variant. A row of weight zero is absent, for `estimator` too."""
        if str(self.variant).upper() == "SAMME.R":
            raise ValueError("SAMME.R is variant='real', for two classes; with more, use 'm2'")
        checks.choice("variant", self.variant, ["auto", *ALGORITHMS])
        with self._fitting():
            read = self._stump_table if self.estimator is None else self._member_table
            rows = PresentRows(read(X, fitting=True), y, sample_weight)
            self._ensemble, members = self._boost(rows, self._variant(rows))
            self._keep(self._ensemble, members, partial(_deficit, self._ensemble, rows))
        self.classes_ = rows.labels
        self.n_classes_ = len(rows.labels)
        return self

    @property
    def ensemble_(self) -> Ensemble:
        """The vote of the members, for the bounds and the plots. It has the classes with weight."""
        alphas = self._alphas()
        fitted = self._ensemble.first(len(self))
        classes = Labels(fitted.classes.astype(self.classes_.dtype))
        predictors = tuple(map(partial(_voter, fitted.variant, classes), self))
        return replace(
            fitted, classes=classes, predictors=predictors, alphas=alphas, _columns=self._columns
        )

    def predict(self, X: object) -> Labels:
        """The class with the largest vote, as `Ensemble.predict`."""
        return self.ensemble_.predict(self._table(X))

    def predict_proba(self, X: object) -> Floats:
        """The softmax of the votes, as `Ensemble.predict_proba`."""
        return self._for_all_classes(self.ensemble_.predict_proba(self._table(X)), 0.0)

    def predict_log_proba(self, X: object) -> Floats:
        """The log-softmax of the votes. It ranks rows even where `predict_proba` rounds to 1."""
        voters = self.ensemble_
        if not voters.predictors:
            with np.errstate(divide="ignore"):
                return np.log(self.predict_proba(X))
        logs = _scores.log_softmax(voters.votes(self._table(X)).T).T
        return self._for_all_classes(logs, -np.inf)

    def decision_function(self, X: object) -> Floats:
        r"""Each class's vote minus the mean of the others', divided by $\sum_j |\alpha_j|$.

        With two classes, the second's value minus the first's: one number per row. It lies from
        −2 to 2, except under `"real"`. It is always finite. A class without weight has −1.
        """
        voters = self.ensemble_
        return self._decision(voters.votes(self._table(X)), np.abs(voters.alphas).sum())

    def score(self, X: object, y: object, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy, with `y` read as `fit` reads it."""
        return accuracy(y, self.predict(X), sample_weight)

    def staged_predict(self, X: object) -> Iterator[Labels]:
        """`predict` after each kept round."""
        return self.ensemble_.staged_predict(self._table(X))

    def staged_predict_proba(self, X: object) -> Iterator[Floats]:
        """`predict_proba` after each kept round."""
        stages = self.ensemble_.staged_predict_proba(self._table(X))
        return (self._for_all_classes(probabilities, 0.0) for probabilities in stages)

    def staged_decision_function(self, X: object) -> Iterator[Floats]:
        """`decision_function` after each kept round."""
        voters = self.ensemble_
        stages = voters.staged_votes(self._table(X))
        return map(self._decision, stages, accumulate(abs(voters.alphas)))

    def staged_score(
        self, X: object, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """`score` after each kept round."""
        return (accuracy(y, y_hat, sample_weight) for y_hat in self.staged_predict(X))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self.variant != "real"
        return tags

    def __setstate__(self, state: dict[str, object]) -> None:
        super().__setstate__(state)
        for j, member in enumerate(getattr(self, "estimators_", [])):
            if isinstance(member, GradedStump):  # as release 0.2.0 stored it
                self.estimators_[j] = StumpClassifier().adopt(member, self.classes_, None, self)

    def _estimator(self) -> Model:
        return StumpClassifier() if self.estimator is None else self.estimator

    def _variant(self, rows: PresentRows) -> str:
        if len(rows.classes) == 1 and self.variant != "m1":  # M2 and Real AdaBoost need two
            return "samme"
        if self.variant == "auto":
            return "m2" if self.estimator is None and len(rows.classes) > 2 else "samme"
        return self.variant

    def _boost(self, rows: PresentRows, variant: str) -> tuple[Ensemble, list[Model]]:
        settings = {"rounds": self.n_estimators, "eta": self.learning_rate}
        run = partial(ALGORITHMS[variant], rows.X, rows.y, sample_weight=rows.weights, **settings)
        if self.estimator is not None:
            if variant == "real" and not hasattr(self.estimator, "predict_proba"):
                raise ValueError(f"variant 'real' needs predict_proba: {self.estimator} lacks it")
            # Many classifiers refuse a single class.
            model = self.estimator if len(rows.classes) > 1 else DummyClassifier()
            ask = partial(_predictor, variant, rows.classes)
            learner = copy_learner(model, rows.X, rows.y, self.random_state, ask, rows.weights)
            ensemble = run(learner=learner)
            return ensemble, [cast(Predictions, each).member for each in ensemble.predictors]
        if variant in GRADED:
            ensemble = run()
            stumps = cast(Sequence[GradedStump], ensemble.predictors)
            return ensemble, [StumpClassifier().adopt(s, rows.classes, None, self) for s in stumps]
        members: list[Model] = []

        def add_member(round: Round[Stump]) -> None:
            stump = round.predictor
            weights = branch_weights(stump, cast(Table, rows.X), rows.sample, round.weights)
            members.append(StumpClassifier().adopt(stump, rows.classes, weights, self))

        return run(on_round=add_member), members

    def _table(self, X: object) -> object:
        if type(self.estimator_) is StumpClassifier:
            return self._stump_table(X, fitting=False)
        table = self._member_table(X, fitting=False)
        if not (self.estimators_ or self.__sklearn_tags__().input_tags.allow_nan):
            assert_all_finite(table)  # no member is there to refuse it
        return table

    def _for_all_classes(self, scores: Floats, without_weight: float) -> Floats:
        return widen(scores, self._ensemble.classes, self.classes_, without_weight)

    def _decision(self, votes: Floats, total: float) -> Floats:
        shares = _scores.relative(votes.T, total)
        k = len(shares)
        leads = self._for_all_classes((k * shares - shares.sum(axis=0)).T / max(k - 1, 1), -1.0)
        return leads[:, 1] - leads[:, 0] if len(self.classes_) == 2 else leads


def _predictor(variant: str, classes: Labels, member: Model) -> Predictions:
    if variant in GRADED and hasattr(member, "predict_proba"):
        return Probabilities(member, classes)
    return Predictions(member)


def _voter(variant: str, classes: Labels, member: Model) -> Predictor:
    """Our stumps vote without their wrappers, on one shared table."""
    stump = member.stump_ if type(member) is StumpClassifier else None
    if stump is not None and isinstance(stump, GradedStump) == (variant in GRADED):
        return stump
    return _predictor(variant, classes, member)


def _deficit(ensemble: Ensemble, rows: PresentRows) -> float:
    earlier = ensemble.first(len(ensemble.alphas) - 1)
    return float(-earlier.margins(rows.X, rows.y).min() * np.abs(earlier.alphas).sum())
