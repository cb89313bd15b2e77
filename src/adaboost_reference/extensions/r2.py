"""AdaBoost.R2: regression by the graded round."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .._float64 import UNIT_ROUNDOFF
from .._input import checks
from .._input.learner import CheckedLearner
from .._input.sample import initial_weights
from .._input.tables import Columns
from .._run import checked_settings, harmful_stop, run, warn
from .._types import Array, Floats, Learner, Mask, P
from ..boosting import Outcome, Round, Variant
from ..equations import TOLERANCE
from . import inputs
from .graded import graded_step
from .regression import RegressionEnsemble

LossName = Literal["linear", "square", "exponential"]

LOSSES: dict[str, Callable[[Floats], Floats]] = {
    "linear": lambda error: error,
    "square": lambda error: error**2,
    "exponential": lambda error: -np.expm1(-error),
}

# A number has no opposite, so r must be below ½, as in M1.
R2 = Variant(k=2, flips=False)


def boost_r2(
    X: object,
    y: ArrayLike,
    *,
    learner: Learner[P],
    rounds: int = 50,
    eta: float = 1.0,
    loss: LossName = "linear",
    sample_weight: ArrayLike | None = None,
    on_round: Callable[[Round[P]], object] | None = None,
) -> RegressionEnsemble[P]:
    r"""Fit AdaBoost.R2 (Drucker, 1997), for regression.

    The other arguments are those of `boost`.

    Args:
        y: One finite number per row.
        learner: Takes the weights, and returns a function from `X` to numbers.
        loss: What a row pays when its error is $e$ times the largest error: `"linear"` is $e$,
            `"square"` is $e^2$ and `"exponential"` is $1 - \exp(-e)$.

    Examples:
        >>> X, y = [[0], [1], [2], [3]], [1, 1, 2, 5]
        >>> boost_r2(X, y, learner=lambda w: lambda X: [1] * len(X), rounds=1).errors.tolist()
        [0.3125]
    """
    settings = checked_settings(rounds, eta, on_round)
    checks.choice("loss", loss, LOSSES)
    y = inputs.targets("y", y)
    initial = initial_weights(sample_weight, len(y))
    search = CheckedLearner(learner, X, len(y), partial(inputs.predicted_targets, len(y)))
    residuals = residuals_from(y, initial > 0)

    def losses(y: Array, y_hat: Array) -> Floats:
        errors = np.abs(residuals(y_hat))
        with np.errstate(under="ignore"):
            return LOSSES[loss](errors / (errors.max() or 1))

    def step(w: Floats, y: Array, y_hat: Array, eta: float, k: int) -> Outcome:
        return graded_step(w, losses(y, y_hat), eta)

    kept = run(search, step, losses, initial, y, R2, settings)
    search.require_unchanged()
    if not (kept.stop == "too_weak" and kept.predictors):  # which is how R2 ordinarily ends
        warn(harmful_stop(kept, rounds))
    first = search.predictors[0]
    return RegressionEnsemble(**vars(kept), _first_predictor=first, _columns=Columns.of(X))


@checks.raises_on_overflow
def residuals_from(y: Floats, present: Mask) -> Callable[[Array], Floats]:
    """Each answer minus its target. It is 0 on an absent row, and where it is only rounding."""
    targets: Floats = np.where(present, y, y[present.argmax()])
    halves = targets / 2  # their differences cannot overflow
    # Medians, so that one huge y hides no error in the others.
    distances = np.abs(halves - np.median(halves[present]))
    off_centre = distances[present & (distances > 0)]
    spread = np.percentile(off_centre, 50, method="lower") if off_centre.size else abs(halves[0])
    # A mean of equal numbers can be off by this much. It must not hide a small range.
    at_most = (np.ptp(halves) or spread) / 50
    of_a_mean = np.minimum(present.sum() * UNIT_ROUNDOFF * np.abs(targets), at_most)
    rounding = 2 * TOLERANCE * spread + 2 * TOLERANCE * distances + of_a_mean

    @checks.raises_on_overflow
    def residuals(y_hat: Array) -> Floats:
        differences = np.where(present, y_hat, targets) - targets
        return np.where(np.abs(differences) > rounding, differences, 0.0)

    return residuals
