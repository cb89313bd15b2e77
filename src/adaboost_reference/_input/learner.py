"""A caller's learner, held to its contract."""

from collections.abc import Callable
from typing import Generic

import numpy as np
from numpy.typing import ArrayLike

from .._types import Array, Codes, Floats, Learner, P
from ..equations import TOLERANCE
from .arrays import same_length
from .labels import encode
from .sample import Sample
from .tables import row_count

OUTPUT = "the predictor's output"
_EXAMPLE = "lambda w: Model().fit(X, y, w).predict"


class CheckedLearner(Generic[P]):
    """Calls a learner, and asks its predictor about the training rows.

    `convert` checks a predictor's output, and gives it the form that the round needs. `arrange`
    gives the weights the form that the learner takes.
    """

    def __init__(
        self,
        learner: Learner[P],
        X: object,
        rows: int,
        convert: Callable[[ArrayLike], Array],
        arrange: Callable[[Floats], Floats] = lambda w: w,
    ) -> None:
        if not callable(learner):
            raise ValueError(
                f"learner must be a function from weights to a predictor, such as {_EXAMPLE}, "
                f"got {type(learner).__name__}"
            )
        same_length("X", row_count(X), "y", rows)
        self.X = X
        self._learner = learner
        self._convert = convert
        self._arrange = arrange
        self.predictors: list[P] = []
        self._fingerprints: list[float] = []

    def __call__(self, w: Floats) -> tuple[P, Array]:
        predictor, y_hat = self.ask(w)
        self.predictors.append(predictor)
        self._fingerprints.append(_fingerprint(y_hat))
        return predictor, y_hat

    def ask(self, w: Floats) -> tuple[P, Array]:
        """The learner's predictor for the weights `w`, and its answers."""
        predictor = self._learner(self._arrange(w.copy()))
        if not callable(predictor):
            raise ValueError(
                "learner must return a function from X to labels, such as model.predict, "
                f"got {type(predictor).__name__}"
            )
        return predictor, self._convert(predictor(self.X))

    def require_unchanged(self) -> None:
        """Ask the predictors again. A learner that reuses a model has overwritten them."""
        for j, predictor in enumerate(self.predictors):
            y_hat = self._convert(predictor(self.X))
            # A model that sums in parallel, such as a forest, rounds differently each time.
            rounding = TOLERANCE * float(np.max(np.abs(y_hat)))
            if abs(_fingerprint(y_hat) - self._fingerprints[j]) > rounding:
                raise ValueError(
                    f"the predictor of round {j + 1} no longer gives the same answers. If the "
                    "learner fits one model again, "
                    f"make a new one in each round, as in {_EXAMPLE}. "
                    "If the predictor is random, fix its seed"
                )


def _fingerprint(y_hat: Array) -> float:
    """A mean in which each answer has a factor of its own, so that changes do not cancel."""
    factors = np.cos(np.arange(y_hat.size)) / y_hat.size
    with np.errstate(under="ignore"):
        return float(np.sum(factors * y_hat.ravel().astype(np.float64)))


def answer_codes(sample: Sample, output: ArrayLike) -> Codes:
    """A predictor's labels for the training rows, as codes."""
    y_hat = encode(sample.labels, output, OUTPUT)
    same_length(OUTPUT, len(y_hat), "y", len(sample.y))
    if len(sample.classes) < len(sample.labels):  # a label that has no weight is not a class
        encode(sample.classes, sample.labels[y_hat[sample.present]], OUTPUT)
    return y_hat
