"""A document as plain text, Markdown or HTML."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterable
from html import escape

from .document import Block, Grid, Heading, Math, Notes, Paragraph
from .words import printable

GAP = "  "  # between the columns of a table
MAX_PADDED = 200  # a wider cell pushes only its own line to the right
UNBROKEN_SPACE = "\0"  # free for this use, since `printable` leaves no control character


def text(blocks: Iterable[Block], width: int = 80, shown: Callable[[str], str] = printable) -> str:
    """Sentences wrap at `width`, and tables never do. `shown` gives a string as it will print."""

    def wrapped(spans: Iterable[str], indent: str = "") -> str:
        pieces = (
            shown(span).replace(" ", UNBROKEN_SPACE) if isinstance(span, Math) else shown(span)
            for span in spans
        )
        wrapper = textwrap.TextWrapper(
            width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
        return wrapper.fill("".join(pieces)).replace(UNBROKEN_SPACE, " ")

    def written(block: Block) -> str:
        match block:
            case Heading(title):
                return f"{title}\n{'-' * len(title)}"
            case Paragraph(spans):
                return wrapped(spans)
            case Notes(items):
                return "\n".join(wrapped(item, indent="  ") for item in items)
            case Grid():
                return "\n".join(GAP.join(line).rstrip() for line in _aligned(block, shown))

    return "\n\n".join(map(written, blocks)) + "\n"


def markdown(blocks: Iterable[Block]) -> str:
    """With pipe tables, and no formula that needs a maths renderer."""

    def written(block: Block) -> str:
        match block:
            case Heading(title):
                return f"### {title}"
            case Paragraph(spans):
                return _markdown_text(*spans)
            case Notes(items):
                return "\n".join(f"- {_markdown_text(*item)}" for item in items)
            case Grid(columns=columns):
                headings, *lines = _aligned(block, _markdown_text)
                rulers = [":--" if column.is_words else "--:" for column in columns]
                return "\n".join(f"| {' | '.join(line)} |" for line in [headings, rulers, *lines])

    return "\n\n".join(map(written, blocks)) + "\n"


def html(blocks: Iterable[Block]) -> str:
    """A fragment that needs no style sheet."""

    def written(block: Block) -> str:
        match block:
            case Heading(title):
                return f"<h3>{title}</h3>"
            case Paragraph(spans):
                return f"<p>{_html_text(*spans)}</p>"
            case Notes(items):
                return f"<ul>{''.join(f'<li>{_html_text(*item)}</li>' for item in items)}</ul>"
            case Grid():
                return _html_table(block)

    # The last two classes keep a notebook from reading a name such as $a$ as maths.
    body = "\n".join(map(written, blocks))
    return f'<div class="adaboost-key tex2jax_ignore mathjax_ignore">\n{body}\n</div>\n'


def _aligned(grid: Grid, shown: Callable[[str], str]) -> list[list[str]]:
    """The lines of a table, with each cell padded to the width of its column."""
    lines = [[shown(cell) for cell in line] for line in grid.lines()]
    for position, column in enumerate(grid.columns):
        widths = [_width(line[position]) for line in lines]
        widest = min(max(widths), MAX_PADDED)
        for line, width in zip(lines, widths, strict=True):
            padding = " " * (widest - width)
            cell = line[position]
            line[position] = cell + padding if column.is_words else padding + cell
    return lines


def _width(cell: str) -> int:
    """In a terminal, a Chinese character takes two places and a combining accent none."""
    if cell.isascii():
        return len(cell)
    spacing = (c for c in cell if unicodedata.category(c) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)


def _markdown_text(*spans: str) -> str:
    """Dialects differ in what a backslash escapes, but all read a character reference."""
    plain = printable("".join(spans))
    return re.sub(r"[\\`*_\[\]<>|&$~^#@{}]|:(?=\S)", lambda found: f"&#{ord(found[0])};", plain)


def _html_text(*spans: str) -> str:
    return escape(printable("".join(spans)))


def _html_table(grid: Grid) -> str:
    sides = ["left" if column.is_words else "right" for column in grid.columns]

    def table_row(tag: str, line: list[str]) -> str:
        cells = (
            f'<{tag} style="text-align:{side}">{_html_text(cell)}</{tag}>'
            for side, cell in zip(sides, line, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>\n"

    headings, *lines = grid.lines()
    body = "".join(table_row("td", line) for line in lines)
    return f"<table><thead>{table_row('th', headings)}</thead><tbody>{body}</tbody></table>"
