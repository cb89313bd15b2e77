"""The test vectors, worked out in 80-digit decimals with none of the loop's arithmetic.

To add one, put it in catalogue.py, run `python -m tests.conformance.generator`, and add its digest.
"""

import decimal
import itertools
import math
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from adaboost_reference._types import Stop
from adaboost_reference.conformance.run_format import (
    JsonLabel,
    KeptRound,
    Run,
    Vector,
    write,
)
from adaboost_reference.conformance.stored import FOLDER
from tests.conformance.catalogue import CASES, FLOAT64, Case, Rows

_DIGITS = decimal.Context(prec=80, rounding=decimal.ROUND_HALF_EVEN, traps=[decimal.Overflow])
_TIE = Decimal("1e-12")
_LARGEST = Decimal.from_float(sys.float_info.max)

Decimals = Sequence[Decimal]
Candidate = tuple[list[int], dict[str, JsonLabel]]  # y_hat, and the stump that gives it


def work_out(name: str) -> str:
    """The text of the vector with this id."""
    with decimal.localcontext(_DIGITS):
        about = Vector(name, CASES[name].catches, CASES[name].rounds)
        run = _boost(CASES[name], about)
    about.needs = _needs(CASES[name], about, run)
    about.tier = "edge" if about.needs else "core"
    return write(run)


def as_number(value: float) -> float | str:
    """JSON has no infinity, so the format spells it out."""
    return str(value) if math.isinf(value) else value


def _needs(case: Case, about: Vector, run: Run) -> list[str]:
    """What the vector takes that a plain two-class library with stumps may lack."""
    needed = {
        "eta": case.eta != 1,
        "weights": case.sample_weight is not None,
        "missing values": any(None in row for row in case.X or []),
        "more classes": len(set(case.y)) > 2,
        "m1": case.variant == "m1",
        "given predictors": case.X is None,
        "constant stump": any(len(set(kept.y_hat)) == 1 for kept in run.rounds if about.stumps),
        "infinite alpha": run.stop == "perfect",
        "dropped round": run.dropped is not None,
        "long run": case.rounds > 100,
        "float64": about.id in FLOAT64,
    }
    return [need for need in needed if needed[need]]


def _boost(case: Case, vector: Vector) -> Run:
    """The run. Its stumps and votes go into `vector`."""
    y = case.y
    initial = _normalize([Decimal(weight) for weight in case.sample_weight or [1] * len(y)])
    classes = sorted({label for label, weight in zip(y, initial, strict=True) if weight})
    votes = [dict.fromkeys(classes, Decimal(0)) for _ in y]
    run = Run(
        format=1,
        vector=vector,
        variant=case.variant,
        eta=case.eta,
        X=[list(row) for row in case.X] if case.X else None,
        y=list(y),
        sample_weight=list(case.sample_weight) if case.sample_weight else None,
        classes=list(classes),
        rounds=[],
        stop="rounds",
    )

    w = initial
    alpha_total = Decimal(0)
    for j in range(case.rounds):
        y_hat, stump = _best_stump(case.X, y, w) if case.X else (list(case.script[j]), {})
        try:
            r, alpha, w = _step(case, len(classes), w, y_hat)
        except _Dropped as dropped:
            run.stop = dropped.stop
            run.dropped = list(y_hat)
            break
        run.rounds.append(KeptRound([*y_hat], as_number(float(alpha)), float(r), [*map(float, w)]))
        if case.X:
            vector.stumps.append(stump)
        for vote, label in zip(votes, y_hat, strict=True):
            vote[label] += alpha
        if alpha.is_infinite():
            run.stop = "perfect"
            break
        alpha_total += abs(alpha)

    vector.votes = [[as_number(float(total)) for total in vote.values()] for vote in votes]
    run.predictions = [_first_largest(vote, alpha_total) for vote in votes]
    if not run.rounds:
        run.predictions = [_heaviest(y, initial, range(len(y)))] * len(y)
    return run


class _Dropped(Exception):
    def __init__(self, stop: Stop) -> None:
        self.stop = stop


def _step(
    case: Case, classes: int, w: Decimals, y_hat: Sequence[int]
) -> tuple[Decimal, Decimal, Decimals]:
    """The round's r, α and next weights."""
    k = max(classes, 2) if case.variant == "samme" else 2
    flips = (case.variant, classes) == ("samme", 2)
    rows = [(weight, a != b) for weight, a, b in zip(w, y_hat, case.y, strict=True)]
    r = Decimal(sum(weight for weight, missed in rows if missed))
    right = Decimal(sum(weight for weight, missed in rows if not missed))
    chance = 1 - Decimal(1) / k
    if not r:
        return r, Decimal("inf"), w
    if abs(r - chance) <= _TIE * chance:
        raise _Dropped("chance")
    if r > chance and not flips:
        raise _Dropped("too_weak")
    if not right:
        return r, Decimal("-inf"), w
    alpha = Decimal(case.eta) * ((k - 1) * right / r).ln()
    factor = alpha.exp()
    if max(right / r, factor) > _LARGEST or right <= Decimal(2) ** -53 / _TIE:
        raise _Dropped("precision")
    return r, alpha, _normalize([weight * factor if missed else weight for weight, missed in rows])


def _normalize(w: Decimals) -> Decimals:
    total = sum(w)
    return [weight / total for weight in w]


def _first_largest(values: dict[int, Decimal], scale: Decimal) -> int:
    return next(key for key in values if values[key] >= max(values.values()) - _TIE * scale)


def _heaviest(y: Sequence[int], w: Decimals, rows: Sequence[int]) -> int:
    weight = dict.fromkeys(sorted({y[i] for i in rows}), Decimal(0))
    for i in rows:
        weight[y[i]] += w[i]
    return _first_largest(weight, max(weight.values()))


def _least_error(y: Sequence[int], w: Decimals, rows: Sequence[int]) -> Decimal:
    return min(sum((w[i] for i in rows if y[i] != label), Decimal(0)) for label in set(y))


def _best_stump(X: Rows, y: Sequence[int], w: Decimals) -> Candidate:
    """The stump of the first cut whose error ties with the least."""
    candidates = list(_stumps(X, y, w))
    limit = min(error for error, _ in candidates) * (1 + _TIE)
    return next(candidate for error, candidate in candidates if error <= limit)


def _stumps(X: Rows, y: Sequence[int], w: Decimals) -> Iterator[tuple[Decimal, Candidate]]:
    """Each cut's least error and its stump, in the order that breaks ties."""
    present = [i for i in range(len(y)) if w[i]]
    overall = _heaviest(y, w, present)
    labels = dict.fromkeys(("left", "right", "missing"), overall)
    constant = [overall] * len(y), {"feature": 0, "threshold": "inf", **labels}
    yield _least_error(y, w, present), constant
    for feature, column in enumerate(zip(*X, strict=True)):
        values = sorted({column[i] for i in present} - {None})
        for cut in (*itertools.starmap(_midpoint, itertools.pairwise(values)), math.inf):
            sides = [_branch(x, cut) for x in column]
            error = Decimal(0)
            for side in labels:
                rows = [i for i in present if sides[i] == side]
                labels[side] = _heaviest(y, w, rows) if rows else overall
                error += _least_error(y, w, rows)
            stump: dict[str, JsonLabel] = {
                "feature": feature,
                "threshold": as_number(cut),
                **labels,
            }
            yield error, ([labels[side] for side in sides], stump)


def _branch(x: float | None, threshold: float) -> str:
    if x is None:
        return "missing"
    return "left" if x <= threshold else "right"


def _midpoint(low: float, high: float) -> float:
    middle = float((Fraction(low) + Fraction(high)) / 2)
    return middle if middle < high else low


if __name__ == "__main__":
    for name in CASES:
        (FOLDER / f"{name}.json").write_bytes(f"{work_out(name)}\n".encode())
