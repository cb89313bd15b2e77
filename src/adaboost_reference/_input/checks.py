"""Named preconditions, so that the formulas stay bare.

A check returns its arguments as NumPy values that equal them, or raises an error that names the
cause.
"""

import functools
import math
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import zip_longest
from numbers import Integral, Real
from typing import ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .._types import Floats, Labels
from .arrays import as_floats, one_per_row, same_length
from .labels import as_labels, comparable, holds_strings, require_known
from .tables import Table, as_table

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# In a browser, WebAssembly does not tell NumPy of an overflow.
_NO_OVERFLOW_FLAG = sys.platform == "emscripten"


def raises_on_overflow(formula: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make float64 overflow an OverflowError. Division by zero gives its limit, as in (2)."""
    strict = np.errstate(over="raise", invalid="raise", divide="ignore", under="ignore")(formula)

    @functools.wraps(formula)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            result = strict(*args, **kwargs)
        except FloatingPointError as error:
            raise OverflowError(f"{formula.__name__} overflows float64: {error}") from None
        if _NO_OVERFLOW_FLAG and isinstance(result, np.ndarray) and not np.isfinite(result).all():
            raise OverflowError(f"{formula.__name__} overflows float64")
        return result

    return checked


def number(name: str, value: float) -> np.float64:
    """Any real number or float, in float64."""
    if not isinstance(value, float | Real):
        raise ValueError(f"{name} must be a number, got {value!r}")
    try:
        return np.float64(value)
    except OverflowError:
        raise ValueError(f"{name} is too large for float64") from None


def positive(name: str, value: float) -> np.float64:
    """0 < value < ∞."""
    converted = number(name, value)
    if not 0 < converted < math.inf:
        raise ValueError(f"{name} must be positive and finite, got {value}")
    return converted


def error_rate(r: float) -> np.float64:
    """0 ≤ r ≤ 1."""
    converted = number("r", r)
    if not 0 <= converted <= 1:
        raise ValueError(f"r must be between 0 and 1, got {r}")
    return converted


def learning_rate(eta: float) -> np.float64:
    """0 < η < ∞."""
    return positive("eta", eta)


def finite_alpha(alpha: float) -> np.float64:
    """−∞ < α < ∞."""
    converted = number("alpha", alpha)
    if not math.isfinite(converted):
        raise ValueError(f"alpha must be finite, got {alpha}")
    return converted


def exponent(alpha: float, y: Labels, y_hat: Labels) -> np.float64:
    """α is a number, and is +∞ only where no row is missed."""
    converted = number("alpha", alpha)
    if math.isnan(converted):
        raise ValueError("alpha must be a number, got nan")
    if converted == math.inf and (y_hat != y).any():
        raise OverflowError("alpha is inf, so the weight of a missed row overflows float64")
    return converted


def count(name: str, value: int, least: int) -> int:
    """A whole number, at least `least`."""
    if not isinstance(value, int | Integral) or value < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, got {value!r}")
    return int(value)


def choice(name: str, value: object, choices: Collection[str]) -> None:
    """One of these strings."""
    if not isinstance(value, str) or value not in choices:
        *others, last = map(repr, choices)
        raise ValueError(f"{name} must be {', '.join(others)} or {last}, got {value!r}")


def weights(w: ArrayLike, name: str = "w") -> Floats:
    """One finite weight per row, none negative and not all zero."""
    array = one_per_row(name, as_floats(name, w))
    # argmin and argmax find a NaN too, at a fraction of the call overhead of min and max.
    heaviest = array.argmax()
    for row in (array.argmin(), heaviest):
        if not 0 <= array.item(row) < math.inf:
            raise ValueError(f"{name}[{row}] is {array[row]}: weights must be finite, not negative")
    if array.item(heaviest) == 0:
        raise ValueError(f"{name} is all zero: at least one weight must be positive")
    return array


def rows(w: ArrayLike, y: ArrayLike, y_hat: ArrayLike) -> tuple[Floats, Labels, Labels]:
    """Weights, labels and predictions that describe the same rows."""
    w = weights(w)
    labels = as_labels(y)
    answers = as_labels(y_hat, "y_hat")
    same_length("w", len(w), "y", len(labels))
    same_length("y_hat", len(answers), "y", len(labels))
    if holds_strings(labels) != holds_strings(answers):
        raise ValueError("y and y_hat must both hold numbers or both hold strings")
    return w, labels, comparable(answers, labels)


def weighted_table(X: object, y: ArrayLike, w: ArrayLike) -> tuple[Table, Labels, Floats]:
    """A table with a label and a weight for each row."""
    w, labels, _ = rows(w, y, y)
    table = as_table(X)
    same_length("X", table.shape[0], "y", len(labels))
    return table, labels, w


def voters(
    alphas: ArrayLike, y_hats: Iterable[ArrayLike], classes: ArrayLike
) -> tuple[Floats, Iterator[Labels], Labels]:
    """One α per predictor, at most one infinite, and answers that are among distinct classes."""
    alphas = one_per_row("alphas", as_floats("alphas", alphas))
    if np.isnan(alphas).any() or np.isinf(alphas).sum() > 1:
        raise ValueError(f"alphas must be numbers, at most one of them infinite, got {alphas}")
    labels = as_labels(classes, "classes")
    if len(set(labels.tolist())) < len(labels):
        raise ValueError(f"classes must be distinct, got {labels}")
    if not isinstance(y_hats, Iterable):
        raise ValueError(f"y_hats must hold each predictor's answers, got {y_hats!r}")
    return alphas, _answers(y_hats, len(alphas), labels), labels


def _answers(y_hats: Iterable[ArrayLike], predictors: int, classes: Labels) -> Iterator[Labels]:
    """One predictor at a time, so that a long run's answers are never all in memory."""
    length = 0
    for j, y_hat in zip_longest(range(predictors), y_hats):
        if j is None or y_hat is None:
            raise ValueError(f"y_hats must hold the answers of {predictors} predictors, one per α")
        name = f"y_hats[{j}]"
        answers = as_labels(y_hat, name)
        length = length or len(answers)
        same_length(name, len(answers), "y_hats[0]", length)
        if holds_strings(answers) == holds_strings(classes):
            answers = comparable(answers, classes)
        require_known(name, answers, np.any(answers == classes[:, None], axis=0), classes)
        yield answers
