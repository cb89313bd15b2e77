"""One column's cells as numbers or as text, and never as a mixture."""

import math
import reprlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..._types import Floats, Mask
from . import numerals
from .sheet import split_cells
from .spelling import fold, tidy

_HAS_UNIT = "has a unit, but only plain numbers can be read"


@dataclass(frozen=True)
class Parsed:
    """A column's value in each row, with NaN for a missing one."""

    values: Floats  # numbers, or positions among the `words`
    words: Sequence[str] = ()  # of a column of text, distinct and sorted

    @property
    def present(self) -> Mask:
        """The rows that have a value."""
        return ~np.isnan(self.values)


class BadCellError(Exception):
    """A cell does not fit the rest of its column."""

    def __init__(self, cell: str, complaint: str, as_missing: Sequence[str] = ()) -> None:
        super().__init__(f"{reprlib.repr(tidy(cell))} {complaint}")
        self.cell = cell
        self.as_missing = list(map(tidy, as_missing))  # the column can be read if these are missing


class ColumnParser:
    """Reads the columns of one file, which share a decimal mark and the marks for "missing"."""

    def __init__(self, decimal: str, missing: frozenset[str]) -> None:
        self.decimal = decimal
        self.missing = frozenset(map(tidy, missing))
        # A numeric mark stands for its value, so -999 also covers -999.0.
        values = (numerals.value(mark, decimal) or numerals.value(mark, ".") for mark in missing)
        self.missing_numbers = [v for v in values if v is not None and not math.isnan(v)]

    def parse(self, joined: str, rows: list[bool] | None, *, as_text: bool) -> Parsed:
        """The values of NUL-joined cells, in the chosen `rows` or in all of them."""
        if not as_text and (numbers := self._plain_numbers(joined, rows)) is not None:
            return Parsed(numbers)

        cells = split_cells(joined, rows)
        counts = Counter(cells)
        words = {cell: tidy(cell) for cell in counts if not self.is_missing(cell)}
        if not as_text:
            filled = sum(counts[cell] for cell in words)
            amounts = [cell for cell, word in words.items() if numerals.is_amount(word)]
            amount_rows = sum(counts[cell] for cell in amounts)
            if 2 * len(amounts) >= len(words) or 2 * amount_rows >= filled:
                return Parsed(self._numbers(cells, words))
            _require_categories(words, filled)
        return _text(cells, words)

    def is_missing(self, cell: str) -> bool:
        """Whether the cell is one of the marks, or has the value of one."""
        if self.missing_numbers and numerals.value(cell, self.decimal) in self.missing_numbers:
            return True
        return tidy(cell) in self.missing

    def _plain_numbers(self, joined: str, rows: list[bool] | None) -> Floats | None:
        """The fast path, for finite numbers that `float` reads. None for any other column."""
        # `float` would accept 1_0, and would read the grouped 1.200 as 1.2.
        if "_" in joined or (self.decimal == "," and "." in joined):
            return None
        cells = split_cells(joined.replace(self.decimal, "."), rows)
        to_nan = {mark.replace(self.decimal, "."): "nan" for mark in self.missing}
        try:
            numbers = np.fromiter(map(float, map(to_nan.get, cells, cells)), np.float64, len(cells))
        except ValueError:
            return None
        for mark in self.missing_numbers:
            numbers[numbers == mark] = np.nan
        return None if np.isinf(numbers).any() else numbers

    def _numbers(self, cells: list[str], words: dict[str, str]) -> Floats:
        values = {cell: numerals.value(word, self.decimal) for cell, word in words.items()}
        bad = [cell for cell, value in values.items() if value is None or math.isinf(value)]
        if not bad:
            return np.array([values.get(cell) for cell in cells], dtype=np.float64)

        cell = bad[0]
        if values[cell] is not None:
            raise BadCellError(cell, "is not finite", bad)
        if numerals.is_number(cell):
            raise BadCellError(cell, f"has another decimal mark than the file's {self.decimal!r}")
        if numerals.is_amount(cell):
            raise BadCellError(cell, _HAS_UNIT)
        raise BadCellError(cell, "is a word among numbers", bad)


def _require_categories(words: dict[str, str], filled: int) -> None:
    """Refuse text that is really numbers with a unit, or that spells one word in two ways."""
    with_unit = numerals.first_with_shared_unit(words)
    if with_unit is not None:
        raise BadCellError(with_unit, _HAS_UNIT)
    if are_identifiers(len(set(words.values())), filled):
        return  # the column will be left out, so its spelling does not matter
    spellings: dict[str, str] = {}
    for cell, word in words.items():
        first_spelling = spellings.setdefault(fold(word), word)
        if word != first_spelling:
            raise BadCellError(cell, f"is also written {first_spelling!r}")


def _text(cells: list[str], words: dict[str, str]) -> Parsed:
    distinct = sorted(set(words.values()))
    index_of_word = {word: index for index, word in enumerate(distinct)}
    index_of_cell = {cell: index_of_word[word] for cell, word in words.items()}
    return Parsed(np.array([index_of_cell.get(cell) for cell in cells], np.float64), distinct)


def are_identifiers(distinct: int, filled: int) -> bool:
    """Whether words are nearly all distinct, or are many and occur less than twice on average."""
    return (distinct >= 5 and distinct >= 0.9 * filled) or (distinct > 50 and distinct > filled / 2)
