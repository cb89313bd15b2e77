"""A table in blocks of columns, each of which can add up the classes' weights in its bins."""

import numpy as np

from .._input.sample import Sample
from .._input.tables import SparseTable, Table, only_entries
from .._types import Floats, Indices, Mask
from . import sums
from .bins import Bins, SortedColumns, bin_size
from .bundles import Bundle, bundled_columns
from .layers import Layers

BATCH = 2**16  # cells at a time: enough to hide NumPy's call overhead, few enough for the cache
CANCELLATION = 4  # the most that a subtraction may shrink a sum, and so magnify its error


class Zeros:
    """The zeros of a block's columns. They get the weight that the other values leave over."""

    def __init__(self, bins: Bins, is_zero: Mask) -> None:
        self.most_others = is_zero.shape[1] - int(is_zero.sum(axis=1).min())
        self._is_zero = is_zero
        self._rows = bins.rows.reshape(is_zero.shape)
        self._has_zeros = is_zero.any(axis=1)
        self._bins = is_zero.take(bins.first).argmax(axis=0)

    def add_to(self, table: Floats, layers: Layers) -> None:
        """Complete the weights by class, bin and column."""
        total = layers.total[:, None]
        zeros = (total - sums.total(table)) * self._has_zeros
        # Where the subtraction cancels, add the zeros up. Few columns can hold most of a class.
        cancels = (zeros < total / CANCELLATION) & self._has_zeros
        for column in () if layers.signed else np.flatnonzero(cancels.any(axis=0)):
            is_zero = np.ones(layers.weights.shape[1] + 1, bool)
            is_zero[self._rows[column][~self._is_zero[column]].astype(np.intp)] = False
            for c in np.flatnonzero(cancels[:, column]).tolist():
                rows, w = layers.classes[c]
                zeros[c, column] = np.sum(w * is_zero.take(rows))
        table[:, self._bins, np.arange(table.shape[2])] += zeros


class DenseBlock:
    """Columns of a dense table, for one layer."""

    zeros = None

    def __init__(self, bins: Bins, columns: SortedColumns, sample: Sample) -> None:
        self.bins = bins
        self._bundles = [
            Bundle(bins, bundled, columns.bin_of, sample)
            for bundled in bundled_columns(bins, sample)
        ]
        alone = np.ones(len(bins.features), bool)
        for bundle in self._bundles:
            alone[bundle.columns] = False
        # Short columns are added up several in one call, with the weights repeated to match.
        self._together = min(len(alone), max(1, BATCH // 2 // len(sample.y)))
        self._slots = [
            bins.slots(part, columns.bin_of[part], sample.y).ravel()
            for part in parts(np.flatnonzero(alone), self._together)
        ]

    def weigh(self, layers: Layers) -> Floats:
        """The weight by class, bin and column."""
        w = layers.weights[0]
        flat = np.zeros(len(layers.total) * self.bins.first.size)
        repeated = w if self._together == 1 else np.concatenate([w] * self._together)
        for slots in self._slots:
            np.add.at(flat, slots, repeated[: len(slots)])
        for bundle in self._bundles:
            bundle.add_to(flat, w)
        return self.bins.table(flat)


class SparseBlock:
    """Columns of a sparse table with similar numbers of stored values, for one layer."""

    def __init__(self, bins: Bins, columns: SortedColumns, sample: Sample) -> None:
        self.bins = bins
        self.zeros = Zeros(bins, columns.is_zero) if columns.is_zero.any() else None
        # Neighbours come from different columns, so that no addition waits for the one before.
        stored = (columns.row_of < len(sample.y)).T
        labels = sample.y.take(columns.row_of, mode="clip")
        self._slots = bins.slots(np.arange(len(labels)), columns.bin_of, labels).T[stored]
        self._rows = columns.row_of.T[stored].astype(np.intp)

    def weigh(self, layers: Layers) -> Floats:
        """The weight by class, bin and column, without the zeros."""
        flat = np.zeros(len(layers.total) * self.bins.first.size)
        np.add.at(flat, self._slots, layers.weights[0].take(self._rows))
        return self.bins.table(flat)


class LayeredBlock:
    """Columns of either kind of table, for several layers. A row's layers are fetched as one."""

    def __init__(self, bins: Bins, columns: SortedColumns, rows: int, layers: int) -> None:
        self.bins = bins
        self.zeros = Zeros(bins, columns.is_zero) if columns.is_zero.any() else None
        lengths = np.ravel((bins.last + 1 - bins.first) * ~columns.is_zero.take(bins.first))
        order = np.argsort(-lengths, kind="stable")
        self._ranks = order.argsort()

        # Bins of about one length go together, filled up with the row that has no weight.
        self._batches = []
        order = order[: np.count_nonzero(lengths)]
        while len(order):
            steps = np.arange(lengths[order[0]])[:, None]
            part = order[: 1 + BATCH // (layers * len(steps))]
            part = part[2 * lengths[part] > len(steps)]
            members = bins.rows.take(bins.first.take(part) + steps, mode="clip")
            self._batches.append(np.where(steps < lengths[part], members, np.intp(rows)))
            order = order[len(part) :]

    def weigh(self, layers: Layers) -> Floats:
        """The weight by class, bin and column, without the zeros."""
        by_bin = [layers.by_row.take(rows, axis=0).sum(axis=0) for rows in self._batches]
        table = np.concatenate([*by_bin, layers.by_row[-1:]]).take(self._ranks, 0, mode="clip")
        return table.T.reshape(-1, *self.bins.first.shape)


ColumnBlock = DenseBlock | SparseBlock | LayeredBlock


def blocks(X: Table, sample: Sample, layers: int) -> list[ColumnBlock]:
    """The blocks of a table, those with the most stored values first."""
    rows = len(sample.y)
    classes = len(sample.labels) if layers == 1 else layers
    size = bin_size(rows, len(sample.labels), layers)

    def width(length: int) -> int:  # so that a block's table of sums is about one batch
        return max(1, BATCH // (classes * (2 + length // size)))

    def block(features: Indices, columns: SortedColumns) -> ColumnBlock:
        bins = Bins(features, columns, size)
        if layers > 1:
            return LayeredBlock(bins, columns, rows, layers)
        return (SparseBlock if isinstance(X, SparseTable) else DenseBlock)(bins, columns, sample)

    if not isinstance(X, SparseTable):
        return [
            block(features, _dense_columns(X, features, sample.present, size))
            for features in parts(np.arange(X.shape[1]), width(rows))
        ]

    X = only_entries(X, (X.data != 0) & sample.present[X.indices])
    # Columns go together if their counts have as many binary digits. An empty one has no cut.
    _, digits = np.frexp(np.diff(X.indptr))
    return [
        block(features, _sparse_columns(X, features, sample.present, size))
        for n in range(digits.max(), 0, -1)
        for features in parts(np.flatnonzero(digits == n), width(2**n))
    ]


def _dense_columns(X: Floats, features: Indices, present: Mask, size: int) -> SortedColumns:
    """A row that is absent counts as missing, with no weight."""
    rows = np.arange(len(X), dtype=np.min_scalar_type(len(X)))
    tables = (np.where(present, X.T[p], np.nan) for p in parts(features, 1 + BATCH // 2 // len(X)))
    return SortedColumns.joined(
        [SortedColumns.of(values, np.tile(rows, (len(values), 1)), size) for values in tables]
    )


def _sparse_columns(X: SparseTable, features: Indices, present: Mask, size: int) -> SortedColumns:
    """Each is filled up to one length with zeros, or with missing values if it has no zeros."""
    counts = (X.indptr[features + 1] - X.indptr[features])[:, None]
    steps = np.arange(counts.max() + 1)
    stored = steps < counts
    places = np.where(stored, X.indptr[features, None] + steps, 0)
    filler = np.where(counts < np.count_nonzero(present), 0.0, np.nan)
    values = np.where(stored, X.data[places], filler)
    row_of = np.where(stored, X.indices[places], X.shape[0])
    return SortedColumns.of(values, row_of.astype(np.min_scalar_type(X.shape[0])), size)


def parts(array: Indices, length: int) -> list[Indices]:
    """An array in pieces of at most this length."""
    return [array[start : start + length] for start in range(0, len(array), length)]
