"""What a branch costs M2 and Real AdaBoost, and the floors that the accelerator needs for each."""

import numpy as np

from .._search.floors import Criterion
from .._types import Floats


def pseudo_loss(weights: Floats) -> Floats:
    """For each label, a branch pays the less of the weights for it and against it."""
    weight_for, weight_against = np.split(weights, 2)
    cost: Floats = np.sum(np.minimum(weight_for, weight_against), axis=0) / 2
    return cost


@np.errstate(all="ignore")  # some BLAS libraries raise false alarms
def signed_pseudo_loss(sums: Floats) -> Floats:
    """The same from half as many sums: the rows' weight W, and each label's against − for.

    As min(a, b) = (a + b − |a − b|)/2, and each row is as much for a label as against the others,
    the cost is W/2 − Σ |against − for|/4. The terms' sizes add up to at most W/2 + 2W/4 = W.
    """
    factors = np.full(len(sums), -1 / 4)
    factors[0] = 1 / 2
    cost: Floats = factors @ np.abs(sums).reshape(len(sums), -1)
    return cost.reshape(sums.shape[1:])


def least_z(weights: Floats) -> Floats:
    """What a branch adds to Real AdaBoost's Z, given its best vote."""
    cost: Floats = 2 * np.sqrt(weights[0]) * np.sqrt(weights[1])
    return cost


def _z_floor(left: Floats, inside: Floats, right: Floats) -> Floats:
    """Z falls as the sides grow more unlike, so at best the classes inside go opposite ways."""
    first = np.array([inside[0], np.zeros_like(inside[1])])
    second = inside - first
    one_way = least_z(left + first) + least_z(right + second)
    other_way = least_z(left + second) + least_z(right + first)
    return np.minimum(one_way, other_way)


class _LeastZ(Criterion):
    def without(self, total: Floats, weight: float) -> float:
        """A row can add more than its weight to Z, and most if it is of the lighter class."""
        lighter, heavier = np.sort(total)
        return float(least_z(np.array([max(lighter - weight, 0.0), heavier])))


LEAST_PSEUDO_LOSS = Criterion(pseudo_loss)
LEAST_SIGNED_LOSS = Criterion(signed_pseudo_loss)
LEAST_Z = _LeastZ(least_z, _z_floor)
