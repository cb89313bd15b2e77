"""How a run ends: its `stop` and its `dropped` round."""

import math
from collections.abc import Iterator

import numpy as np

from .._types import Mask, Stop
from .replay import Replay, log_odds
from .report import Fault
from .rounding import HIGH, LOW

NO_FLIP = (
    "the run stops at r > ½, but with two classes that round is kept with its negative α; "
    'if the run is AdaBoost.M1, give it "variant": "m1"'
)


def stop_faults(replay: Replay) -> Iterator[Fault]:
    """What is wrong with the end of a run whose rounds have all passed."""
    run = replay.run
    number = replay.passed + 1
    stop, dropped = run.given.stop, run.given.dropped
    if replay.after_perfect_round:
        if dropped is not None:
            yield Fault(number, "stop", "perfect", "a dropped round")
        if stop not in (None, "perfect"):
            yield Fault(number - 1, "stop", "perfect", stop)
    elif stop == "perfect":
        yield Fault(number, "stop", "no stop, since no α is infinite", stop)
    elif dropped is not None:
        y_hat = run.encode(dropped)
        yield from run.strays(number, "dropped", y_hat, dropped)
        missed = run.missed(y_hat)
        if not (reasons := reasons_to_drop(replay, missed)):
            flips = run.variant.flips and replay.weights.log_error(missed)[LOW] > math.log(0.5)
            causes = (NO_FLIP,) if flips else ()
            yield Fault(number, "stop", "a kept round", stop or "a dropped round", causes)
        elif stop not in (None, *reasons):
            yield Fault(number, "stop", reasons[0], stop)
    elif stop == "too_weak" and run.variant.flips:
        yield Fault(number, "stop", "a kept round", stop, (NO_FLIP,))


def reasons_to_drop(replay: Replay, missed: Mask) -> list[Stop]:
    """Each stop with which a right implementation could refuse this predictor next."""
    weights = replay.weights
    flips = replay.run.variant.flips
    log_r = weights.round_error(weights.log_error(missed), missed)
    odds = log_odds(log_r)
    alpha = replay.rules.alpha(replay.run, log_r)
    beyond_floats = (
        weights.underflow_matters(missed)
        or np.abs([odds, alpha]).max() > -math.log(replay.rounding.lightest)
        or (flips and odds[LOW] < math.log(1e-3))  # 1 − r has lost digits
    )
    applies: dict[Stop, bool] = {
        "chance": alpha[LOW] <= 0 <= alpha[HIGH],
        "too_weak": alpha[LOW] < 0 and not flips,
        "precision": beyond_floats and not weights.is_all_or_none(missed),
    }
    return [stop for stop in applies if applies[stop]]
