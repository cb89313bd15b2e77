"""The extensions' equations. In each of them a predictor's answer is a matter of degree.

Tables are by class and row, and `y` holds each row's class as a position in them.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from .._input import checks
from .._types import Array, Floats
from ..boosting import Outcome
from ..equations import ballot, normalize, predictor_weight
from . import inputs


@checks.raises_on_overflow
def graded_step(w: ArrayLike, loss: ArrayLike, eta: float) -> Outcome:
    r"""One round's $r$, $\alpha$ and next weights, when each weight has a loss in $[0, 1]$.

    $$
    r = \frac{\sum_i w_i \ell_i}{\sum_i w_i}, \qquad w_i \leftarrow w_i \exp(\alpha \ell_i)
    $$

    Figure 2 of Freund and Schapire (1997). $\alpha$ is (2), and the weights are then normalised.
    With losses of 0 and 1 this is (1) to (3). At $r = 0$ and $r = 1$ the weights stay as given.

    Examples:
        >>> graded_step([1, 1], loss=[0, 0.5], eta=1)
        (0.25, 1.0986122886681098, array([0.3660254, 0.6339746]))
    """
    w, loss = inputs.losses(w, loss)
    eta = checks.learning_rate(eta)

    r = float(np.sum(w * loss) / np.sum(w))
    if r == 0:
        return r, math.inf, w
    if r == 1:
        return r, -math.inf, w
    alpha = predictor_weight(r, eta)
    return r, alpha, normalize(w * np.exp(alpha * loss))


# AdaBoost.M2 weighs pairs of a row and a wrong label. `h` says how plausible each label is.


def pair_weights(w: Floats, y: Array, classes: Array) -> Floats:
    """M2's first weights, not normalised: each row's weight on each of its wrong labels."""
    return np.ravel(np.where(ballot(y, classes), 0.0, w))


def pseudo_losses(y: Array, h: Array) -> Floats:
    """For each pair, ½(1 − h(x, true label) + h(x, wrong label))."""
    h_true = np.sum(h * ballot(y, np.arange(len(h))), axis=0)
    losses: Floats = np.ravel((1 - h_true + h) / 2)
    return losses


def m2_step(w: Floats, y: Array, h: Array, eta: float, k: int) -> Outcome:
    """Steps 3 to 5 of Figure 4 of Freund and Schapire (1997)."""
    return graded_step(w, pseudo_losses(y, h), eta)


# Real AdaBoost has the labels −1 and +1, and each row gets a vote `f` of its own.


def real_vote(p: Floats, smoothing: float) -> Floats:
    """Half the log-odds of the second class: (2) for one row, in the ±1 convention."""
    f: Floats = (np.log(p[1] + smoothing) - np.log(p[0] + smoothing)) / 2
    return f


@checks.raises_on_overflow
def real_update(w: Floats, y: Floats, f: Floats, eta: float) -> Floats:
    """The next weights, not yet normalised. Their sum is the round's Z."""
    return w * np.exp(-eta * y * f)
