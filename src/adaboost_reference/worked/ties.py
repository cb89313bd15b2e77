"""The stumps that tie with the one that the search chose."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from .._input.labels import all_codes
from .._input.sample import Sample
from .._input.tables import Table, column
from .._search.plain import error
from .._types import Floats, Label
from ..equations import TOLERANCE
from ..stump import Stump, branches, every_cut

MAX_CELLS = 2000  # in a table whose every stump is tried again for the note on ties


class TiedStumps:
    """Every cut of a small table, ready to be weighed."""

    def __init__(self, X: Table, sample: Sample) -> None:
        self.X = X
        self._cuts = every_cut(X, sample.present)
        self._branches = np.array([branches(column(X, j), at) for j, at in self._cuts])
        self._in_class = sample.y == all_codes(sample.labels)[:, None]
        self._labels = sample.labels

    def __call__(self, w: Floats) -> Iterator[Stump]:
        """The stumps whose error ties with the least, in the order of the search."""
        weights = np.einsum("ci,tbi->cbt", w * self._in_class, self._branches)
        errors = np.sum(error(weights), axis=0)
        tied = errors <= np.min(errors) * (1 + TOLERANCE)
        for position in np.flatnonzero(tied):
            feature, threshold = self._cuts[position]
            lefts, rights, missings = map(self._heaviest, weights[:, :, position].T)
            for left in lefts or missings:
                # A branch with no row follows the left one, so that it adds no stump of its own.
                for right, missing in product(rights or [left], missings or [left]):
                    yield Stump(feature, threshold, left, right, missing)

    def _heaviest(self, weights: Floats) -> list[Label]:
        """The labels that a branch can name at the least cost."""
        tied = (weights > 0) & (weights >= np.max(weights) * (1 - TOLERANCE))
        labels: list[Label] = self._labels[tied].tolist()
        return labels
