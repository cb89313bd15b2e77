"""What the extensions return."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .._input.labels import all_codes
from .._input.tables import row_count
from .._types import Ballot, Floats, Labels
from ..bounds import running_product, training_bounds, z_by_round
from ..ensemble import Ensemble
from ..equations import ballot
from . import inputs
from .graded import real_vote
from .regression import RegressionEnsemble as RegressionEnsemble  # pickles name it here
from .stumps import GradedStump, grades


class _GradedEnsemble(Ensemble):
    """An ensemble whose predictors answer with a number for each class."""

    def _grades(
        self, X: object, convert: Callable[[Labels, int, ArrayLike], Floats]
    ) -> Iterator[Floats]:
        table = self._table(X)
        for predictor in self.predictors:
            if table is not None and isinstance(predictor, GradedStump):
                yield grades(predictor, table)
            else:
                yield convert(self.classes, row_count(X), predictor(X))


class M2Ensemble(_GradedEnsemble):
    r"""The result of `boost_m2`: an `Ensemble` whose predictors grade every class.

    The vote for class $c$ is $\sum_j \alpha_j h_j(x, c)$. Its `errors` are the pseudo-losses.
    """

    def _ballots(self, X: object) -> Iterator[Ballot]:
        for alpha, h in zip(self.alphas, self._grades(X, inputs.plausibilities), strict=True):
            if alpha == math.inf:  # any share of ∞ is ∞, so only the best grades may get one
                yield h == h.max(axis=0)
            elif alpha == -math.inf:
                yield ~ballot(h.argmin(axis=0), all_codes(self.classes))
            else:
                yield h


@training_bounds.register
def _m2_bounds(ensemble: M2Ensemble) -> Floats:
    """Theorem 11 of Freund and Schapire (1997)."""
    return (len(ensemble.classes) - 1) * running_product(z_by_round(ensemble))


@dataclass(frozen=True, eq=False, kw_only=True)
class RealEnsemble(_GradedEnsemble):
    r"""The result of `boost_real`: an `Ensemble` whose two votes are $\mp\eta\sum_j f_j(x)$.

    Every $\alpha$ is $\eta$, since a predictor sets the size of its own votes. So a margin is the
    mean log-odds of the true class, and is not limited to $[-1, 1]$. Its `errors` are those of
    each predictor's more probable class.

    Attributes:
        normalizers: The $Z$ of each kept round: the sum of the weights before normalising.
    """

    normalizers: Floats
    _smoothing: float = field(repr=False)  # 0 for our own stumps, which are smoothed already

    def first(self, rounds: int) -> Self:
        """The ensemble of the first `rounds` rounds, or of all if it has no more than that."""
        return replace(super().first(rounds), normalizers=self.normalizers[:rounds])

    def _ballots(self, X: object) -> Iterator[Ballot]:
        for p in self._grades(X, inputs.probabilities):
            f = real_vote(p, self._smoothing)
            yield np.array([-f, f])


@training_bounds.register
def _real_bounds(ensemble: RealEnsemble) -> Floats:
    return running_product(ensemble.normalizers)
