"""The options that say how to read a table."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields

from .source import MAX_BYTES

DEFAULT_MISSING = ("NA", "N/A", "n/a", "#N/A", "?", "NaN", "nan", "NULL", "null")
WHITESPACE = " "  # as a separator: any run of spaces and tabs


@dataclass(frozen=True)
class ReadingOptions:
    """One field for each option of the command. What is not given is taken from the file."""

    target: str | None = None
    names: str | None = None
    weights: str | None = None
    given: bool = False
    ignore: Sequence[str] = ()
    text: Sequence[str] = ()
    missing: Sequence[str] = ()
    header: int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add an option for each field of `ReadingOptions`."""
    group = parser.add_argument_group("reading FILE", "A COLUMN is a name or a position.")
    add = group.add_argument
    add("--target", metavar="COLUMN", help="the label (default: the last column)")
    add("--names", metavar="COLUMN", help="the rows' names")
    add("--weights", metavar="COLUMN", help="the initial weights, such as 0.1 or 1/3")
    add("--given", action="store_true", help="read each other column as one classifier's answers")
    add("--ignore", action="append", metavar="COLUMN", help="leave a column out; repeatable")
    add("--text", action="append", metavar="COLUMN", help="read a column as text; repeatable")
    add(
        "--missing",
        action="append",
        metavar="WORD",
        help=f"a mark for a missing value; repeatable (default: {' '.join(DEFAULT_MISSING)})",
    )
    add("--header", type=_line, metavar="LINE", help="the line that names the columns; 0 for none")
    add("--separator", type=_separator, metavar="CHAR", help="one character, or tab, or space")
    add("--decimal", choices=(".", ","), metavar="CHAR", help="the decimal mark, . or ,")
    add("--encoding", metavar="NAME", help="such as cp932, cp1252 or gbk (default: UTF-8)")


def from_arguments(args: argparse.Namespace) -> ReadingOptions:
    """The options that `add_arguments` added, as the user gave them."""
    given = {field.name: getattr(args, field.name) for field in fields(ReadingOptions)}
    # Older versions of argparse turn the value of --missing=-- into an empty list.
    given["missing"] = ["--" if mark == [] else mark for mark in args.missing or ()]
    return ReadingOptions(**{name: value for name, value in given.items() if value is not None})


def as_typed(option: str, value: str) -> str | None:
    """The option as sh, cmd.exe and PowerShell all read it, or None if they cannot agree."""
    joint = "=" if value.startswith(("-", "#")) else " "  # or it is an option, or a comment
    if re.fullmatch(r"[\w.+:/#-]+!?", value):
        return option + joint + value
    if value.isprintable() and not re.search(r'["“”„$`\\!%]', value):
        return f'{option}{joint}"{value}"'
    return None


def for_column(option: str, j: int, name: str) -> str:
    """An option that names a column. Its position stands in for a name that cannot be typed."""
    return as_typed(option, name) or f"{option} {j + 1}"


def _line(text: str) -> int:
    if not text.isdecimal() or int(text) > MAX_BYTES:
        raise argparse.ArgumentTypeError(f"expected a line number or 0, got {text!r}")
    return int(text)


def _separator(text: str) -> str:
    separator = {"tab": "\t", r"\t": "\t", "space": WHITESPACE}.get(text, text)
    if len(separator) != 1 or separator in '"\r\n':
        raise argparse.ArgumentTypeError(f"expected one character, 'tab' or 'space', got {text!r}")
    return separator
