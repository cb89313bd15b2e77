"""This package's own runs, written in the run format."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import cast

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from .._input.labels import decode
from .._input.sample import training_sample
from .._input.tables import Table, as_table, by_columns, column, only_rows
from .._run import checked_settings, harmful_stop, warn
from .._types import Array, Floats, Learner, Predictor, VariantName
from ..boosting import Round
from ..fit import IF_TOO_WEAK, fit, stall
from .run_format import KeptRound, Number, Run, require_size, write


def record(
    X: object,
    y: ArrayLike,
    *,
    rounds: int = 50,
    eta: float = 1.0,
    variant: VariantName = "samme",
    learner: Learner[Predictor] | None = None,
    sample_weight: ArrayLike | None = None,
    on_round: Callable[[Round], object] | None = None,
) -> str:
    """Boost, and return the whole run as JSON text. The arguments are `boost`'s.

    With a `learner`, `X` need not be a table of numbers, and the run leaves it out.

    Raises:
        ValueError: For bad input, or as soon as the run outgrows what `check` reads.

    Examples:
        >>> from adaboost_reference.conformance import check, record
        >>> check(record([[0], [1], [2]], [0, 1, 0], rounds=3)).conforms
        True
    """
    sample = training_sample(y, sample_weight)
    settings = checked_settings(rounds, eta, on_round, partial(decode, sample.labels))
    run = Run(
        format=1,
        variant=variant,
        eta=settings.eta,
        y=sample.labels[sample.y].tolist(),
        sample_weight=None if sample_weight is None else sample.sample_weight.tolist(),
        classes=sample.classes.tolist(),
        rounds=[],
    )
    size = len(write(run))

    def encoded(part: object) -> bytes:
        nonlocal size
        text = msgspec.json.encode(part)
        size += len(text)
        require_size(size)
        return text

    if learner is None:
        X = by_columns(as_table(X))
        require_size(X.shape[0] * X.shape[1] * len("0.0,"))  # at once, for a huge sparse X
        # Python's lists of the whole table would take many times the room of its text.
        blocks = [msgspec.Raw(encoded(rows)[1:-1]) for rows in _in_blocks(X)]
        run.X = cast(list[list[Number | None]], blocks)

    def offer(w: Floats, y_hat: Array) -> None:
        run.dropped = sample.labels[y_hat].tolist()  # until the loop keeps the round

    def keep(round: Round) -> None:
        y_hat = decode(sample.labels, round.y_hat).tolist()
        alpha = str(round.alpha) if np.isinf(round.alpha) else round.alpha  # JSON has no infinity
        run.rounds.append(KeptRound(y_hat, alpha, round.r, round.next_weights.tolist()))
        run.dropped = None
        encoded(run.rounds[-1])
        settings.on_round(round)

    ensemble = fit(X, sample, variant, learner, replace(settings, on_round=keep), offer)
    warn(harmful_stop(ensemble, rounds, IF_TOO_WEAK))
    warn(stall(ensemble, X, sample))
    run.stop = ensemble.stop
    run.predictions = ensemble.predict(X).tolist()
    return write(run)


def _in_blocks(X: Table) -> Iterator[object]:
    """The rows as lists, about a million cells at a time."""
    numbers = np.arange(X.shape[0]) // max(2**20 // X.shape[1], 1)
    for number in range(numbers[-1] + 1):
        block = only_rows(X, numbers == number)
        yield np.transpose([column(block, j) for j in range(X.shape[1])]).tolist()
