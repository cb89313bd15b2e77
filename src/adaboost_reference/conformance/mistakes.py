"""The known mistakes, each as a change to the rules of a round."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .._types import Mask
from .replay import FULL, HALF, Replay, Rules, log_odds
from .rounding import Range, exactly
from .run_under_test import RunUnderTest
from .weight_ranges import WeightRanges, log_sum

RIGHT = Rules()


def in_either_convention(*forms: Rules) -> list[Rules]:
    """The same rules with α as in (2), and with half of it."""
    return [replace(rules, convention=share) for share in (FULL, HALF) for rules in forms]


def alpha_times(factor: float) -> Rules:
    """A multiple of the right α, which the update then uses too."""
    return Rules(alpha=lambda run, log_r: np.sort(factor * RIGHT.alpha(run, log_r)))


def _exponent_times(factor: float) -> Rules:
    return Rules(log_factors=lambda _, missed, alpha: np.sort(factor * alpha)[:, None] * missed)


def _samme_term(term: Callable[[RunUnderTest], float]) -> list[Rules]:
    rules = Rules(alpha=lambda run, log_r: run.eta * log_odds(log_r) + term(run))
    return in_either_convention(rules)


def _other_odds(odds: Callable[[Range], Range]) -> Rules:
    return Rules(alpha=lambda run, log_r: run.eta * (odds(log_r) + math.log(run.variant.k - 1)))


def _counting_absent_classes(run: RunUnderTest) -> float:
    absent = len(run.labels) - len(run.sample.classes)
    return run.eta * math.log(run.variant.k + absent - 1)


def _without_eta(replay: Replay, missed: Mask, alpha: Range) -> Range:
    return np.outer(alpha / replay.run.eta, missed)


def _by_ensemble_label(replay: Replay, _: Mask, alpha: Range) -> Range:
    return np.outer(alpha, replay.votes.argmax(axis=0) != replay.run.sample.y)


def _by_ensemble_score(replay: Replay, missed: Mask, _: Range) -> Range:
    right_votes = replay.votes[replay.run.sample.y, np.arange(len(missed))]
    return exactly(-right_votes / replay.rules.convention)


def _zero_and_one_as_signs(replay: Replay, missed: Mask, alpha: Range) -> Range:
    """y·h is 1 for a correct row of class 1, and 0 for every other row."""
    return np.outer(-replay.rules.convention * alpha[::-1], ~missed & (replay.run.sample.y == 1))


def _unweighted(weights: WeightRanges, missed: Mask) -> Range:
    return weights.rounding.in_floats(exactly(np.log(missed[weights.present].mean())))


def _never_normalized(convention: float, shrinkage: float) -> Rules:
    """The two-sided update also multiplies every row by exp(−α/2), and the β form by exp(−α)."""

    def log_error(weights: WeightRanges, missed: Mask) -> Range:
        return log_sum(weights.logs[:, missed])

    def log_factors(_: Replay, missed: Mask, alpha: Range) -> Range:
        return np.outer((1 - shrinkage) * alpha, missed) - np.outer(
            shrinkage * alpha[::-1], ~missed
        )

    return Rules(convention, log_error, log_factors=log_factors, normalizes=False)


def _floor_under_weights(weights: WeightRanges, missed: Mask) -> Range:
    weights.logs = np.maximum(weights.logs, np.log(math.ulp(1) * weights.present))
    return weights.log_error(missed)


def with_epsilon(epsilon: float) -> list[Rules]:
    """Each usual way to keep r from 0 with this small number."""

    def added(log_r: Range) -> Range:
        return np.logaddexp(log_r, math.log(epsilon))

    return in_either_convention(
        Rules(log_error=lambda weights, missed: added(weights.log_error(missed))),
        *with_r_between(epsilon, 1),
        _other_odds(lambda log_r: (np.log1p(-np.exp(log_r)) - added(log_r))[::-1]),
        _other_odds(lambda log_r: (np.log1p(epsilon - np.exp(log_r)) - added(log_r))[::-1]),
    )


def with_r_between(low: float, high: float) -> list[Rules]:
    """A clamp on r, which the run's own `r` may show or not."""

    def clamped(log_r: Range) -> Range:
        within: Range = np.clip(log_r, np.log(low), np.log(high))
        return within

    return [
        Rules(log_error=lambda weights, missed: clamped(weights.log_error(missed))),
        Rules(alpha=lambda run, log_r: RIGHT.alpha(run, clamped(log_r))),
    ]


MISTAKES: dict[str, list[Rules]] = {
    "α is halved while the update stays one-sided, which is a run at half of η": [alpha_times(0.5)],
    "the full α is used with the two-sided update, exp(−α·y·h), which needs half of it": [
        _exponent_times(2)
    ],
    "the missed rows are multiplied by exp(α/2) in place of exp(α)": [_exponent_times(0.5)],
    "exp(−α·y·h) is used with the labels 0 and 1, but it needs −1 and +1": in_either_convention(
        Rules(log_factors=_zero_and_one_as_signs)
    ),
    "the weights are never updated": in_either_convention(_exponent_times(0)),
    "the update raises the correct rows in place of the missed ones": in_either_convention(
        _exponent_times(-1)
    ),
    "the update uses the ensemble's output in place of the newest predictor's": (
        in_either_convention(
            Rules(log_factors=_by_ensemble_label), Rules(log_factors=_by_ensemble_score)
        )
    ),
    "η is in α but is left out of the update": in_either_convention(
        Rules(log_factors=_without_eta)
    ),
    "r counts the missed rows without their weights": in_either_convention(
        Rules(log_error=_unweighted)
    ),
    "r is a sum of weights that were never normalised": [
        _never_normalized(FULL, shrinkage=0),
        _never_normalized(HALF, shrinkage=0.5),
        _never_normalized(FULL, shrinkage=1),
    ],
    "the odds are upside down: α is taken from r/(1 − r)": in_either_convention(
        _other_odds(lambda log_r: -log_odds(log_r)[::-1])
    ),
    "α uses the logarithm to base 2": in_either_convention(alpha_times(1 / math.log(2))),
    "α uses the logarithm to base 10": in_either_convention(alpha_times(1 / math.log(10))),
    "α adds log K in place of log(K − 1)": _samme_term(
        lambda run: run.eta * math.log(len(run.labels))
    ),
    "a round with a negative α is kept, which only SAMME with two classes allows": (
        in_either_convention(Rules(drops_weak_rounds=False))
    ),
    "the weights have a floor at float64's epsilon, 2.2e-16, as in scikit-learn": (
        in_either_convention(Rules(log_error=_floor_under_weights))
    ),
}

# With two labels these change nothing, and would each cost a whole replay.
MULTICLASS_MISTAKES: dict[str, list[Rules]] = {
    'log(K − 1) is left out of α; if the run is AdaBoost.M1, give it "variant": "m1"': (
        _samme_term(lambda run: 0)
    ),
    "η multiplies equation (2) but not log(K − 1)": _samme_term(
        lambda run: math.log(run.variant.k - 1)
    ),
    "K counts a class that has no weight": _samme_term(_counting_absent_classes),
    'log(K − 1) is added to α, as in SAMME, but the run says "variant": "m1"': _samme_term(
        lambda run: run.eta * math.log(max(len(run.sample.classes) - 1, 1))
    ),
}
