"""Sums of weights whose relative error stays small, however many terms they have.

Each function takes a table with three axes, and adds along the second. Neighbours are added in
pairs until the table is short. Nothing is subtracted, since that would lose a tiny sum.
"""

import numpy as np

from .._types import Floats

_SHORT = 48
DEPTH = _SHORT + 64  # the most additions that a term goes through: two for each halving

_BEFORE_AND_AFTER = np.array([np.tri(_SHORT, k=-1), np.tri(_SHORT, k=-1).T])
_SMALL_PRODUCT = 2**17  # multiplications; a larger product is slow, and may start threads


@np.errstate(all="ignore")  # some BLAS libraries raise false alarms
def either_side(table: Floats) -> Floats:
    """For each cell, the sum of those before it and of those after it, along a new second axis."""
    classes, length, width = table.shape
    if classes > 1 and table.strides[0] == table.itemsize:  # keep each cell's classes together
        flat = either_side(table.transpose(1, 2, 0).reshape(1, length, -1))
        return flat.reshape(2, length, width, classes).transpose(3, 0, 1, 2)
    if length <= _SHORT and length * (length - 1) * width <= _SMALL_PRODUCT:
        return _BEFORE_AND_AFTER[:, :length, :length] @ table[:, None]

    sums = either_side(_pairs(table)).repeat(2, axis=2)[:, :, :length]
    sums[:, 0, 1::2] += table[:, :-1:2]
    sums[:, 1, :-1:2] += table[:, 1::2]
    return sums


def total(table: Floats) -> Floats:
    """The sum of all the cells."""
    while table.shape[1] > _SHORT:
        table = _pairs(table)
    sums: Floats = table.sum(axis=1)
    return sums


def _pairs(table: Floats) -> Floats:
    pairs = table[:, ::2].copy(order="K")
    pairs[:, : table.shape[1] // 2] += table[:, 1::2]
    return pairs
