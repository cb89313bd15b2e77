"""What was read from a file, so that the user sees at once if it was misread."""

import re
from collections import Counter

import numpy as np

from .names import first_few
from .options import WHITESPACE, ReadingOptions, for_column
from .selection import Selection
from .sheet import Sheet


def lines(sheet: Sheet, selected: Selection, options: ReadingOptions) -> list[str]:
    """One line for each subject that has something to tell."""
    data, names, columns = selected.data, selected.names, selected.columns
    rows = f"{len(data.y):,}"
    if unlabelled := sheet.cells(selected.label, (not has for has in selected.labelled)):
        marks = first_few(sorted({cell.strip() or "empty" for cell in unlabelled}))
        rows += f", after leaving out {len(unlabelled):,} whose label is {marks}"
    hint = " (the last column; --target picks another)" if options.target is None else ""
    classes = [f"{name} ({size:,})" for name, size in sorted(Counter(data.y.tolist()).items())]
    subjects = {"Rows": rows, "Label": data.target + hint, "Classes": first_few(classes)}

    text = [names[j] for j in columns if columns[j].words]
    numeric = {j: column.values for j, column in columns.items() if not column.words}
    if data.answers is None:
        counts = f"{len(numeric):,} numeric, {len(text):,} text"
        subjects["Features"] = f"{counts} ({first_few(text)})" if text else counts
        if missing := sum(np.count_nonzero(~column.present) for column in columns.values()):
            subjects["Missing values"] = f"{missing:,}"
    else:
        subjects["Classifiers"] = first_few(list(data.answers))
    subjects |= {role: names[j] for role, j in selected.roles.items() if j not in selected.left_out}
    subjects["Left out"] = ", ".join(f"{names[j]} ({why})" for j, why in selected.left_out.items())

    fractions = [names[j] for j in numeric if re.search(r"/\d", sheet.columns[j])]
    differences = {
        "spaces as separator": sheet.separator == WHITESPACE,
        "decimal comma": selected.decimal == ",",
        f"fractions in {first_few(fractions)}": fractions,
        "no header": not sheet.header,
        f"data from line {sheet.lines[0]}": not sheet.header and sheet.lines[0] > 1,
        # With no numbers, the header is less certain.
        f"header on line {sheet.header}": sheet.header > 1 or (sheet.header and not numeric),
    }
    subjects["Read with"] = ", ".join(note for note, holds in differences.items() if holds)

    # Row numbers predict the label of a sorted file, and mean nothing.
    count = np.flatnonzero(selected.labelled) - selected.labelled.index(True)
    counters = [j for j, x in numeric.items() if np.array_equal(x, np.floor(x[0]) + count)]
    if counters and len(columns) > 1 and len(data.y) >= 4:
        j = counters[0]
        subjects["Note"] = f"{names[j]} counts the rows, so a stump can learn their order"
        subjects["To leave it out"] = for_column("--ignore", j, names[j])
    return [f"{subject}: {content}" for subject, content in subjects.items() if content]
