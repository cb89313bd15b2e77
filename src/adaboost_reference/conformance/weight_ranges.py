"""The weights that a right implementation could hold, as a range for each row.

Only their ratios matter. They are kept as logarithms, because a checker that lost a row to
underflow could not see that the run had lost it.
"""

import math

import numpy as np

from .._types import Floats, Mask
from .rounding import BEST, HIGH, LOW, Range, Rounding, exactly, widen_logs


def log_sum(logs: Floats) -> Floats:
    """The logarithm of a sum over the rows, from the logarithms of its terms."""
    largest = logs.max(axis=-1, initial=-1e300)
    total: Floats = largest + np.log(np.exp(logs - largest[..., None]).sum(axis=-1))
    return total


class WeightRanges:
    """The rows' weights at one point of a replay.

    Attributes:
        logs: The range of each row's logarithm.
        underflow: The logarithm of the amount by which underflow may have moved each weight.
        drift: How far from 1 the sum of the run's normalised weights may be.
    """

    def __init__(self, initial: Floats, rounding: Rounding) -> None:
        self.rounding = rounding
        self.present = initial > 0
        self.logs = exactly(np.log(initial) - log_sum(np.log(initial)))
        self.underflow = np.full(len(initial), -math.inf)
        self.drift = 0.0
        self._note_underflow(0.0)
        if rounding.carried == "all":
            self._round_initial_weights()
        self.logs = rounding.in_floats(self.logs)

    def estimate(self) -> Floats:
        """The best estimate of the normalised weights."""
        w: Floats = np.exp(self.logs[BEST] - log_sum(self.logs[BEST]))
        return w

    def log_error(self, missed: Mask) -> Range:
        """The logarithm of r, by (1)."""
        if self.is_all_or_none(missed):
            return exactly(0.0 if missed.any() else -math.inf)
        wrong = log_sum(self.logs.compress(missed, axis=1))
        right = log_sum(self.logs.compress(~missed, axis=1))
        log_r = -np.logaddexp(0, right[::-1] - wrong)
        # r comes from two sums, and a run may take the second to be 1.
        error = 2 * self.rounding.sum_error(len(missed)) + self.drift
        return self.rounding.in_floats(log_r, -math.log1p(-min(error, 0.99)))

    def round_error(self, log_r: Range, missed: Mask) -> Range:
        """The logarithm of r, if the run may round it to decimals before (2)."""
        return log_r if self.is_all_or_none(missed) else self.rounding.in_decimals(log_r)

    def is_all_or_none(self, missed: Mask) -> bool:
        """Whether r is exactly 0 or 1, which no rounding can change."""
        return np.count_nonzero(missed) in (0, np.count_nonzero(self.present))

    def multiply(self, log_factors: Range, normalize: bool = True) -> None:
        """Apply (3), and allow for the rounding of its result."""
        # A run may divide the correct rows by exp(α) instead. Its products are then the smallest,
        # and rounding moves them most. exp(log_one) is what counts as 1 in such a run.
        log_one = self._log_total() + max(float(log_factors[HIGH].max()), 0.0)
        self.logs = self.rounding.in_floats(self.logs + log_factors)
        self.underflow += log_factors[HIGH]
        self._note_underflow(log_one)
        if self.rounding.carried == "all":
            # Half a unit for the product, and half a unit for the normalised weight.
            self._round(np.logaddexp(log_one, self._log_total()) - math.log(2))
            self.drift = len(self.present) * self.rounding.unit
        if normalize:
            log_total = log_sum(self.logs[BEST])
            self.logs -= log_total
            self.underflow -= log_total

    def wrong_row(self, found: Floats) -> int | None:
        """The row that is furthest off, unless some scale puts every found weight in its range."""
        invalid = ~((found >= 0) & (found < math.inf))
        if invalid.any():
            return int(invalid.argmax())
        printed_only = self.rounding.decimals is not None and self.rounding.carried != "all"
        if not found.any() and not printed_only:
            return int(self.logs[BEST].argmax())

        written = exactly(found) if self.rounding.carried == "all" else self.rounding.written(found)
        written = np.log(np.maximum(written, 0))
        allowed = self.logs
        if self.underflow.max() > -math.inf:
            allowed = widen_logs(allowed, self.underflow)
        # Each row bounds the logarithm of the scale. A zero on both sides bounds nothing.
        least = np.fmax(allowed[LOW] - written[HIGH], -math.inf)
        most = np.fmin(allowed[HIGH] - written[LOW], math.inf)
        if least.max() <= most.min() and least.max() < math.inf and most.min() > -math.inf:
            return None
        scale = log_sum(self.logs[BEST]) - log_sum(written[BEST])
        return int(np.maximum(least - scale, scale - most).argmax())

    def go_on_from(self, found: Floats) -> None:
        """Narrow the ranges to weights that passed, if the run computes with what it writes."""
        if self.rounding.carried == "all":
            self.logs = exactly(np.log(found) - log_sum(np.log(found)))
            self.drift = min(self.drift, abs(float(found.sum()) - 1))

    def underflow_matters(self, missed: Mask) -> bool:
        """Whether underflow could show in the sum of the missed weights, or of the others."""
        return any(
            log_sum(self.underflow[side]) > log_sum(self.logs[LOW, side]) + math.log(2**-54)
            for side in (missed, ~missed)
        )

    def _log_total(self) -> float:
        return float(log_sum(self.logs[HIGH]))

    def _note_underflow(self, log_one: float) -> None:
        """Mark the rows that may underflow in a run for which exp(`log_one`) counts as 1."""
        if self.rounding.carried != "all":
            log_lightest = math.log(self.rounding.lightest) + log_one
            light = self.present & (self.logs[LOW] < log_lightest)
            np.maximum(self.underflow, log_lightest, out=self.underflow, where=light)

    def _round(self, log_units: float) -> None:
        self.logs = np.where(self.present, self.rounding.in_decimals(self.logs, log_units), -np.inf)

    def _round_initial_weights(self) -> None:
        """Allow for weights that are cut off, or rounded to the nearest, before round 1."""
        units = np.round(self.estimate() / self.rounding.unit, 6)
        sums = np.array([np.floor(units).sum(), np.floor(units + 0.5).sum()]) * self.rounding.unit
        self.drift = float(np.abs(sums - 1).max())
        if np.ptp(units[self.present]) > 0:  # equal weights stay equal
            self._round(0.0)
