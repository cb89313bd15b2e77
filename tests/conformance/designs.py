"""What people do to a port on purpose, rightly or wrongly, as changes to its source."""

from tests.conformance.subjects import replaced, source_of

LIBRARY = source_of("plain_library")
PORT = source_of("plain_port")


def _searches(source):
    def thresholds(expression):
        return f"""{source}
def thresholds(values, every=thresholds):
    values = [x for x in values if x is not None]
    cuts = [cut for cut in every(values) if cut < math.inf]
    low, high, n = min(values), max(values), len(cuts)
    return [*({expression}), *every([])]
"""

    def columns(expression):
        return replaced(source, "zip(*X, strict=True)", expression)

    def without_feature(j):
        return columns(f"[c for j, c in enumerate(zip(*X)) if j != {j} or len(X[0]) == 1]")

    def values(expression):
        return columns(f"[[{expression} for x in c] for c in zip(*X)]")

    grid = "low + (high - low) * j / {0} for j in range({0})"
    quantiles = "cuts[j * n // {0}] for j in range({0} if n else 0)"
    return {
        **{f"a grid of {n} steps": thresholds(grid.format(n)) for n in (10, 100, 1000)},
        **{f"{n} quantiles": thresholds(quantiles.format(n)) for n in (10, 32, 100, 256)},
        **{f"the first {n} thresholds": thresholds(f"cuts[:{n}]") for n in (20, 256)},
        "only positive thresholds": thresholds("cut for cut in cuts if cut > 0"),
        "no threshold of 0": thresholds("cut for cut in cuts if cut"),
        "whole thresholds": thresholds("map(math.floor, cuts)"),
        "all but the first threshold": thresholds("cuts[1:]"),
        "all but the last threshold": thresholds("cuts[:-1]"),
        "the mean as the threshold": thresholds("[sum(values) / len(values)]"),
        **{f"the first {n} features": columns(f"[*zip(*X)][:{n}]") for n in (1, 2, 3, 10, 21)},
        **{f"all but feature {j}": without_feature(j) for j in range(4)},
        "features cut to whole numbers": values("x and int(x)"),
        "features without their signs": values("x and abs(x)"),
        "sorting as text": f"{source}\nsorted = lambda values, by=sorted: by(values, key=str)",
    }


def _library(*old_and_new):
    return replaced(LIBRARY, *old_and_new)


def _port(*old_and_new):
    return replaced(PORT, *old_and_new)


LIBRARY_MISTAKES = _searches(LIBRARY) | {
    "one polarity": _library("(1, -1)", "(1,)"),
    "the other polarity": _library("(1, -1)", "(-1,)"),
    "a search without the weights": _library(
        "y_hat: error(y_hat, y, w)", "h: error(h, y, [1] * len(y))"
    ),
    "a sum that skips the first row": _library("range(len(y)) if", "range(1, len(y)) if"),
    "a sum that skips the last row": _library("range(len(y)) if", "range(len(y) - 1) if"),
    "a stop within 0.01 of ½": _library("r >= 0.5", "r >= 0.49"),
    "a stop within 0.0001 of ½": _library("r >= 0.5", "r >= 0.4999"),
    "a stop at a small error": _library("r >= 0.5", "r < 0.01"),
    "a stop once the vote is right": _library(
        "r >= 0.5", "all(s * c > 0 for s, c in zip(scores, y))"
    ),
    "a round too few": _library("range(max_rounds)", "range(max(max_rounds - 1, 1))"),
    **{
        f"a cap of {n} rounds": _library("range(max_rounds)", f"range(min(max_rounds, {n}))")
        for n in (10, 50)
    },
    **{
        f"a floor of {floor} under r": _library("(1 - r) / r", f"(1 - r) / max(r, {floor})")
        for floor in (0.01, 1e-3, 1e-7)
    },
    "an epsilon added to r": _library("(1 - r) / r", "(1 - r) / (r + 1e-10)"),
    **{
        f"α clipped at {n}": _library(
            "math.log((1 - r) / r) / 2", f"min(math.log((1 - r) / r) / 2, {n})"
        )
        for n in (3, 5, 8)
    },
    "an unweighted vote": _library("+ alpha * y_hat[i]", "+ y_hat[i]"),
    "a vote weighted by 1 − r": _library("+ alpha * y_hat[i]", "+ (1 - r) * y_hat[i]"),
    "a vote by the last stump": _library("scores[i] + alpha", "alpha"),
    "sign(0) = 0": _library("1 if score > 0 else -1", "(score > 1e-9) - (score < -1e-9)"),
}

PORT_MISTAKES = _searches(PORT) | {
    "a tie to the last class": _port("return min(label", "return max(label"),
    "a tied vote to the last class": _port(
        "for c in classes}",
        "for c in classes}\n    totals = {-c: totals[c] for c in totals}",
        "return first_largest(totals, TOL",
        "return -first_largest(totals, TOL",
    ),
    "a tie to the last stump": _port("min(j for", "max(j for"),
    "thresholds from high to low": f"{PORT}\nthresholds = lambda v, up=thresholds: [*up(v)][::-1]",
    "the lower value as the threshold": _port("low / 2 + high / 2", "low"),
    "a midpoint that overflows": _port(
        "low / 2 + high / 2", "(low + high) / 2", "if middle < high", "if middle != high"
    ),
    "thresholds from weightless rows": _port("column[i] for i in present", "column"),
    "missing values go left": _port('return "missing"', 'return "left"'),
    "missing values go right": _port('return "missing"', 'return "right"'),
    "an empty branch takes the first class": _port("rows or present", "rows or [y.index(min(y))]"),
    "classes without weight": _port("{y[i] for i in present}", "set(y)"),
    "a stop within 0.01 of chance": _port("<= TOLERANCE * chance", "<= 0.01"),
    "a tolerance for chance of 1e-10": _port("<= TOLERANCE * chance", "<= 1e-10"),
    "no tolerance for chance": _port("<= TOLERANCE * chance", "== 0"),
    "no tolerance for stumps": _port(" * (1 + TOLERANCE)", ""),
    "an absolute tolerance for stumps": _port(" * (1 + TOLERANCE)", " + TOLERANCE"),
    "no tolerance in a branch": _port("present, TOLERANCE)", "present, 0)"),
    "labels tied before the cut is chosen": _port("present, 0)", "present, TOLERANCE)"),
    "no tolerance for votes": _port('sum(abs(kept["alpha"]) for kept in rounds)', "0"),
    "twice the tolerance": _port("TOLERANCE = 1e-12", "TOLERANCE = 2e-12"),
    "half the tolerance": _port("TOLERANCE = 1e-12", "TOLERANCE = 5e-13"),
    "no flip": _port('flips = variant == "samme" and k == 2', "flips = False"),
    "no round, and the first class": _port(
        "[heaviest(present, y, initial, TOLERANCE)]", "[min(y)]"
    ),
    "no round, and the commonest class": _port("y, initial,", "y, [1] * len(y),"),
    "a floor under the weights": _port("[v / total for", "[max(v / total, 1e-16) for"),
    "a stop at the first underflow": _port(
        "if lost_rows_matter(missed", "if lost or lost_rows_matter(missed"
    ),
}

_IN_FLOAT32 = """
import numpy as np
from types import SimpleNamespace
math = SimpleNamespace(**vars(math) | {"log": np.log, "exp": np.exp})
TOLERANCE, SMALLEST, LOG_LARGEST, ROUNDING = 1e-6, 2.0**-126, 88.7, 2.0**-24
def boost(X, sample_weight, boost=boost, **given):
    X = X and [[x and np.float32(x) for x in row] for row in X]
    return boost(X=X, sample_weight=list(np.float32(sample_weight)), **given)
"""

# Each right form, with the tolerance that it takes.
RIGHT_LIBRARIES = {
    "float64": (LIBRARY, 1e-9),
    "ties to the last stump and class": (
        _library("min(stumps(X)", "min([*stumps(X)][::-1]", "score > 0", "score >= 0"),
        1e-9,
    ),
    "float32": (_library("[1 / len(y)]", "[np.float32(1 / len(y))]") + _IN_FLOAT32, 1e-6),
}
RIGHT_PORTS = {
    "float64": (PORT, 1e-9),
    "half of α": (_port('"alpha": alpha}', '"alpha": alpha / 2}'), 1e-9),
    "float32": (PORT + _IN_FLOAT32, 1e-6),
}
