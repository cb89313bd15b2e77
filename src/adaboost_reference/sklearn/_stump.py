"""The exact stump as a scikit-learn classifier."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from .._display.words import rule
from .._input.labels import decode
from .._input.sample import Sample, training_sample
from .._input.tables import Table, column
from .._scores import equalize_ties
from .._search import StumpSearch
from .._search.plain import weigh_classes
from .._types import Floats, Labels
from ..extensions import GradedStump
from ..stump import Stump, answers, branches
from ._inputs import TableReader, accuracy, class_labels
from ._stubs import Tags


class StumpClassifier(ClassifierMixin, TableReader):
    """The stump with the least weighted error, which `AdaBoostClassifier` boosts by default.

    A fitted one prints as its rule.

    Attributes:
        stump_: The fitted `Stump`. In a member under M2 or Real AdaBoost it is the `GradedStump`
            that votes. The probabilities are then its grades, scaled to sum to 1.
        classes_: The labels, sorted.
    """

    stump_: Stump | GradedStump
    classes_: Labels
    _weights: Floats | None = None  # by class and branch; without them the answers serve
    _feature_name: str | None = None

    def fit(self, X: object, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Search every feature and threshold."""
        with self._all_or_nothing():
            table = self._stump_table(X, fitting=True)
            labels = class_labels(y)
            sample = training_sample(labels, sample_weight)
            stump, _ = StumpSearch(table, sample)(sample.w)
        classes = Labels(sample.labels.astype(labels.dtype))
        return self.adopt(stump, classes, branch_weights(stump, table, sample, sample.w), self)

    def adopt(
        self, stump: Stump | GradedStump, classes: Labels, weights: Floats | None, source: object
    ) -> Self:
        """Become a stump that was found on the table that `source` was fitted with."""
        self.stump_ = stump
        self.classes_ = classes
        self.n_features_in_ = vars(source)["n_features_in_"]
        self._weights = weights
        names = getattr(source, "feature_names_in_", None)
        self._feature_name = None if names is None else names[stump.feature]
        return self

    def predict(self, X: object) -> Labels:
        """The label of each row's branch."""
        stump = self._labelled_stump()
        x = column(self._stump_table(X, fitting=False), stump.feature)
        return decode(self.classes_, answers(stump, x, self.classes_))

    def predict_proba(self, X: object) -> Floats:
        """Each class's share of the training weight in each row's branch."""
        check_is_fitted(self, "stump_")
        stump = self.stump_
        weights = self._weights
        if weights is None:
            said = [stump.left, stump.right, stump.missing]
            graded = isinstance(stump, GradedStump)
            weights = np.transpose(said) if graded else 1.0 * (self.classes_[:, None] == said)
        as_all_rows = ~weights.any(axis=0) | _is_constant(stump)
        weights = np.where(as_all_rows, weights.sum(axis=1, keepdims=True), weights)
        shares = equalize_ties(weights / weights.max(axis=0), 1.0)
        shares /= shares.sum(axis=0)
        x = column(self._stump_table(X, fitting=False), stump.feature)
        probabilities: Floats = shares.T[branches(x, stump.threshold).argmax(axis=0)]
        return probabilities

    def score(self, X: object, y: object, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy, with `y` read as `fit` reads it."""
        return accuracy(y, self.predict(X), sample_weight)

    @property
    def feature_importances_(self) -> Floats:
        """1 for the feature that it asks about, unless every branch has the same answer."""
        check_is_fitted(self, "stump_")
        importances = np.zeros(self.n_features_in_)
        importances[self.stump_.feature] = not _is_constant(self.stump_)
        return importances

    def __repr__(self, N_CHAR_MAX: int = 700) -> str:
        if not hasattr(self, "stump_"):
            return "StumpClassifier()"
        feature = self._feature_name or f"x[{self.stump_.feature}]"
        return f"StumpClassifier({rule(self._labelled_stump(), feature)})"

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = True
        tags.classifier_tags.poor_score = True
        return tags

    def _labelled_stump(self) -> Stump:
        """A graded branch names the first class with its highest grade."""
        check_is_fitted(self, "stump_")
        stump = self.stump_
        if isinstance(stump, Stump):
            return stump
        best = np.argmax([stump.left, stump.right, stump.missing], axis=1)
        return Stump(stump.feature, stump.threshold, *self.classes_[best].tolist())


def branch_weights(stump: Stump, X: Table, sample: Sample, w: Floats) -> Floats:
    """The training weight by label and branch."""
    classes = [(rows, w.take(rows)) for rows in sample.members]
    return weigh_classes(classes, column(X, stump.feature), stump.threshold)


def _is_constant(stump: Stump | GradedStump) -> bool:
    return stump.left == stump.right == stump.missing
