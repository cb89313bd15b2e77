"""Numbers and predictors in words."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np

from .._types import Floats, Predictor


@runtime_checkable
class AnyStump(Protocol):
    """The plain values of a stump. A branch holds a label, or a tuple of grades."""

    @property
    def feature(self) -> int: ...
    @property
    def threshold(self) -> float: ...
    @property
    def left(self) -> object: ...
    @property
    def right(self) -> object: ...
    @property
    def missing(self) -> object: ...


@dataclass(frozen=True)
class Feature:
    """A numeric column, or the test whether a text column equals one word."""

    name: str
    equals: str | None = None


def named_features(names: Iterable[str | Feature] | None, count: int) -> list[Feature]:
    """The columns of X by these names, or by those that textbooks use: x, or x1, x2 and so on."""
    if names is None:
        names = ["x"] if count == 1 else [f"x{j + 1}" for j in range(count)]
    features = [name if isinstance(name, Feature) else Feature(str(name)) for name in names]
    if len(features) != count:
        raise ValueError(f"features has {len(features)} names, but X has {count} columns")
    return features


def printable(text: str) -> str:
    """The text with its control characters written as escapes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str) -> str:
    """Such as 1 round, or 2 rounds."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def decimal(value: float) -> str:
    """Four decimals, as in the books, or an exponent where those would hide the value."""
    digits = f"{value:z.4f}" if value == 0 or 1e-3 <= abs(value) < 1e6 else f"{value:.3e}"
    return digits.replace("inf", "∞")


def in_full(value: float) -> str:
    """The fewest digits that give the value back."""
    return repr(float(value)).removesuffix(".0")


def rule(stump: AnyStump, feature: str | Feature, x: Floats | None = None) -> str:
    """A stump as one sentence about this feature.

    Given the feature's values `x`, the sentence leaves out what makes no difference to them.
    """
    if isinstance(feature, str):
        feature = Feature(feature)
    may_be_missing = x is None or bool(np.isnan(x).any())
    left, right, missing = map(_answer, (stump.left, stump.right, stump.missing))
    if left == right or math.isinf(stump.threshold):
        if missing == left or not may_be_missing:
            return f"always {left}"
        return f"{missing} if {feature.name} is missing, else {left}"
    if feature.equals is None:
        test = f"{feature.name} ≤ {in_full(_short_threshold(stump.threshold, x))}"
        sentence = f"{left} if {test}, else {right}"
    else:
        sentence = f"{right} if {feature.name} = {feature.equals}, else {left}"
    return f"{sentence}; {missing} if missing" if may_be_missing else sentence


def name(predictor: Predictor) -> str:
    """What to call a predictor that is not a stump. A model's method goes by the model's class."""
    owner = getattr(predictor, "__self__", predictor)
    return str(getattr(owner, "__name__", type(owner).__name__))


def _answer(branch: object) -> object:
    if isinstance(branch, tuple):
        return f"({', '.join(f'{grade:.2g}' for grade in branch)})"
    return branch


def _short_threshold(threshold: float, x: Floats | None) -> float:
    """A midpoint without its rounding noise, if that splits `x` in the same way."""
    short = float(f"{threshold:.13g}")
    return short if x is not None and np.array_equal(x <= short, x <= threshold) else threshold
