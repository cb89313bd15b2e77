"""Initial weights, read as the exercise means them: 0.1 is one tenth."""

import math
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

Weight = float | Fraction | Decimal | str

SIMPLE_DENOMINATOR = 10**6


def as_float(weight: Weight) -> float:
    """A positive number, or a string such as "0.1" or "1/3", in float64."""
    written = str(weight)
    with suppress(ValueError, ArithmeticError):
        value = float(Fraction(written) if "/" in written else written)
        if 0 < value < math.inf:
            return value
    raise ValueError(f"a weight must be a positive number, such as 0.1 or 1/3, got {written!r}")


def as_fraction(weight: Weight) -> Fraction:
    """A weight that `as_float` accepts, exactly."""
    fraction = Fraction(str(weight))
    # Python has already rounded the float 1/3, but only one simple fraction rounds to it.
    simple = fraction.limit_denominator(SIMPLE_DENOMINATOR)
    return simple if isinstance(weight, float) and float(simple) == weight else fraction
