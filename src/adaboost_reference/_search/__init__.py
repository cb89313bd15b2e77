"""The stump search as a weak learner: the accelerator names cuts, and `plain.py` decides."""

from functools import lru_cache, partial

from .._input.arrays import same_length
from .._input.sample import Sample
from .._input.tables import as_table, column
from .._types import Codes, Floats
from ..stump import Cut, Stump, answers
from .accelerator import Accelerator
from .floors import LEAST_ERROR, Criterion
from .plain import Classes, best_cut, best_stump
from .weights import Rows, Weights


class CutSearch:
    """Finds the cheapest cut by some criterion, for any weights on one table.

    With one layer of weights the classes are the labels. With several, each layer is a class.

    Attributes:
        X: The checked table.
        values: From a feature to its value on every row.
    """

    def __init__(self, X: object, sample: Sample, criterion: Criterion, layers: int = 1) -> None:
        self.X = as_table(X)
        same_length("X", self.X.shape[0], "y", len(sample.y))
        # A round needs the winning column several times, and it may lie scattered in memory.
        self.values = lru_cache(maxsize=2)(partial(column, self.X))
        self._cost = criterion.cost
        self._rows = Rows(sample, layers)
        self._accelerator = Accelerator(self.X, self._rows, criterion)

    def __call__(self, w: Floats) -> tuple[Cut, Floats]:
        """As `best_cut`, for weights by layer and row."""
        return best_cut(self.values, *self.shortlist(w), self._cost)

    def shortlist(self, w: Floats) -> tuple[Classes, list[Cut]]:
        """The weights as the plain search takes them, and the cuts that it must see."""
        weights = Weights(w, self._rows)
        cuts = [
            (cut.feature, cut.bins.threshold(cut.place, self.values(cut.feature)))
            for cut in self._accelerator.shortlist(weights)
        ]
        return weights.classes, cuts


class StumpSearch:
    """Finds the least-error stump for any weights on one table."""

    def __init__(self, X: object, sample: Sample) -> None:
        self._search = CutSearch(X, sample, LEAST_ERROR)
        self._labels = sample.labels
        self.X = self._search.X

    def __call__(self, w: Floats) -> tuple[Stump, Codes]:
        """The best stump for these weights, and its answers as codes."""
        values = self._search.values
        classes, cuts = self._search.shortlist(w[None])
        stump = best_stump(values, classes, cuts, self._labels)
        return stump, answers(stump, values(stump.feature), self._labels)
