"""The inputs of the test vectors. An id is a promise: add vectors, but never change one."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nextafter

from adaboost_reference._types import VariantName
from adaboost_reference.examples import EXAMPLES, ROUNDS

Rows = Sequence[Sequence[float | None]]
Script = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Case:
    """One input. The learner is the exact stump on `X`, or else gives the answers in `script`."""

    catches: str
    y: Sequence[int]
    X: Rows | None = None
    script: Script = ()
    rounds: int = 3
    variant: VariantName = "samme"
    eta: float = 1.0
    sample_weight: Sequence[float] | None = None


def _column(*values: float | None) -> Rows:
    return [[value] for value in values]


def _example(name: str, catches: str, rounds: int = ROUNDS, eta: float = 1.0) -> Case:
    return Case(catches, EXAMPLES[name].y, EXAMPLES[name].X, rounds=rounds, eta=eta)


def _three_classes(catches: str, variant: VariantName, eta: float) -> Case:
    y = [0, 0, 0, 1, 1, 1, 1, 2, 2]
    return Case(catches, y, _column(*range(9)), rounds=6, variant=variant, eta=eta)


_SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
_NOISY = [[0, 0]] * 3 + [[0, 1]] * 2 + [[1, 0], [1, 1]]
_SPARING = [[1, 1, 0, 0], [0, 0, 0, 0], [0, 1, 1, 0]]  # each misses one row, but never the last

CASES = {
    "three-rows": _example("three-rows", "the odds upside down; a logarithm to base 2 or 10"),
    "li-hang": _example(
        "li-hang", "α halved with the one-sided update; the full α with the two-sided update"
    ),
    "ten-points": _example("ten-points", "the ensemble's output used in the update"),
    "harrington": _example("harrington", "the correct rows raised in place of the missed ones"),
    "two-features": Case(
        "a search that stops at the first feature; an unweighted vote",
        [1, -1, -1, -1, -1, 1, -1, -1, -1, 1, 1, -1, 1, 1, 1, 1],
        list(enumerate([12, 3, 9, 4, 6, 14, 8, 5, 0, 1, 2, 13, 15, 10, 11, 7])),
        rounds=5,
    ),
    "eta-0.1": _example(
        "ten-points", "η left out of the update; r from weights never normalised", rounds=6, eta=0.1
    ),
    "eta-0.5": _example("li-hang", "η = 0.5 taken for the ±1 convention", rounds=6, eta=0.5),
    "eta-2": _example("li-hang", "η capped at 1", rounds=6, eta=2),
    "eta-3": _example("three-rows", "a floor under r; overflow", rounds=50, eta=3),
    "eta-50": _example("three-rows", "an underflow taken for a perfect predictor", eta=50),
    "samme": _three_classes("log(K − 1) left out; r without weights", "samme", 1),
    "samme-eta-0.5": _three_classes("η not applied to log(K − 1)", "samme", 0.5),
    "m1": _three_classes("log(K − 1) added under M1", "m1", 1),
    "m1-eta-0.5": _three_classes("η ignored under M1", "m1", 0.5),
    "above-half": Case(
        "a two-class round with r > ½ refused", [0, 0, 1], script=[[1, 1, 1]], rounds=1
    ),
    "above-half-m1": Case(
        "M1 going on above ½", [0, 0, 1], script=[[1, 1, 1]], rounds=1, variant="m1"
    ),
    "many-classes": Case(
        "SAMME stopped at r = 0.6, below its line", [0, 0, 1, 1, 2], [[0]] * 5, rounds=1
    ),
    "many-classes-m1": Case(
        "M1 given SAMME's line", [0, 0, 1, 1, 2], [[0]] * 5, rounds=1, variant="m1"
    ),
    "too-weak": Case(
        "a negative α kept with three classes",
        [0, 1, 2, 2],
        script=[[0, 2, 2, 2], [0, 0, 0, 0]],
        rounds=2,
    ),
    "perfect-late": Case(
        "a constant or clipped α for a perfect predictor, which is then outvoted",
        [0, 1, 0, 0, 0, 1],
        script=[[0, 0, 0, 0, 0, 1], [0, 1, 0, 0, 0, 1]],
    ),
    "perfect-flipped": Case(
        "r = 1 refused, though the flipped predictor is perfect",
        [0, 1, 1],
        script=[[0, 0, 1], [1, 0, 0]],
    ),
    "one-class": Case("a division by K − 1, or its logarithm", [1, 1], _column(0, 1)),
    "chance": Case("rounding left to decide whether r is ½", [0, 1] * 6, [[0]] * 12),
    "chance-xor": Case("an error raised where no stump helps", [0, 1, 1, 0], _SQUARE),
    "chance-three-classes": Case("rounding left to decide at 1 − 1/K", [0, 1, 2] * 7, [[0]] * 21),
    "chance-late": Case("rounds kept after α has reached 0", [0, 0, 1], _column(0, 0, 0)),
    "close-timestamps": Case("features cast to float32", [0, 1], _column(1700000000, 1700000060)),
    "close-to-zero": Case("a least gap between feature values", [0, 1], _column(0, 1e-7)),
    "close-floats": Case("a midpoint where no float lies", [0, 1], _column(1, nextafter(1, 2))),
    "close-floats-rounding-up": Case(
        "a midpoint that rounds to the upper value", [0, 1], _column(nextafter(1, 0), 1)
    ),
    "huge-values": Case("a midpoint that overflows", [0, 1], _column(1e308, 1.7e308)),
    "missing-values": Case("missing values refused", [0, 0, 1, 1], _column(0, 1, None, None)),
    "least-error": Case(
        "a stump chosen by Gini impurity; a reported r that the predictions do not have",
        [0, 0, 0, 0, 1, 0, 0, 1, 0, 1],
        _column(*range(10)),
        rounds=1,
    ),
    "flipped-stump": Case(
        "a stump flipped with the wrong inequality, which reports an r that it does not have",
        [1, 1, -1, -1],
        _column(0, 1, 2, 3),
    ),
    "tied-features": Case(
        "a tie between features left to chance; the weightless row shows which one won",
        [0, 1, 0],
        [[0, 0], [1, 1], [0, 1]],
        sample_weight=[1, 1, 0],
    ),
    "tiny-weight": Case(
        "a floor under the weights",
        [0, 1, 0],
        _column(0, 1, 2),
        rounds=1,
        sample_weight=[1, 1, 1e-30],
    ),
    "huge-weights": Case(
        "a sum of weights that overflows", [0, 1], _column(0, 1), sample_weight=[1e308, 1e308]
    ),
    "zero-weight": Case(
        "a class without weight counted in K",
        [0, 1, 0, 2],
        _column(0, 1, 2, 3),
        rounds=2,
        sample_weight=[1, 1, 1, 0],
    ),
    "whole-weights": Case(
        "a model that differs from that of repeated-rows",
        [0, 1, 0, 1],
        _column(0, 1, 2, 3),
        rounds=1,
        sample_weight=[1, 2, 2, 1],
    ),
    "repeated-rows": Case(
        "a model that differs from that of whole-weights",
        [0, 1, 1, 0, 0, 1],
        _column(0, 1, 1, 2, 2, 3),
        rounds=1,
    ),
    "long-run": Case(
        "a floor under the weights; a stop at an underflow that does no harm",
        [0, 0, 0, 1],
        _SQUARE,
        rounds=3000,
    ),
    "lost-row-looks-perfect": Case(
        "a predictor taken for perfect because the row that it misses has underflowed",
        [0, 1, 0],
        script=[[0, 1, 1]],
        sample_weight=[1e300, 1e300, 1e-300],
    ),
    "lost-row-returns": Case(
        "a row that underflows, is then missed in every round, and should count again",
        [0, 1, 0, 0],
        script=_SPARING * 50 + [[*y_hat[:3], 1] for y_hat in _SPARING] * 264,
        rounds=942,
        sample_weight=[1, 1, 1, 1e-300],
    ),
    "four-features": Case(
        "a feature left out; a grid of thresholds; negative ones ignored; numbers sorted as text",
        [1, 1, -1, -1, 1, 1, -1, 1, -1],
        [
            [-12, 20, 0.5, -9],
            [1, 90000, 0.2, -1],
            [-1, 20, 0.8, 2],
            [-30, 90000, 0.2, 1],
            [3, 9, 0.4, -7],
            [-30, 8, 0.1, -3],
            [-1, 10, 0.8, 4],
            [3, 9, 0.2, -2],
            [7, 10, 0.3, -7],
        ],
        rounds=6,
    ),
    "many-thresholds": Case(
        "a cap on the number of thresholds, up to 256",
        [0] * 300 + [1, 1, 0] + [1] * 217,
        _column(*range(520)),
        rounds=2,
    ),
    # Feature j misses only row j, so r halves in each of the first 22 rounds.
    "tiny-error": Case(
        "a cap of up to 21 features or 50 rounds; a floor of 1e-7 or more under r; "
        "α clipped at 16 or less, which is 8 in the ±1 convention",
        [i % 2 for i in range(22)],
        [[(i + (i == j)) % 2 for j in range(22)] for i in range(22)],
        rounds=51,
    ),
    "near-half": Case(
        "a stop before r has reached ½",
        [0] * 7 + [1] * 7,
        _NOISY + [[1 - a, 1 - b] for a, b in _NOISY],
        rounds=6,
    ),
    "zero-score": Case(
        "sign(0) = 0 as the answer to a tied vote",
        [0, 1, 0, 1, 1, 0, 0, 1],
        [[1, 0], [0, 1], [0, 1], [1, 0], [1, 0], [0, 0], [0, 0], [1, 1]],
        rounds=2,
    ),
    "tied-vote": Case(
        "a tied vote given to the last class",
        [0, 0, 0, 1, 1, 0, 0, 0],
        _column(0, 0, 0, 1, 1, 2, 2, 2),
        rounds=2,
    ),
    "tied-constant": Case(
        "a cut preferred to the constant that it ties with", [1, 1, 0], _column(0, 1, 1), rounds=1
    ),
    "midpoint": Case(
        "a threshold off the midpoint; < for ≤; an empty branch; the weightless rows show them",
        [1, 0, 0, 0, 0, 0, 0],
        _column(1, 3, 1, 2, 2.001, 1.5, None),
        rounds=1,
        sample_weight=[4, 2, 1, 0, 0, 0, 0],
    ),
    "missing-alone": Case(
        "no cut that parts missing from present", [0, 0, 1, 1], _column(0, 0, 0, None), rounds=1
    ),
    "all-missed-m1": Case(
        "r = 1 flipped under M1; with no round, an answer that is not the heaviest class",
        [0, 0, 1],
        script=[[1, 1, 0]],
        variant="m1",
        sample_weight=[1, 1, 3],
    ),
    "nearly-all-missed": Case(
        "a negative α from a 1 − r that has lost its digits",
        [0, 1],
        script=[[1, 1]],
        sample_weight=[1, 1e-10],
    ),
    "lost-row-at-zero": Case(
        "a row whose weight falls to 0 in one step, and should count again",
        [0, 1, 0],
        script=[[0, 0, 0]] + [[1, 1, 1], [0, 0, 1]] * 2,
        rounds=5,
        eta=2,
        sample_weight=[1, 1e-100, 1e-230],
    ),
    # In each of these, one gap is just over the tolerance and another just under it.
    "tolerance-chance": Case(
        "another tolerance for the chance level",
        [0, 1, 0, 1],
        script=[[1, 0, 0, 1], [1, 1, 1, 1]],
        sample_weight=[1, 1, 1 + 0.8e-12, 1 + 4e-12],
    ),
    "tolerance-stumps": Case(
        "another tolerance for the errors of stumps",
        [0, 0, 0, 0, 1],
        [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0], [1, 1, 1]],
        rounds=1,
        sample_weight=[1 + 1.2e-12, 1 + 0.8e-12, 1, 4, 4],
    ),
    "tolerance-branch": Case(
        "another tolerance for the classes in a branch",
        [0, 1, 2, 0, 1, 2],
        _column(0, 0, 0, 1, 1, None),
        rounds=1,
        sample_weight=[1, 1 + 0.8e-12, 0.25, 1, 1 + 1.2e-12, 3],
    ),
    "tolerance-order": Case(
        "a near tie in a branch settled before the cut is chosen",
        [0, 0, 0, 1],
        [[1, 0], [0, 1], [0, 0], [1, 1]],
        rounds=1,
        sample_weight=[1 + 0.8e-12, 1, 4, 1 + 1.5e-12],
    ),
    "tolerance-vote": Case(
        "another tolerance for votes; the weightless row shows it",
        [0, 1, 2, 0, 0],
        script=[[1, 1, 2, 0, 0], [0, 2, 2, 0, 1], [0, 1, 0, 0, 2]],
        sample_weight=[256 + 3.23e-9, 720 + 5.83e-9, 2025, 1095, 0],
    ),
}

# These need more digits, or a wider range, than float32 has.
FLOAT64 = {
    *("huge-weights", "huge-values"),
    *("close-timestamps", "close-floats", "close-floats-rounding-up"),
    *("tolerance-chance", "tolerance-stumps", "tolerance-branch", "tolerance-vote"),
    *("lost-row-looks-perfect", "lost-row-returns", "lost-row-at-zero"),
}
