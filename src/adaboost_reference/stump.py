"""The decision stump, and the definition of the best one. `_search` finds the same one faster."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ._float64 import midpoint
from ._input import checks
from ._input.labels import codes_of, decode, label_array
from ._input.tables import Table, as_table, column
from ._types import Codes, Floats, Label, Labels, Mask
from .equations import TOLERANCE, weighted_error

Cut = tuple[int, float]  # a feature and a threshold


@dataclass(frozen=True)
class Stump:
    """A predictor that asks one question about one feature. Call it with `X` to get labels.

    Attributes:
        feature: The column of `X`, counted from 0. A stump with one answer has 0, and cuts at +∞.
        threshold: Where the column is cut. At +∞ only missing values leave the left branch.
        left: The label for x ≤ threshold.
        right: The label for x > threshold.
        missing: The label for NaN.
    """

    feature: int
    threshold: float
    left: Label
    right: Label
    missing: Label

    def __call__(self, X: object) -> Labels:
        labels = label_array([self.left, self.right, self.missing])
        return decode(labels, answers(self, column(as_table(X), self.feature), labels))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from ._display.notebook import stump_bundle

        return stump_bundle(self)


def branches(x: Floats, threshold: float) -> Mask:
    """Which rows go to the left, the right and the missing branch."""
    return np.array([x <= threshold, x > threshold, np.isnan(x)])


def answers(stump: Stump, x: Floats, labels: Labels) -> Codes:
    """What a stump answers to the values `x` of its feature, as positions among the `labels`."""
    left, right, missing = codes_of(labels, [stump.left, stump.right, stump.missing])
    goes_left, goes_right, is_missing = branches(x, stump.threshold)
    return Codes(left * goes_left + right * goes_right + missing * is_missing)


@checks.raises_on_overflow
def least_error_stump(X: object, y: ArrayLike, w: ArrayLike) -> Stump:
    """The stump with the least error (1), found by trying every cut. The first wins a tie."""
    X, y, w = checks.weighted_table(X, y, w)

    cuts = [None, *every_cut(X, w > 0)]  # None is no cut at all
    # The tolerance could name a slightly lighter label, and so must not count against a cut.
    stumps = [stump_at(cut, X, y, w, tolerance=0) for cut in cuts]
    errors = np.array([weighted_error(w, y, stump(X)) for stump in stumps])
    best = np.argmax(errors <= np.min(errors) * (1 + TOLERANCE))
    return stump_at(cuts[best], X, y, w, TOLERANCE)


def every_cut(X: Table, has_weight: Mask) -> list[Cut]:
    """For each feature, a threshold between each two neighbouring values, and then +∞."""
    cuts = []
    for feature in range(X.shape[1]):
        x = column(X, feature)[has_weight]
        values = np.unique(x[~np.isnan(x)]).tolist()
        cuts += [(feature, midpoint(low, high)) for low, high in pairwise(values)]
        cuts += [(feature, math.inf)]
    return cuts


def stump_at(cut: Cut | None, X: Table, y: Labels, w: Floats, tolerance: float) -> Stump:
    """Each branch names its heaviest label. One with no weight names the heaviest of all."""
    overall = heaviest(y, w, tolerance)
    if cut is None:
        return Stump(0, math.inf, overall, overall, overall)
    feature, threshold = cut
    by_branch = w * branches(column(X, feature), threshold)
    labels = [heaviest(y, part, tolerance) if np.any(part) else overall for part in by_branch]
    return Stump(feature, threshold, *labels)


def heaviest(y: Labels, w: Floats, tolerance: float) -> Label:
    """The first label whose rows weigh the most, up to a relative tolerance."""
    labels, codes = np.unique(y, return_inverse=True)
    weights = np.array([np.sum(w[codes == code]) for code in range(len(labels))])
    first: Label = labels.item(np.argmax(weights >= np.max(weights) * (1 - tolerance)))
    return first
