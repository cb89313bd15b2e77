"""The `adaboost` command: its subcommands, and how each of them ends."""

import argparse
import os
import sys
from collections.abc import Sequence

from .. import __version__
from . import conform, screen, trace

BAD_INPUT = 2
# A shell reports these for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    screen.prepare_streams()
    if sys.stdout is None:
        return _refuse("standard output is closed")
    try:
        try:
            args = parser().parse_args(argv)
            return args.run(args) or 0  # only check has a status of its own
        finally:
            _flush_output()
    except BrokenPipeError:
        return BROKEN_PIPE
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        return _refuse("there is not enough memory for this input")
    except OSError as error:
        return _refuse(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
    except (ValueError, ModuleNotFoundError) as error:  # the second says what to install
        return _refuse(str(error))


def parser() -> argparse.ArgumentParser:
    """The parser of the whole command line."""
    command = argparse.ArgumentParser(
        prog="adaboost", description="Watch AdaBoost round by round, or check another one."
    )
    command.add_argument("--version", action="version", version=f"adaboost-reference {__version__}")
    command.set_defaults(run=lambda _: command.print_help())
    subparsers = command.add_subparsers(title="commands", metavar="COMMAND")
    trace.add_command(subparsers)
    conform.add_commands(subparsers)
    return command


def _flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again as it exits, and would print the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _refuse(message: str) -> int:
    screen.tell(f"adaboost: {message}")
    return BAD_INPUT
