"""The checker: the rounds, then the vote and the named vector, then how much that has shown."""

import reprlib
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

import numpy as np

from . import advice, remarks, run_format, stored
from .comparison import gaps, vector_faults
from .diagnosis import diagnose, right_replays
from .final_vote import class_faults, prediction_faults
from .measurements import is_not_finite
from .report import Report
from .rounding import Rounding
from .run_format import Fields, UnknownKeys, Vector
from .run_under_test import RunUnderTest


def check(
    run: str | bytes | Mapping[str, object], *, tolerance: float = 1e-9, decimals: int | None = None
) -> Report:
    """Replay a run's own predictions through the equations, and report the first wrong number.

    Args:
        run: JSON text in the run format, or a dict with the same keys. The dict may hold arrays,
            fractions and infinite floats.
        tolerance: The relative error allowed in each number, from 1e-12 to 0.01. Use 1e-6 for
            float32.
        decimals: For rounded numbers: each may also be off by one unit in this decimal place.

    Raises:
        ValueError: If the run is malformed or too large. The message names the field.

    Examples:
        >>> check({"format": 1, "y": [0, 1, 0], "rounds": [{"y_hat": [0, 0, 0], "alpha": 1.0}]})
        Does not conform: round 1, alpha
          expected  0.69314718055995
          found     1.0
        Likely cause: α uses the logarithm to base 2.
    """
    rounding = Rounding(tolerance, decimals)
    given, fields, unknown = run_format.read(run)
    if not (given.rounds or given.dropped or given.predictions or given.vector):
        raise ValueError("rounds is empty, and without dropped or predictions nothing is checked")
    if isinstance(given.vector, str) and given.vector not in stored.IDS:
        raise ValueError(f"vector is {reprlib.repr(given.vector)}, and no test vector has that id")

    # The logarithm of a zero weight is meant, and a NaN fails every comparison.
    with np.errstate(all="ignore"):
        return _judge(RunUnderTest(given), rounding, fields, unknown)


def _judge(run: RunUnderTest, rounding: Rounding, fields: Fields, unknown: UnknownKeys) -> Report:
    name = run.given.vector.id if isinstance(run.given.vector, Vector) else run.given.vector
    notes = []
    unchecked = [*remarks.misspelled(unknown), *remarks.lost_id(name, fields, unknown)]
    if name is not None and name not in stored.IDS:
        notes.append(f"the run is not compared with {reprlib.repr(name)}, an unknown vector")
        name = None
    vector = None if name is None else stored.load(name)

    replays = right_replays(run, rounding)
    replay = replays[-1]
    if replay.fault is None:
        fault = next(chain(prediction_faults(run, rounding), class_faults(run)), None)
        if fault is None and vector and (fault := next(vector_faults(replay, vector), None)):
            notes.append(f"the run keeps to the equations, but not to the vector {name}")
    else:
        replay, fault = diagnose(replays)
        if not is_not_finite(fault) and (options := advice.on_options(replays, rounding)):
            notes += options
            fault = replace(fault, measurements=())  # what there is to measure is only rounding

    unchecked += remarks.hiding_places(replay, vector)
    if fault is None and replay.rounding.carried == "all":
        notes.append("the run passes only if it rounds its weights at every step")
        unchecked += remarks.on_rounded_weights(replays)
    stump_gaps = [] if run.X is None else list(gaps(replay, run.X))
    notes += [*remarks.on_the_rounds(replay), *remarks.on_the_stumps(stump_gaps, replay.passed)]
    if unknown:
        notes.append(f"unknown keys were ignored: {reprlib.repr(list(unknown))[1:-1]}")

    has_table = (vector or run.given).X is not None
    checked = () if fault else remarks.checked_parts(replay, vector, has_table and not stump_gaps)
    return Report(
        len(run.rounds), fault, tuple(notes), replay.allowance, tuple(unchecked), name, checked
    )
