"""AdaBoost as docs/rules.md describes it, in plain Python. test_edits.py plants mistakes in it."""

import math
from itertools import pairwise

TOLERANCE = 1e-12
SMALLEST = 2.0**-1022
LOG_LARGEST = 709.78
ROUNDING = 2.0**-53


def first_largest(totals, slack):
    largest = max(totals.values())
    return min(label for label in totals if totals[label] >= largest - slack)


def heaviest(rows, y, w, tolerance):
    totals = {}
    for i in rows:
        totals[y[i]] = totals.get(y[i], 0) + w[i]
    return first_largest(totals, tolerance * max(totals.values()))


def thresholds(values):
    distinct = sorted(set(values) - {None})
    for low, high in pairwise(distinct):
        middle = low / 2 + high / 2
        yield middle if middle < high else low
    yield math.inf


def branch(x, threshold):
    if x is None:
        return "missing"
    return "left" if x <= threshold else "right"


def cuts(X, present):
    """The branch of each row, for each cut."""
    yield ["left"] * len(X)
    for column in zip(*X, strict=True):
        for threshold in thresholds(column[i] for i in present):
            yield [branch(x, threshold) for x in column]


def answers(branches, y, w, present, tolerance):
    labels = {}
    for name in set(branches):
        rows = [i for i in present if branches[i] == name]
        labels[name] = heaviest(rows or present, y, w, tolerance)
    return [labels[name] for name in branches]


def best_stump(X, y, w, present):
    candidates = list(cuts(X, present))
    y_hats = [answers(branches, y, w, present, 0) for branches in candidates]
    errors = [sum(w[i] for i in present if y_hat[i] != y[i]) for y_hat in y_hats]
    limit = min(errors) * (1 + TOLERANCE)
    best = min(j for j, error in enumerate(errors) if error <= limit)
    return answers(candidates[best], y, w, present, TOLERANCE)


def normalize(w):
    largest = max(w)
    total = sum(v / largest for v in w)
    return [v / largest / total for v in w]


def lost_rows_matter(rows, w, lost):
    doubtful = sum(max(w[i], math.exp(lost[i])) for i in rows if i in lost)
    return doubtful >= ROUNDING * sum(w[i] for i in rows)


def judge(missed, correct, w, lost, eta, k, flips):
    """The round's α, or None if it is dropped, and the stop, or None if the run goes on."""
    if not missed:
        return math.inf, "perfect"
    if not correct:
        return (-math.inf, "perfect") if flips else (None, "too_weak")
    if lost_rows_matter(missed, w, lost) or lost_rows_matter(correct, w, lost):
        return None, "precision"
    r = sum(w[i] for i in missed)
    chance = 1 - 1 / k
    if abs(r - chance) <= TOLERANCE * chance:
        return None, "chance"
    if r > chance and not flips:
        return None, "too_weak"
    if 1 - r <= ROUNDING / TOLERANCE:
        return None, "precision"
    alpha = eta * (math.log((1 - r) / r) + math.log(k - 1))
    if alpha > LOG_LARGEST or math.exp(alpha) < SMALLEST:
        return None, "precision"
    return alpha, None


def update(w, lost, missed, alpha):
    """The next weights, and the true logarithm of each one that has been lost."""
    exponents = [alpha if i in missed else 0 for i in range(len(w))]
    raised = [v * math.exp(exponent) for v, exponent in zip(w, exponents, strict=True)]
    total = sum(raised)
    next_w = [v / total for v in raised]
    logs = {i: math.log(v) for i, v in enumerate(w) if v and next_w[i] < SMALLEST} | lost
    return next_w, {i: logs[i] + exponents[i] - math.log(total) for i in logs}


def vote(rounds, row, classes):
    if math.isinf(rounds[-1]["alpha"]):
        rounds = [rounds[-1] | {"alpha": math.copysign(1, rounds[-1]["alpha"])}]
    totals = {c: sum(kept["alpha"] for kept in rounds if kept["y_hat"][row] == c) for c in classes}
    return first_largest(totals, TOLERANCE * sum(abs(kept["alpha"]) for kept in rounds))


def boost(X, y, sample_weight, variant, eta, max_rounds, script):
    present = [i for i, weight in enumerate(sample_weight) if weight > 0]
    classes = {y[i] for i in present}
    k = len(classes) if variant == "samme" else 2
    flips = variant == "samme" and k == 2
    initial = normalize(sample_weight)
    w = initial
    lost = {}
    rounds = []
    for j in range(max_rounds):
        y_hat = best_stump(X, y, w, present) if X else script[j]
        missed = {i for i in present if y_hat[i] != y[i]}
        alpha, stop = judge(missed, set(present) - missed, w, lost, eta, k, flips)
        if alpha is not None:
            rounds.append({"y_hat": y_hat, "alpha": alpha})
        if stop:
            break
        w, lost = update(w, lost, missed, alpha)

    if rounds:
        predictions = [vote(rounds, row, classes) for row in range(len(y))]
    else:
        predictions = [heaviest(present, y, initial, TOLERANCE)] * len(y)
    return {"y": y, "rounds": rounds, "stop": stop or "rounds", "predictions": predictions}
