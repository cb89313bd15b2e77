"""Weak learners for `boost`, besides its own stump."""

from __future__ import annotations  # naming np.random would load it

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic

import numpy as np
from numpy.typing import ArrayLike

from ._input import checks
from ._input.arrays import same_length
from ._input.labels import encode
from ._input.learner import CheckedLearner, answer_codes
from ._input.rows import take_rows
from ._input.sample import Sample
from ._input.tables import row_count
from ._types import Array, Codes, Floats, Indices, Learner, Mask, P, Predictor
from .equations import TOLERANCE, weighted_error

__all__ = ["best_of", "resampled"]

MAX_DRAWS = 20


@dataclass(frozen=True)
class RandomLearner(Generic[P]):
    """A learner that can give another predictor when it is asked again."""

    draw: Callable[[Floats, Sequence[Indices]], P]
    classes: Sequence[Indices] = ()  # the rows of each class that a draw must hold

    def __call__(self, w: Floats) -> P:
        return self.draw(w, self.classes)


def with_every_class(learner: Learner[P], sample: Sample) -> Learner[P]:
    """The same learner, except that no draw misses a class. Many models cannot do without one."""
    if not isinstance(learner, RandomLearner):
        return learner
    classes = (rows[sample.present[rows]] for rows in sample.members)
    return replace(learner, classes=list(filter(len, classes)))


def draw_rows(
    w: Floats, classes: Sequence[Indices], random: np.random.Generator | np.random.RandomState
) -> Indices:
    """Rows drawn by weight, and then the heaviest row of each class that the draw missed."""
    w = row_weights(w)
    drawn = random.choice(len(w), size=len(w), p=w)
    times = np.bincount(drawn, minlength=len(w))
    missed = [rows[w[rows].argmax()] for rows in classes if not times[rows].any()]
    return np.append(drawn, missed) if missed else drawn


def row_weights(w: Floats) -> Floats:
    """M2 weighs each wrong label of a row. The row weighs their sum."""
    return w.sum(axis=1) if np.ndim(w) == 2 else w


class LabelLearner(CheckedLearner[P]):
    """A caller's learner as `boost` asks it. A random one draws again while it is at chance."""

    def __init__(self, learner: Learner[P], X: object, sample: Sample) -> None:
        codes = partial(answer_codes, sample)
        super().__init__(with_every_class(learner, sample), X, len(sample.y), codes)
        self._sample = sample

    def ask(self, w: Floats) -> tuple[P, Array]:
        for _ in range(MAX_DRAWS):
            predictor, y_hat = super().ask(w)
            if not (isinstance(self._learner, RandomLearner) and self._at_chance(w, y_hat)):
                break
        return predictor, y_hat

    def _at_chance(self, w: Floats, y_hat: Array) -> bool:
        """Whether r is at M1's or SAMME's chance level, as when the last predictor comes again."""
        r = weighted_error(w, self._sample.y, y_hat)
        levels = (1 - 1 / k for k in (2, max(len(self._sample.classes), 2)))
        return any(math.isclose(r, level, rel_tol=TOLERANCE) for level in levels)


def resampled(
    fit: Callable[..., P],
    X: object,
    y: object,
    *,
    seed: int | np.random.Generator | np.random.RandomState = 0,
) -> Learner[P]:
    """Boosting by resampling, for a model that takes no weights (Freund and Schapire, 1996).

    Each round draws as many rows as `X` has, with replacement and in proportion to their weights.
    A class that the draw misses adds its heaviest row. The error is still measured on all rows, by
    weight, so it can be above ½. A draw that repeats the last predictor can be exactly at chance
    level, so `boost` then draws again, up to 20 times in all. The extensions draw once.

    Args:
        fit: Takes the drawn rows of `X` and of `y`, and returns a new predictor.
        X: The training rows, as given to `boost`.
        y: Their labels or targets.
        seed: For the draws. A learner that is used twice goes on drawing where it stopped.

    Examples:
        >>> from sklearn.neighbors import KNeighborsClassifier
        >>> from adaboost_reference import boost
        >>> X, y = [[x] for x in range(30)], [x // 10 for x in range(30)]
        >>> learner = resampled(lambda X, y: KNeighborsClassifier(9).fit(X, y).predict, X, y)
        >>> boost(X, y, learner=learner, rounds=1).predict([[4], [25]]).tolist()
        [0, 2]
    """
    if not callable(fit):
        raise ValueError(f"fit must be a function from X and y to a predictor, got {fit!r}")
    m = row_count(X)
    same_length("X", m, "y", row_count(y))
    if isinstance(seed, np.random.Generator | np.random.RandomState):
        random = seed
    else:
        random = np.random.default_rng(checks.count("seed", seed, least=0))

    def draw(w: Floats, classes: Sequence[Indices]) -> P:
        same_length("w", len(w), "X", m)
        rows = draw_rows(w, classes, random)
        return fit(take_rows(X, rows), take_rows(y, rows))

    return RandomLearner(draw)


class Candidate:
    """A predictor that was given with a name."""

    def __init__(self, name: str, predictor: Predictor) -> None:
        self.__name__ = name
        self._predictor = predictor

    def __call__(self, X: object) -> ArrayLike:
        return self._predictor(X)

    def __repr__(self) -> str:
        return self.__name__


@dataclass(frozen=True, eq=False)
class BestOf:
    """The learner that `best_of` returns. Its tables are by candidate and training row."""

    candidates: tuple[Candidate, ...]
    y: Codes
    y_hats: Codes
    misses: Mask
    furthest: bool

    def __call__(self, w: Floats) -> Candidate:
        return self.candidates[self.best(w)[0]]

    def errors(self, w: Floats) -> Floats:
        """Each candidate's r, by (1)."""
        no_miss = np.zeros(len(w), dtype=bool)
        return np.array([weighted_error(w, no_miss, missed) for missed in self.misses])

    def best(self, w: Floats) -> list[int]:
        """The positions of the candidates that tie for the best."""
        same_length("w", len(w), "y", self.misses.shape[1])
        by_row = row_weights(w)
        costs = self.misses @ by_row
        if np.ndim(w) == 2:
            # Under M2 a miss pays half of each pair, and all of the one that it names.
            named = np.asarray(self.y_hats)
            if w.shape[1] <= self.y.max():  # a label without weight has no column
                named = np.searchsorted(np.unique(self.y[by_row > 0])[:-1], named)
            costs = (costs + np.take_along_axis(w.T, named, axis=0).sum(axis=1)) / 2
        if self.furthest:  # the error of each flip, as a sum: 1 − r would lose a tiny one
            costs = np.minimum(costs, ~self.misses @ by_row)
        return np.flatnonzero(costs <= np.min(costs) * (1 + TOLERANCE)).tolist()


def best_of(
    candidates: Mapping[str, Predictor], X: object, y: ArrayLike, *, furthest: bool = False
) -> BestOf:
    """A learner that picks the given predictor with the least error. The first listed wins a tie.

    Under `boost_m2` the error is the pseudo-loss.

    Args:
        candidates: Each predictor's name, and its function from `X` to labels.
        X: The training rows, as `boost` gets them.
        y: Their labels.
        furthest: Pick the error furthest from ½. An error above ½ then gives a negative vote,
            which needs two classes.

    Examples:
        >>> import numpy as np
        >>> from adaboost_reference import boost
        >>> from adaboost_reference.learners import best_of
        >>> X, y = np.array([1, 2, 3]), [True, False, True]
        >>> given = {"x > 0": lambda x: x > 0, "x < 2": lambda x: x < 2, "x > 2": lambda x: x > 2}
        >>> boost(X, y, rounds=3, learner=best_of(given, X, y)).predictors
        (x > 0, x < 2, x > 2)
    """
    if not isinstance(candidates, Mapping) or not candidates:
        raise ValueError("candidates must be a dict from names to predictors, with at least one")
    sample = Sample(y)
    if furthest and len(sample.labels) != 2:
        raise ValueError(
            f"the error furthest from ½ needs two classes, got {len(sample.labels)}: "
            "only then is a negative vote a vote for the other class"
        )
    y_hats = []
    for name, predictor in candidates.items():
        if not callable(predictor):
            kind = type(predictor).__name__
            raise ValueError(f"candidate {name!r} must be a function from X to labels, got {kind}")
        output = f"the output of {name!r}"
        y_hat = encode(sample.labels, predictor(X), output)
        same_length(output, len(y_hat), "y", len(sample.y))
        y_hats.append(y_hat)
    named = tuple(Candidate(str(name), predictor) for name, predictor in candidates.items())
    return BestOf(named, sample.y, Codes(np.array(y_hats)), sample.y != y_hats, furthest)
