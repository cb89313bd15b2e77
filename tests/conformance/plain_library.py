"""AdaBoost as a tutorial has it: labels ±1, half of α, two polarities and no constant stump."""

import math
from itertools import pairwise


def thresholds(values):
    distinct = sorted(set(values))
    return [(low + high) / 2 for low, high in pairwise(distinct)]


def stumps(X):
    for column in zip(*X, strict=True):
        for threshold in thresholds(column):
            for polarity in (1, -1):
                yield [polarity if x <= threshold else -polarity for x in column]


def error(y_hat, y, w):
    return sum(w[i] for i in range(len(y)) if y_hat[i] != y[i])


def boost(X, y, max_rounds, **_):
    y = [1 if label == max(y) else -1 for label in y]
    w = [1 / len(y)] * len(y)
    scores = [0] * len(y)
    rounds = []
    for _ in range(max_rounds):
        y_hat = min(stumps(X), key=lambda y_hat: error(y_hat, y, w))
        r = error(y_hat, y, w)
        if r >= 0.5:
            break
        alpha = math.log((1 - r) / r) / 2
        w = [w[i] * math.exp(-alpha * y[i] * y_hat[i]) for i in range(len(y))]
        total = sum(w)
        w = [v / total for v in w]
        scores = [scores[i] + alpha * y_hat[i] for i in range(len(y))]
        rounds.append({"y_hat": y_hat, "alpha": alpha})
    return {"y": y, "rounds": rounds, "predictions": [1 if score > 0 else -1 for score in scores]}
