"""Exact numbers as an exercise's solution writes them."""

import math
from dataclasses import dataclass
from fractions import Fraction

from .._display.document import Math
from .._display.words import decimal

LARGEST_ROOT = 1000  # a larger square factor stays under the root, unless it is all that is left


@dataclass(frozen=True)
class Quantity:
    """A value, and its exact form if the key has one."""

    value: float
    exact: str | None = None

    def __str__(self) -> str:
        if self.exact is None:
            return decimal(self.value)
        return self.exact if self.exact.isdecimal() else f"{self.exact} ≈ {decimal(self.value)}"


def number(value: float | Fraction) -> Math:
    """A fraction as it is, and a float to four decimals."""
    return Math(str(value) if isinstance(value, Fraction) else decimal(value))


def as_vote(alpha: float, odds: Fraction | None, half: bool) -> Quantity:
    """An α or a sum of them, in the key's convention. `odds` is exp(α), if it is known exactly."""
    return Quantity(alpha / 2 if half else alpha, _logarithm(odds, half) if odds else None)


def _logarithm(value: Fraction, half: bool) -> str:
    """The logarithm of a fraction, or half of it, with its sign in front.

    >>> _logarithm(Fraction(3, 7), half=True)
    '-½ ln(7/3)'
    """
    if value == 1:
        return "0"
    if value < 1:
        return f"-{_logarithm(1 / value, half)}"
    whole = f"ln {value}" if value.denominator == 1 else f"ln({value})"
    return f"½ {whole}" if half else whole


def over_root(values: list[Fraction], square: Fraction) -> list[str]:
    """Each value divided by √square, with a whole number under the root.

    >>> over_root([Fraction(1, 2), Fraction(6)], Fraction(12))
    ['√3/12', '√3']
    """
    outside, inside = _root(square.numerator * square.denominator)
    return [_times_root(value * outside / square.numerator, inside) for value in values]


def _root(whole: int) -> tuple[int, int]:
    """a and b such that √whole = a√b."""
    outside = 1
    for factor in range(2, min(LARGEST_ROOT, math.isqrt(whole)) + 1):
        while whole % factor**2 == 0:
            whole //= factor**2
            outside *= factor
    root = math.isqrt(whole)
    return (outside * root, 1) if root**2 == whole else (outside, whole)


def _times_root(value: Fraction, inside: int) -> str:
    if inside == 1:
        return str(value)
    top = f"√{inside}" if value.numerator == 1 else f"{value.numerator}√{inside}"
    return top if value.denominator == 1 else f"{top}/{value.denominator}"
