"""What every algorithm does round the loop: limit it, collect its rounds, and explain its end."""

import math
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Generic, Self

import numpy as np

from ._float64 import Loss, PrecisionError, guarded
from ._input import checks
from ._input.sample import distribution
from ._types import Array, Floats, P, Stop
from .boosting import Round, Step, Variant, WeakLearn, adaboost, until_stop

Observer = Callable[..., object]  # it takes a Round

REASONS: dict[Stop, str] = {
    "rounds": "all rounds ran",
    "perfect": "the last predictor, or its flip, misses no row",
    "chance": "the next predictor's error is at chance level, so α = 0 and nothing would change",
    "too_weak": "the next predictor's error is above chance level, so its α would be negative",
    "precision": "float64 cannot carry the next round's weights or error",
}


class StoppedEarlyWarning(UserWarning):
    """The run stalled, kept no round, or ended with `"too_weak"`, `"precision"` or a late α = ∞."""


class HaltError(Exception):
    """Raised by an observer inside the package, to end a run as if its rounds were used up."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Kept(Generic[P]):
    """What is left of a run when its weights are gone."""

    predictors: tuple[P, ...]
    errors: Floats
    alphas: Floats
    stop: Stop

    def first(self, rounds: int) -> Self:
        """The ensemble of the first `rounds` rounds, or of all if it has no more than that."""
        if checks.count("rounds", rounds, least=0) >= len(self.predictors):
            return self
        return replace(
            self,
            predictors=self.predictors[:rounds],
            errors=self.errors[:rounds],
            alphas=self.alphas[:rounds],
            stop="rounds",
        )


@dataclass(frozen=True)
class Settings:
    """What every algorithm is told besides its data and its learner."""

    rounds: int
    eta: float
    on_round: Observer


def checked_settings(
    rounds: int, eta: float, on_round: Observer | None, y_hat: Callable[[Array], Array] = np.copy
) -> Settings:
    """A caller's settings. Its `on_round` gets arrays of its own, so it cannot change the run."""
    if not (on_round is None or callable(on_round)):
        raise ValueError(f"on_round must be a function that takes a Round, got {on_round!r}")

    def show(round: Round) -> None:
        if on_round is not None:
            before, after = round.weights.copy(), round.next_weights.copy()
            on_round(replace(round, y_hat=y_hat(round.y_hat), weights=before, next_weights=after))

    limit = min(checks.count("rounds", rounds, least=1), sys.maxsize)  # the most that islice takes
    return Settings(limit, float(checks.learning_rate(eta)), show)


def run(
    weak_learn: WeakLearn[P],
    step: Step,
    loss: Loss,
    initial: Floats,
    y: Array,
    variant: Variant,
    settings: Settings,
) -> Kept[P]:
    """Join the loop, the precision guard and the stops. `initial` are weights on any scale."""
    safe_step = guarded(step, loss, initial, variant.flips)
    loop = adaboost(weak_learn, distribution(initial), y, settings.eta, variant.k, safe_step)
    return collect(loop, partial(until_stop, variant=variant), settings)


def collect(loop: Iterator[Round[P]], until: Callable[..., Stop], settings: Settings) -> Kept[P]:
    """Take rounds `until` a stop or the limit, and show each kept one to the observer."""
    predictors = []
    errors = []
    alphas = []

    def keep(round: Round[P]) -> None:
        predictors.append(round.predictor)
        errors.append(round.r)
        alphas.append(round.alpha)
        settings.on_round(round)

    try:
        stop = until(islice(loop, settings.rounds), keep=keep)
    except PrecisionError:
        stop = "precision"
    except HaltError:
        stop = "rounds"
    return Kept(
        predictors=tuple(predictors), errors=np.array(errors), alphas=np.array(alphas), stop=stop
    )


def harmful_stop(kept: Kept[P], rounds: int, if_too_weak: str = "use a stronger learner") -> str:
    """What the caller should know of this run's end, or nothing."""
    count = len(kept.predictors)
    message = f"stopped after {count} of {rounds} rounds ({kept.stop}): {REASONS[kept.stop]}"
    if kept.stop == "too_weak":
        return f"{message}; {if_too_weak}"
    if count > 1 and math.isinf(kept.alphas[-1]):
        advice = "so the earlier rounds no longer count; use a weaker learner"
        return f"{message} and decides alone, {advice}"
    return message if kept.stop == "precision" or count == 0 else ""


def warn(message: str) -> None:
    """Give any message to the caller of the function that calls this."""
    if message:
        warnings.warn(message, StoppedEarlyWarning, stacklevel=3)
