"""One run on the reader's table: its answer key, and what the figures need."""

import argparse
from collections.abc import Collection, Sequence
from functools import cached_property, partial

import numpy as np

import adaboost_reference as ab
from adaboost_reference import worked
from adaboost_reference.cli.dataset import Dataset
from adaboost_reference.worked.exercises import KeyOptions

from ..flipping import flipping_learner

MAX_ROWS_LISTED = 60
MAX_ROWS_DRAWN = 1000


class Run:
    """The rounds in `flipped`, counted from 1, get the best stump with its answers swapped.

    Attributes:
        reading: The lines that say how the table was read.
        drawn: The rows that the figures show, spread evenly over a long table.
        weights: The weights of those rows before round 1, and after each round.
    """

    def __init__(
        self,
        data: Dataset,
        reading: Sequence[str],
        args: argparse.Namespace,
        flipped: Collection[int],
    ) -> None:
        self.data = data
        self.reading = reading
        self.half: bool = args.half
        row_count = len(data.y)
        self.drawn = (
            np.linspace(0, row_count - 1, min(row_count, MAX_ROWS_DRAWN)).round().astype(int)
        )
        self.weights: list[ab.Floats] = []
        self.can_flip = len(np.unique(data.y)) == 2
        self._initial_weights = np.empty(0)
        self.key = self._solve(args, flipped)
        predictors = self.key.ensemble.predictors
        self.stumps = [stump for stump in predictors if isinstance(stump, ab.Stump)]

    @cached_property
    def errors(self) -> list[float]:
        """The training error after each round."""
        stages = self.key.ensemble.staged_predict(self.data.X)
        return [ab.weighted_error(self._initial_weights, self.data.y, y_hat) for y_hat in stages]

    @cached_property
    def summary(self) -> str:
        """The table of rounds."""
        return self.key.html(round="summary")

    def _solve(self, args: argparse.Namespace, flipped: Collection[int]) -> worked.Key:
        data = self.data
        shared = KeyOptions(
            rounds=args.rounds,
            until_correct=args.until_correct,
            exact=args.exact,
            half=args.half,
            sample_weight=data.weights,
            eta=args.eta,
            variant=args.variant,
            max_rows=MAX_ROWS_LISTED,
            on_round=self._keep_weights,
        )
        if data.answers is None:
            flips = flipping_learner(data.X, data.y, flipped) if flipped and self.can_flip else None
            solve = partial(worked.solve, data.X, features=data.features, learner=flips)
        else:
            pick = {"furthest": args.furthest, "in_order": args.in_order}
            solve = partial(worked.solve_given, data.answers, **pick)
        return solve(data.y, rows=data.rows, target=data.target, **shared)

    def _keep_weights(self, record: ab.Round) -> None:
        if not self.weights:
            self._initial_weights = record.weights
            self.weights.append(record.weights[self.drawn])
        self.weights.append(record.next_weights[self.drawn])
