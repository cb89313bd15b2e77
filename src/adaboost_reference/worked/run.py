"""The package's loop, with what a key adds to it: a record of the working, and two more stops."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

import numpy as np

from .. import _scores
from .._input.labels import all_codes
from .._input.sample import Sample
from .._run import HaltError
from .._types import Array, Floats, Learner, Predictor
from ..boosting import Round
from ..ensemble import Ensemble
from ..equations import ballot
from ..fit import fit, variant_named
from ..learners import BestOf
from . import exact
from .exact import ExactRound


@dataclass(frozen=True)
class Choice:
    """Every given predictor's error in one round, and the positions of those that tie for best."""

    errors: Sequence[float | Fraction]
    best: Sequence[int]


@dataclass
class Run:
    """One run. `exact_rounds` and `choices` also hold a last round that was not kept."""

    sample: Sample
    learner: Learner[Predictor] | None
    eta: float
    variant: str
    exact_weights: Sequence[Fraction] | None  # the current ones, if the key is in fractions
    until_correct: bool

    exact_rounds: list[ExactRound] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    own_stop: Literal["correct", "digits"] | None = None

    def boost(self, X: object, rounds: int, on_round: Callable[[Round], object]) -> Ensemble:
        """The package's own fit, watched by this record."""
        sample = self.sample
        codes = all_codes(sample.classes)
        votes = np.zeros((len(codes), len(sample.y)))
        alphas = []

        def halt_when_correct(round: Round) -> None:
            on_round(round)
            alphas.append(abs(round.alpha))
            if self.until_correct and len(alphas) < rounds and math.isfinite(round.alpha):
                votes[:] += round.alpha * ballot(round.y_hat, codes)
                if np.all(_scores.margin(_scores.equalize_ties(votes, sum(alphas)), sample.y) > 0):
                    self.own_stop = "correct"
                    raise HaltError

        return fit(
            X,
            sample,
            self.variant,
            self.learner,
            rounds=rounds,
            eta=self.eta,
            on_round=halt_when_correct,
            on_answers=self._record,
        )

    def _record(self, weights: Floats, y_hat: Array) -> None:
        """Note a round's working, for as long as its fractions are short."""
        w = self.exact_weights
        if w is not None:
            k = variant_named(self.variant, len(self.sample.classes)).k
            replayed = exact.exact_round(w, (y_hat != self.sample.y).tolist(), k)
            if not exact.are_short([replayed.odds or replayed.r, *w, *replayed.next_weights]):
                self.own_stop = "digits"
                raise HaltError
            self.exact_rounds.append(replayed)
            self.exact_weights = replayed.next_weights
        if isinstance(self.learner, BestOf):
            self.choices.append(_choice(self.learner, weights, w))


def _choice(learner: BestOf, w: Floats, exact_w: Sequence[Fraction] | None) -> Choice:
    if exact_w is None:
        return Choice(learner.errors(w).tolist(), learner.best(w))
    errors = [exact.missed_weight(exact_w, missed) for missed in learner.misses.tolist()]
    return Choice(errors, learner.best(w))
