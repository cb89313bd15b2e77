"""Real AdaBoost: two classes, and each predictor sets the size of its own votes."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from .._float64 import SMALLEST_NORMAL, UNIT_ROUNDOFF, LostRows, PrecisionError
from .._input import checks
from .._input.learner import CheckedLearner
from .._input.sample import Sample
from .._run import checked_settings, collect, harmful_stop, warn
from .._types import Array, Floats, Learner, Mask, Predictor, Stop
from ..boosting import Outcome, Round, adaboost
from ..equations import TOLERANCE, normalize, weighted_error
from ..fit import Search, assemble
from ..learners import with_every_class
from . import inputs
from .ensembles import RealEnsemble
from .graded import real_update, real_vote
from .stumps import LeastZSearch


def boost_real(
    X: object,
    y: ArrayLike,
    *,
    rounds: int = 50,
    eta: float = 1.0,
    smoothing: float = 1e-6,
    learner: Learner | None = None,
    sample_weight: ArrayLike | None = None,
    on_round: Callable[[Round], object] | None = None,
) -> RealEnsemble:
    r"""Fit Real AdaBoost on two classes. This is what scikit-learn ran as SAMME.R.

    With the first class as $y = -1$ and the second as $y = +1$, each round is

    $$
    f(x) = \tfrac12 \log \frac{W_+ + s}{W_- + s}, \qquad w_i \leftarrow w_i \exp(-\eta y_i f(x_i))
    $$

    $W_\pm$ are the classes' weights in the stump's branch for $x$, or a learner's probabilities.
    The other arguments are those of `boost`.

    Args:
        smoothing: The positive number $s$. Without it a pure branch would get an infinite vote.
        learner: Takes the weights, and returns a function from `X` to the two classes'
            probabilities, such as `predict_proba`. The default finds the stump with the least
            $Z = \sum 2\sqrt{W_+ W_-}$.
        on_round: Called with each kept `Round`. Its `y_hat` holds $f$ for each row.

    Examples:
        >>> ensemble = boost_real([[0], [1], [2]], ["a", "b", "a"], rounds=2)
        >>> ensemble.predict([[0], [1], [2]]).tolist()
        ['a', 'b', 'a']
    """
    settings = checked_settings(rounds, eta, on_round)
    smoothing = _checked_smoothing(smoothing)
    sample = inputs.sample_of_classes(y, sample_weight)
    if len(sample.classes) > 2:
        raise ValueError(
            f"Only binary classification is supported. y has {len(sample.classes)} classes, and "
            "Real AdaBoost takes two: use SAMME or M2"
        )
    rows = len(sample.y)

    search: Search
    if learner is None:
        search = LeastZSearch(X, sample, smoothing)
    else:
        convert = partial(inputs.probabilities, sample.classes, rows)
        search = CheckedLearner(with_every_class(learner, sample), X, rows, convert)
    to_add = 0.0 if learner is None else smoothing  # our own stumps are smoothed already

    def weak_learn(w: Floats) -> tuple[Predictor, Floats]:
        predictor, p = search(w)
        return predictor, real_vote(np.asarray(p, np.float64), to_add)

    signs = np.where(sample.y, 1.0, -1.0)
    step = RealStep(sample, smoothing)
    loop = adaboost(weak_learn, sample.w, signs, settings.eta, 2, step)
    kept = collect(loop, partial(until_real_stop, signs, sample.present), settings)

    normalizers = np.array(step.normalizers[: len(kept.predictors)])
    kind = partial(RealEnsemble, normalizers=normalizers, _smoothing=to_add)
    ensemble = assemble(kind, kept, "real", X, sample, search)
    warn(harmful_stop(ensemble, rounds))
    return ensemble


class RealStep:
    """The round, with its guard against lost digits. It serves one run, and records each Z."""

    def __init__(self, sample: Sample, smoothing: float) -> None:
        self.normalizers: list[float] = []
        self._lost_rows = LostRows(sample.sample_weight)
        self._negligible = UNIT_ROUNDOFF * smoothing

    def __call__(self, w: Floats, y: Array, f: Array, eta: float, k: int) -> Outcome:
        signs = np.asarray(y, np.float64)
        votes = np.asarray(f, np.float64)
        try:
            updated = real_update(w, signs, votes, eta)
        except OverflowError:
            raise PrecisionError from None
        if updated.max() < SMALLEST_NORMAL:
            raise PrecisionError
        next_w = normalize(updated)
        if self._lost_rows.add(w, np.minimum(updated, next_w) < SMALLEST_NORMAL):
            self._lost_rows.follow(w, -eta * signs * votes, next_w)
            if self._lost_rows.at_most(next_w).sum() >= self._negligible:
                raise PrecisionError
        self.normalizers.append(float(updated.sum()))
        return weighted_error(w, signs > 0, votes > 0), float(eta), next_w


def until_real_stop(
    signs: Floats, present: Mask, rounds: Iterable[Round], keep: Callable[[Round], object]
) -> Stop:
    """No error is too large here, and no vote infinite, so the stops are not those of `boost`."""
    for round in rounds:
        margins = (signs * np.asarray(round.y_hat, np.float64))[present]
        if np.all(np.abs(margins) <= TOLERANCE):
            return "chance"  # every vote is 0, so nothing would change
        keep(round)
        if np.all(margins > TOLERANCE):
            return "perfect"
    return "rounds"


def _checked_smoothing(smoothing: float) -> float:
    if not SMALLEST_NORMAL <= checks.positive("smoothing", smoothing) <= 1:
        raise ValueError(f"smoothing must be between {SMALLEST_NORMAL:.1e} and 1, got {smoothing}")
    return float(smoothing)
