"""The accelerator's inequalities: for each cost, the least that a cut could cost.

The weights have the class as their first axis. In a bin's floor, `left` and `right` lie on their
sides of the cut for certain, and any part of `inside` may go either way.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .._types import Floats
from .plain import Cost, error


@dataclass(frozen=True)
class Criterion:
    """A cost with its floors. The cost must scale with the weights, and never fall as one grows.

    Attributes:
        cost: The cost of a branch.
        bin_floor: From `left`, `inside` and `right`, a lower bound on the two sides' cost. The
            default is the cost of `left` and `right` alone.
        underflow: More than a cost can lose to underflow, where no relative bound holds.
    """

    cost: Cost
    bin_floor: Callable[[Floats, Floats, Floats], Floats] | None = None
    underflow: float = 1e-320

    def without(self, total: Floats, weight: float) -> float:
        """The least cost after rows of this weight have left: a row costs at most its weight."""
        return float(self.cost(total)) - weight


def error_floor(left: Floats, inside: Floats, right: Floats) -> Floats:
    """The least error, if the rows inside could each go to the side that names their class.

    A class that the left side names loses its weight on the right, and the reverse. One that both
    sides name loses nothing, and any other loses all. The loop goes through the classes, and keeps
    the least loss so far for each set of sides that have a label.
    """
    whole = left + inside + right
    neither = whole[0]
    only_left = right[0]
    only_right = left[0]
    both: Floats = 0 * neither
    for label in range(1, len(whole)):
        one_more = np.minimum(only_left + left[label], only_right + right[label])
        both = np.minimum(np.minimum(both + whole[label], neither), one_more)
        only_left = np.minimum(only_left + whole[label], neither + right[label])
        only_right = np.minimum(only_right + whole[label], neither + left[label])
        neither = neither + whole[label]
    return both


LEAST_ERROR = Criterion(error, error_floor, underflow=0)  # sums do not underflow
