"""Columns as the matrix X. A text column becomes one equality test for each of its words."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..._display.words import Feature
from ..._input.tables import SparseTable, Table
from ..._types import Floats, Indices
from .columns import Parsed

MAX_CELLS = 200_000_000  # rows × features, and rows × classes
# An entry of a sparse table takes the search about as much memory as this many dense cells.
_CELLS_PER_ENTRY = 8
MAX_ENTRIES = MAX_CELLS // _CELLS_PER_ENTRY

_SMALL_CELLS = 100_000  # up to here, dense is fast whatever the table holds


def features(name: str, column: Parsed) -> list[Feature]:
    """The column itself, or its tests. A column with two words needs only one test."""
    tests = [Feature(name, word) for word in column.words[: _count_features(column)]]
    return tests or [Feature(name)]


def build(columns: Sequence[Parsed], rows: int) -> Table:
    """Numbers as they are, and each test as 1, 0 or NaN. It is sparse if that saves memory."""
    count = sum(map(_count_features, columns))
    # A missing word is NaN in every test of its column.
    entries = sum(rows + int(np.sum(~c.present)) * (_count_features(c) - 1) for c in columns)
    nonzero = (feature for column in columns for feature in _nonzero(column))
    advice = "leave columns out with --ignore"
    if rows * count <= max(_SMALL_CELLS, _CELLS_PER_ENTRY * entries):
        if rows * count > MAX_CELLS:
            raise ValueError(
                f"{rows:,} rows by {count:,} features is past the limit of {MAX_CELLS:,} cells; "
                f"{advice}"
            )
        X = np.zeros((rows, count), order="F")
        for x, (where, values) in zip(X.T, nonzero, strict=True):
            x[where] = values
        return X
    if entries > MAX_ENTRIES:
        raise ValueError(
            f"the features need {entries:,} sparse entries, past the limit of {MAX_ENTRIES:,}; "
            f"{advice}, or replace missing text with a word"
        )
    indices, data = zip(*nonzero, strict=True)
    indptr = np.cumsum([0, *map(len, indices)])
    return SparseTable(np.concatenate(data), np.concatenate(indices), indptr, (rows, count))


def _count_features(column: Parsed) -> int:
    return len(column.words) if len(column.words) > 2 else 1


def _nonzero(column: Parsed) -> Iterator[tuple[Indices, Floats]]:
    """For each feature of the column, the rows where it is not 0, and its values there."""
    x = column.values
    if not column.words:
        rows = np.flatnonzero(x)
        yield rows, x[rows]
        return
    rows_by_word = np.argsort(x, kind="stable")  # NaN comes last
    ends = np.searchsorted(x[rows_by_word], np.arange(len(column.words)), side="right")
    *groups, missing = np.split(rows_by_word, ends)
    for equal in groups[: _count_features(column)]:
        rows = np.sort(np.concatenate([missing, equal]), kind="stable")
        yield rows, np.where(np.isnan(x[rows]), np.nan, 1.0)
