"""What the numbers of a failed round show, whatever the cause."""

import math
from collections.abc import Iterator

import numpy as np

from .._types import Floats, Mask
from .replay import Replay
from .report import Fault
from .rounding import BEST


def measure(replays: list[Replay]) -> Iterator[str]:
    """Facts about a fault that these replays share, one replay for each possible convention."""
    replay = replays[0]
    fault = replay.failure
    found = replay.failed_round
    if fault.quantity == "alpha" and not math.isnan(found.alpha):
        for other in replays:
            implied, r = _distinct(implied_error(other, other.rules.convention), error(other))
            fact = f"this α belongs to r = {implied}, and these predictions have {r}"
            if len(replays) > 1:
                name = "by equation (2)" if other is replay else "in the ±1 convention"
                fact = f"{name}, {fact}, whose α is {other.failure.expected:.14g}"
            yield fact
    elif fault.quantity == "alpha" and is_perfect(replay):
        yield 'this predictor is perfect; if the run\'s α is infinite, write it as "inf"'
    if fault.quantity in ("r", "alpha") and replay.weights.underflow_matters(found.missed):
        yield (
            "rows whose weight underflows have a share in this r; "
            'an implementation that loses them should stop with "precision"'
        )
    elif "next_weights" in fault.quantity and found.next_weights is not None and len(replays) == 1:
        yield from _measure_update(replay, found.missed, found.next_weights)


def _measure_update(replay: Replay, missed: Mask, given: Floats) -> Iterator[str]:
    """The factor that the missed rows got. Only weights show it: a later α fits any factor."""
    w = replay.weights.estimate()
    excess = given[missed].sum() / given[~missed].sum() * w[~missed].sum() / w[missed].sum()
    factor = np.exp(replay.failed_round.alpha / replay.rules.convention)
    if 0 < factor * excess < math.inf and abs(excess - 1) > replay.rounding.tolerance:
        got, due = _distinct(factor * excess, factor)
        yield f"relative to the rest, the missed rows were multiplied by {got}; α asks for {due}"


def is_not_finite(fault: Fault) -> bool:
    """Whether the run has a NaN or an infinity there."""
    return isinstance(fault.found, float) and not math.isfinite(fault.found)


def is_perfect(replay: Replay) -> bool:
    """Whether the predictor of the failed round misses no row."""
    return not replay.failed_round.missed.any()


def error(replay: Replay) -> float:
    """The r of the round at which the replay failed."""
    return float(np.exp(replay.weights.log_error(replay.failed_round.missed)[BEST]))


def implied_error(replay: Replay, convention: float) -> float:
    """The r that would give the run's α in that round."""
    factor = np.exp(replay.failed_round.alpha / convention / replay.run.eta)
    return float(1 / (1 + factor / (replay.run.variant.k - 1)))


def _distinct(a: float, b: float) -> tuple[str, str]:
    """Both numbers, with enough digits to tell them apart."""
    digits = next((n for n in range(4, 17) if f"{a:.{n}g}" != f"{b:.{n}g}"), 17)
    return f"{a:.{digits}g}", f"{b:.{digits}g}"
