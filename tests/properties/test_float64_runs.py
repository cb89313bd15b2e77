"""The bound for a whole run in float64, against 60 digits."""

import mpmath
import numpy as np
from hypothesis import assume, example, given
from hypothesis import strategies as st

from adaboost_reference.bounds import training_bounds
from tests.oracles import TOLERANCE, numbered, run_script
from tests.properties.rounding import U
from tests.properties.strategies import etas, scripts, variants, wide_weights

mp = mpmath.mp.clone()
mp.dps = 60


def precise(values):
    return np.array([mp.mpf(value) for value in values.tolist()])


@given(st.integers(2, 4).flatmap(lambda k: scripts(k, weights=wide_weights)), etas, variants)
@example(([0, 0, 1], [1, 1, 1], [[1, 0, 1], [0, 1, 1], [0, 0, 0]]), 1.0, "samme")  # 40 rounds
@example(([0, 0, 1], [1, 1, 1e-3], [[1, 1, 1]]), 1.0, "samme")  # r near 1
@example(([0, 0, 1], [1, 1, 1], [[0, 0, 0], [1, 1, 0]]), 1.0, "samme")  # α = −∞
def test_boost_bound_float64(script, eta, variant):
    y, initial, y_hats = script
    options = {"sample_weight": initial, "eta": eta, "variant": variant, "rounds": 40}
    ensemble, rounds = run_script(y, y_hats, **options)
    assume(rounds)
    w = precise(rounds[0].weights)

    error = w[ensemble.predict(numbered(y)) != y].sum() / w.sum()
    reported = training_bounds(ensemble)[-1]

    if ensemble.stop == "perfect":
        assert error == 0 == reported
        return
    assume(min(played.next_weights.min() for played in rounds) > 1e-200 and reported < 1e200)
    alphas = precise(ensemble.alphas)
    T, A, d = len(alphas), abs(alphas).sum(), len(y) - 1
    rounding = 8 * U * T * (A + 5) + (2 * d + 1) * U * (1 / (1 - precise(ensemble.errors))).sum()
    assert error <= mp.exp(float(TOLERANCE) * A / 2 + rounding) * reported
    # The proof goes by the exponential loss, which leaves room for nothing but rounding.
    leads = alphas @ np.array([np.where(played.y_hat == y, 1, -1) for played in rounds])
    loss = w @ [mp.exp(-lead / 2) for lead in leads] / w.sum()
    assert loss <= mp.exp(rounding) * reported
