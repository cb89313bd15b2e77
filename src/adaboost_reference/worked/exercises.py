"""Three ways to state an exercise: a table, each classifier's answers, or each one's misses."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import partial
from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .._display.words import Feature, named_features
from .._input import checks
from .._input.arrays import as_array, same_length
from .._input.labels import as_labels, decode
from .._input.sample import training_sample
from .._input.tables import Columns, Table, as_table
from .._run import checked_settings
from .._types import Learner, Predictor, VariantName
from ..boosting import Round
from ..fit import stall
from ..learners import best_of
from . import exact as fractions
from .initial_weights import Weight, as_float, as_fraction
from .key import Key
from .records import Exercise
from .working import Working

MAX_ROWS = 20
IF_TEXT = "for a data frame with text, pass pandas.get_dummies(X), or use adaboost trace FILE"


class KeyOptions(TypedDict, total=False):
    """The arguments of `solve` that every kind of exercise takes."""

    rounds: int
    until_correct: bool
    exact: bool
    half: bool
    sample_weight: Iterable[Weight] | None
    eta: float
    variant: VariantName
    max_rows: int
    on_round: Callable[[Round], object] | None


def solve(
    X: object,
    y: ArrayLike,
    *,
    rounds: int = 50,
    until_correct: bool = False,
    exact: bool = False,
    half: bool = False,
    sample_weight: Iterable[Weight] | None = None,
    rows: Iterable[object] | None = None,
    features: Iterable[str | Feature] | None = None,
    target: str | None = "y",
    learner: Learner[Predictor] | None = None,
    eta: float = 1.0,
    variant: VariantName = "samme",
    max_rows: int = MAX_ROWS,
    on_round: Callable[[Round], object] | None = None,
) -> Key:
    r"""The answer key for a table. `X`, `y` and the arguments not listed here are those of `boost`.

    Args:
        until_correct: Also stop when the vote gets every row right. A tied vote is not right.
        exact: Write fractions. It needs $\eta = 1$, and stops before one passes 50 digits.
        half: Write $\alpha = \tfrac12 \ln \frac{1 - r}{r}$, and update every row's weight.
        sample_weight: Positive initial weights, on any scale: numbers, or strings such as `"1/3"`.
        rows: The rows' names. By default a data frame's index, or 1, 2 and so on.
        features: The columns' names. By default a data frame's, or x1, x2 and so on.
        target: The labels' name. With None their column is hidden, and a tied vote is wrong.
        max_rows: Past this many rows, the key has no table that lists them.

    Examples:
        >>> from adaboost_reference import worked
        >>> key = worked.solve([[0], [1], [2]], ["a", "b", "a"], rounds=3, exact=True)
        >>> key.rules
        ['always a', 'a if x ≤ 0.5, else b', 'b if x ≤ 1.5, else a']
        >>> "r = 1/6 ≈ 0.1667,  α = ln 5 ≈ 1.6094" in key.text()
        True
    """
    if isinstance(sample_weight, str | Mapping) or not isinstance(sample_weight, Iterable | None):
        raise ValueError(f"sample_weight must list one weight per row, got {sample_weight!r}")
    weights = None if sample_weight is None else list(sample_weight)
    sample = training_sample(y, None if weights is None else list(map(as_float, weights)))
    settings = checked_settings(rounds, eta, on_round, partial(decode, sample.labels))
    count = len(sample.y)
    if exact and eta != 1:
        raise ValueError("exact needs η = 1: at other rates the weights need not be fractions")
    if exact and count > fractions.MAX_ROWS:
        raise ValueError(f"exact takes at most {fractions.MAX_ROWS:,} rows, got {count:,}")
    exact_weights = list(map(as_fraction, weights or ["1"] * count)) if exact else []
    table = _table(X, is_needed=learner is None)
    row_names = _row_names(X, rows, count)
    column_names = Columns.of(X).names if features is None else features
    lists_rows = count <= checks.count("max_rows", max_rows, least=0)
    exercise = Exercise(
        X=X,
        y=decode(sample.labels, sample.y),
        sample=sample,
        table=deepcopy(table) if lists_rows else table,  # it is read when the key is shown
        rows=list(map(str, row_names)) if lists_rows else [],
        features=[] if table is None else named_features(column_names, table.shape[1]),
        target=target,
        learner=learner,
        eta=settings.eta,
        variant=variant,
        exact_weights=fractions.normalize(exact_weights),
        half=half,
    )
    working = Working(exercise)
    ensemble = working.run(settings, until_correct)
    kept = [record.round for record in working.records if record.round]
    stop = working.own_stop or ensemble.stop
    return Key(ensemble, kept, stop, stall(ensemble, X, sample), working)


def solve_given(
    answers: Mapping[str, ArrayLike],
    y: ArrayLike,
    *,
    furthest: bool = False,
    in_order: bool = False,
    rows: Iterable[object] | None = None,
    target: str | None = "y",
    **options: Unpack[KeyOptions],
) -> Key:
    """The answer key for given classifiers, with `solve`'s options but `features` and `learner`.

    Args:
        answers: Each classifier's name, and its label for each row. The first listed wins a tie.
        y: The true labels.
        furthest: Pick the error furthest from ½, as `best_of` does.
        in_order: Do not pick: round 1 takes the first listed, and so on until a stop or the last.
    """
    if not hasattr(answers, "items"):
        raise ValueError("answers must be a dict from each classifier's name to its answers")
    if furthest and in_order:
        raise ValueError("furthest cannot be used with in_order, which leaves nothing to pick")
    positions = np.arange(len(as_labels(y)))
    candidates = {}
    for name, labels in answers.items():
        column = as_labels(labels, f"classifier {name!r}")
        same_length(f"classifier {name!r}", len(column), "y", len(positions))
        candidates[name] = partial(np.take, column)
    best = best_of(candidates, positions, y, furthest=furthest)
    queue = iter(best.candidates)
    learner = (lambda _: next(queue)) if in_order else best
    if in_order:
        rounds = checks.count("rounds", options.get("rounds", len(candidates)), least=1)
        options["rounds"] = min(rounds, len(candidates))
    rows = _row_names(answers, rows, len(positions))
    return solve(positions, y, learner=learner, rows=rows, target=target, **options)


def solve_misses(
    misses: Mapping[str, Iterable[object]],
    rows: Iterable[object],
    *,
    furthest: bool = False,
    in_order: bool = False,
    **options: Unpack[KeyOptions],
) -> Key:
    """The answer key for two classes whose labels are not given. Options are as for `solve_given`.

    Args:
        misses: Each classifier's name, and the rows that it misses. The first listed wins a tie.
        rows: The names of all rows. Here and in `misses`, a string is a list of one-letter names.
    """
    names = _names("rows", rows)
    if len(names) < 2:
        raise ValueError(f"rows must name at least two rows, got {len(names)}")
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise ValueError(f"rows must be distinct, but has {name!r} {times} times")
    if not isinstance(misses, Mapping):
        raise ValueError("misses must be a dict from each classifier's name to the rows it misses")

    # Any labels of two classes give the same run, and the key does not show them.
    y = np.resize([1, -1], len(names))
    answers = {}
    for classifier, missed in misses.items():
        missed_names = _names(f"the misses of {classifier!r}", missed)
        if unknown := sorted(set(missed_names) - set(names)):
            raise ValueError(f"{classifier!r} misses {unknown[0]!r}, which is not one of the rows")
        answers[classifier] = np.where(np.isin(names, missed_names), -y, y)
    return solve_given(
        answers, y, furthest=furthest, in_order=in_order, rows=names, target=None, **options
    )


def _table(X: object, is_needed: bool) -> Table | None:
    """Stumps need numbers, but a caller's learner may work on anything, such as texts."""
    try:
        return as_table(X)
    except ValueError as error:
        if not is_needed:
            return None
        if any(isinstance(cell, str) for cell in as_array("X", X).flat):
            raise ValueError(f"{error}; {IF_TEXT}") from None
        raise


def _names(argument: str, names: Iterable[object]) -> list[str]:
    if not isinstance(names, Iterable):
        raise ValueError(f"{argument} must be a list of names, got {names!r}")
    return list(map(str, names))


def _row_names(X: object, rows: Iterable[object] | None, count: int) -> Iterable[object]:
    if rows is None:
        index = getattr(X, "index", None)
        return index if isinstance(index, Iterable) else range(1, count + 1)
    names = _names("rows", rows)
    same_length("rows", len(names), "y", count)
    return names
