"""The columns that an exercise adds to a table: rows' names, weights and classifiers' answers."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from ..._display.words import in_full
from ..._types import Labels
from ...worked.initial_weights import Weight, as_float
from . import numerals
from .columns import Column, TextColumn, present
from .options import as_typed
from .sheet import Sheet
from .spelling import tidy


def cells(sheet: Sheet, j: int, labelled: Sequence[bool]) -> list[str]:
    """A column as it is written, in the rows that have a label."""
    return list(map(tidy, compress(sheet.columns[j].split("\0"), labelled)))


def weights(sheet: Sheet, j: int, labelled: Sequence[bool], decimal: str) -> list[Weight]:
    """Positive numbers with the file's decimal mark, or fractions such as 1/3."""
    found: list[Weight] = []
    for line, cell in zip(compress(sheet.lines, labelled), cells(sheet, j, labelled), strict=True):
        weight = cell if "/" in cell else numerals.value(cell, decimal) or 0.0
        try:
            as_float(weight)
        except ValueError:
            raise ValueError(
                f"line {line}: the weight {cell!r} is not a positive number, such as 0.1 or 1/3"
            ) from None
        found.append(weight)
    return found


def names_rows(column: Column, y: Labels) -> bool:
    """Whether a column has a different value in every row, and not only labels."""
    values = _values(column) if present(column).all() else []
    return len(set(values)) == len(y) and not set(values) <= set(y.tolist())


def answers(name: str, column: Column, y: Labels) -> Labels:
    """A classifier's answers, each one of the labels."""
    advice = f"if it is not a classifier, use {as_typed('--ignore', name)}"
    if not present(column).all():
        raise ValueError(f"column {name!r} has no answer for some rows; {advice}")
    # A whole float finds the equal integer.
    label_of = {label: label for label in y.tolist()}
    values = _values(column)
    for value in values:
        if value not in label_of:
            shown = value if isinstance(value, str) else in_full(value)
            raise ValueError(
                f"column {name!r} has the answer {shown!r}, but no row has that label; {advice}"
            )
    return Labels(np.array([label_of[value] for value in values]))


def _values(column: Column) -> list[str] | list[float]:
    if isinstance(column, TextColumn):
        return [column.words[index] for index in column.word_of_row.tolist()]
    numbers: list[float] = column.tolist()
    return numbers
