"""A run's predictors, compared with the best stumps and with a test vector."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .._input.tables import Table
from .._search import StumpSearch
from .._types import Codes
from .replay import Replay
from .report import Fault
from .rounding import BEST, HIGH, LOW
from .run_format import Run
from .run_under_test import RunUnderTest
from .stops import reasons_to_drop
from .stored import tier_of

NOT_THE_BEST = "the predictor is not a least-error stump"


def gaps(checked: Replay, X: Table) -> Iterator[Fault]:
    """The rounds that passed with another error than the best stump's, under the run's weights."""
    run = checked.run
    search = StumpSearch(X, run.sample)
    replay = Replay(run, checked.rounding, checked.rules)
    for j, found in enumerate(run.rounds[: checked.passed]):
        weights = replay.advance(j).weights
        best_missed = run.missed(search(weights.estimate())[1])
        both = found.missed, best_missed
        if np.array_equal(*both) or any(map(weights.underflow_matters, both)):
            continue
        own = weights.log_error(found.missed)
        best = weights.log_error(best_missed)
        margin = checked.rounding.tolerance
        if own[LOW] > best[HIGH] + margin or best[LOW] > own[HIGH] + margin:
            yield Fault(j + 1, "r", float(np.exp(best[BEST])), float(np.exp(own[BEST])))


def vector_faults(checked: Replay, given: Run) -> Iterator[Fault]:
    """Where a run that keeps to the equations departs from the vector that it names.

    Labels are compared by their sorted order, so that −1 and +1 may stand for 0 and 1.
    """
    run = checked.run
    vector = RunUnderTest(given)
    yield from _input_faults(run, vector)
    if tier_of(given) == "core" and vector.X is not None:
        # Libraries break ties between stumps in their own ways, and then their runs differ.
        yield from (replace(gap, causes=(NOT_THE_BEST,)) for gap in gaps(checked, vector.X))
        yield from _length_faults(checked, vector)
        return
    for number, (found, expected) in enumerate(zip(run.rounds, vector.rounds, strict=False), 1):
        yield from _label_faults(run, number, "y_hat", expected.y_hat, found.y_hat)
    yield from _length_faults(checked, vector)
    if len(run.rounds) == len(vector.rounds) and run.given.predictions and given.predictions:
        elected, predicted = vector.encode(given.predictions), run.encode(run.given.predictions)
        yield from _label_faults(run, None, "predictions", elected, predicted)


def _input_faults(run: RunUnderTest, vector: RunUnderTest) -> Iterator[Fault]:
    if not np.array_equal(run.sample.y, vector.sample.y):
        yield Fault(None, "y", vector.given.y, run.given.y)
    if not np.allclose(run.sample.w, vector.sample.w, rtol=1e-6, atol=0):
        yield Fault(None, "sample_weight", vector.given.sample_weight, run.given.sample_weight)
    if not np.isclose(run.eta, vector.eta, rtol=1e-6):
        yield Fault(None, "eta", vector.eta, run.eta)
    if run.variant.k != vector.variant.k:
        yield Fault(None, "variant", vector.given.variant, run.given.variant)


def _label_faults(
    run: RunUnderTest, number: int | None, key: str, expected: Codes, found: Codes
) -> Iterator[Fault]:
    for row in np.flatnonzero(expected != found):
        yield Fault(number, f"{key}[{row}]", run.labels[expected[row]], run.labels[found[row]])


def _length_faults(checked: Replay, vector: RunUnderTest) -> Iterator[Fault]:
    """A run may stop where its own floats run out, and go on where only the vector's do."""
    stop = checked.run.given.stop
    length = len(checked.run.rounds)
    if length < len(vector.rounds):
        reasons = reasons_to_drop(checked, vector.rounds[length].missed)
        if stop != "precision" or stop not in reasons:
            yield Fault(length + 1, "stop", "a kept round", stop or "the end of the run")
    if length > len(vector.rounds) and vector.given.stop != "precision":
        yield Fault(len(vector.rounds) + 1, "stop", vector.given.stop, "a kept round")
    if length == len(vector.rounds) and stop not in (None, vector.given.stop):
        yield Fault(length + 1, "stop", vector.given.stop, stop)
