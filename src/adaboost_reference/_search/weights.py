"""How the rows' weights divide into classes."""

from functools import cached_property

import numpy as np

from .._input.sample import Sample
from .._types import Codes, Floats
from .plain import Classes


class Rows:
    """The training rows. Each has a weight in every layer, and is in one group.

    A class is one group's part of one layer. AdaBoost has one layer, and a group for each label.
    M2 gives a row weight in many classes, so it has one group, and a layer for each class.
    """

    def __init__(self, sample: Sample, layers: int) -> None:
        self.present = sample.present
        self.n_labels = len(sample.labels)
        self.group = sample.y if layers == 1 else Codes(np.zeros_like(sample.y))
        self.members = sample.members if layers == 1 else [np.arange(len(sample.y))]
        self.n_groups = len(self.members)
        self.n_classes = layers * self.n_groups


class Weights:
    """One round's weights, in three forms.

    Attributes:
        layers: By layer and row.
        classes: As the plain search takes them.
        total: By class.
    """

    def __init__(self, layers: Floats, rows: Rows) -> None:
        self.layers = layers
        self.classes: Classes = [(part, w.take(part)) for w in layers for part in rows.members]
        self.total = np.array([w.sum() for _, w in self.classes])

    @cached_property
    def by_row_falling(self) -> Floats:
        """The rows' weights over all layers, the heaviest first."""
        return np.sort(self.layers.sum(axis=0))[::-1]
