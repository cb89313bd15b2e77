"""The package's own fit, watched: a record of each round, and two more stops."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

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
from .exact import ExactRound, are_short, exact_round
from .notation import Quantity, as_vote, number, over_root
from .records import Exercise
from .tally import Tally
from .ties import Choice, among_given, among_stumps, are_listed


class WorkedRound:
    """All that the key says of a kept round. Fractions or decimals, and α or α/2, are settled here.

    Its ties and its table are slow to work out, so they wait until they are shown.
    """

    def __init__(
        self, exercise: Exercise, round: Round, exact: ExactRound | None, given: Choice, vote: Tally
    ) -> None:
        self.j = vote.rounds  # counted from 1
        self.error = number(vote.error())
        self.rule = exercise.rule(round.predictor)
        self.is_given = isinstance(round.predictor, Candidate)  # then the rule is its name
        odds = exact.odds if exact else None
        exact_z = over_root([sum(exact.updated, Fraction(0))], odds)[0] if exact and odds else None
        self.r = Quantity(round.r, str(exact.r) if exact and odds else None)
        self.alpha = as_vote(round.alpha, odds, exercise.half)
        self.z = Quantity(0 if math.isinf(round.alpha) else z(round.r, round.alpha), exact_z)
        shows_half_alpha = len(exercise.sample.classes) == 2 and not exercise.half
        self.half_alpha = number(round.alpha / 2) if shows_half_alpha else ""
        # The weights are kept only if the rows are listed.
        self.round = round if exercise.rows else None
        self._exact = exact if exercise.rows else None
        self._exercise = exercise
        self._given = given

    @cached_property
    def choice(self) -> Choice:
        """What else the round could have taken."""
        if self.round and are_listed(self._exercise):
            return among_stumps(self._exercise, self.round.weights, self._exact, self.rule)
        return self._given

    def by_row(self) -> list[Column]:
        """Each listed row's answer and weights. A column of weights ends in its sum."""
        exercise, round = self._exercise, self.round
        if round is None:
            return []
        columns = exercise.row_columns(round.predictor)
        if exercise.target is not None:
            columns.append(Column("answer", list(map(str, round.y_hat.tolist()))))
        missed = ["yes" if is_missed else "" for is_missed in round.y_hat != exercise.y]
        columns.append(Column("missed", missed, is_words=True))

        source = self._exact or round
        columns.append(Column("weight", [*map(number, source.weights), Math("1")]))
        if math.isfinite(round.alpha):  # a perfect round leaves the weights as they are
            heading = "updated" if exercise.half else "after (3)"
            columns.append(Column(heading, _updated(exercise, round, self._exact)))
            columns.append(Column("normalised", [*map(number, source.next_weights), Math("1")]))
        return columns


class Working:
    """The records of one run."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.records: list[WorkedRound] = []
        self.tally = Tally(exercise)
        self.given = Choice()  # of a round that has not been kept
        self.own_stop: str | None = None
        self._exact: ExactRound | None = None

    def run(self, settings: Settings, until_correct: bool) -> Ensemble:
        """Fit, as `boost` does."""
        exercise, sample = self.exercise, self.exercise.sample

        def keep(round: Round) -> None:
            self.tally.add(round, self._exact.odds if self._exact else None)
            named = replace(round, y_hat=decode(sample.labels, round.y_hat))
            self.records.append(WorkedRound(exercise, named, self._exact, self.given, self.tally))
            self.given = Choice()
            settings.on_round(round)
            goes_on = len(self.records) < settings.rounds and math.isfinite(round.alpha)
            if until_correct and goes_on and np.all(self.tally.margins() > 0):
                self.own_stop = "correct"
                raise HaltError

        ours = replace(settings, on_round=keep)
        return fit(exercise.X, sample, exercise.variant, exercise.learner, ours, self._begin)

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
            self.given = among_given(exercise.learner, exercise.rows, w, self._exact)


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
