"""Features and labels with their names."""

from dataclasses import dataclass

import numpy as np

from .._display.words import Feature, named_features
from .._input.tables import Table
from .._types import Labels
from ..examples import Example
from ..worked.initial_weights import Weight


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


def from_example(example: Example) -> Dataset:
    """A worked example, with the features x, or x1, x2 and so on."""
    X = np.array(example.X, dtype=np.float64)
    return Dataset(X, Labels(np.array(example.y)), named_features(None, X.shape[1]), "y")
