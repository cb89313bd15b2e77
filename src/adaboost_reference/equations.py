"""AdaBoost's equations, one function each: (1) to (3), the normalisation, and the vote (4).

They are Equations 7-1 to 7-4 of Géron, *Hands-On Machine Learning*, 2nd edition. `w` holds the
rows' weights, `y` their labels and `y_hat` one predictor's answers. The proofs in tests/proofs
read the formulas from this file.
"""

from collections.abc import Iterable
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from ._input import checks
from ._types import Array, Ballot, Floats, Indices, Mask

TOLERANCE = 1e-12  # relative; what counts as equal, so that rounding does not settle a true tie


@checks.raises_on_overflow
def weighted_error(w: ArrayLike, y: ArrayLike, y_hat: ArrayLike) -> float:
    r"""The share of the weight that lies on the rows the predictor misses.

    $$
    r = \frac{\sum_{i:\,\hat y_i \ne y_i} w_i}{\sum_i w_i} \tag{1}
    $$

    Géron's Equation 7-1. The weights are finite, not negative and not all zero; their scale is
    free.

    Examples:
        >>> weighted_error([2, 1, 1], y=[0, 1, 0], y_hat=[0, 0, 0])
        0.25
    """
    w, y, y_hat = checks.rows(w, y, y_hat)

    return float(np.sum(w * (y_hat != y)) / np.sum(w))


@checks.raises_on_overflow
def predictor_weight(r: float, eta: float = 1.0) -> float:
    r"""The weight that a predictor with error `r` gets in the vote.

    $$
    \alpha = \eta \log \frac{1 - r}{r} \tag{2}
    $$

    Géron's Equation 7-2, with the natural logarithm, for $0 \le r \le 1$ and a learning rate
    $\eta > 0$. The result is $+\infty$ at $r = 0$ and $-\infty$ at $r = 1$.

    Examples:
        >>> [round(predictor_weight(r), 4) for r in (0.25, 0.5, 0.75)]
        [1.0986, 0.0, -1.0986]
    """
    r = checks.error_rate(r)
    eta = checks.learning_rate(eta)

    return float(eta * np.log((1 - r) / r))


@checks.raises_on_overflow
def update_weights(w: ArrayLike, y: ArrayLike, y_hat: ArrayLike, alpha: float) -> Floats:
    r"""New weights, not yet normalised, in which only the missed rows have changed.

    $$
    w_i \leftarrow \begin{cases}
    w_i & \text{if } \hat y_i = y_i \\
    w_i \exp(\alpha) & \text{if } \hat y_i \ne y_i
    \end{cases} \tag{3}
    $$

    Géron's Equation 7-3. $\alpha$ may have either sign.

    Examples:
        >>> update_weights([2, 1, 1], y=[0, 1, 0], y_hat=[0, 0, 0], alpha=np.log(3))
        array([2., 3., 1.])
    """
    w, y, y_hat = checks.rows(w, y, y_hat)
    alpha = checks.exponent(alpha, y, y_hat)

    return w * np.where(y_hat == y, 1.0, np.exp(alpha))


@checks.raises_on_overflow
def normalize(w: ArrayLike) -> Floats:
    r"""The same weights, scaled to sum to 1. Géron says this in words, after Equation 7-3.

    $$
    w_i \leftarrow \frac{w_i}{\sum_l w_l}
    $$

    Examples:
        >>> normalize([2, 1, 1])
        array([0.5 , 0.25, 0.25])
    """
    w = checks.weights(w)

    return w / np.sum(w)


@checks.raises_on_overflow
def vote(alphas: ArrayLike, y_hats: Iterable[ArrayLike], classes: ArrayLike) -> Array:
    r"""For each row, the class to which the predictors give the most $\alpha$.

    $$
    \hat y(x) = \operatorname*{argmax}_c \sum_{j:\,\hat y_j(x) = c} \alpha_j \tag{4}
    $$

    Géron's Equation 7-4. `y_hats` holds each predictor's answers. A tie goes to the first of
    `classes`. They are all needed: a negative $\alpha$ can elect a class that nobody named.

    Examples:
        >>> vote([0.7, 1.1], y_hats=[[0, 0, 0], [0, 1, 1]], classes=[0, 1])
        array([0, 1, 1])
    """
    alphas, y_hats, classes = checks.voters(alphas, y_hats, classes)

    return classes[elect(alphas, (ballot(y_hat, classes) for y_hat in y_hats))]


def ballot(y_hat: Array, classes: Array) -> Mask:
    """One predictor's answers as a table by class and row: true for the class that it names."""
    named: Mask = y_hat == classes[:, None]
    return named


def elect(alphas: Floats, ballots: Iterable[Ballot]) -> Indices:
    """Add up the ballots, each times its α, and give the position of each row's winning class."""
    alphas = finite_alphas(alphas)
    votes = reduce(np.add, (alpha * h for alpha, h in zip(alphas, ballots, strict=True)))
    return winner(votes, np.sum(np.abs(alphas)))


def winner(votes: Floats, scale: float | Floats) -> Indices:
    """The first class whose vote ties with the largest. `scale` is how large a vote can be."""
    tied = votes >= np.max(votes, axis=0) - TOLERANCE * scale
    first: Indices = np.argmax(tied, axis=0)
    return first


def finite_alphas(alphas: Floats) -> Floats:
    """The same vote in finite numbers. An infinite α outweighs all others, so it votes alone."""
    infinite = np.isinf(alphas)
    if np.any(infinite):
        return np.where(infinite, np.sign(alphas), 0.0)
    return alphas
