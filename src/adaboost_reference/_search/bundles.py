"""Dense columns with few values, added up several at a time.

In a bundle of such columns, many rows are alike. So one pass adds up each set of rows that are
alike, and the columns' bins then need only those sums.
"""

from collections.abc import Iterator

import numpy as np

from .._input.sample import Sample
from .._types import Floats, Indices
from .bins import LARGEST_BIN, Bins, Integers

_ROWS_PER_PATTERN = 8  # with fewer, the second stage costs more than the first saves
_MOST_PATTERNS = 2**16  # NumPy sorts such small integers in linear time


class Bundle:
    """Some columns of a block, and their sets of rows that are alike."""

    def __init__(self, bins: Bins, columns: Indices, bin_of: Integers, sample: Sample) -> None:
        self.columns = columns
        patterns = sample.y.astype(np.intp)
        for column in columns:
            cuts_before = bins.cuts_before[:, column]
            patterns *= cuts_before[-1] + 1
            patterns += cuts_before[bin_of[column]]

        order = patterns.astype(np.min_scalar_type(patterns.max())).argsort(kind="stable")
        starts_a_set = np.diff(patterns[order], prepend=-1) > 0
        starts_a_set[::LARGEST_BIN] = True
        self._set_of = np.empty_like(order)
        self._set_of[order] = starts_a_set.cumsum() - 1
        # A set goes where its first row does. Any bin of the same value would serve.
        firsts = order[starts_a_set]
        self._slots = bins.slots(columns, bin_of[columns[:, None], firsts], sample.y[firsts])

    def add_to(self, flat: Floats, w: Floats) -> None:
        """Add the rows' weights to the columns' bins."""
        by_set = np.zeros(self._slots.shape)
        np.add.at(by_set[0], self._set_of, w)
        by_set[1:] = by_set[0]
        np.add.at(flat, self._slots.ravel(), by_set.ravel())


def bundled_columns(bins: Bins, sample: Sample) -> Iterator[Indices]:
    """Sets of two or more columns whose values combine in few enough patterns."""
    limit = min(len(sample.y) // _ROWS_PER_PATTERN, _MOST_PATTERNS) // len(sample.labels)
    n_values = bins.cuts_before[-1] + 1
    rest = n_values.argsort()
    while True:
        # Even columns of two values pass the limit within this many.
        patterns = np.cumprod(n_values[rest[: limit.bit_length()]], dtype=np.float64)
        count = np.count_nonzero(patterns <= limit)
        if count < 2:
            return
        yield rest[:count]
        rest = rest[count:]
