"""The label column as classes."""

import math
import re

import numpy as np

from ..._input.labels import decode, label_array
from ..._input.sample import MAX_CLASSES
from ..._types import Labels
from . import numerals
from .columns import BadCellError, ColumnParser, Parsed, are_identifiers
from .matrix import MAX_CELLS
from .options import DEFAULT_MISSING, for_column

_FEW_CLASSES = 10  # so few values are classes, however small the table is
_DECORATION = re.compile(r"[.,]0*\s*$|\D")  # +1 and 1.0 are the label 1, but 01 and 2/2 may not be


def parse(joined: str, parser: ColumnParser, *, as_text: bool) -> Parsed:
    """As for any column, but no likely class is deleted or merged. As text, every label is kept.

    A mark for a missing value may be a class if it is a number next to another class, if only one
    class is left, or if it is the default NA among codes such as EU and AS.
    """
    if as_text:
        return ColumnParser(parser.decimal, frozenset([""])).parse(joined, None, as_text=True)
    cells = [cell for cell in dict.fromkeys(joined.split("\0")) if cell.strip()]
    marks = [cell for cell in cells if parser.is_missing(cell)]
    others = set(map(str.strip, cells)).difference(map(str.strip, marks))
    numbers: dict[float, str] = {}  # how each is first written
    for cell in cells[:MAX_CLASSES]:
        number = numerals.value(cell, parser.decimal)
        if number is not None and number.is_integer() and cell not in marks:
            first = numbers.setdefault(number, cell)
            if _DECORATION.sub("", cell) != _DECORATION.sub("", first):
                raise BadCellError(cell, f"has the value of {first.strip()!r}")
    next_to_one = {number + step for number in numbers for step in (-1, 1)}
    doubtful = [mark for mark in marks if numerals.value(mark, parser.decimal) in next_to_one]
    are_codes = len(others) > 1 and all(re.fullmatch("[A-Z]{2}", other) for other in others)
    is_default = parser.missing.issuperset(DEFAULT_MISSING)  # so --missing NA settles it
    codes = [mark for mark in marks if are_codes and is_default and mark.strip() == "NA"]
    if doubtful := doubtful or (marks if len(others) == 1 else codes):
        raise BadCellError(doubtful[0], "marks a missing value, but may be a class", codes)
    return parser.parse(joined, None, as_text=False)


def labels(column: Parsed, j: int, name: str, *, as_text: bool) -> Labels:
    """The labels of the rows that have one, as whole numbers or words, if they can be classes."""
    values = column.values[column.present]
    rows, classes = len(values), len(set(values.tolist()))
    are_whole = not (values % 1).any() and (np.abs(values) < 2**53).all()
    keep = f", or take each value as a class with {for_column('--text', j, name)}"
    if not rows:
        fault, keep = "is empty", ""
    elif classes > MAX_CLASSES:
        fault, keep = f"has {classes:,} values, past the limit of {MAX_CLASSES:,} classes", ""
    elif rows * classes > MAX_CELLS:
        fault, keep = f"has {rows:,} rows by {classes:,} classes, past {MAX_CELLS:,} cells", ""
    elif column.words and not as_text and classes > _FEW_CLASSES and are_identifiers(classes, rows):
        fault = "holds names or identifiers"
    elif column.words:
        return decode(label_array(column.words), values)
    elif not are_whole or classes > max(_FEW_CLASSES, math.sqrt(rows)):
        fault = f"looks like a measurement, not classes ({classes} values in {rows:,} rows)"
    else:
        return Labels(values.astype(np.int64))
    raise ValueError(f"the label column {name!r} {fault}; choose the label with --target{keep}")
