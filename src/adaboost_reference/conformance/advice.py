"""The option that a failed run lacks. It is offered only for rounding that the numbers show."""

import math
from dataclasses import replace
from decimal import Decimal

import numpy as np

from .diagnosis import first_fault, furthest, right_replays
from .replay import Replay
from .rounding import Rounding

FLOAT32 = 1e-6  # the tolerance that suits it
FLOAT32_DIGITS = 9  # as many as it takes to print one


def on_options(failed: list[Replay], rounding: Rounding) -> list[str]:
    """The option with which the run gets furthest, if it gets past its fault with any."""
    reached = furthest(failed)
    options = _options(reached, rounding)
    tried = {option: right_replays(reached.run, looser) for option, looser in options.items()}
    ends = {option: furthest(replays) for option, replays in tried.items()}
    option = max(ends, key=lambda each: (ends[each].progress, -ends[each].allowance), default=None)
    if option is None or ends[option].progress <= reached.progress:
        return []
    replay = ends[option]
    if replay.fault is not None:
        return [f"with {option} this number passes, and {first_fault(tried[option])}"]
    but = ", but some are then too coarse to check" if replay.coarse else ""
    return [f"with {option} the rounds pass{but}"]


def _options(failed: Replay, rounding: Rounding) -> dict[str, Rounding]:
    """The looser options that fit the digits of the run's numbers."""
    rounds = failed.run.rounds
    alphas = [found.alpha for found in rounds]
    errors = [found.r for found in rounds if found.r is not None]
    latest = rounds[min(failed.passed, len(rounds) - 1)].next_weights if rounds else None
    weights = [] if latest is None else latest.tolist()

    # An exact r or weight can be short by chance. A logarithm cannot.
    written = weights if failed.failure.quantity.startswith("next_weights") else alphas + errors
    numbers = [Decimal(repr(x)).normalize() for x in written if x and math.isfinite(x)]
    digits = max((len(number.as_tuple().digits) for number in numbers), default=17)
    decimals = max((-int(number.as_tuple().exponent) for number in numbers), default=17)

    tolerances = [float(f"1e{1 - max(digits, 5)}")]  # fewer digits are hand work, in decimals
    if digits <= FLOAT32_DIGITS or any(map(_are_float32, (alphas, errors, weights))):
        tolerances.append(FLOAT32)
    options = {
        f"--tolerance {Decimal(repr(tolerance)):.0e}": replace(rounding, tolerance=tolerance)
        for tolerance in tolerances
        if tolerance > rounding.tolerance
    }
    if (decimals := max(decimals, 2)) < (rounding.decimals or 12):
        options[f"--decimals {decimals}"] = replace(rounding, decimals=decimals)
    return options


def _are_float32(values: list[float]) -> bool:
    """Whether float32 holds them all, and not just because they are as simple as ¼."""
    exact = np.array(values)
    in_float32 = np.array_equal(exact.astype(np.float32), exact, equal_nan=True)
    return in_float32 and not np.array_equal(exact.astype(np.float16), exact, equal_nan=True)
