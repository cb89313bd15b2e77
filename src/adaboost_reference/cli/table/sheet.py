"""The cells of a file, column by column."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, islice

from . import layout, numerals, source
from .options import DEFAULT_MISSING, ReadingOptions
from .splitting import Row, split

_BATCH_ROWS = 200


@dataclass(frozen=True)
class Sheet:
    """A table whose cells are still text."""

    names: list[str]  # as written; empty strings if there is no header
    columns: list[str]  # each column's cells joined by NUL, which takes less memory than a list
    lines: list[int]  # the line of the file where each row starts
    header: int  # the line of the names, or 0
    separator: str
    missing: frozenset[str]  # the marks for a missing value, the empty cell among them

    def cells(self, j: int, rows: Iterable[bool] | None = None) -> list[str]:
        """A column's cells, in the chosen rows or in all of them."""
        return split_cells(self.columns[j], rows)


def split_cells(joined: str, rows: Iterable[bool] | None) -> list[str]:
    """NUL-joined cells, in the chosen rows or in all of them."""
    cells = joined.split("\0")
    return cells if rows is None else list(compress(cells, rows))


def read(raw: bytes, options: ReadingOptions) -> Sheet:
    """Split a file's bytes into cells."""
    text = source.to_utf8(raw, options.encoding)
    missing = frozenset(["", *(options.missing or DEFAULT_MISSING)])

    separator = options.separator or layout.find_separator(text, options.header or 1)
    sample = layout.first_rows(text, separator, options.header or 1)
    if len(sample) < 2:
        raise ValueError("the file has no rows of data")
    if all(len(cells) < 2 for _, cells in sample):
        raise ValueError(
            "only one column was found, but a feature and a label are needed; "
            "if the file has more, name its separator with --separator"
        )
    if layout.has_points_in_columns(sample, options.target):
        raise ValueError(
            "the table seems to have one column for each point, but needs one line for each; "
            "swap its rows and columns. If each line is a point, name the label with --target"
        )
    header = layout.find_header(sample, missing) if options.header is None else options.header

    first_line = header or layout.first_data_line(sample)
    table = split(text, separator, first_line, strict=True)
    if header:
        header, names = next(table)
        if layout.omits_row_names(names, [row for row in sample if row[0] > header]):
            names = ["", *names]
    else:
        names = [""] * len(dict(sample)[first_line])
    lines, columns = _transpose(table, names)
    return Sheet(names, columns, lines, header, separator, missing)


def _transpose(table: Iterator[Row], names: list[str]) -> tuple[list[int], list[str]]:
    """The rows' line numbers, and the columns. Only one batch at a time is held as lists."""
    names_can_be_data = all(map(numerals.is_number, names))
    lines: list[int] = []
    batches = []
    while batch := list(islice(table, _BATCH_ROWS)):
        repeats = [line for line, cells in batch if cells == names]
        if repeats and not names_can_be_data:
            raise ValueError(
                f"line {repeats[0]} repeats the header; remove it, or use --header 0 if "
                "both lines are data"
            )
        lines.extend(line for line, _ in batch)
        even_rows = (
            cells if len(cells) == len(names) else _resize(line, cells, names)
            for line, cells in batch
        )
        batches.append(["\0".join(column) for column in zip(*even_rows, strict=True)])
    if not lines:
        raise ValueError("the file has no rows of data")
    return lines, ["\0".join(parts) for parts in zip(*batches, strict=True)]


def _resize(line: int, cells: list[str], names: list[str]) -> list[str]:
    """Give a row the header's width, if only separators at the end of a line make them differ."""
    surplus = cells[len(names) :] + names[len(cells) :]
    if any(map(str.strip, surplus)) or not any(names):
        raise ValueError(
            f"line {line} does not have the table's {len(names)} cells, but {len(cells)}; "
            "fix it, or use --separator or --header if the table was misread"
        )
    return (cells + [""] * len(names))[: len(names)]
