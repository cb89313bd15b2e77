"""The stump search as a weak learner: the accelerator names cuts, and `plain.py` decides."""

from .._input.sample import Sample
from .._types import Codes, Floats
from ..stump import Stump, answers
from .accelerator import CutSearch
from .floors import LEAST_ERROR
from .plain import best_stump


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
