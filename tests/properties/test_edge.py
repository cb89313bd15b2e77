"""What an edge is needed for, what it brings, and where it is not enough."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from adaboost_reference import weighted_error
from adaboost_reference.bounds import training_bounds
from adaboost_reference.examples import EXAMPLES
from adaboost_reference.extensions import boost_m2, graded_step
from adaboost_reference.extensions.graded import m2_step
from adaboost_reference.stump import least_error_stump
from tests.oracles import TOLERANCE, numbered, run, run_graded_script, run_script
from tests.properties.rounding import NEAR
from tests.properties.strategies import (
    etas,
    graded_scripts,
    grades,
    lists,
    ordinary_weights,
    scripts,
    variants,
)

votes = st.floats(0.1, 3) | st.floats(-3, -0.1)
predictors = st.lists(st.tuples(votes, lists(grades, 4)), min_size=1, max_size=4)


@given(predictors, lists(ordinary_weights, 4))
@example([(1, [1, 0, 0, 1]), (1, [0, 1, 0, 1]), (-1, [1, 1, 0, 0])], [1, 1, 1, 1])  # no room
def test_edge_is_necessary(predictors, w):
    alphas, losses = map(np.array, zip(*predictors, strict=True))
    margins = alphas @ (1 - 2 * losses) / np.abs(alphas).sum()
    fitted = margins > 0
    assume(fitted.any())

    errors = np.array([graded_step(w * fitted, loss, 1.0)[0] for loss in losses])

    edges = np.sign(alphas) * (0.5 - errors)
    assert edges.max() >= margins[fitted].min() / 2 - NEAR


@given(scripts(), etas, st.data())
def test_edge_on_rows(script, eta, data):
    y, initial, y_hats = script
    ensemble, rounds = run_script(y, y_hats, sample_weight=initial, eta=eta)
    margins = ensemble.margins(numbered(y), y)
    fitted = margins > 0
    assume(fitted.any())
    w = data.draw(lists(ordinary_weights, len(y))) * fitted

    errors = np.array([weighted_error(w, y, played.y_hat) for played in rounds])

    assert np.abs(errors - 0.5).max() >= margins[fitted].min() / 2 - NEAR


@given(st.integers(2, 4).flatmap(graded_scripts), st.data())
def test_edge_on_pairs(script, data):
    y, initial, hs = script
    ensemble = run_graded_script(boost_m2, y, hs, sample_weight=initial)
    assume(ensemble.predictors and ensemble.stop != "perfect")
    votes = ensemble.votes(numbered(y)).T
    margins = (votes[y, np.arange(len(y))] - votes).ravel() / np.abs(ensemble.alphas).sum()
    fitted = margins > 0
    assume(fitted.any())
    w = data.draw(lists(ordinary_weights, len(margins))) * fitted

    errors = np.array([m2_step(w, y, h.T, 1.0, 2)[0] for h in hs[: len(ensemble.alphas)]])

    assert np.abs(errors - 0.5).max() >= margins[fitted].min() / 2 - 2 * NEAR


def widest_margin(X, y):
    """The best least margin of any vote of stumps on columns of 0 and 1, by a linear program."""
    agreements = (2 * y[:, None] - 1) * np.column_stack([2 * X - 1, np.ones(len(y))])
    agreements = np.hstack([agreements, -agreements])
    rows, stumps = agreements.shape
    return -linprog(
        c=[0] * stumps + [-1],
        A_ub=np.column_stack([-agreements, np.ones(rows)]),
        b_ub=np.zeros(rows),
        A_eq=[[1] * stumps + [0]],
        b_eq=[1],
    ).fun


@settings(max_examples=40)
@given(st.lists(lists(st.integers(0, 1), 4), min_size=2, max_size=8), variants)
@example([[0, 0, 0, 0], [0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0]], "samme")  # exclusive or
@example([[*x, int(all(x))] for x in itertools.product([0, 1], repeat=3)], "samme")  # a narrow fit
def test_chance_means_that_no_vote_fits(rows, variant):
    table = np.array(rows)
    X, y = table[:, :-1], table[:, -1]

    ensemble, _ = run(X, y, variant=variant, rounds=60)

    assert ensemble.stop != "chance" or widest_margin(X, y) <= 1e-9


@settings(max_examples=15)
@given(st.integers(1, 60), st.booleans())
@example(1000, False)
def test_samme_can_stall(rounds, by_the_definition):
    X, y = EXAMPLES["six-rows"].X, EXAMPLES["six-rows"].y
    learner = (lambda w: least_error_stump(X, y, w)) if by_the_definition else None

    ensemble, _ = run(X, y, rounds=rounds, learner=learner)

    assert ensemble.stop == "rounds"
    assert ensemble.errors == pytest.approx([1 / 3] + [1 / 4] * (rounds - 1), rel=NEAR)
    at_four, at_five = ensemble.predict([[4], [5]])
    assert at_four == at_five


def thin_share(ensemble, y, theta, w=None):
    return np.average(ensemble.margins(numbered(y), y) <= theta, weights=w)


@given(st.integers(2, 5).flatmap(scripts), etas, variants, st.floats(-1, 0.99))
@example(([0, 0, 1], [1, 1, 1], [[0, 0, 0], [1, 1, 0]]), 1.0, "samme", 0.99)  # α = −∞
def test_margins_grow(script, eta, variant, theta):
    y, w, y_hats = script
    ensemble, _ = run_script(y, y_hats, sample_weight=w, eta=eta, variant=variant)

    share = thin_share(ensemble, y, theta, w)

    if ensemble.stop == "perfect":
        assert share == 0
    else:
        factor = math.exp((theta + TOLERANCE) * np.abs(ensemble.alphas).sum() / 2)
        assert share <= factor * [1, *training_bounds(ensemble)][-1] * (1 + NEAR)


@settings(max_examples=30)
@given(lists(st.integers(0, 1), 6), st.floats(0.1, 0.4), st.floats(0, 0.95), st.integers(1, 80))
def test_margins_grow_at_the_rate_of_the_edge(labels, gamma, fraction, rounds):
    y = np.array([0, 1, *labels])
    theta = fraction * gamma
    every_answer = np.array(list(itertools.product([0, 1], repeat=len(y))))

    def least_helpful(w):
        r = (every_answer != y) @ w
        y_hat = every_answer[np.where(r <= 0.5 - gamma, r, -1).argmax()]
        return lambda X: y_hat

    ensemble, _ = run(numbered(y), y, learner=least_helpful, rounds=rounds)

    promised = math.exp(-2 * gamma * (gamma - theta - TOLERANCE) * rounds)
    assert thin_share(ensemble, y, theta) <= promised
    if ensemble.stop != "perfect":  # the step between, which is far closer
        factor = math.exp(theta * ensemble.alphas.sum() / 2)
        assert factor * training_bounds(ensemble)[-1] <= promised * (1 + NEAR)
