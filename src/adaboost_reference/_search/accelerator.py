"""The accelerator: it leaves out the cuts that cannot win, and decides nothing else.

Each column is sorted once and cut into bins, whose size grows as √rows. A round then scans the
table, one block of columns at a time:

1. Skip a block whose values other than 0 weigh too little to beat the best cut so far.
2. Add up each class's weight in each bin. This is the one step that touches every value.
3. From those sums, find the cost of each cut between two bins.
4. Find each bin's floor: the least that a cut inside it could cost.
5. Open the few bins whose floor is low enough, and find the cost of each cut in them.

Rounding. A sum that is at most n additions deep errs by at most about n·2⁻⁵³ times the sum of its
terms' sizes. If no weight is negative, that error is relative, however tiny the sum is. A cost
scales with the weights and never falls as one grows, so it inherits the error: the `margin`. With
signed weights the error is a share of the whole weight instead: the `slack`. `contenders.py` says
how the two are used.
"""

import sys
from functools import lru_cache, partial

import numpy as np

from .._input.arrays import same_length
from .._input.sample import Sample
from .._input.tables import SparseTable, as_table, column
from .._types import Floats, Indices
from ..stump import Cut
from . import sums
from .bins import LARGEST_BIN, Bins
from .blocks import BATCH, CANCELLATION, ColumnBlock, blocks, parts
from .contenders import Contender, Contenders
from .floors import Criterion
from .layers import Layers
from .plain import Classes, best_cut

_NUMPY_DEPTH = 64  # of `np.sum`, which adds in pairs, and of the few steps in a cost

# The depth of a bin's sum. A bundle has two stages, and the zeros are a difference of two sums.
_ADDED = 2 * LARGEST_BIN
_SUBTRACTED = CANCELLATION * _NUMPY_DEPTH + (CANCELLATION - 1) * (LARGEST_BIN + sums.DEPTH)
# Signed sums may cancel freely. A side errs by its own bins, and by both terms of the zeros.
_SIGNED = LARGEST_BIN + _NUMPY_DEPTH + (LARGEST_BIN + sums.DEPTH)


def _rounding(in_bin: int, labels: int) -> float:
    """A bound on the errors of two costs, each from here against the plain search's."""
    here = in_bin + 2 * sums.DEPTH + labels  # along the bins, inside one, and over the labels
    plain = _NUMPY_DEPTH + labels
    return (here + plain) * sys.float_info.epsilon


class CutSearch:
    """Finds the cheapest cut by some criterion, for any weights by layer and row on one table."""

    def __init__(self, X: object, sample: Sample, criterion: Criterion, layers: int = 1) -> None:
        self.X = as_table(X)
        same_length("X", self.X.shape[0], "y", len(sample.y))
        # A round needs the winning column several times, and it may lie scattered in memory.
        self.values = lru_cache(maxsize=2)(partial(column, self.X))
        self._sample = sample
        self._criterion = criterion
        # Once glibc has freed an array this large (its limit is 32 MiB), it keeps twice as much.
        # Otherwise it hands a round's arrays back to the system, and page faults double the time.
        np.empty(min(8 * BATCH + 4 * layers * len(sample.y), 4_000_000))
        self._blocks = blocks(self.X, sample, layers)
        subtracts = layers > 1 or isinstance(self.X, SparseTable)
        self._margin = _rounding(_SUBTRACTED if subtracts else _ADDED, len(sample.labels))

    def __call__(self, w: Floats, cuts: list[Cut] | None = None) -> tuple[Cut, Floats]:
        """As `best_cut`. A shortlist is made if none is given."""
        found = self.shortlist(w) if cuts is None else (Layers(w, self._sample).classes, cuts)
        return best_cut(self.values, *found, self._criterion.cost)

    def shortlist(self, w: Floats) -> tuple[Classes, list[Cut]]:
        """The classes, and cuts from which the plain search picks what it would pick from all."""
        layers = Layers(w, self._sample)
        cuts = self.certified(layers, self._criterion)
        if cuts is None:
            contenders = self._scan(layers, self._criterion, open_ties=True)
            cuts = self._cuts(contenders.under_the_ceiling())
        return layers.classes, cuts

    def certified(self, layers: Layers, criterion: Criterion) -> list[Cut] | None:
        """A shortlist whose first cut wins, an empty one if the constant does, or None."""
        found = self._scan(layers, criterion, open_ties=False).certified()
        return None if found is None else self._cuts(found)

    def _cuts(self, found: list[Contender]) -> list[Cut]:
        return [(c.feature, c.bins.threshold(c.place, self.values(c.feature))) for c in found]

    def _scan(self, layers: Layers, criterion: Criterion, open_ties: bool) -> Contenders:
        margin = self._margin
        slack = 0.0
        if layers.signed:
            margin = 0.0
            slack = _rounding(_SIGNED, len(layers.total)) * layers.total[0] + criterion.underflow
        constant = float(criterion.cost(layers.total))
        contenders = Contenders(constant, margin, slack, criterion.underflow, open_ties)
        for block in self._blocks:
            if block.zeros:  # one branch holds them all
                others = layers.falling[: block.zeros.most_others].sum() * (1 + margin)
                if criterion.without(layers.total * (1 - margin), others) > contenders.ceiling:
                    continue
            _scan_block(block, layers, criterion, contenders)
        return contenders


def _scan_block(
    block: ColumnBlock, layers: Layers, criterion: Criterion, contenders: Contenders
) -> None:
    """Steps 2 to 5. The classes' weights lie `inside` each bin, or `outside` to either side."""
    bins = block.bins
    inside = block.weigh(layers)
    if block.zeros:
        block.zeros.add_to(inside, layers)
    missing = None  # the cost of each column's third branch, if there is one
    if bins.any_missing:
        missing = criterion.cost(sums.total(inside * bins.is_missing))
        inside *= ~bins.is_missing
    outside = sums.either_side(inside)
    before, after = criterion.cost(outside)

    if len(bins.barred):
        costs = before[1:] + after[:-1] + bins.barred
        contenders.add_cuts(bins, bins.last, costs if missing is None else costs + missing)
    if not bins.any_mixed:
        return

    floor = criterion.bin_floor
    floors = floor(outside[:, 0], inside, outside[:, 1]) if floor else before + after
    low = contenders.worth_opening(floors if missing is None else floors + missing)
    (candidates,) = (low & bins.is_mixed).ravel().nonzero()
    for chosen in parts(candidates, 1 + BATCH // (len(inside) * bins.size)):
        places, sides = _open(bins, chosen, outside, layers)
        before, after = criterion.cost(sides)
        costs = np.where(bins.is_inner_cut.take(places[:-1]), before[1:] + after[:-1], np.inf)
        if missing is not None:
            costs += missing[chosen % len(missing)]
        contenders.add_cuts(bins, places, costs)


def _open(bins: Bins, chosen: Indices, outside: Floats, layers: Layers) -> tuple[Indices, Floats]:
    """By step and bin: a place, and each class's weight on either side of it."""
    last = bins.last.take(chosen)
    steps = bins.first.take(chosen) + np.arange(bins.size)[:, None]
    places = np.minimum(steps, last)  # a short bin repeats its last place, with no weight
    inside = layers.at(bins.rows.take(places).astype(np.intp), steps <= last)
    beside = outside.reshape(len(inside), 2, -1)[:, :, chosen]
    inside[:, 0] += beside[:, 0]
    inside[:, -1] += beside[:, 1]
    return places, sums.either_side(inside)
