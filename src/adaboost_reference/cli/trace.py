"""`adaboost trace`: its options, and the run that it reports."""

import argparse
import json
import re
import warnings
from contextlib import suppress
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import get_args

from .. import StoppedEarlyWarning, worked
from .._display import latex
from .._display.document import Block, Notes
from .._types import VariantName
from ..examples import EXAMPLES, ROUNDS
from ..fit import STALL_ROUNDS
from ..worked.exact import MAX_DIGITS
from ..worked.exercises import KeyOptions
from ..worked.initial_weights import as_float
from ..worked.key import Key, blocks
from . import first_screen, screen, table
from .dataset import Dataset, from_example
from .files import STANDARD_INPUT
from .table import options, source

FILE_ROUNDS = 50
EXAMPLE_ROUNDS = {"six-rows": STALL_ROUNDS}  # the others are worked for ROUNDS
ROUNDS_IN_DETAIL = 10  # as text, unless the user has said how long the run is
PICTURE_SUFFIXES = (".png", ".pdf", ".svg")
MARKUP = {".md": "markdown", ".tex": "latex"}
NOT_FOR_JSON = {"given", "until_correct", "exact", "half", "format", "plot"}
NEEDS = {field.name: "file" for field in fields(table.ReadingOptions)}
NEEDS |= {"furthest": "given", "in_order": "given"}


def add_command(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add `trace`."""
    parser = subparsers.add_parser(
        "trace",
        help="print a run, round by round",
        description="Boost on a table or a worked example, and print each round. "
        "With no arguments, show one round, and what happens when r > 1/2.",
    )
    parser.set_defaults(run=partial(_trace, parser))

    add = parser.add_mutually_exclusive_group().add_argument
    add("file", nargs="?", metavar="FILE", help="a table, such as a CSV file; - for standard input")
    add("--example", choices=EXAMPLES, metavar="NAME", help=f"one of {', '.join(EXAMPLES)}")

    the_run = parser.add_argument_group("the run")
    add = the_run.add_argument
    add("--rounds", type=int, metavar="N", help=f"the most rounds (for a file: {FILE_ROUNDS})")
    add("--until-correct", action="store_true", help="stop when the vote gets every row right")
    add("--eta", type=float, default=1.0, metavar="X", help="the learning rate (default: 1)")
    add("--variant", choices=get_args(VariantName), default="samme", help="(default: samme)")
    add = the_run.add_mutually_exclusive_group().add_argument
    add("--furthest", action="store_true", help="with --given, pick the error furthest from 1/2")
    add("--in-order", action="store_true", help="with --given, take the columns from left to right")

    add = parser.add_argument_group("the output").add_argument
    add("--exact", action="store_true", help=f"write fractions, of up to {MAX_DIGITS} digits")
    add("--half", action="store_true", help="write alpha as 1/2 ln((1 - r)/r), as many books do")
    add("--format", choices=("text", "markdown", "latex"), help="(default: by --output, or text)")
    add("--json", action="store_true", help="print only the run, as `adaboost check` reads it")
    add("--output", type=Path, metavar="FILE", help="write to this file, in UTF-8")
    add("--plot", type=Path, metavar="FILE", help=f"save figures as {', '.join(PICTURE_SUFFIXES)}")

    options.add_arguments(parser)


def _trace(parser: argparse.ArgumentParser, args: argparse.Namespace) -> None:
    """Read, boost and print. Bad input is refused before anything is printed."""
    _settle_files(args)
    used = {name for name, value in vars(args).items() if value != parser.get_default(name)}
    if used <= {"output"}:
        screen.write(first_screen.blocks(), args.output)
        return
    _require_compatible(used)
    if args.plot:
        from . import picture  # slow to import; without matplotlib it fails before the run

    data, introduction = _load(args)
    default_rounds = FILE_ROUNDS if args.file else EXAMPLE_ROUNDS.get(args.example, ROUNDS)
    rounds = default_rounds if args.rounds is None else args.rounds
    if args.json:
        screen.write(_record(data, rounds, args), args.output)
    else:
        key = _solve(data, rounds, args)
        if args.plot:
            picture.save(key, data, args.plot)
        screen.write(_document(key, args, introduction), args.output)
    if args.file and (args.json or args.output or args.format in MARKUP.values()):
        screen.tell(*introduction)  # the user must see which rows and columns were left out


def _settle_files(args: argparse.Namespace) -> None:
    """Refuse a name that does not suit its content, and let --output set the default format."""
    if args.plot and args.plot.suffix.lower() not in PICTURE_SUFFIXES:
        raise ValueError(f"--plot needs a name that ends in one of {', '.join(PICTURE_SUFFIXES)}")
    suffix = args.output.suffix.lower() if args.output else ""
    if suffix in PICTURE_SUFFIXES:
        raise ValueError(f"--output writes text, not {suffix}; --plot saves the figures")
    with suppress(OSError):  # one of them does not exist
        if args.output and args.file and args.output.samefile(args.file):
            raise ValueError(f"--output would replace the table {args.file}; choose another name")
    if not (args.format or args.json):
        args.format, args.json = MARKUP.get(suffix), suffix == ".json"


def _require_compatible(used: set[str]) -> None:
    if {"exact", "eta"} <= used:
        raise ValueError("--exact needs η = 1: at other rates the weights need not be fractions")
    for name in sorted(used):
        option = "--" + name.replace("_", "-")
        if (needed := NEEDS.get(name, name)) not in used:
            raise ValueError(f"{option} needs {'a FILE' if needed == 'file' else '--' + needed}")
        if "json" in used and name in NOT_FOR_JSON:
            raise ValueError(f"--json cannot be used with {option}")


def _load(args: argparse.Namespace) -> tuple[Dataset, list[str]]:
    """The data, and the lines that introduce it."""
    if args.file is None:
        example = EXAMPLES[args.example or first_screen.EXAMPLE]
        return from_example(example), [example.title]
    try:
        return table.load(source.read_bytes(args.file), options.from_arguments(args))
    except ValueError as error:
        name = "standard input" if args.file == STANDARD_INPUT else args.file
        raise ValueError(f"{name}: {error}") from None


def _solve(data: Dataset, rounds: int, args: argparse.Namespace) -> Key:
    with screen.progress(rounds) as advance:
        shared = KeyOptions(
            rounds=rounds,
            until_correct=args.until_correct,
            exact=args.exact,
            half=args.half,
            sample_weight=data.weights,
            eta=args.eta,
            variant=args.variant,
            on_round=advance,
        )
        if data.answers is None:
            solve = partial(worked.solve, data.X, features=data.features)
        else:
            pick = {"furthest": args.furthest, "in_order": args.in_order}
            solve = partial(worked.solve_given, data.answers, **pick)
        key = solve(data.y, rows=data.rows, target=data.target, **shared)
    if key.stop == "digits" and args.rounds is not None:
        kept = len(key.rules)
        advice = f"use --rounds {kept}, or leave --exact out" if kept else "leave --exact out"
        raise ValueError(
            f"round {kept + 1} passes the limit of {MAX_DIGITS} digits for --exact; {advice}"
        )
    return key


def _record(data: Dataset, rounds: int, args: argparse.Namespace) -> str:
    from ..conformance import record  # slow to import

    with screen.progress(rounds) as advance, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", StoppedEarlyWarning)
        run = record(
            data.X,
            data.y,
            rounds=rounds,
            eta=args.eta,
            variant=args.variant,
            sample_weight=list(map(as_float, data.weights)) if data.weights else None,
            on_round=advance,
        )
    for warning in caught:  # such as a stall, which the run itself does not show
        screen.tell(f"Note: {warning.message}.")
    # In ASCII the run is safe in a terminal, and in a pipe that changes its encoding.
    return re.sub(r"[^\n -~]", lambda found: json.dumps(found[0])[1:-1], run.rstrip()) + "\n"


def _document(key: Key, args: argparse.Namespace, introduction: list[str]) -> str | list[Block]:
    """Markup for another program, or the blocks of a text."""
    if args.format == "markdown":
        return key.markdown()
    if args.format == "latex":
        tex = key.latex()
        if characters := "".join(latex.without_font(tex)):
            screen.tell(
                f"Note: pdfLaTeX has no font for {characters[:20]}, and prints code points such as "
                f"[U+{ord(characters[0]):04X}]. Change these names, or use --format markdown."
            )
        return tex
    in_detail = None
    is_long = len(key.rules) > ROUNDS_IN_DETAIL and not (args.rounds or args.until_correct)
    if is_long and key.rounds:
        in_detail = ROUNDS_IN_DETAIL
        note = f"Working: the first {in_detail} rounds; --rounds {len(key.rules)} shows them all"
        introduction = [*introduction, note]
    return [Notes([[line] for line in introduction]), *blocks(key, in_detail=in_detail)]
