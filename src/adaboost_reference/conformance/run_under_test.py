"""The run under test, with its labels and numbers as arrays."""

from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np

from .._input.sample import Sample
from .._input.tables import as_table
from .._types import Codes, Mask
from ..fit import variant_named
from .report import Fault
from .run_format import Answer, JsonLabel, KeptRound, Run, as_float, as_floats


class Found:
    """What the run says of one round."""

    def __init__(self, kept: KeptRound, run: "RunUnderTest") -> None:
        self.y_hat = run.encode(kept.y_hat)
        self.missed = run.missed(self.y_hat)
        self.r = None if kept.r is None else as_float(kept.r)
        self.alpha = as_float(kept.alpha)
        self.next_weights = None if kept.next_weights is None else as_floats(kept.next_weights)


class RunUnderTest:
    """A run, ready to be replayed.

    Attributes:
        given: The run as it was read.
        labels: The distinct labels of `y`, sorted. A code is a position in this list, and the
            code after the last stands for any other label.
    """

    def __init__(self, given: Run) -> None:
        self.given = given
        self.labels: list[JsonLabel] = sorted(set(given.y))
        self._codes: dict[Answer, int] = {label: code for code, label in enumerate(self.labels)}
        weights = None if given.sample_weight is None else as_floats(given.sample_weight)
        self.sample = Sample(self.encode(given.y), weights)
        self.variant = variant_named(given.variant, len(self.sample.classes))
        self.eta = as_float(given.eta)
        self.X = None if given.X is None else as_table([as_floats(row) for row in given.X])
        self.rounds = [Found(kept, self) for kept in given.rounds]

    def encode(self, answers: Sequence[Answer]) -> Codes:
        """The code of each answer."""
        stray = len(self.labels)
        codes = map(self._codes.get, answers, repeat(stray))
        return Codes(np.fromiter(codes, np.min_scalar_type(stray), len(answers)))

    def strays(self, number: int, key: str, codes: Codes, answers: list[Answer]) -> Iterator[Fault]:
        """Each of a round's answers that is not a label of `y`."""
        for row in np.flatnonzero(codes == len(self.labels)):
            yield Fault(number, f"{key}[{row}]", "a label that occurs in y", answers[row])

    def missed(self, y_hat: Codes) -> Mask:
        """The rows that have weight and get the wrong label."""
        missed: Mask = (y_hat != self.sample.y) & self.sample.present
        return missed
