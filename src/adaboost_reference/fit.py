"""`boost`: it checks its arguments, runs the loop, and builds the ensemble."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Protocol, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from ._input import checks
from ._input.labels import decode
from ._input.learner import CheckedLearner, answer_codes
from ._input.sample import Sample, training_sample
from ._input.tables import Columns
from ._run import Kept, Settings, checked_settings, harmful_stop, run, warn
from ._scores import equalize_ties
from ._search import StumpSearch
from ._types import Array, Floats, Learner, P, Predictor, VariantName
from .boosting import Round, Variant, m1, samme, step
from .ensemble import Ensemble
from .equations import normalize, weighted_error
from .learners import LabelLearner
from .stump import Stump

E = TypeVar("E", bound=Ensemble)

VARIANTS: dict[str, Callable[[int], Variant]] = {"samme": samme, "m1": m1}
M2_BY_NAME = "AdaBoost.M2 (in Python: extensions.boost_m2, or the estimator's variant='m2')"
IF_TOO_WEAK = f"use a stronger learner, or {M2_BY_NAME}"
STALL_ROUNDS = 20  # a shorter run may still be on its way
STALL_ERROR = 0.1


class Search(Protocol):
    """A weak learner, with the table in the form that it uses."""

    @property
    def X(self) -> object: ...
    def __call__(self, w: Floats) -> tuple[Predictor, Array]: ...


@overload
def boost(
    X: object,
    y: ArrayLike,
    *,
    rounds: int = ...,
    eta: float = ...,
    variant: VariantName = ...,
    learner: None = None,
    sample_weight: ArrayLike | None = ...,
    on_round: Callable[[Round[Stump]], object] | None = ...,
) -> Ensemble[Stump]: ...
@overload
def boost(
    X: object,
    y: ArrayLike,
    *,
    rounds: int = ...,
    eta: float = ...,
    variant: VariantName = ...,
    learner: Learner[P] | None,
    sample_weight: ArrayLike | None = ...,
    on_round: Callable[[Round[P]], object] | None = ...,
) -> Ensemble[P]: ...
def boost(
    X: object,
    y: ArrayLike,
    *,
    rounds: int = 50,
    eta: float = 1.0,
    variant: VariantName = "samme",
    learner: Learner[P] | None = None,
    sample_weight: ArrayLike | None = None,
    on_round: Callable[..., object] | None = None,
) -> Ensemble:
    r"""Fit AdaBoost, after Figures 2 and 3 of Freund and Schapire (1997), or SAMME.

    Args:
        X: Rows by features: nested lists, an array, a numeric data frame or a SciPy sparse array,
            with NaN for a missing value. With a `learner`, any collection of rows; its predictors
            get it as given.
        y: One label per row, all numbers or all strings.
        rounds: The most rounds to run.
        eta: The learning rate $\eta$ of (2).
        variant: `"samme"` adds $\eta \log(K - 1)$ to $\alpha$ and needs $r < 1 - 1/K$.
            `"m1"` uses (2) as it stands and needs $r < 1/2$. With two classes both are (1) to (3),
            and only `"samme"` keeps a round with $r > 1/2$.
        learner: Takes the weights, which sum to 1, and returns a function from `X` to labels.
            It must fit a new model each time. The default finds the stump with the least weighted
            error.
        sample_weight: Initial weights, on any scale. A row of weight zero is absent.
        on_round: Called with each kept `Round`, which has arrays of its own.

    Raises:
        ValueError: For bad input, naming the value and the condition.

    Examples:
        >>> ensemble = boost([[0], [1], [2]], ["a", "b", "a"], rounds=3)
        >>> ensemble.errors.round(4).tolist(), ensemble.predict([[1]]).tolist()
        ([0.3333, 0.25, 0.1667], ['b'])
    """
    sample = training_sample(y, sample_weight)
    settings = checked_settings(rounds, eta, on_round, partial(decode, sample.labels))

    ensemble = fit(X, sample, variant, learner, settings)
    warn(harmful_stop(ensemble, rounds, IF_TOO_WEAK))
    warn(stall(ensemble, X, sample))
    return ensemble


def fit(
    X: object,
    sample: Sample,
    variant_name: str,
    learner: Learner[P] | None,
    settings: Settings,
    on_answers: Callable[[Floats, Array], object] | None = None,
) -> Ensemble:
    """`boost` on checked arguments, with no warning. The observers get codes in place of labels.

    `on_answers` sees each round's weights and answers, also those of a round that is not kept.
    """
    variant = variant_named(variant_name, len(sample.classes))
    search = StumpSearch(X, sample) if learner is None else LabelLearner(learner, X, sample)

    def weak_learn(w: Floats) -> tuple[Predictor, Array]:
        predictor, y_hat = search(w)
        if on_answers:
            on_answers(w, y_hat)
        return predictor, y_hat

    kept = run(weak_learn, step, np.not_equal, sample.sample_weight, sample.y, variant, settings)
    return assemble(Ensemble, kept, variant_name, X, sample, search)


def assemble(
    kind: Callable[..., E], kept: Kept, variant_name: str, X: object, sample: Sample, search: Search
) -> E:
    """The ensemble of a run's kept rounds."""
    if isinstance(search, CheckedLearner):
        search.require_unchanged()
    return kind(
        **vars(kept),
        classes=sample.classes,
        variant=variant_name,
        _shares=class_shares(sample),
        _columns=Columns.of(X, search.X),
        _exact_stumps=not isinstance(search, CheckedLearner),
    )


def variant_named(name: str, n_classes: int) -> Variant:
    """What the variant of this name does with this many classes."""
    checks.choice("variant", name, VARIANTS)
    return VARIANTS[name](n_classes)


def class_shares(sample: Sample) -> Floats:
    """Each class's share of the initial weight, with ties made exact."""
    weights = sample.class_weights()
    return normalize(equalize_ties(weights, weights.max()))


def stall(ensemble: Ensemble, X: object, sample: Sample) -> str:
    """What to tell the caller if SAMME only repeats itself with many rows wrong, or nothing."""
    kept = ensemble.predictors
    count = len(kept)
    if ensemble.variant != "samme" or len(sample.classes) <= 2 or count < STALL_ROUNDS:
        return ""
    # A stump is known by its values, and any other predictor by its answers.
    each = (h if type(h) is Stump else answer_codes(sample, h(X)).tobytes() for h in kept)
    if not set(islice(each, count // 2)).issuperset(each):
        return ""
    error = weighted_error(sample.w, decode(sample.labels, sample.y), ensemble.predict(X))
    message = (
        f"SAMME has stalled: its last {count - count // 2} rounds brought no new predictor, and "
        f"the training error is {error:.0%}; try {M2_BY_NAME}"
    )
    return message if error > STALL_ERROR else ""
