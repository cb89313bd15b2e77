"""Columns sorted once, and cut into bins of neighbouring values."""

import math
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .._float64 import midpoint
from .._input.arrays import Scalar
from .._types import Floats, Indices, Mask

Integers = NDArray[np.integer]  # of the smallest type that holds them

LARGEST_BIN = 256  # a bin is added up term by term, so this limits its rounding error


def bin_size(rows: int, labels: int, layers: int) -> int:
    """Small bins make a large table of sums, and large ones are slow to open."""
    size = 12 + math.isqrt(rows * labels) // 5 if layers == 1 else 9 + math.isqrt(rows) // 7
    return min(size, LARGEST_BIN)


@dataclass(frozen=True)
class SortedColumns:
    """Columns of one length in rising order, with the missing values last.

    Each array has the column as its first axis.

    Attributes:
        rows: The row that stands at each place.
        is_cut: Whether a threshold follows the place.
        is_end: Whether the place is the last of its bin.
        is_zero: Whether its value is 0.
        known: How many values are not missing.
        row_of: The row of each value, in the order before the sort.
        bin_of: Its bin.
    """

    rows: Integers
    is_cut: Mask
    is_end: Mask
    is_zero: Mask
    known: Indices
    row_of: Integers
    bin_of: Integers

    @staticmethod
    def of(values: Floats, rows: Integers, size: int) -> "SortedColumns":
        """Sort the values of each column. `rows` says which row each value comes from."""
        count, length = values.shape
        values = np.fmin(values, np.inf, order="C")  # NumPy sorts ∞ far quicker than NaN
        order = values.argsort(axis=1) + length * np.arange(count)[:, None]
        rising = values.take(order)

        # With no missing value after it, the threshold +∞ would be the constant over again.
        is_cut = np.zeros(values.shape, bool)
        is_cut[:, :-1] = rising[:, :-1] < rising[:, 1:]
        is_end = _bin_ends(rising, is_cut, size)
        known = (rising < np.inf).sum(axis=1, dtype=np.intp)

        bin_of = np.empty(values.size, np.min_scalar_type(length))
        bin_of[order] = is_end.cumsum(axis=1, dtype=bin_of.dtype) - is_end
        bin_of = bin_of.reshape(count, -1)
        return SortedColumns(rows.take(order), is_cut, is_end, rising == 0, known, rows, bin_of)

    @staticmethod
    def joined(parts: list["SortedColumns"]) -> "SortedColumns":
        """The columns of all these parts."""
        names = [field.name for field in fields(SortedColumns)]
        arrays = [np.concatenate([getattr(part, name) for part in parts]) for name in names]
        return SortedColumns(*arrays)


def _bin_ends(rising: Floats, is_cut: Mask, size: int) -> Mask:
    """End a bin every `size` places, but give a value that lies across such a mark its own bin."""
    count, length = is_cut.shape
    # Zeros and missing values stand apart, and so does every value of a column that has few.
    few_values = is_cut.sum(axis=1, keepdims=True) <= 1 + length // size
    apart = (rising == 0) | (rising == np.inf) | few_values
    is_end = np.ones(is_cut.shape, bool)
    is_end[:, :-1] = is_cut[:, :-1] & (apart[:, :-1] | apart[:, 1:])

    value_ends = np.flatnonzero(is_cut | is_end)
    marks = length * np.arange(count)[:, None] + np.arange(size - 1, length, size)
    is_end.put(value_ends[value_ends.searchsorted(marks)], True)
    is_end.put(value_ends[value_ends.searchsorted(marks, "right") - 1], True)

    longest = size * (LARGEST_BIN // size)
    is_end[:, longest - 1 :: longest] = True
    return is_end


class Bins:
    """The bins of some columns. A bin has one value, or several values in at most `size` places.

    The columns lie end to end, so a place also tells its column. The arrays about bins are by bin
    and column. A column that needs fewer bins than the others ends with empty ones.

    Attributes:
        features: The feature of each column.
        rows: The row that stands at each place.
        is_inner_cut: Whether a threshold follows each place, within its bin.
        first: The first place of each bin, or 0 if it is empty.
        last: Its last place, or −1.
        is_mixed: Whether there are thresholds inside the bin.
        is_missing: Whether it holds missing values.
        barred: For each gap between two bins, 0 if it has a threshold and otherwise ∞.
    """

    def __init__(self, features: Indices, columns: SortedColumns, size: int) -> None:
        self.features = features
        self.rows = columns.rows.ravel()
        self.is_inner_cut = (columns.is_cut & ~columns.is_end).ravel()
        self._length = columns.rows.shape[1]
        self._known = columns.known
        self.size = min(size, self._length)

        last = np.flatnonzero(columns.is_end)
        first = np.concatenate([[0], last[:-1] + 1])
        counts = np.bincount(last // self._length)
        in_use = np.arange(counts.max()) < counts[:, None]
        self.first = _by_bin_and_column(first, in_use)
        self.last = _by_bin_and_column(last + 1, in_use) - 1

        is_mixed = np.logical_or.reduceat(self.is_inner_cut, first)
        self.is_mixed = _by_bin_and_column(is_mixed, in_use)
        self.is_missing = in_use.T & (self.first % self._length >= columns.known)
        self.any_mixed = bool(self.is_mixed.any())
        self.any_missing = bool(self.is_missing.any())
        ends_in_cut = _by_bin_and_column(columns.is_cut.take(last), in_use)
        self.barred = np.where(ends_in_cut[:-1], 0.0, np.inf)

    @cached_property
    def cuts_before(self) -> Indices:
        """For each bin, how many gaps before it have a threshold."""
        counts = np.zeros(self.first.shape, np.intp)
        counts[1:] = np.cumsum(self.barred == 0, axis=0)
        return counts

    def slots(self, columns: Indices, bin_of: Integers, y: Integers) -> Indices:
        """For each value of some columns, its index in a flat table by label, column and bin.

        That order keeps one column's sums together, and so in the cache.
        """
        count, width = self.first.shape
        slots = bin_of.astype(np.intp)
        slots += count * columns[:, None]
        slots += count * width * y.astype(np.intp)
        return slots

    def table(self, flat: Floats) -> Floats:
        """From a flat table to one by class, bin and column."""
        count, width = self.first.shape
        return np.ascontiguousarray(flat.reshape(-1, width, count).transpose(0, 2, 1))

    def feature(self, place: int) -> int:
        """The feature that a place belongs to."""
        return self.features.item(place // self._length)

    def threshold(self, place: int, x: Floats) -> float:
        """The threshold that follows a place, given its feature's value on every row."""
        column, within = divmod(place, self._length)
        if within + 1 == self._known[column]:
            return math.inf
        # A row past the last stands for the zeros of a sparse column.
        rows = self.rows[place : place + 2].tolist()
        low, high = (x.item(row) if row < len(x) else 0.0 for row in rows)
        return midpoint(low, high)


def _by_bin_and_column(values: NDArray[Scalar], in_use: Mask) -> NDArray[Scalar]:
    table = np.zeros(in_use.shape, values.dtype)
    table[in_use] = values
    return np.ascontiguousarray(table.T)
