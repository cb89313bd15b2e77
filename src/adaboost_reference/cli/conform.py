"""The commands `check` and `vectors`."""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from .._display.words import printable
from . import screen
from .files import STANDARD_INPUT, read_whole, write_whole

if TYPE_CHECKING:
    from ..conformance import Report

SCHEMA_FILE = "run.schema.json"

# Each exit status in the words of the summary. A later one outranks an earlier one.
UNREADABLE = 2
OUTCOMES = {0: "conforming", 3: "not fully checked", 1: "not conforming", UNREADABLE: "unreadable"}


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add both commands. They import the conformance package only when they run."""
    about = "find the first wrong number in another implementation's run"
    check = subparsers.add_parser("check", help=about, description=about.capitalize() + ".")
    check.add_argument(
        "paths",
        nargs="+",
        metavar="RUN",
        help="a JSON file in the run format, a folder of them, or - for standard input",
    )
    check.add_argument(
        "--tolerance",
        type=float,
        default=1e-9,
        metavar="X",
        help="the relative error allowed in each number (default: 1e-9; for float32: 1e-6)",
    )
    check.add_argument(
        "--decimals",
        type=int,
        metavar="N",
        help="the numbers were rounded to N decimals, as in hand work",
    )
    check.set_defaults(run=_check)

    about = "write the test vectors and their schema into a folder"
    vectors = subparsers.add_parser("vectors", help=about, description=about.capitalize() + ".")
    vectors.add_argument("folder", type=Path, metavar="FOLDER", help="made if it does not exist")
    vectors.add_argument(
        "--tier",
        choices=["core", "edge"],
        help="only the vectors for any two-class library with least-error stumps, or the others",
    )
    vectors.set_defaults(run=_write_vectors)


def _check(args: argparse.Namespace) -> int:
    from ..conformance.rounding import Rounding

    Rounding(args.tolerance, args.decimals)  # refuse a bad option once, not for each file
    paths = [path for given in args.paths for path in _runs_in(given)]
    if paths == args.paths[:1]:
        report = _check_file(paths[0], args)
        print(report)
        return report.status

    statuses: list[int] = []
    named = set()
    for path in paths:
        try:
            report = _check_file(path, args)
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            sys.stdout.flush()  # so that the two streams stay in order
            screen.tell(f"adaboost: {path}: {reason}")
            statuses.append(UNREADABLE)
        else:
            print(f"{printable(path)}: " + str(report).replace("\n", "\n  "))
            statuses.append(report.status)
            named.add(report.vector)
    met = [status for status in OUTCOMES if status in statuses]
    counts = ", ".join(f"{statuses.count(status)} {OUTCOMES[status]}" for status in met)
    print(f"Summary: {counts}. Vectors not run: {'; '.join(_not_run(named)) or 'none'}.")
    return met[-1]


def _not_run(named: set[str | None]) -> Iterator[str]:
    from ..conformance import vectors

    for tier, ids in ("core", vectors("core")), ("edge", vectors("edge")):
        if named.isdisjoint(ids):
            yield f"all {len(ids)} {tier} ones"
        elif others := [name for name in ids if name not in named]:
            yield f"{', '.join(others)} ({tier})"


def _runs_in(path: str) -> list[str]:
    """A folder's JSON files but for the schema and hidden ones, or else the path itself."""
    if path == STANDARD_INPUT or not os.path.isdir(path):
        return [path]
    names = [name for name in sorted(os.listdir(path)) if name.lower().endswith(".json")]
    names = [name for name in names if name != SCHEMA_FILE and not name.startswith(".")]
    return [os.path.join(path, name) for name in names] or [path]


def _check_file(path: str, args: argparse.Namespace) -> "Report":
    from ..conformance import check
    from ..conformance.run_format import require_size

    if path != STANDARD_INPUT and os.path.isdir(path):
        raise ValueError("the folder holds no run: no file in it ends with .json")
    return check(read_whole(path, require_size), tolerance=args.tolerance, decimals=args.decimals)


def _write_vectors(args: argparse.Namespace) -> None:
    from ..conformance import schema, vectors

    folder: Path = args.folder
    runs = vectors(args.tier)
    files = {f"{name}.json": f"{text}\n".encode() for name, text in runs.items()}
    files[SCHEMA_FILE] = schema().encode()
    for name, content in files.items():
        path = folder / name
        if os.path.lexists(path) and path.read_bytes() != content:
            raise ValueError(f"{path} exists and differs: move it, or choose another folder")

    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if not (folder / name).exists():
            write_whole(folder / name, content)
    print(f"{len(runs)} vectors and {SCHEMA_FILE} are in {printable(str(folder))}")
