"""AdaBoost.M2: Figure 2, run on pairs of a row and a wrong label."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from numpy.typing import ArrayLike

from .._input.labels import all_codes
from .._input.learner import CheckedLearner
from .._run import checked_settings, harmful_stop, run, warn
from .._types import Floats, Learner
from ..boosting import Round, Variant
from ..fit import Search, assemble
from ..learners import with_every_class
from . import inputs
from .ensembles import M2Ensemble
from .graded import m2_step, pair_weights, pseudo_losses
from .stumps import PseudoLossSearch

# 1 − h has the pseudo-loss 1 − r, so the flip is back, for any number of classes.
M2 = Variant(k=2, flips=True)


def boost_m2(
    X: object,
    y: ArrayLike,
    *,
    rounds: int = 50,
    eta: float = 1.0,
    learner: Learner | None = None,
    sample_weight: ArrayLike | None = None,
    on_round: Callable[[Round], object] | None = None,
) -> M2Ensemble:
    """Fit AdaBoost.M2, Figure 4 of Freund and Schapire (1997), on two or more classes.

    The other arguments are those of `boost`.

    Args:
        learner: Takes the weights by row and class. They sum to 1 and are 0 at each row's own
            class, so `w.sum(axis=1)` weighs the rows. It returns a function from `X` to numbers
            in [0, 1] by row and class, such as `predict_proba`, or to labels. The default finds
            the stump with the least pseudo-loss.
        on_round: Called with each kept `Round`. Its arrays are by row and class.

    Examples:
        >>> ensemble = boost_m2([[0], [1], [2]], ["a", "b", "c"], rounds=2)
        >>> ensemble.errors.round(4).tolist(), ensemble.predict([[0], [1], [2]]).tolist()
        ([0.1667, 0.118], ['a', 'b', 'c'])
    """
    settings = checked_settings(rounds, eta, on_round)
    sample = inputs.sample_of_classes(y, sample_weight)
    rows = len(sample.y)

    def by_row(pairs: Floats) -> Floats:
        return pairs.reshape(-1, rows).T

    def show_by_row(round: Round) -> None:
        weights = by_row(round.weights)
        next_weights = by_row(round.next_weights)
        shown = replace(round, y_hat=round.y_hat.T, weights=weights, next_weights=next_weights)
        settings.on_round(shown)

    search: Search
    if learner is None:
        search = PseudoLossSearch(X, sample)
    else:
        convert = partial(inputs.plausibilities, sample.classes, rows)
        search = CheckedLearner(with_every_class(learner, sample), X, rows, convert, by_row)

    initial = pair_weights(sample.sample_weight, sample.y, all_codes(sample.classes))
    on_pairs = replace(settings, on_round=show_by_row)
    kept = run(search, m2_step, pseudo_losses, initial, sample.y, M2, on_pairs)
    ensemble = assemble(M2Ensemble, kept, "m2", X, sample, search)
    warn(harmful_stop(ensemble, rounds))
    return ensemble
