"""The search by tables of weights. It decides among the cuts that the accelerator passes on.

It adds up each class's weight in each branch, and so finds a cut's error without building its
stump. Coq proves that it returns `least_error_stump`'s stump, if those cuts keep the winner.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from .._types import Floats, Indices, Labels
from ..equations import TOLERANCE, winner
from ..stump import Cut, Stump, branches

Values = Callable[[int], Floats]  # from a feature to its value on every row
Classes = Sequence[tuple[Indices, Floats]]  # for each class, its rows and their weights
Cost = Callable[[Floats], Floats]  # from weights by class and branch to each branch's cost

NO_CUT: Cut = (0, math.inf)


def weigh(w: Floats, x: Floats, threshold: float) -> Floats:
    """The weight that these rows put in each branch."""
    weights: Floats = (w * branches(x, threshold)).sum(axis=1)
    return weights


def error(weights: Floats) -> Floats:
    """The weight of all classes but the heaviest. A subtraction would lose a tiny error."""
    heaviest: Floats = weights[0]
    others = 0 * heaviest
    for label in range(1, len(weights)):
        others = others + np.minimum(heaviest, weights[label])
        heaviest = np.maximum(heaviest, weights[label])
    return others


def weigh_classes(classes: Classes, x: Floats, threshold: float) -> Floats:
    """The weight by class and branch."""
    return np.array([weigh(w, x[rows], threshold) for rows, w in classes])


def best_cut(
    values: Values, classes: Classes, cuts: Sequence[Cut], cost: Cost
) -> tuple[Cut, Floats]:
    """The first cut that ties with the cheapest, and its weights by class and branch."""
    total = np.array([w.sum() for _, w in classes])[:, None]
    constant = total * np.array([1, 0, 0])  # every row in one branch
    by_cut = [weigh_classes(classes, values(feature), threshold) for feature, threshold in cuts]
    tables = [constant, *by_cut]
    costs = np.array([cost(table).sum() for table in tables])
    first = (costs <= costs.min() * (1 + TOLERANCE)).argmax()

    # A branch with no weight answers as all rows together would.
    weights = np.where((tables[first] > 0).any(axis=0), tables[first], total)
    return [NO_CUT, *cuts][first], weights


def best_stump(values: Values, classes: Classes, cuts: Sequence[Cut], labels: Labels) -> Stump:
    """The stump with the least weighted error. Each branch names its heaviest class."""
    cut, weights = best_cut(values, classes, cuts, error)
    feature, threshold = cut
    left, right, missing = labels[winner(weights, weights.max(axis=0))].tolist()
    return Stump(feature, threshold, left, right, missing)
