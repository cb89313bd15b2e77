"""What a key knows of its exercise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from .._display import words
from .._display.document import Column, Math
from .._input.sample import Sample
from .._input.tables import Table, as_table, column
from .._types import Floats, Labels, Learner, Mask, Predictor
from ..fit import variant_named
from ..stump import Cut, Stump, branches, every_cut


@dataclass(frozen=True, eq=False)
class Exercise:
    """The arguments of `solve`, checked."""

    X: object
    y: Labels
    sample: Sample
    table: Table | None  # X, if it is a table of numbers
    rows: Sequence[str]  # empty if there are too many to list
    features: Sequence[words.Feature]
    target: str | None
    learner: Learner[Predictor] | None
    eta: float
    variant: str
    exact_weights: Sequence[Fraction]  # the initial ones, if the key is in fractions
    half: bool

    @property
    def k(self) -> int:
        """The chance level is r = 1 − 1/k."""
        return variant_named(self.variant, len(self.sample.classes)).k

    @property
    def signed_classes(self) -> list[int]:
        """The positions of the classes that count as −1 and +1. The label + sorts before -."""
        return [1, 0] if str(self.sample.classes[0]).startswith("+") else [0, 1]

    @cached_property
    def cuts(self) -> tuple[list[Cut], Mask]:
        """Every cut of the table, and the rows in each of its branches."""
        X = as_table(self.table)
        cuts = every_cut(X, self.sample.present)
        return cuts, np.array([branches(column(X, j), at) for j, at in cuts])

    def rule(self, predictor: Predictor) -> str:
        """A predictor in words."""
        if isinstance(predictor, Stump) and self.table is not None:
            x = column(self.table, predictor.feature)
            return words.rule(predictor, self.features[predictor.feature], x)
        return words.name(predictor)

    def row_columns(self, predictor: Predictor | None = None) -> list[Column]:
        """Each row's label and features. Of more than two, only the one that a stump asks about."""
        shown = list(range(len(self.features))) if len(self.features) <= 2 else []
        if isinstance(predictor, Stump) and len(self.features) > 2:
            is_constant = predictor.left == predictor.right == predictor.missing
            shown = [] if is_constant else [predictor.feature]
        table = self.table
        columns = [_values(self.features[j], column(table, j)) for j in shown if table is not None]
        if self.target is not None:
            columns.append(Column(self.target, list(map(str, self.y.tolist()))))
        return columns


def _values(feature: words.Feature, x: Floats) -> Column:
    def cell(value: float) -> str:
        if math.isnan(value):
            return "missing"
        if feature.equals is None:
            return Math(words.in_full(value))
        return "yes" if value else "no"

    heading = feature.name if feature.equals is None else f"{feature.name} = {feature.equals}"
    return Column(heading, list(map(cell, x)))
