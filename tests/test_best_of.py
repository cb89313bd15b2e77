"""The learner that picks from given predictors."""

import pickle
from operator import itemgetter

import numpy as np
import pytest

from adaboost_reference import boost
from adaboost_reference.extensions import boost_m2
from adaboost_reference.learners import best_of

y = np.array([1, 1, -1, -1])


def learner(furthest=False, **misses):
    """Each candidate misses the rows that are listed for it, and reads its answers from X."""
    X = np.array([np.where(np.isin(range(4), rows), -y, y) for rows in misses.values()]).T
    given = {name: itemgetter((..., j)) for j, name in enumerate(misses)}
    return X, best_of(given, X, y, furthest=furthest)


@pytest.mark.parametrize(
    ("furthest", "misses", "w", "chosen"),
    [
        (False, {"a": [3], "b": [0, 1], "c": [1, 2, 3]}, [0.1, 0.2, 0.3, 0.4], "b"),
        (True, {"a": [3], "b": [0, 1], "c": [1, 2, 3]}, [0.1, 0.2, 0.3, 0.4], "c"),
        (False, {"a": [0, 1], "b": [2]}, [0.1, 0.2, 0.3, 0.4], "a"),  # 0.1 + 0.2 > 0.3 in float64
        (True, {"a": [2, 3], "b": [2]}, [0.1, 0.2, 0.3, 0.4], "a"),
        (False, {"a": [0], "b": [1]}, [2e-30, 1e-30, 0.5, 0.5], "b"),
        (True, {"a": [1, 2, 3], "b": [0, 2, 3]}, [2e-30, 1e-30, 0.5, 0.5], "b"),
    ],
)
def test_it_picks_the_best_and_the_first_of_a_true_tie(furthest, misses, w, chosen):
    assert repr(learner(furthest, **misses)[1](np.array(w))) == chosen


def test_an_error_above_half_votes_against_its_answers_and_the_ensemble_pickles():
    X, pick = learner(True, a=[0, 1], b=[1, 2, 3])
    ensemble = pickle.loads(pickle.dumps(boost(X, y, rounds=1, learner=pick)))
    assert ensemble.alphas == pytest.approx([-np.log(3)])
    assert ensemble.predict(X).tolist() == (-X[:, 1]).tolist()


@pytest.mark.parametrize(
    ("classes", "absent", "furthest"),
    [(2, None, False), (2, None, True), (4, None, False), (4, 1, False)],
)
@pytest.mark.parametrize("count", [2, 9])
def test_under_m2_it_picks_the_least_pseudo_loss(classes, absent, furthest, count):
    rng = np.random.default_rng(count)
    y = np.arange(24) % classes
    present = [label for label in range(classes) if label != absent]
    X = np.where(rng.random((count, 24)) < 0.3, y, rng.choice(present, (count, 24))).T
    X[y == absent] = 0
    given = {str(j): itemgetter((..., j)) for j in range(count)}
    pick, rounds = best_of(given, X, y, furthest=furthest), []
    boost_m2(X, y, rounds=6, learner=pick, sample_weight=y != absent, on_round=rounds.append)

    assert len(rounds) > 1
    for round in rounds:
        losses = [
            sum(
                round.weights[i, column] * (1 - (named[i] == y[i]) + (named[i] == label)) / 2
                for i in range(24)
                for column, label in enumerate(present)
            )
            for named in X.T
        ]
        best = max(losses, key=lambda r: abs(r - 0.5)) if furthest else min(losses)
        assert round.r == pytest.approx(best)


@pytest.mark.parametrize(
    ("candidates", "labels", "message"),
    [
        ({}, y, "at least one"),
        ([np.sign], y, "dict from names to predictors"),
        ({"a": [1, 1, 1, 1]}, y, "'a' must be a function from X to labels, got list"),
        ({"a": lambda X: X > 0}, y, "the output of 'a' holds the unknown label False"),
        ({"a": lambda X: X[:2]}, y, "the output of 'a' has 2 rows"),
        ({"a": np.sign}, [1, 0, -1, -1], "needs two classes, got 3"),
    ],
)
def test_bad_input_is_named(candidates, labels, message):
    with pytest.raises(ValueError, match=message):
        best_of(candidates, y, labels, furthest=True)
