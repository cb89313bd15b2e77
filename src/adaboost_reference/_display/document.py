"""The parts of a document, in no particular form. A plain string is never read as markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest


class Math(str):
    """A number or a formula in plain characters, such as ½ ln(7/3). It never holds users' text."""


@dataclass(frozen=True)
class Heading:
    """The title of a section."""

    text: str


@dataclass(frozen=True)
class Paragraph:
    """Spans that follow one another."""

    spans: Sequence[str]


@dataclass(frozen=True)
class Notes:
    """A list of short statements."""

    items: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Column:
    """Part of a table. Numbers align to the right, and words to the left."""

    heading: str
    cells: Sequence[str]
    is_words: bool = False


class Grid:
    """A table. An empty column is left out, and a short one ends in empty cells."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = [column for column in columns if any(column.cells)]

    def lines(self) -> list[list[str]]:
        """The headings, and then each line of cells."""
        columns = [[column.heading, *column.cells] for column in self.columns]
        return [list(line) for line in zip_longest(*columns, fillvalue="")]


Block = Heading | Paragraph | Notes | Grid
