"""AdaBoost: the round, the loop that repeats it, and when the loop stops."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

import numpy as np

from ._input import checks
from ._types import Array, Floats, P, Stop
from .equations import TOLERANCE, normalize, predictor_weight, update_weights, weighted_error

Outcome = tuple[float, float, Floats]  # r, α and the next weights
Step = Callable[[Floats, Array, Array, float, int], Outcome]
WeakLearn = Callable[[Floats], tuple[P, Array]]  # weights in; a predictor and its answers out


@checks.raises_on_overflow
def step(w: Floats, y: Array, y_hat: Array, eta: float, k: int) -> Outcome:
    """One round's r, α and next weights. k = 2 gives (1) to (3); SAMME has k = K classes."""
    r = weighted_error(w, y, y_hat)
    if r == 0:
        return r, math.inf, w
    if r == 1:
        return r, -math.inf, w
    alpha = predictor_weight(r, eta) + float(eta * np.log(k - 1))
    return r, alpha, normalize(update_weights(w, y, y_hat, alpha))


@dataclass(frozen=True, eq=False)
class Round(Generic[P]):
    r"""One round of boosting.

    Attributes:
        predictor: What the learner returned.
        y_hat: The predictor's answer for each training row.
        r: Its weighted error, by (1).
        alpha: Its weight in the vote, by (2), plus $\eta \log(K - 1)$ under SAMME.
        weights: The rows' weights before the round. They sum to 1.
        next_weights: The weights after (3) and the normalisation.
    """

    predictor: P
    y_hat: Array
    r: float
    alpha: float
    weights: Floats
    next_weights: Floats


def adaboost(
    weak_learn: WeakLearn[P], w: Floats, y: Array, eta: float, k: int, step: Step = step
) -> Iterator[Round[P]]:
    """Figure 2 of Freund and Schapire (1997). It never tests the error."""
    while True:
        predictor, y_hat = weak_learn(w)
        r, alpha, next_w = step(w, y, y_hat, eta, k)
        yield Round(predictor, y_hat, r, alpha, w, next_w)
        w = next_w


@dataclass(frozen=True)
class Variant:
    """The two things in which SAMME and AdaBoost.M1 differ."""

    k: int  # how many classes α allows for: it is 0 at the chance level r = 1 − 1/k
    flips: bool  # whether a negative α is kept, as a vote for the opposite answer


def samme(n_classes: int) -> Variant:
    """Zhu, Rosset, Zou and Hastie (2006): α allows for every class. With two it is Figure 2."""
    return Variant(k=max(n_classes, 2), flips=n_classes == 2)  # k = 1 would give log 0


def m1(n_classes: int) -> Variant:
    """AdaBoost.M1, Figure 3 of Freund and Schapire (1997). Any number of classes needs r < ½."""
    return Variant(k=2, flips=False)


def until_stop(
    rounds: Iterable[Round[P]], variant: Variant, keep: Callable[[Round[P]], object]
) -> Stop:
    """Hand each round to `keep` while they are of use, and say what ended the run."""
    chance = 1 - 1 / variant.k
    for round in rounds:
        if math.isclose(round.r, chance, rel_tol=TOLERANCE):
            return "chance"  # α = 0, so nothing would change
        if round.r > chance and not variant.flips:
            return "too_weak"  # Figure 3's test
        keep(round)
        if math.isinf(round.alpha):
            return "perfect"
    return "rounds"  # the caller has limited their number
