"""Text split into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from .options import WHITESPACE
from .source import MAX_BYTES

Row = tuple[int, list[str]]  # the number of the line where the row starts, and its cells

# A line that is only drawn: a ruler, a border or a code fence. A row of + and - can be data.
_RULER = re.compile(r"(?=.*(---|===|:-|-:))[-:=+\s]*|(\s*--++)+\s*|```\w*")
_MARKDOWN_RULER = re.compile(rf"[-\s]*|{_RULER.pattern}")


def split(text: bytes, separator: str, first_line: int, *, strict: bool) -> Iterator[Row]:
    """The rows from `first_line` on, except blank rows and rulers.

    With `strict`, a quote that is not closed is an error. Titles may have such quotes.
    """
    csv.field_size_limit(MAX_BYTES)
    start = sum(len(line.encode()) for line in islice(_lines(text), first_line - 1))
    text = text[start:]
    if separator == WHITESPACE:
        lines: Iterator[str] = (line.replace("\t", " ").strip() + "\n" for line in _lines(text))
    else:
        lines = _lines(_trim_after_quotes(text, separator) if strict else text)

    parser = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    # Markdown's ruler needs only one dash. With no outer bars, - | - can be a row of signs.
    is_markdown = separator == "|" and (text.lstrip().startswith(b"|") or b"+" not in text)
    line = first_line
    near_header = first_line + 20  # to test every row for dashes would be slow
    try:
        for cells in parser:
            ruler = _MARKDOWN_RULER if is_markdown and line == first_line + 1 else _RULER
            is_ruler = (line < near_header or len(cells) == 1) and ruler.fullmatch(" ".join(cells))
            if any(map(str.strip, cells)) and not is_ruler:
                yield line, cells
            line = first_line + parser.line_num
    except csv.Error:
        raise ValueError(
            f"line {line} has a quote that is not closed at the end of its cell"
        ) from None


def _lines(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="")


def _trim_after_quotes(text: bytes, separator: str) -> bytes:
    """Remove the spaces after each quoted cell, which the strict parser would refuse."""
    mark = re.escape(separator.encode())
    if not re.search(rb'" +(%b|[\r\n]|$)' % mark, text):
        return text
    # Each match takes a whole cell, so the text between the quotes is never changed.
    cell_start = rb"(?:^|(?<=[\r\n])|(?<=%b))" % mark
    return re.sub(cell_start + rb' *("(?:[^"]++|"")*+") *', rb"\1", text)
