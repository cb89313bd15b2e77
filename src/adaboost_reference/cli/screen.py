"""Printing: users' text stays text, and nothing is cut to fit."""

import codecs
import io
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from .._display import forms
from .._display.document import Block
from .._display.words import printable
from .files import write_whole

PROGRESS_WIDTH = 40
_SPELLINGS = {
    "α": "alpha",
    "η": "eta",
    "≤": "<=",
    "≈": "~",
    "−": "-",
    "½": "1/2",
    "±": "+/-",
    "·": "*",
    "∞": "inf",
    "…": "...",
}


def prepare_streams() -> None:
    """Make the output fail when it is cut off, and spell out what its encoding lacks."""
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        # With no buffer, as under PYTHONUNBUFFERED, Python drops the rest of a partial write.
        descriptor, encoding = sys.stdout.fileno(), sys.stdout.encoding
        sys.stdout = os.fdopen(descriptor, "w", buffering=1, encoding=encoding, closefd=False)
    if sys.stderr is None:  # it is closed, and `print` would then write to standard output
        sys.stderr = io.StringIO()
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    if root := re.match(r"√(\d+)", error.object[error.start :]):
        return f"sqrt({root[1]})", error.start + root.end()
    return _SPELLINGS.get(character, ascii(character)[1:-1]), error.start + 1


def write(document: str | Sequence[Block], path: Path | None) -> None:
    """Print text, or markup for another program; or, given a `path`, save it in UTF-8."""
    if path is not None:
        text = document if isinstance(document, str) else forms.text(document)
        write_whole(path, text.encode())
    elif isinstance(document, str):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # whatever the terminal uses
        print(document, end="", flush=True)
    else:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 80
        print(forms.text(document, width, _as_shown), end="", flush=True)


def tell(*lines: str) -> None:
    """Print on standard error."""
    print(*map(printable, lines), sep="\n", file=sys.stderr)


def _as_shown(text: str) -> str:
    """The text as standard output will write it, so that its width can be measured."""
    encoding = sys.stdout.encoding or "utf-8"
    return printable(text).encode(encoding, "spell").decode(encoding)


@contextmanager
def progress(rounds: int) -> Iterator[Callable[[object], None]]:
    """A function for `on_round`. It counts the rounds on standard error, if that is a terminal."""
    lines = (f"Boosting: round {number} of {rounds}" for number in count(1))

    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(line.ljust(PROGRESS_WIDTH), end="\r", file=sys.stderr, flush=True)

    try:
        yield lambda _: show(next(lines))
    finally:
        show("")
