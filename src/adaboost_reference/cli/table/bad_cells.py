"""One message for all the columns that cannot be read, with the options that would read them."""

import re
from collections.abc import Mapping

from .columns import BadCellError
from .numerals import is_number
from .options import as_typed, for_column
from .sheet import Sheet
from .spelling import tidy

_MOST_COLUMNS = 10  # that a message describes
_MOST_MARKS = 5  # a column with more distinct words than this has more than missing values


def message(
    sheet: Sheet, names: Mapping[int, str], errors: Mapping[int, BadCellError], label: int
) -> str:
    """Name the first bad cell of each column. `errors` and `names` are by column position."""
    shown = sorted(errors)[:_MOST_COLUMNS]
    lines = {j: sheet.lines[sheet.cells(j).index(errors[j].cell)] for j in shown}
    causes = "; ".join(f"line {lines[j]}, column {names[j]!r}: {errors[j]}" for j in shown)
    if len(errors) > len(shown):
        causes += f"; and {len(errors) - len(shown):,} more columns have such cells"

    first, labels = sheet.lines[0], sheet.cells(label)
    has_numbers = any(is_number(sheet.columns[j].partition("\0")[0]) for j in names)
    are_words = all(error.as_missing for error in errors.values())
    is_no_row = are_words and not has_numbers and labels.count(labels[0]) == 1
    if is_no_row and set(lines.values()) == {first}:
        return (
            f"{causes}. Line {first} seems to hold names or units. "
            f"Remove it; or take it as the header with --header {first}"
        )
    remedies = ["Fix the file"]
    if are_words and (typed := _as_missing(sheet, errors)):
        marks = {word for j in errors if j != label for word in errors[j].as_missing}
        if not marks.isdisjoint(map(tidy, set(labels))):  # or that class would be deleted
            typed += f" {for_column('--text', label, names[label])}"
        remedies.append(f"mark missing values with {typed}")
    if len(errors) == len(shown):
        as_text = (for_column("--text", j, names[j]) for j in shown)
        remedies.append(f"read as text with {' '.join(as_text)}")
        if label not in errors and len(errors) < len(names) - 1:
            ignored = (for_column("--ignore", j, names[j]) for j in shown)
            remedies.append(f"leave out with {' '.join(ignored)}")
    return f"{causes}. {'; or '.join(remedies)}"


def _as_missing(sheet: Sheet, errors: Mapping[int, BadCellError]) -> str:
    """The options that mark the bad words as missing, or nothing if that would not be right."""
    marks = sorted({word for error in errors.values() for word in error.as_missing})
    # A word with a digit, such as 5+ or (1), holds a value. Excel's #DIV/0! does not.
    if len(marks) > _MOST_MARKS or any(re.match(r"(?!#).*\d", mark) for mark in marks):
        return ""
    # --missing replaces the default marks, so it must repeat those that the file uses.
    in_use = (sheet.missing.intersection(map(str.strip, c.split("\0"))) for c in sheet.columns)
    marks += sorted(set().union(*in_use).difference(["", *marks]))
    typed = [as_typed("--missing", mark) for mark in marks]
    return " ".join(filter(None, typed)) if all(typed) else ""
