"""The package's own fit, watched: a record of each round, and two more stops."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from .._display.document import Column, Math
from .._input.labels import decode
from .._run import HaltError, Settings
from .._types import Array, Floats
from ..boosting import Round
from ..bounds import z
from ..ensemble import Ensemble
from ..equations import update_weights
from ..fit import fit
from ..learners import BestOf, Candidate
from . import ties
from .exact import ExactRound, are_short, exact_round
from .notation import Quantity, as_vote, number, over_root
from .records import Choice, Exercise, WorkedRound
from .tally import Tally


class Working:
    """The records of one run."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.rounds: list[Round] = []  # only if the rows are listed
        self.records: list[WorkedRound] = []
        self.tally = Tally(exercise)
        self.choice = Choice()  # of a round that has not been kept
        self.own_stop: str | None = None
        self._exact: ExactRound | None = None
        self._tied_stumps = ties.TiedStumps(exercise) if ties.are_listed(exercise) else None

    def run(self, settings: Settings, until_correct: bool) -> Ensemble:
        """Fit, as `boost` does."""

        def keep(round: Round) -> None:
            self._record(round)
            settings.on_round(round)
            goes_on = len(self.records) < settings.rounds and math.isfinite(round.alpha)
            if until_correct and goes_on and np.all(self.tally.margins() > 0):
                self.own_stop = "correct"
                raise HaltError

        exercise = self.exercise
        ours = replace(settings, on_round=keep)
        return fit(
            exercise.X, exercise.sample, exercise.variant, exercise.learner, ours, self._begin
        )

    def _begin(self, w: Floats, y_hat: Array) -> None:
        """Replay a round in fractions, for as long as they are short, and note its choice."""
        exercise = self.exercise
        if exact_w := self._exact.next_weights if self._exact else exercise.exact_weights:
            exact = exact_round(exact_w, (y_hat != exercise.sample.y).tolist(), exercise.k)
            if not are_short([exact.odds or exact.r, *exact_w, *exact.next_weights]):
                self.own_stop = "digits"
                raise HaltError
            self._exact = exact
        if isinstance(exercise.learner, BestOf):
            self.choice = ties.among_given(exercise.learner, exercise.rows, w, self._exact)

    def _record(self, round: Round) -> None:
        exercise = self.exercise
        exact = self._exact
        odds = exact.odds if exact else None
        rule = exercise.rule(round.predictor)
        self.tally.add(round, odds)
        by_row = []
        if exercise.rows:
            self.rounds.append(replace(round, y_hat=decode(exercise.sample.labels, round.y_hat)))
            by_row = _by_row(exercise, self.rounds[-1], exact)
        if self._tied_stumps:
            self.choice = self._tied_stumps(round.weights, exact, rule)
        exact_r = exact_z = None
        if exact and odds:
            exact_r = str(exact.r)
            (exact_z,) = over_root([sum(exact.updated, Fraction(0))], odds)
        shows_half_alpha = len(exercise.sample.classes) == 2 and not exercise.half

        record = WorkedRound(
            j=len(self.records) + 1,
            rule=rule,
            is_given=isinstance(round.predictor, Candidate),
            choice=self.choice,
            r=Quantity(round.r, exact_r),
            alpha=as_vote(round.alpha, odds, exercise.half),
            half_alpha=number(round.alpha / 2) if shows_half_alpha else None,
            z=Quantity(0 if math.isinf(round.alpha) else z(round.r, round.alpha), exact_z),
            error=number(self.tally.error()),
            by_row=by_row,
        )
        self.records.append(record)
        self.choice = Choice()


def _by_row(exercise: Exercise, round: Round, exact: ExactRound | None) -> list[Column]:
    """Each row's answer and weights. A column of weights ends in its sum."""
    columns = exercise.row_columns(round.predictor)
    if exercise.target is not None:
        columns.append(Column("answer", list(map(str, round.y_hat.tolist()))))
    missed = ["yes" if is_missed else "" for is_missed in round.y_hat != exercise.y]
    columns.append(Column("missed", missed, is_words=True))

    source = exact or round
    columns.append(Column("weight", [*map(number, source.weights), Math("1")]))
    if math.isfinite(round.alpha):  # a perfect round leaves the weights as they are
        heading = "updated" if exercise.half else "after (3)"
        columns.append(Column(heading, _updated(exercise, round, exact)))
        columns.append(Column("normalised", [*map(number, source.next_weights), Math("1")]))
    return columns


def _updated(exercise: Exercise, round: Round, exact: ExactRound | None) -> list[Math]:
    """The ½·ln form differs from (3) only by the factor exp(−α/2) on every row."""
    if exact and exact.odds:
        fractions = [*exact.updated, sum(exact.updated, Fraction(0))]
        return list(map(Math, over_root(fractions, exact.odds if exercise.half else Fraction(1))))
    floats = update_weights(round.weights, exercise.y, round.y_hat, round.alpha)
    if exercise.half:
        with np.errstate(under="ignore"):
            floats = floats * np.exp(-round.alpha / 2)
    return list(map(number, [*floats, np.sum(floats)]))
