"""The stump search as a weak learner: the accelerator names cuts, and `plain.py` decides."""

from functools import lru_cache, partial

from .._input.arrays import same_length
from .._input.sample import Sample
from .._input.tables import as_table, column
from .._types import Codes, Floats
from ..stump import Cut, Stump, answers
from .accelerator import Accelerator
from .contenders import Contender
from .floors import LEAST_ERROR, Criterion
from .layers import Layers
from .plain import Classes, best_cut, best_stump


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
        self._sample = sample
        self._criterion = criterion
        self._accelerator = Accelerator(self.X, sample, layers)

    def __call__(self, w: Floats, cuts: list[Cut] | None = None) -> tuple[Cut, Floats]:
        """As `best_cut`, for weights by layer and row. A shortlist is made if none is given."""
        classes, cuts = (
            self.shortlist(w) if cuts is None else (Layers(w, self._sample).classes, cuts)
        )
        return best_cut(self.values, classes, cuts, self._criterion.cost)

    def shortlist(self, w: Floats) -> tuple[Classes, list[Cut]]:
        """The weights as the plain search takes them, and the cuts that it must see."""
        layers = Layers(w, self._sample)
        return layers.classes, self._cuts(self._accelerator.shortlist(layers, self._criterion))

    def certified(self, signed: Floats, criterion: Criterion) -> list[Cut] | None:
        """As `Accelerator.certified`, from signed layers that give the same costs."""
        found = self._accelerator.certified(Layers(signed, self._sample, signed=True), criterion)
        return None if found is None else self._cuts(found)

    def _cuts(self, found: list[Contender]) -> list[Cut]:
        return [(c.feature, c.bins.threshold(c.place, self.values(c.feature))) for c in found]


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
