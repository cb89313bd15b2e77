"""Reads a table of delimited text as a data set.

The steps, in order: `source` decodes the bytes, `layout` finds the separator and the header,
`sheet` collects the cells, `columns` reads them as numbers or text, and `selection` chooses the
label and the features. A doubtful file is refused with the option that settles the doubt.
"""

from ..dataset import Dataset
from . import selection, sheet, summary
from .options import ReadingOptions

__all__ = ["ReadingOptions", "load"]


def load(raw: bytes, options: ReadingOptions) -> tuple[Dataset, list[str]]:
    """The data in a file's bytes, and lines that tell the user how it was read.

    Examples:
        >>> data, _ = load(b"size;ripe\\n1,5;no\\n2,5;yes\\n", ReadingOptions())
        >>> data.X.tolist(), data.y.tolist()
        ([[1.5], [2.5]], ['no', 'yes'])
    """
    cells = sheet.read(raw, options)
    selected = selection.select(cells, options)
    return selected.data, summary.lines(cells, selected, options)
