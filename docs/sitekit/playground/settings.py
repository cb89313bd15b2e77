"""The options of `adaboost trace` that mean something in the playground."""

import argparse
import shlex
from typing import NoReturn, get_args

from adaboost_reference import VariantName
from adaboost_reference.cli.table import options
from adaboost_reference.cli.trace import FILE_ROUNDS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message.removeprefix("argument "))


def parse(text: str) -> argparse.Namespace:
    """Options as they are typed in a shell. The form's fields know only their full names."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--rounds", type=_rounds, default=FILE_ROUNDS)
    parser.add_argument("--eta", type=_eta, default=1.0)
    parser.add_argument("--variant", choices=get_args(VariantName), default="samme")
    for flag in ("--exact", "--half", "--until-correct", "--furthest", "--in-order"):
        parser.add_argument(flag, action="store_true")
    options.add_arguments(parser)
    args, others = parser.parse_known_args(shlex.split(text))
    if others:
        raise ValueError(f"the playground has no option {others[0]}")
    if (args.furthest or args.in_order) and not args.given:
        raise ValueError("--furthest and --in-order need --given")
    return args


def reads_as_usual(args: argparse.Namespace) -> bool:
    """Whether no option says how to read the table."""
    return options.from_arguments(args) == options.from_arguments(parse(""))


def _rounds(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("give a whole number, such as 10")
    return int(text)


def _eta(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError("give a number, such as 0.5") from None
