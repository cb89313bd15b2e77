"""The kept predictors and their vote: predictions, probabilities and margins, at any stage."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike

from . import _scores
from ._input.arrays import same_length
from ._input.labels import all_codes, decode, encode
from ._input.learner import OUTPUT
from ._input.tables import Columns, Table, as_table, by_columns, column, row_count
from ._run import REASONS, Kept
from ._types import Ballot, Codes, Floats, Labels, P
from .equations import ballot, elect
from .stump import Stump, answers


@dataclass(frozen=True, eq=False, kw_only=True)
class Ensemble(Kept[P]):
    r"""The result of `boost`: the kept predictors and their vote. It pickles if they do.

    Each `staged_` method yields its result after round 1, 2 and so on, in one pass.

    Attributes:
        classes: The labels that had initial weight, sorted.
        predictors: The predictor of each kept round.
        errors: The $r$ of each kept round.
        alphas: The $\alpha$ of each kept round.
        stop: Why the run ended.
        variant: The name of the variant that ran.

    Examples:
        >>> from adaboost_reference import boost
        >>> X, y = [[0], [1], [2]], [0, 1, 0]
        >>> [int(sum(y_hat != y)) for y_hat in boost(X, y, rounds=3).staged_predict(X)]
        [1, 1, 0]
    """

    classes: Labels
    variant: str
    _shares: Floats = field(repr=False)  # of the initial weight, by class
    _columns: Columns = field(repr=False)
    _exact_stumps: bool = field(repr=False)  # whether the predictors are the search's own

    def predict(self, X: object) -> Labels:
        """Each row's class by (4). With no round, the class with the most initial weight."""
        if not self.predictors:
            return decode(self.classes, np.full(self._row_count(X), np.argmax(self._shares)))
        return decode(self.classes, elect(self.alphas, self._ballots(X)))

    def votes(self, X: object) -> Floats:
        r"""The sum of $\alpha_j$ for each row and class, with ties made exact."""
        if not self.predictors:
            return np.zeros((self._row_count(X), len(self.classes)))
        return _scores.equalize_ties(reduce(np.add, self._votes_by_round(X)), self._total()).T

    def predict_proba(self, X: object) -> Floats:
        """The softmax of the votes, for each row and class. With no round, the class shares."""
        votes = self.votes(X)
        if not self.predictors:
            return np.tile(self._shares, (len(votes), 1))
        return _scores.softmax(votes.T).T

    def margins(self, X: object, y: ArrayLike) -> Floats:
        r"""The true class's vote minus the largest other, divided by $\sum_j |\alpha_j|$."""
        codes = self._true_codes(X, y)
        return _scores.margin(_scores.relative(self.votes(X).T, self._total()), codes)

    def staged_predict(self, X: object) -> Iterator[Labels]:
        """`predict` after each round."""
        return (decode(self.classes, _scores.elected(*stage)) for stage in self._stages(X))

    def staged_votes(self, X: object) -> Iterator[Floats]:
        """`votes` after each round."""
        return (_scores.equalize_ties(*stage).T for stage in self._stages(X))

    def staged_predict_proba(self, X: object) -> Iterator[Floats]:
        """`predict_proba` after each round."""
        return (_scores.softmax(votes.T).T for votes in self.staged_votes(X))

    def staged_margins(self, X: object, y: ArrayLike) -> Iterator[Floats]:
        """`margins` after each round."""
        codes = self._true_codes(X, y)
        stages = zip(self.staged_votes(X), self._totals(), strict=True)
        return (_scores.margin(_scores.relative(votes.T, total), codes) for votes, total in stages)

    def _stages(self, X: object) -> Iterator[tuple[Floats, float]]:
        return zip(accumulate(self._votes_by_round(X)), self._totals(), strict=True)

    def _total(self) -> float:
        return float(np.sum(np.abs(self.alphas)))

    def _totals(self) -> Iterator[float]:
        return accumulate(np.abs(self.alphas).tolist())

    def _votes_by_round(self, X: object) -> Iterator[Floats]:
        """Each round's own votes, by class and row."""
        for alpha, h in zip(self.alphas, self._ballots(X), strict=True):
            yield np.where(h, alpha, 0.0) if math.isinf(alpha) else alpha * h  # ∞ · 0 is NaN

    def _ballots(self, X: object) -> Iterator[Ballot]:
        """Each predictor's answers, by class and row. The extensions' ballots are graded."""
        table = self._table(X)
        for predictor in self.predictors:
            if table is not None and isinstance(predictor, Stump):
                y_hat = answers(predictor, column(table, predictor.feature), self.classes)
            else:
                y_hat = encode(self.classes, predictor(X), OUTPUT)
                same_length(OUTPUT, len(y_hat), "X", row_count(X))
            yield ballot(y_hat, all_codes(self.classes))

    def _row_count(self, X: object) -> int:
        self._table(X)
        return row_count(X)

    def _table(self, X: object) -> Table | None:
        """Check the columns of `X`. The search's own stumps share one checked table."""
        table = by_columns(as_table(X)) if self._exact_stumps else None
        self._columns.require(Columns.of(X, table))
        return table

    def _true_codes(self, X: object, y: ArrayLike) -> Codes:
        codes = encode(self.classes, y, "y")
        same_length("X", row_count(X), "y", len(codes))
        return codes

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from ._display.notebook import ensemble_bundle

        summary = f"({self.variant}, {len(self.classes)} classes): {REASONS[self.stop]}."
        rounds = list(zip(self.errors, self.alphas, self.predictors, strict=True))
        return ensemble_bundle(summary, rounds, self._columns.names)

    def __setstate__(self, state: dict[str, object]) -> None:
        # Release 0.1.0 stored the variant under a private name.
        for name, value in state.items():
            vars(self)["variant" if name == "_variant" else name] = value
        # For an Arrow table it stored the printed columns in place of their names.
        if any(name.startswith("[\n") for name in self._columns.names or ()):
            vars(self)["_columns"] = Columns(self._columns.count, None)
