"""The row of totals that a spreadsheet may have below its data."""

import math
import re
from collections.abc import Iterable

import numpy as np

from ..._types import Floats, Labels
from .columns import Parsed
from .sheet import Sheet

_WORD_FOR_TOTAL = re.compile(
    r"(grand )?(totals?|sum|summe|gesamt|合計|総計|集計|計):?", re.IGNORECASE
)


def is_named(sheet: Sheet) -> bool:
    """Whether the last row starts with a word for "total", which no other row has there."""
    last_cells = ((column, column[column.rfind("\0") + 1 :]) for column in sheet.columns)
    column, cell = next((column, cell) for column, cell in last_cells if cell.strip())
    return bool(_WORD_FOR_TOTAL.fullmatch(cell.strip())) and column.split("\0").count(cell) == 1


def adds_up(y: Labels, columns: Iterable[Parsed]) -> bool:
    """Whether the last row has a class of its own, and half or more of its numbers are sums."""
    if np.count_nonzero(y == y[-1]) > 1:
        return False
    numeric = [column.values for column in columns if not column.words]
    if y.dtype.kind == "i":
        numeric.append(y.astype(np.float64))
    are_sums = [_ends_with_sum(column) for column in numeric if not np.isnan(column[-1])]
    return any(are_sums) and 2 * sum(are_sums) >= len(are_sums)


def _ends_with_sum(column: Floats) -> bool:
    terms = [term for term in np.nan_to_num(column[:-1]).tolist() if term]
    # A few terms can add up by chance. The tolerance allows for terms that were rounded.
    return len(terms) >= 4 and math.isclose(sum(terms), column[-1], rel_tol=1e-3)
