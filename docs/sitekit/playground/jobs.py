"""What the page can ask for. A request and its reply are JSON, and the reader's data are files."""

import contextlib
import functools
import io
import shlex
from pathlib import Path
from typing import Literal

import msgspec

from adaboost_reference import cli
from adaboost_reference.cli import table
from adaboost_reference.cli.table import options, source

from . import drawing, settings, view
from .run import Run

TOO_LARGE = "this table is too large for the browser; use the command"


class Input(msgspec.Struct, frozen=True):
    """What a form holds. The id changes whenever anything else does, the files included."""

    id: int
    paths: tuple[str, ...]
    options: str
    flipped: frozenset[int] = frozenset()


class Boost(msgspec.Struct, tag_field="job", tag="boost"):
    """Show one round, or the last if the run has fewer."""

    input: Input
    round: int


class Export(msgspec.Struct, tag_field="job", tag="export"):
    """Write the whole answer key."""

    input: Input
    format: Literal["latex", "markdown"]


class Check(msgspec.Struct, tag_field="job", tag="check"):
    """Run `adaboost check`."""

    input: Input


class Output(msgspec.Struct):
    """A job's text and its exit status, or the reason why there is no text."""

    text: str = ""
    status: int = 0
    error: str = ""


def answer(request: str) -> str:
    """Do one job."""
    job: Boost | Export | Check = msgspec.json.decode(request, type=Boost | Export | Check)
    reply: view.View | Output
    try:
        match job:
            case Boost():
                reply = boost(job)
            case Export():
                reply = export(job)
            case Check():
                reply = check(job)
    except (ValueError, MemoryError) as error:
        reason = TOO_LARGE if isinstance(error, MemoryError) else str(error)
        reply = Output(status=cli.BAD_INPUT, error=reason)
    return msgspec.json.encode(reply).decode()


def boost(job: Boost) -> view.View:
    """One round's figures and working, or the reason why there are none."""
    points = drawing.read(_table_path(job.input))
    try:
        if not settings.reads_as_usual(settings.parse(job.input.options)):
            points = None  # other columns may be the features
        if points is not None and len({point.style for point in points}) < 2:
            return view.without_run("", points)
        return view.of_run(_run(job.input), job.round, points)
    except ValueError as error:
        return view.without_run(str(error), points)


def export(job: Export) -> Output:
    """The whole answer key."""
    key = _run(job.input).key
    return Output(key.latex() if job.format == "latex" else key.markdown())


def check(job: Check) -> Output:
    """What the command prints."""
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            status = cli.main(["check", *shlex.split(job.input.options), "--", *job.input.paths])
        except SystemExit:  # argparse has printed its message
            status = cli.BAD_INPUT
    return Output(printed.getvalue(), status)


def _table_path(given: Input) -> Path:
    path, *others = map(Path, given.paths)
    if others or path.is_dir():
        raise ValueError("the table must be one file, not several or a folder")
    return path.absolute()  # so that no name means standard input


@functools.lru_cache(maxsize=1)
def _run(given: Input) -> Run:
    args = settings.parse(given.options)
    raw = source.read_bytes(str(_table_path(given)))
    data, reading = table.load(raw, options.from_arguments(args))
    return Run(data, reading, args, given.flipped)
