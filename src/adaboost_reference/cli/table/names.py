"""The names of the columns, and the column that an option means."""

from collections import Counter
from collections.abc import Sequence

from .sheet import Sheet
from .spelling import fold, tidy


def distinct_names(sheet: Sheet) -> dict[int, str]:
    """A name for each column that has a name or a value, by position."""
    written = [tidy(name) for name in sheet.names]
    counts = Counter(written)
    names = {}
    for j, name in enumerate(written):
        if name:
            names[j] = name if counts[name] == 1 else f"{name} (column {j + 1})"
        elif sheet.columns[j].strip("\0 \t"):
            names[j] = f"column {j + 1}"
    return names


def find_column(names: dict[int, str], wanted: str) -> int:
    """The column with this name, in any letter case, or else at this position counted from 1."""
    found = (
        [j for j, name in names.items() if name == tidy(wanted)]
        or [j for j, name in names.items() if fold(name) == fold(wanted)]
        or [j for j in names if str(j + 1) == wanted]
    )
    if len(found) == 1:
        return found[0]
    raise ValueError(
        f"{'several columns are' if found else 'no column is'} called {wanted!r}; "
        f"give a position from 1, or one of {first_few(list(map(repr, names.values())), 30)}"
    )


def first_few(names: Sequence[str], most: int = 10) -> str:
    """Such as "a, b and 3 more"."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
