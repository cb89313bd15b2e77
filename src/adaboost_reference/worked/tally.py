"""The vote so far, on the exercise's own rows."""

from fractions import Fraction

import numpy as np

from .. import _scores
from .._display.document import Column, Math
from .._input.labels import all_codes
from .._types import Floats
from ..boosting import Round
from ..equations import ballot
from .exact import are_short
from .notation import as_vote, number
from .records import Exercise


class Tally:
    """The sums of α by class and row, from the answers that the rounds have already given."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._y = exercise.sample.y
        self._codes = all_codes(exercise.sample.classes)
        self._sums = np.zeros((len(self._codes), len(self._y)))
        self._total = 0.0
        self.rounds = 0
        # exp of the sums, since a sum of logarithms is the logarithm of a product
        self._products = np.full((len(self._codes), len(exercise.rows)), Fraction(1))

    def add(self, round: Round, odds: Fraction | None) -> None:
        """Count a round, whose answers are codes."""
        self.rounds += 1
        named = ballot(round.y_hat, self._codes)
        self._sums += np.where(named, round.alpha, 0.0)  # ∞ · 0 would be NaN
        self._total += abs(round.alpha)
        if odds and self._exercise.rows:
            self._products[named] *= odds

    def margins(self) -> Floats:
        """As `Ensemble.margins`."""
        votes = _scores.equalize_ties(self._sums, self._total)
        return _scores.margin(_scores.relative(votes, self._total), self._y)

    def error(self) -> float:
        """By the initial weights. Without labels, nothing settles a tied vote."""
        w = self._exercise.sample.w
        if self._exercise.target is None:
            return float(w @ (self.margins() <= 0))
        return float(w @ (_scores.elected(self._sums, self._total) != self._y))

    def by_row(self) -> list[Column]:
        """Each row's sums, answer, margin and verdict."""
        exercise = self._exercise
        votes = _scores.equalize_ties(self._sums, self._total)
        margins = self.margins()
        is_tied = np.sum(votes == np.max(votes, axis=0), axis=0) > 1
        verdicts = np.where(is_tied, "tie", np.where(margins > 0, "right", "wrong")).tolist()

        columns = [*exercise.row_columns(), *self._sum_columns(votes)]
        if exercise.target is not None:
            answers = exercise.sample.classes[np.argmax(votes, axis=0)]
            columns.append(Column(Math("H(x)"), list(map(str, answers.tolist()))))
        columns.append(Column("margin", list(map(number, margins))))
        return [*columns, Column("", verdicts, is_words=True)]

    def _sum_columns(self, votes: Floats) -> list[Column]:
        """Two classes share one signed sum, and more have one each."""
        exercise = self._exercise
        headings = [f"vote for {label}" for label in exercise.sample.classes.tolist()]
        products = self._products
        if len(votes) == 2:
            negative, positive = exercise.signed_classes
            signs = np.where((self._y == negative) & (exercise.target is None), -1, 1)
            headings = [Math("y·f(x)" if exercise.target is None else "f(x)")]
            votes = signs * (votes[[positive]] - votes[[negative]])
            products = (products[[positive]] / products[[negative]]) ** signs
        columns = []
        for heading, sums, odds in zip(headings, votes, products, strict=True):
            written = [as_vote(*each, exercise.half) for each in zip(sums, odds, strict=True)]
            decimals = [number(each.value) for each in written]
            is_exact = exercise.exact_weights and np.isfinite(sums).all() and are_short(odds)
            logarithms = [Math(str(each.exact)) for each in written]
            columns.append(Column(heading, logarithms if is_exact else decimals))
            if is_exact and len(self._codes) == 2:
                columns.append(Column(Math("≈"), decimals))
        return columns
