"""The columns that an exercise adds to a table: rows' names, weights and classifiers' answers."""

from collections.abc import Sequence
from itertools import compress

from ..._display.words import in_full
from ..._types import Labels
from ...worked.initial_weights import Weight, as_float
from . import numerals
from .columns import Parsed
from .options import for_column
from .sheet import Sheet
from .spelling import tidy


def weights(sheet: Sheet, j: int, labelled: Sequence[bool], decimal: str) -> list[Weight]:
    """Positive numbers with the file's decimal mark, or fractions such as 1/3."""
    found: list[Weight] = []
    cells = map(tidy, sheet.cells(j, labelled))
    for line, cell in zip(compress(sheet.lines, labelled), cells, strict=True):
        found.append(numerals.value(cell, decimal) or (cell if "/" in cell else 0))
        try:
            as_float(found[-1])
        except ValueError:
            raise ValueError(f"line {line}: the weight {cell!r} is not a positive number") from None
    return found


def names_rows(column: Parsed, y: Labels) -> bool:
    """Whether a column has a different value in every row, and not only labels."""
    values = _values(column) if column.present.all() else []
    return len(set(values)) == len(y) and not set(values) <= set(y.tolist())


def answers(j: int, name: str, column: Parsed, y: Labels) -> Labels:
    """A classifier's answers, each one of the labels."""
    advice = f"if it is not a classifier, use {for_column('--ignore', j, name)}"
    if not column.present.all():
        raise ValueError(f"column {name!r} has no answer for some rows; {advice}")
    # A whole float finds the equal integer.
    row_of = {label: row for row, label in enumerate(y.tolist())}
    values = _values(column)
    for value in values:
        if value not in row_of:
            shown = value if isinstance(value, str) else in_full(value)
            raise ValueError(
                f"column {name!r} has the answer {shown!r}, but no row has that label; {advice}"
            )
    return Labels(y[[row_of[value] for value in values]])


def _values(column: Parsed) -> list[str | float]:
    return [column.words[int(x)] if column.words else x for x in column.values.tolist()]
