"""The figures about more than two classes."""

import warnings

import numpy as np

import adaboost_reference as ab
from adaboost_reference._types import Array
from adaboost_reference.boosting import step
from adaboost_reference.bounds import z
from adaboost_reference.extensions import boost_m2

from .charts import PALETTE, Axis, Colour, Plot, legend
from .curves import by_round


def samme_factors() -> str:
    """SAMME's Z against r for several K, from near 0 to the error of a random guess."""
    plot = Plot(Axis("r", 0, 1, [0, 0.25, 0.5, 0.75, 1]), Axis("Z", 0.4, 1.8, [0.5, 1, 1.5]))
    colours = dict(zip((2, 3, 10), PALETTE, strict=False))
    pieces = [plot.line([0, 1], [1, 1], "ink", dashed=True)]
    for k, colour in colours.items():
        rs = ((1 - 1 / k) * np.linspace(0.05, 1, 40) ** 2).tolist()  # denser where Z is steep
        pieces.append(plot.line(rs, [_samme_factor(r, k) for r in rs], colour))
        pieces.append(plot.dot(1 / k, _samme_factor(1 / k, k), colour, 5))
    return plot.html(*pieces) + legend(*((f"K = {k}", colour) for k, colour in colours.items()))


def _samme_factor(r: float, k: int) -> float:
    """One round on two rows, of which the missed one has the weight r."""
    _, alpha, _ = step(np.array([r, 1 - r]), np.array([0, 0]), np.array([1, 0]), 1, k)
    return z(r, alpha)


def runs(X: object, y: Array, rounds: int) -> dict[str, ab.Ensemble]:
    """The best stumps, boosted by M1, SAMME and M2."""
    with warnings.catch_warnings(action="ignore", category=ab.StoppedEarlyWarning):
        return {
            "M1": ab.boost(X, y, rounds=rounds, variant="m1"),
            "SAMME": ab.boost(X, y, rounds=rounds),
            "M2": boost_m2(X, y, rounds=rounds),
        }


def training_errors(X: Array, y: Array, rounds: int = 500) -> str:
    """The training error of stumps under M1, SAMME and M2. A dot marks where each run ends."""
    plot = Plot(
        Axis("round (logarithmic)", 1, rounds, [1, 10, 100, rounds], log=True),
        Axis("training error", 0, 0.7, [0, 0.2, 0.4, 0.6]),
    )
    colours: dict[str, Colour] = {"M1": "orange", "SAMME": "blue", "M2": "green"}
    pieces = []
    for name, ensemble in runs(X, y, rounds).items():
        errors = [float(np.mean(y_hat != y)) for y_hat in ensemble.staged_predict(X)]
        pieces.append(by_round(plot, errors, colours[name]))
        pieces.append(plot.dot(len(errors), errors[-1], colours[name], 5))
    return plot.html(*pieces) + legend(*colours.items())
