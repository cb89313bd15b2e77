"""The cuts that are still in the running, and the test that one of them wins.

Here a cost is the accelerator's estimate. The plain search finds a slightly different one. The
effect of that on a comparison of two costs is at most `margin` times their size, plus `slack`.
So, for the plain search:

- a cut above the ceiling, (1 + tolerance + margin) × the least cost + slack, does not tie with it;
- a cut up to (1 + tolerance − margin) × the lowest cost or floor − slack does tie with it.

The first cut that ties wins. If the first cut under the ceiling is sure to tie, or is the only one,
no other can win. Otherwise a cost lies at the very edge of the tolerance, which is rare, and the
plain search must see every cut under the ceiling.
"""

import math
from operator import attrgetter
from typing import NamedTuple

from .._types import Floats, Indices, Mask
from ..equations import TOLERANCE
from .bins import Bins


class Contender(NamedTuple):
    """The cut that follows a place. Contenders sort in the order that breaks ties."""

    feature: int
    place: int
    cost: float
    bins: Bins


class Batch(NamedTuple):
    """Places in one block, with their costs and the least of those."""

    bins: Bins
    places: Indices
    costs: Floats
    least: float

    def member(self, index: int) -> Contender:
        """One of the batch."""
        place = self.places.item(index)
        return Contender(self.bins.feature(place), place, self.costs.item(index), self.bins)

    def under(self, ceiling: float) -> Indices:
        """Which members cost no more than this."""
        return (self.costs.ravel() <= ceiling).nonzero()[0]

    def first(self, ceiling: float) -> Contender:
        """The first place under a ceiling that is not below the least cost."""
        under = self.under(ceiling)
        return self.member(under.item(self.places.take(under).argmin()))


class Contenders:
    """What one scan of the table has found so far.

    Attributes:
        least: The least cost of any cut, the constant included.
        ceiling: No cut that costs more can win.
    """

    def __init__(
        self, constant: float, margin: float, slack: float, underflow: float, open_ties: bool
    ) -> None:
        self._constant = constant
        self._margin = margin
        self._slack = slack
        self._underflow = underflow
        # Often every cut ties with the constant. Opening all their bins is slow, and seldom needed.
        self._unopened = math.inf if open_ties else constant * (1 - margin / 10)
        self._cuts: list[Batch] = []
        self._lower_to(constant)

    def add_cuts(self, bins: Bins, places: Indices, costs: Floats) -> None:
        """Take note of the cuts that follow these places."""
        least = costs.item(costs.argmin())
        if least < self.least:
            self._lower_to(least)
        if least <= self.ceiling:
            self._cuts.append(Batch(bins, places, costs, least))

    def worth_opening(self, floors: Floats) -> Mask:
        """Which bins might hold the winner."""
        return floors <= self.ceiling if self.ceiling < self._unopened else floors < self._unopened

    def certified(self) -> list[Contender] | None:
        """The few cuts from which the plain search picks the same winner, if that is certain."""
        lowest = min(self.least, self._unopened)
        sure_to_tie = lowest * (1 + TOLERANCE - self._margin) - self._slack
        sure_to_tie -= min(abs(lowest), self._underflow)
        if self._unopened <= self.ceiling:  # the constant comes first, and the plain search has it
            return [] if self._constant <= sure_to_tie else None

        leader = min(batch.first(self.ceiling) for batch in self._cuts)
        if leader.cost > sure_to_tie and sum(len(b.under(self.ceiling)) for b in self._cuts) > 1:
            return None
        if leader.cost == self.least:
            return [leader]
        # The constant might tie with the leader, but does not tie with the cheapest.
        cheapest = min(self._cuts, key=attrgetter("least"))
        return [leader, cheapest.first(self.least)]

    def under_the_ceiling(self) -> list[Contender]:
        """Every cut that was tried and might win, in order."""
        return sorted(batch.member(i) for batch in self._cuts for i in batch.under(self.ceiling))

    def _lower_to(self, least: float) -> None:
        self.least = least
        self.ceiling = least * (1 + TOLERANCE + self._margin) + self._slack + self._underflow
        self._cuts = [batch for batch in self._cuts if batch.least <= self.ceiling]
