"""What was read from a file, so that the user sees at once if it was misread."""

from collections.abc import Sequence

import numpy as np

from .columns import Column, TextColumn, present
from .options import WHITESPACE, ReadingOptions, as_typed
from .selection import Selection
from .sheet import Sheet

_MOST_LISTED = 10


def lines(sheet: Sheet, selected: Selection, options: ReadingOptions) -> list[str]:
    """One line for each subject that has something to tell."""
    rows = f"{len(selected.y):,}"
    unlabelled = len(sheet.lines) - len(selected.y)
    if unlabelled:
        rows += f", after leaving out {unlabelled:,} with no label"

    label = selected.target
    if options.target is None:
        label += " (the last column; --target picks another)"

    classes, sizes = np.unique(selected.y, return_counts=True)
    class_sizes = [f"{name} ({size:,})" for name, size in zip(classes, sizes, strict=True)]

    text = [name for name, column in selected.columns if isinstance(column, TextColumn)]
    numeric = len(selected.columns) - len(text)
    features = f"{numeric:,} numeric, {len(text):,} text"
    if text:
        features += f" ({_first_few(text)})"

    missing = sum(np.count_nonzero(~present(column)) for _, column in selected.columns)
    columns = {"Features": features, "Missing values": f"{missing:,}"}
    if selected.answers is not None:
        columns = {"Classifiers": _first_few(list(selected.answers))}
    subjects = {
        "Rows": rows,
        "Label": label,
        "Classes": _first_few(class_sizes),
        **columns,
        **selected.roles,
        "Left out": ", ".join(f"{name} ({reason})" for name, reason in selected.left_out.items()),
        "Read with": ", ".join(_format_notes(sheet, selected.decimal, all_text=not numeric)),
        "Note": _row_counter_note(selected),
    }
    return [f"{subject}: {content}" for subject, content in subjects.items() if content]


def _format_notes(sheet: Sheet, decimal: str, *, all_text: bool) -> list[str]:
    """How the file differs from plain CSV with a header on its first line."""
    notes = []
    if sheet.separator == WHITESPACE:
        notes.append("spaces as separator")
    if decimal == ",":
        notes.append("decimal comma")
    if not sheet.header:
        notes.append("no header")
        if sheet.lines[0] > 1:
            notes.append(f"data from line {sheet.lines[0]}")
    elif sheet.header > 1 or all_text:  # with no numbers, the header is less certain
        notes.append(f"header on line {sheet.header}")
    return notes


def _row_counter_note(selected: Selection) -> str:
    """A warning of row numbers, which predict the label of a sorted file and mean nothing."""
    names = [name for name, column in selected.columns if _counts_rows(column)]
    if not names or len(names) == len(selected.columns):
        return ""
    verb = "counts" if len(names) == 1 else "count"
    return (
        f"{_first_few(names)} {verb} the rows. A stump can learn their order from this; "
        f"to prevent it, use {as_typed('--ignore', *names[:_MOST_LISTED])}"
    )


def _counts_rows(column: Column) -> bool:
    """Whether the values are consecutive whole numbers in any order, with few skipped."""
    if isinstance(column, TextColumn) or len(column) < 4:
        return False
    span = float(column.max()) - float(column.min()) + 1
    if not len(column) <= span <= 1.2 * len(column):
        return False
    return not (column % 1).any() and len(set(column.tolist())) == len(column)


def _first_few(items: Sequence[str]) -> str:
    listed = ", ".join(items[:_MOST_LISTED])
    if len(items) > _MOST_LISTED:
        listed += f" and {len(items) - _MOST_LISTED:,} more"
    return listed
