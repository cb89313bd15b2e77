"""The estimators' input: judged as `boost` judges it, and recorded as scikit-learn expects."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.metrics import accuracy_score
from sklearn.pipeline import Pipeline
from sklearn.utils import column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from .._input.arrays import as_array, require_unmasked, same_length
from .._input.labels import as_labels, holds_strings, label_array
from .._input.rows import take_rows
from .._input.sample import initial_weights, training_sample
from .._input.tables import Columns, SparseTable, Table, as_table, only_rows, row_count
from .._types import Labels
from ._stubs import BaseEstimator, check_array, validate_data


class TableReader(BaseEstimator):
    """An estimator that remembers the columns that it was fitted with."""

    _columns = Columns(None, None)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """A fit that fails leaves the estimator as it was."""
        before = dict(vars(self))
        try:
            yield
        except BaseException:
            self.__dict__ = before
            raise

    def _stump_table(self, X: object, *, fitting: bool) -> Table:
        """`X` for the exact stump."""
        try:
            table = as_table(X)
        except ValueError:
            # Programs match scikit-learn's words, so it speaks first where it also refuses.
            check_array(X, accept_sparse=True, dtype="numeric", ensure_all_finite=False)
            raise
        self._check_columns(X, table, fitting)
        return table

    def _check_columns(self, X: object, table: object, fitting: bool) -> None:
        if fitting:
            vars(self).pop("n_features_in_", None)  # a list of texts would not replace it
            self._columns = Columns.of(X, table)
        validate_data(self, X, reset=fitting, skip_check_array=True)
        self._columns.require(Columns.of(X, table))


def member_table(X: object, member: object) -> object:
    """`X` for another estimator, which judges the values itself."""
    require_unmasked("X", X)
    if isinstance(member, Pipeline):  # whose steps can read texts, or columns by name
        return X
    table = check_array(
        X, accept_sparse=["csr", "csc"], dtype=None, ensure_all_finite=False, allow_nd=True
    )
    return table.copy() if issparse(X) else table  # a tree sorts the indices in place


class PresentRows:
    """The training rows that have weight. A classifier's members never see the others."""

    def __init__(self, X: object, y: object, sample_weight: ArrayLike | None) -> None:
        labels = class_labels(y)
        same_length("X", row_count(X), "y", len(labels))
        weights = initial_weights(sample_weight, len(labels))
        present = weights > 0
        if isinstance(X, SparseTable):
            self.X: object = only_rows(X, present)
        else:
            self.X = X if present.all() else take_rows(X, np.flatnonzero(present))
        self.y = labels[present]
        self.weights = weights[present]
        self.sample = training_sample(self.y, self.weights)
        self.classes = Labels(self.sample.classes.astype(labels.dtype))
        self.labels = Labels(np.unique(labels))  # with those that have no weight


def flattened(y: object) -> object:
    """scikit-learn takes a table of one column for `y`, with a warning."""
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None")
    array = as_array("y", y)
    if array.shape[1:] != (1,):
        return y
    column_or_1d(np.zeros(array.shape), warn=True)
    return np.asarray(y, dtype=None if hasattr(y, "dtype") else object)[:, 0]


def accuracy(y: object, y_hat: Labels, sample_weight: ArrayLike | None) -> float:
    """scikit-learn's accuracy, with `y` read as `fit` reads it."""
    return float(accuracy_score(class_labels(y), y_hat, sample_weight=sample_weight))


def class_labels(y: object) -> Labels:
    """The labels of a classifier. To scikit-learn a label with a fraction means regression."""
    y = flattened(y)
    labels = as_labels(y)
    if labels.dtype == object and not holds_strings(labels):
        # scikit-learn's models and metrics refuse the members of an integer enumeration.
        labels = label_array([getattr(label, "value", label) for label in labels])
    if labels.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            check_classification_targets(labels)
    if labels.dtype.kind == "U" and as_array("y", y).dtype == object:
        return Labels(labels.astype(object))  # as pandas holds strings
    return labels
