"""A run's own predictions put through the equations, until a number is out of its range.

Each range holds every value that a right implementation could have, so no right run fails. A
number that a run gives is tested against its range and can only narrow the ranges that follow,
so more evidence never turns a failure into a pass.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from .._types import Mask
from .report import Fault
from .rounding import BEST, HIGH, Range, Rounding, overlap, reach
from .run_under_test import Found, RunUnderTest
from .weight_ranges import WeightRanges

FULL = 1.0  # α as in (2)
HALF = 0.5  # α in the ±1 convention
COARSE = 0.05  # a number that may be off by more than this share of itself counts as unchecked


def log_odds(log_r: Range) -> Range:
    """log((1 − r)/r), which falls as r rises."""
    log_r = np.minimum(log_r, 0)
    falling: Range = np.log(-np.expm1(log_r)) - log_r
    return falling[::-1]


def _alpha(run: RunUnderTest, log_r: Range) -> Range:
    """(2), with SAMME's term."""
    return run.eta * (log_odds(log_r) + math.log(run.variant.k - 1))


def _log_factors(replay: "Replay", missed: Mask, alpha: Range) -> Range:
    """(3): the logarithm of each row's factor."""
    return alpha[:, None] * missed


@dataclass(frozen=True)
class Rules:
    """The steps of a round. The defaults are right, and a mistake replaces one or two of them."""

    convention: float = FULL
    log_error: Callable[[WeightRanges, Mask], Range] = WeightRanges.log_error
    alpha: Callable[[RunUnderTest, Range], Range] = _alpha
    log_factors: Callable[["Replay", Mask, Range], Range] = _log_factors
    normalizes: bool = True
    drops_weak_rounds: bool = True


class Replay:
    """One pass over a run, under one set of rules and one habit of rounding.

    Attributes:
        passed: How many rounds have passed.
        fault: What ended the replay, if anything did.
        votes: The sum of the run's own α so far, by label and row.
        allowance: The most by which an α that passed could have been off.
        coarse: The rounds, counted from 1, in which rounding could hide a fault.
        log_luck: Roughly, the log-probability that numbers from other rules would pass as well.
    """

    def __init__(self, run: RunUnderTest, rounding: Rounding, rules: Rules) -> None:
        self.run = run
        self.rounding = rounding
        self.rules = rules
        self.weights = WeightRanges(run.sample.sample_weight, rounding)
        self.votes = np.zeros((len(run.labels), len(run.sample.y)))
        self.passed = 0
        self.fault: Fault | None = None
        self.allowance = 0.0
        self.coarse: list[int] = []
        self.log_luck = 0.0

    def advance(self, rounds: int) -> Self:
        """Go on until this many rounds have passed, or one does not."""
        while self.fault is None and self.passed < rounds:
            self.fault = next(self._faults(self.passed + 1, self.run.rounds[self.passed]), None)
            if self.fault is None:
                self.passed += 1
        return self

    def _faults(self, number: int, found: Found) -> Iterator[Fault]:
        """Play one round. Only its first fault means anything."""
        run = self.run
        rules = self.rules
        if self.after_perfect_round:
            yield Fault(number, "stop", "perfect", "another round")
        yield from run.strays(number, "y_hat", found.y_hat, run.given.rounds[self.passed].y_hat)
        missed = found.missed

        # Equation (1).
        log_r = rules.log_error(self.weights, missed)
        if found.r is not None and not overlap(np.exp(log_r), self.rounding.written(found.r)):
            yield Fault(number, "r", float(np.exp(log_r[BEST])), found.r)
        log_r = self.weights.round_error(log_r, missed)
        log_used_r = log_r if found.r is None else self.rounding.narrow(log_r, found.r)

        # Equation (2).
        too_weak = _alpha(run, log_used_r)[HIGH] < 0 and not run.variant.flips
        if too_weak and rules.drops_weak_rounds:
            yield Fault(number, "stop", "too_weak", "a kept round")
        alpha = rules.convention * rules.alpha(run, log_used_r)
        written = self.rounding.written(found.alpha)
        if not overlap(alpha, written):
            yield Fault(number, "alpha", float(alpha[BEST]), found.alpha)
        if math.isfinite(found.alpha) or not self.weights.is_all_or_none(missed):
            self._note_allowance(number, log_r, found)

        # Equation (3). A perfect round leaves the weights as they are.
        log_factors = np.zeros_like(self.weights.logs)
        if math.isfinite(found.alpha):
            self.votes[found.y_hat, np.arange(len(missed))] += found.alpha
            used_alpha = alpha if self.rounding.carried == "none" else written
            log_factors = rules.log_factors(self, missed, used_alpha / rules.convention)
        self.weights.multiply(log_factors, rules.normalizes)
        if (shown := found.next_weights) is not None:
            if (row := self.weights.wrong_row(shown)) is not None:
                expected = self.weights.estimate()[row] * self.rounding.scale_of(shown)
                yield Fault(number, f"next_weights[{row}]", float(expected), float(shown[row]))
            self.weights.go_on_from(shown)
            self.log_luck += math.log(self.rounding.coarseness(shown))

    def _note_allowance(self, number: int, log_r: Range, found: Found) -> None:
        alpha = self.rules.convention * self.rules.alpha(self.run, log_r)
        allowance = reach(alpha) + reach(self.rounding.written(found.alpha))
        self.allowance = max(self.allowance, allowance)
        # Near chance level α is near 0, and any error would be a large share of it.
        share = np.fmin(allowance / max(abs(found.alpha), self.run.eta / 10), 1)
        self.log_luck += np.log(share)

        # How far r could be off unseen, by the slope of (2) and by the run's own r.
        r = np.exp(log_r)
        unseen = allowance * r[BEST] * (1 - r[BEST]) / (self.rules.convention * self.run.eta)
        if found.r is not None:
            unseen = np.fmin(unseen, reach(r) + reach(self.rounding.written(found.r)))
        # Leaving out a row may take r from one end of its range to the other.
        hides_a_row = 2 * unseen >= 1 / np.count_nonzero(self.weights.present)
        if share > COARSE or hides_a_row:
            self.coarse.append(number)

    @property
    def after_perfect_round(self) -> bool:
        """Whether the last α that passed is infinite."""
        return self.passed > 0 and math.isinf(self.run.rounds[self.passed - 1].alpha)

    @property
    def progress(self) -> tuple[float, int]:
        """How far the replay got: the rounds that passed, then the steps of the next."""
        if self.fault is None:
            return math.inf, 0
        steps = ["y_hat", "r", "dropped", "stop", "alpha", "next_weights"]
        return self.passed, steps.index(self.fault.quantity.partition("[")[0])

    @property
    def failure(self) -> Fault:
        """The fault of a replay that is known to have one."""
        if self.fault is None:
            raise LookupError("the replay has no fault")
        return self.fault

    @property
    def failed_round(self) -> Found:
        """What the run says of the round that did not pass."""
        return self.run.rounds[self.passed]
