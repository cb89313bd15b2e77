"""A run's `predictions` and `classes`, held to its own α and its labels."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from .._types import Floats, Indices
from ..equations import ballot, finite_alphas
from .report import Fault
from .rounding import Rounding
from .run_format import Answer
from .run_under_test import RunUnderTest

SIGN_OF_ZERO = "the vote is tied here, and sign(0) = 0 is not a label"
INVERTED = "the vote is inverted: the class with the smaller sum of α wins"
UNWEIGHTED = "the vote is unweighted: each predictor counts 1 in place of its α"
LAST_ALONE = "the last predictor decides alone"


def prediction_faults(run: RunUnderTest, rounding: Rounding) -> Iterator[Fault]:
    """Each row whose prediction does not tie for the largest vote."""
    if (predictions := run.given.predictions) is None:
        return
    alphas = np.array([found.alpha for found in run.rounds])
    votes = _votes(run, finite_alphas(alphas))
    # Each α may be off, and so may their sum.
    relative = rounding.tolerance + rounding.sum_error(len(alphas))
    slack = relative * np.sum(np.abs(alphas) + run.eta) + rounding.unit * len(alphas)
    if not 0 < slack < math.inf:
        slack = rounding.tolerance

    named = ballot(run.encode(predictions), np.arange(len(votes)))
    for row in np.flatnonzero(~np.any(named & (votes >= votes.max(axis=0) - slack), axis=0)):
        expected = run.labels[votes[:, row].argmax()]
        causes = tuple(_causes(run, votes, slack, predictions))
        yield Fault(None, f"predictions[{row}]", expected, predictions[row], causes)


def class_faults(run: RunUnderTest) -> Iterator[Fault]:
    """A list of classes that is not that of the labels with weight."""
    expected = [run.labels[code] for code in run.sample.classes.tolist()]
    if run.given.classes is not None and Counter(run.given.classes) != Counter(expected):
        yield Fault(None, "classes", expected, run.given.classes)


def _votes(run: RunUnderTest, alphas: Floats) -> Floats:
    """The sums of (4), by label and row. With no round, each class's initial weight."""
    sample = run.sample
    rows = np.arange(len(sample.y))
    votes = np.zeros((len(run.labels), len(rows)))
    if not run.rounds:
        votes += np.bincount(sample.y, sample.w)[:, None]
    for found, alpha in zip(run.rounds, alphas, strict=True):
        votes[found.y_hat, rows] += alpha
    is_class = np.isin(np.arange(len(votes)), sample.classes)
    return np.where(is_class[:, None] | (votes != 0), votes, -math.inf)


def _causes(
    run: RunUnderTest, votes: Floats, slack: float, predictions: list[Answer]
) -> Iterator[str]:
    """Each wrong vote that gives every one of the predictions."""
    stray = len(run.labels)
    found = run.encode(predictions)
    if any(answer != 0 for answer, code in zip(predictions, found, strict=True) if code == stray):
        return

    def fits(votes: Floats, slack: float) -> bool:
        wins = votes >= votes.max(axis=0) - slack
        first: Indices = wins.argmax(axis=0)
        last = stray - 1 - wins[::-1].argmax(axis=0)
        zero_on_ties = np.where(first == last, first, stray)
        return any(np.array_equal(found, elected) for elected in (first, last, zero_on_ties))

    if found.max() == stray and fits(votes, slack):
        yield SIGN_OF_ZERO
        return
    if len(run.labels) == 2 and fits(-votes, slack):
        yield INVERTED
    if run.rounds and fits(_votes(run, np.ones(len(run.rounds))), 0):
        yield UNWEIGHTED
    if len(run.rounds) > 1 and np.array_equal(found, run.rounds[-1].y_hat):
        yield LAST_ALONE
