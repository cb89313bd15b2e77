"""Weak learners for `boost`, besides its own stump."""

from __future__ import annotations  # naming np.random would load it

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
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
from ._types import Array, Floats, Learner, Mask, P, Predictor
from .equations import TOLERANCE, weighted_error

__all__ = ["best_of", "resampled"]

MAX_DRAWS = 20


@dataclass(frozen=True)
class RandomLearner(Generic[P]):
    """A learner that can give another predictor when it is asked again."""

    draw: Learner[P]

    def __call__(self, w: Floats) -> P:
        return self.draw(w)


class LabelLearner(CheckedLearner[P]):
    """A caller's learner as `boost` asks it. A random one draws again while it is at chance."""

    def __init__(self, learner: Learner[P], X: object, sample: Sample) -> None:
        super().__init__(learner, X, len(sample.y), partial(answer_codes, sample))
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
    The error is still measured on all rows, by weight, so it can be above ½. A draw that repeats
    the last predictor can be exactly at chance level, so `boost` then draws again, up to 20 times
    in all. The extensions take this learner too, and draw once.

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

    def learner(w: Floats) -> P:
        same_length("w", len(w), "X", m)
        by_row = np.reshape(w, (m, -1)).sum(axis=1)  # M2 weighs each wrong label too
        rows = random.choice(m, size=m, p=by_row)
        return fit(take_rows(X, rows), take_rows(y, rows))

    return RandomLearner(learner)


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
    """The learner that `best_of` returns. `misses` is by candidate and training row."""

    candidates: tuple[Candidate, ...]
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
        costs = self.misses @ w
        if self.furthest:  # the error of each flip, as a sum: 1 − r would lose a tiny one
            costs = np.minimum(costs, ~self.misses @ w)
        return np.flatnonzero(costs <= np.min(costs) * (1 + TOLERANCE)).tolist()


def best_of(
    candidates: Mapping[str, Predictor], X: object, y: ArrayLike, *, furthest: bool = False
) -> BestOf:
    """A learner that picks the given predictor with the least error. The first listed wins a tie.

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
    misses = []
    for name, predictor in candidates.items():
        if not callable(predictor):
            kind = type(predictor).__name__
            raise ValueError(f"candidate {name!r} must be a function from X to labels, got {kind}")
        output = f"the output of {name!r}"
        y_hat = encode(sample.labels, predictor(X), output)
        same_length(output, len(y_hat), "y", len(sample.y))
        misses.append(y_hat != sample.y)
    named = tuple(Candidate(str(name), predictor) for name, predictor in candidates.items())
    return BestOf(named, np.array(misses), furthest)
