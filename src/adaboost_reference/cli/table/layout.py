"""What the first rows of a file show: its separator, and where its table starts."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain, groupby, islice, zip_longest

from .numerals import is_number, is_quantity
from .options import WHITESPACE
from .spelling import fold
from .splitting import Row, split

SEPARATORS = "\t;,|"  # the first wins a tie, so a comma beside a semicolon is a decimal comma


def first_rows(text: bytes, separator: str, first_line: int) -> list[Row]:
    """Enough rows to judge the layout: 200, or fewer if they are long."""
    count = min(200, 20 + len(text[:200_000].splitlines()))
    return list(islice(split(text, separator, first_line, strict=False), count))


def find_separator(text: bytes, first_line: int) -> str:
    """The separator that makes the most regular table."""
    samples = {mark: first_rows(text, mark, first_line) for mark in SEPARATORS}
    best = max(samples, key=lambda mark: _regularity(samples[mark]))
    spaced = first_rows(text, WHITESPACE, first_line)
    if _regularity(spaced) <= _regularity(samples[best]):
        return best

    # Spaces are also common inside cells, so they need more evidence than the other separators.
    split_rows = sum(len(cells) > 1 for _, cells in samples[best])
    if 2 * split_rows < len(spaced):
        return WHITESPACE
    if best == "\t":
        cells = [cell.strip() for _, cells in samples[best][-5:] for cell in cells]
        spaces_separate = all(_is_several_numbers(cell) for cell in cells if " " in cell)
    else:
        cells = [cell for _, cells in spaced[-5:] for cell in cells]
        spaces_separate = all(is_number(cell) for cell in cells if best in cell)  # as in 1,5
    return WHITESPACE if spaces_separate else best


def _is_several_numbers(cell: str) -> bool:
    return not is_number(cell) and all(map(is_number, cell.split()))


def _regularity(sample: Sequence[Row]) -> tuple[int, int]:
    """The longest run of rows of one width and, to break a tie, the numbers in the last row."""
    runs = groupby(len(cells) for _, cells in sample)
    longest = max((len(list(run)) for width, run in runs if width > 1), default=0)
    numbers = sum(is_quantity(cell) for _, cells in sample[-1:] for cell in cells[:20])
    return longest, numbers


def first_data_line(sample: Sequence[Row]) -> int:
    """Where a table with no header starts: at the first row that has the table's width."""
    width = _usual_width(sample)
    return next(line for line, cells in sample if len(cells) == width or _starts_as_data(cells))


def find_header(sample: Sequence[Row], missing: frozenset[str]) -> int:
    """The line that names the columns, or 0 if the table starts with data."""
    width = _usual_width(sample)
    top = _count_titles(sample, width)
    titles = [cells for _, cells in sample[:top]]
    line, first = sample[top]
    clues = _clues(first, [cells for _, cells in sample[top + 1 :]], missing)
    if any(len(cells) >= width and _starts_as_data(cells) for cells in titles):
        clues[Clue.NUMBER] += 1  # a row of data with many empty cells looks like a title

    for_names = max(clues[Clue.WORD_OVER_NUMBERS], min(clues[Clue.NEW_VALUE], 1))
    is_names = not clues[Clue.NUMBER] and for_names > clues[Clue.REPEATED_WORD]
    is_data = not for_names and clues[Clue.NUMBER] + clues[Clue.REPEATED_WORD] > 0
    if is_data and all(len(cells) == 1 for cells in titles):
        return 0

    # A "title" of nearly the table's width may be a header with the wrong number of names.
    above = len(titles[-1]) if titles else width
    is_one_short = 1 < above == width - 1 and bool(titles[-1][-1].strip())
    if is_names and (clues[Clue.WORD_OVER_NUMBERS] or not is_one_short):
        return line
    choice = f"--header {line} if line {line} names the columns, or --header 0 if it is data"
    if above in (1, width):
        choice += ". If each column is a point, swap the rows and columns instead"
        raise ValueError(f"line {line} may be data or the names of the columns; use {choice}")
    header, fix = sample[top - 1][0], "fix it"
    if is_one_short and omits_row_names(titles[-1], sample[top:]):
        numbers = [cells[0].strip() for _, cells in sample[top:] if is_number(cells[0])]
        count_up = numbers == [str(i + 1) for i in range(len(numbers))]
        if count_up and not is_names and not any(map(is_number, titles[-1])):
            return header
        fix += f", or use --header {header} if the first column holds row names, as R writes them"
    raise ValueError(
        f"line {header} has {above} cells, but the rows below have {width}. "
        f"If it is the header, {fix}. If it is a title, use {choice}"
    )


def omits_row_names(header: list[str], below: Sequence[Row]) -> bool:
    """Whether the rows have one cell more than the header, and each starts with its own name."""
    names = {cells[0] for _, cells in below if len(cells) == len(header) + 1}
    return len(names) == len(below) and any(cells[-1].strip() for _, cells in below)


def has_points_in_columns(sample: Sequence[Row], target: str | None) -> bool:
    """Whether a few long lines each start with a name, and the classes are in the last line."""
    width = _usual_width(sample)
    lines = [list(filter(str.strip, cells)) for _, cells in sample if len(cells) == width]
    names = [fold(cells[0]) for cells in lines]
    is_called_label = names[-1] in ("y", "class", "label")
    last_line = [cell.strip() for cell in lines[-1][1:]]
    top, *last_column = (cells[-1].strip() for cells in lines)
    return (
        2 <= len(lines) <= min(len(last_line), 5)
        and len(set(last_line)) <= 2 / 3 * len(last_line)
        and (len(lines) == 2 or len({n for n in names[1:] if not is_number(n)}) == len(names) - 1)
        and (is_called_label or is_number(top) or len(set(last_column)) == len(last_column))
        and (target is None or fold(target) in names)
    )


def _usual_width(sample: Sequence[Row]) -> int:
    """The most common number of cells. In a tie the later rows win, since titles come first."""
    widths = Counter(len(cells) for _, cells in reversed(sample) if len(cells) > 1)
    return widths.most_common(1)[0][0]


def _starts_as_data(cells: list[str]) -> bool:
    return len(cells) > 1 and is_quantity(cells[0])


def _count_titles(sample: Sequence[Row], width: int) -> int:
    """How many rows stand above the table: they have another width, or are mostly empty."""
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in sample]
    fullest = max(count for count in filled if count <= width)
    return next(
        i
        for i, (_, cells) in enumerate(sample)
        if filled[i] == fullest or (len(cells) >= width and fullest / 2 < filled[i] <= width)
    )


class Clue(Enum):
    """How a cell of the table's first row compares with the cells below it."""

    NUMBER = auto()  # suggests data
    REPEATED_WORD = auto()  # suggests data
    WORD_OVER_NUMBERS = auto()  # suggests a name
    NEW_VALUE = auto()  # suggests a name: the column repeats its values, but not this one


def _clues(first: list[str], below: list[list[str]], missing: frozenset[str]) -> Counter[Clue]:
    """Count the clues that tell whether the first row is names or data."""
    clues = Counter[Clue]()
    numbers: list[tuple[str, list[str]]] = []
    columns = zip_longest(*below, fillvalue="")
    for cell, column in zip(map(str.strip, first), columns, strict=False):
        values = [value for value in map(str.strip, column) if value not in missing]
        if cell in missing or not values:
            continue
        if is_quantity(cell):
            clues[Clue.NUMBER] += 1
            numbers.append((cell, values))
        elif 2 * sum(map(is_quantity, values[:9])) >= len(values[:9]):
            clues[Clue.WORD_OVER_NUMBERS] += 1
        elif cell in values:
            clues[Clue.REPEATED_WORD] += 1
        elif len(set(values)) < len(values):
            clues[Clue.NEW_VALUE] += 1

    if numbers:
        clues[Clue.NEW_VALUE] += not clues[Clue.REPEATED_WORD] and _may_be_names(numbers)
    elif first in below:
        # Where two files were joined, the header comes again, and no other row has its words.
        others = set(chain.from_iterable(cells for cells in below if cells != first))
        clues[Clue.NEW_VALUE] += bool(others) and others.isdisjoint(first)
    return clues


def _may_be_names(numbers: list[tuple[str, list[str]]]) -> bool:
    """Whether numbers, each with the values below it, may be names such as years or positions."""
    cells = [cell for cell, _ in numbers]
    if cells == ["0", "1"]:
        return True  # pandas' names for two columns
    if len(cells) > 2 and cells[0].isdecimal() and len(cells[0]) < 10:
        start = int(cells[0])
        if cells == [str(start + i) for i in range(len(cells))]:
            return True
    # The label of a row of data nearly always occurs again.
    has_classes = any(2 <= len(set(values)) <= len(values) / 2 for _, values in numbers)
    return has_classes and not any(cell in values for cell, values in numbers)
