"""Features and labels with their names."""

from dataclasses import dataclass

import numpy as np

from .._display.words import Feature, numbered_features
from .._input.tables import Table
from .._types import Labels
from ..examples import Example
from ..worked.initial_weights import Weight, as_float


@dataclass(frozen=True)
class Dataset:
    """What `boost` takes, and the names that the output gives to it."""

    X: Table
    y: Labels
    features: list[Feature]
    target: str
    rows: list[str] | None = None
    weights: list[Weight] | None = None
    answers: dict[str, Labels] | None = None  # each column, if it is a classifier's answers

    def float_weights(self) -> list[float] | None:
        """The initial weights as `boost` takes them."""
        return None if self.weights is None else list(map(as_float, self.weights))


def from_example(example: Example) -> Dataset:
    """A worked example, with the features x, or x1, x2 and so on."""
    X = np.array(example.X, dtype=np.float64)
    features = list(map(Feature, numbered_features(X.shape[1])))
    return Dataset(X, Labels(np.array(example.y)), features, "y")
