"""Care for float64. The guard against lost digits can end a run, and never changes a number."""

import math
import sys
from collections.abc import Callable

import numpy as np

from ._types import Array, Floats, Mask
from .boosting import Outcome, Step
from .equations import TOLERANCE

Loss = Callable[[Array, Array], Floats | Mask]  # from y and y_hat; 1 is a miss and 0 a hit

UNIT_ROUNDOFF = sys.float_info.epsilon / 2
SMALLEST_NORMAL = sys.float_info.min  # below this a weight loses digits, and in the end becomes 0


def midpoint(low: float, high: float) -> float:
    """The float halfway between two others, or `low` if none lies between."""
    middle = (low + high) / 2 if math.isfinite(low + high) else low / 2 + high / 2
    return middle if middle < high else low


class PrecisionError(ArithmeticError):
    """float64 cannot carry the round."""


def guarded(step: Step, loss: Loss, initial: Floats, flips: bool) -> Step:
    """A step that returns `step`'s own numbers, or raises `PrecisionError`.

    It serves one run, which starts from weights in proportion to `initial`.
    """
    lost_rows = LostRows(initial)

    def guarded_step(w: Floats, y: Array, y_hat: Array, eta: float, k: int) -> Outcome:
        try:
            r, alpha, next_w = step(w, y, y_hat, eta, k)
        except OverflowError:
            raise PrecisionError from None
        # r can round to 0 or 1 without being so. The rows tell.
        if math.isinf(alpha) and np.all(loss(y, y_hat)[lost_rows.present] == r):
            return r, alpha, next_w
        if r == 0 or (lost_rows.any and lost_rows.would_affect(w, loss(y, y_hat))):
            raise PrecisionError
        if flips and r * (1 - TOLERANCE) > 1 / 2 and not _negative_alpha_is_accurate(r, alpha):
            raise PrecisionError
        if math.isfinite(alpha) and lost_rows.add(w, next_w < SMALLEST_NORMAL):
            lost_rows.follow(w, np.float64(alpha) * loss(y, y_hat), next_w)
        return r, alpha, next_w

    return guarded_step


def _negative_alpha_is_accurate(r: float, alpha: float) -> bool:
    """Whether 1 − r in (2) is still good to the tolerance, and exp(α) in (3) keeps its digits."""
    return (1 - r) * TOLERANCE > UNIT_ROUNDOFF and math.exp(alpha) >= SMALLEST_NORMAL


class LostRows:
    """The rows whose weight has underflowed, with the logarithm of the weight they should have.

    Easy rows can underflow in a long run, and do no harm while they stay light. The logarithms
    only show when that ends: they never feed back into the run.
    """

    def __init__(self, initial: Floats) -> None:
        self.present = initial > 0
        with np.errstate(divide="ignore", under="ignore"):
            log_total = np.log(initial.max()) + np.log(np.sum(initial / initial.max()))
            self.log_w = np.log(initial) - log_total
        self.lost = self.present & (self.log_w < math.log(SMALLEST_NORMAL))
        self.any = bool(self.lost.any())

    def at_most(self, w: Floats) -> Floats:
        """Each lost row's true weight, or its stored one where rounding has left that higher."""
        with np.errstate(under="ignore"):
            return np.where(self.lost, np.maximum(w, np.exp(self.log_w)), 0.0)

    def would_affect(self, w: Floats, losses: Floats | Mask) -> bool:
        """Whether lost rows could show in the sum of the missed weights, or of the others."""
        lost_w = self.at_most(w)
        with np.errstate(under="ignore"):
            sides = (losses, 1.0 - losses)
            return any(lost_w @ side >= UNIT_ROUNDOFF * (w @ side) for side in sides)

    def add(self, w: Floats, underflowing: Mask) -> bool:
        """Start to follow these rows, from their last good weights. Is any row lost by now?"""
        if np.count_nonzero(underflowing & self.present):
            newly_lost = underflowing & self.present & ~self.lost
            self.log_w[newly_lost] = np.log(w[newly_lost])
            self.lost |= newly_lost
            self.any = bool(self.lost.any())
        return self.any

    def follow(self, w: Floats, exponents: Floats, next_w: Floats) -> None:
        """Apply a round that multiplied the weights by exp(exponents) and normalised them."""
        # Every weight was divided by the same sum. The heaviest row shows it, with all its digits.
        row = next_w.argmax()
        log_sum = math.log(w[row]) + exponents[row] - math.log(next_w[row])
        self.log_w += self.lost * (exponents - log_sum)
