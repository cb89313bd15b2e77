"""One round's weights, in the forms that the search needs."""

from functools import cached_property

import numpy as np

from .._input.sample import Sample
from .._types import Floats, Indices, Mask
from .plain import Classes


class Layers:
    """Weights by layer and row, and the classes that they fall into.

    AdaBoost has one layer, which the labels part into classes. M2 gives a row weight in many
    classes, so each class is a layer.

    Attributes:
        classes: As the plain search takes them.
        total: By class.
        signed: Whether any weight may be negative. If so, the first layer weighs the rows, and
            the terms of a cost are together no larger than that layer's sum.
    """

    def __init__(self, weights: Floats, sample: Sample, signed: bool = False) -> None:
        self.weights = weights
        self.signed = signed
        self._y = sample.y
        self.classes: Classes
        if len(weights) == 1:
            self.classes = [(rows, weights[0].take(rows)) for rows in sample.members]
            self.total = np.array([w.sum() for _, w in self.classes])
        else:
            every_row = np.arange(len(sample.y))
            self.classes = [(every_row, w) for w in weights]
            self.total = weights.sum(axis=1)

    def at(self, rows: Indices, counted: Mask) -> Floats:
        """Each class's weight on a table of rows, or 0 where a row is not counted."""
        if len(self.weights) > 1:
            return self.by_row.take(np.where(counted, rows, -1), axis=0).transpose(2, 0, 1)
        codes = np.arange(len(self.total), dtype=self._y.dtype)[:, None, None]
        in_class: Mask = self._y.take(rows) == codes
        return self.weights.take(rows) * (in_class & counted)

    @cached_property
    def by_row(self) -> Floats:
        """By row and layer, with one more row that has no weight."""
        table = np.zeros((len(self._y) + 1, len(self.weights)))
        table[:-1] = self.weights.T
        return table

    @cached_property
    def falling(self) -> Floats:
        """The rows' whole weights, the heaviest first."""
        return np.sort(self.weights[0] if self.signed else self.weights.sum(axis=0))[::-1]
