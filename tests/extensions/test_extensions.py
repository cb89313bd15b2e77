"""M2, Real AdaBoost, R2 and resampling, against their papers and the project's rules."""

import itertools
import math
import pickle
import re
from math import inf, log, nan

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import adaboost_reference as ab
from adaboost_reference.bounds import training_bounds
from adaboost_reference.extensions import boost_m2, boost_r2, boost_real, graded_step
from adaboost_reference.learners import resampled
from tests.extensions import oracles
from tests.oracles import numbered, scripted

X3 = [[0], [1], [2]]


def run(algorithm, X, y, **options):
    rounds = []
    return algorithm(X, y, on_round=rounds.append, **options), rounds


def script(algorithm, y, answers, **options):
    options.setdefault("rounds", len(answers))
    return run(algorithm, numbered(y), y, learner=scripted(answers), **options)


def table(seed, classes, m=24):
    """Ties, zeros and missing values; every class has weight, and some rows have none."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, 3)).round(1) * (rng.random((m, 3)) < 0.7)
    X[rng.random(X.shape) < 0.1] = nan
    w = np.r_[[1] * classes, rng.integers(0, 4, m - classes)]
    return X, np.arange(m) % classes, w


# M2


@pytest.mark.parametrize("eta", [0.5, 1.0])
@pytest.mark.parametrize("classes", [2, 3, 5])
def test_m2_is_figure_4_on_both_sides_of_one_half(classes, eta):
    _, y, w = table(classes, classes)
    hs = np.random.default_rng(1).random((12, len(y), classes))
    ensemble, rounds = script(boost_m2, y, hs, eta=eta, sample_weight=w)
    errors, alphas, weights = zip(*oracles.m2(y, hs, classes, w.tolist(), eta), strict=True)

    assert min(alphas) < 0 < max(alphas)
    assert_allclose(ensemble.errors, errors, rtol=1e-13)
    assert_allclose(ensemble.alphas, alphas, atol=1e-14)
    assert_allclose([round.next_weights for round in rounds], weights, rtol=1e-12)
    assert_array_equal([round.y_hat for round in rounds], hs)
    zs = (1 - np.array(errors)) * np.exp(-ensemble.alphas / 2) + errors * np.exp(
        ensemble.alphas / 2
    )
    assert_allclose(training_bounds(ensemble), (classes - 1) * np.cumprod(zs))
    votes = np.tensordot(alphas, hs, 1)
    assert_allclose(ensemble.votes(numbered(y)), votes, atol=1e-13)
    assert_array_equal(ensemble.predict(numbered(y)), votes.argmax(axis=1))


@pytest.mark.parametrize("seed", range(4))
def test_m2s_stump_has_the_least_pseudo_loss(seed):
    X, y, w = table(seed, 3 + seed % 2, m=16)
    _, rounds = run(boost_m2, X, y, sample_weight=w, rounds=4)
    assert len(rounds) == 4
    for round in rounds:
        assert round.r == pytest.approx(oracles.least_pseudo_loss(X, y, round.weights), rel=1e-11)
        assert_array_equal(round.y_hat, round.predictor(X))


@pytest.mark.parametrize("seed", range(6))
def test_m2_with_two_classes_is_boost(seed):
    X, y, w = table(seed, 2)
    m2, plain = (algorithm(X, y, sample_weight=w, rounds=8) for algorithm in (boost_m2, ab.boost))
    assert_allclose(m2.alphas, plain.alphas, rtol=1e-12)
    assert_allclose(m2.predict_proba(X), plain.predict_proba(X), rtol=1e-11)


def test_m2_flips_a_predictor_of_any_number_of_classes():
    y, h = [0, 1, 2], np.array([[0.9, 0.2, 0.1], [0.5, 0.4, 0], [0, 0.3, 0.8]])
    (good, (kept,)), (bad, (flipped,)) = (script(boost_m2, y, [table]) for table in (h, 1 - h))
    assert flipped.r > 0.5
    assert (flipped.r, flipped.alpha) == pytest.approx((1 - kept.r, -kept.alpha))
    assert_allclose(flipped.next_weights, kept.next_weights)
    assert_allclose(bad.predict_proba(X3), good.predict_proba(X3))


def test_m2_takes_labels_as_answers_of_0_and_1():
    ensemble, _ = script(boost_m2, ["a", "b", "c"], [["a", "b", "b"]])
    assert ensemble.errors == pytest.approx([1 / 4])  # the last row's two pairs lose 1 and ½


@pytest.mark.parametrize(("h", "alpha"), [(np.eye(3), inf), (1 - np.eye(3), -inf)])
def test_a_perfect_m2_round_decides_alone_even_where_it_is_unsure(h, alpha):
    unsure = [0.2, 0.7, 0.1] if alpha > 0 else [0.8, 0.3, 0.9]
    ensemble = boost_m2(X3, [0, 1, 2], learner=scripted([[*h, unsure]]))
    assert (ensemble.stop, ensemble.alphas.tolist()) == ("perfect", [alpha])
    assert ensemble.predict([*X3, [3]]).tolist() == [0, 1, 2, 1]
    assert ensemble.predict_proba([[3]]).tolist() == [[0, 1, 0]]
    assert ensemble.margins(X3, [0, 1, 0]).tolist() == [1, 1, -1]


def test_the_warning_of_m1_points_to_m2_which_then_learns():
    X, y = [[x] for x in range(5)], range(5)
    with pytest.warns(ab.StoppedEarlyWarning, match="boost_m2"):
        ab.boost(X, y, variant="m1")
    assert boost_m2(X, y).predict(X).tolist() == [0, 1, 2, 3, 4]


# Real AdaBoost


@pytest.mark.parametrize(("eta", "smoothing"), [(1.0, 1e-4), (0.5, 2.0**-52), (1.5, 0.1)])
def test_real_adaboost_follows_its_formulas(eta, smoothing):
    _, y, w = table(0, 2)
    p = np.random.default_rng(2).random((10, len(y))).round(1)
    ps = np.stack([1 - p, p], axis=2)
    ensemble, rounds = script(boost_real, y, ps, eta=eta, smoothing=smoothing, sample_weight=w)
    votes, zs, weights = zip(*oracles.real(y, ps, w.tolist(), eta, smoothing), strict=True)

    assert_allclose([round.y_hat for round in rounds], votes, atol=1e-14)
    assert_allclose([round.next_weights for round in rounds], weights, rtol=1e-12)
    assert_allclose(ensemble.normalizers, zs, rtol=1e-12)
    assert_allclose(training_bounds(ensemble), np.cumprod(zs), rtol=1e-11)
    assert_allclose(training_bounds(ensemble.first(3)), np.cumprod(zs[:3]), rtol=1e-11)
    score = eta * np.sum(votes, axis=0)
    assert_allclose(ensemble.predict_proba(numbered(y))[:, 1], 1 / (1 + np.exp(-2 * score)))


@pytest.mark.parametrize("seed", range(4))
def test_real_adaboosts_stump_has_the_least_z_and_smoothed_votes(seed):
    X, y, w = table(seed, 2)
    _, rounds = run(boost_real, X, y, sample_weight=w, rounds=5, smoothing=0.01)
    assert len(rounds) == 5
    for round in rounds:
        w, x = round.weights, X[:, round.predictor.feature]
        sides = [x <= round.predictor.threshold, x > round.predictor.threshold, np.isnan(x)]
        least = min(oracles.z_of(branches, y, w) for branches in oracles.partitions(X))
        assert oracles.z_of(map(np.flatnonzero, sides), y, w) == pytest.approx(least, rel=1e-11)
        for side in (side for side in sides if w[side].any()):
            odds = (w[side & (y == 1)].sum() + 0.01) / (w[side & (y == 0)].sum() + 0.01)
            assert_allclose(round.y_hat[side], log(odds) / 2, atol=1e-14)
        assert round.r == pytest.approx(w[(round.y_hat > 0) != y].sum())


def test_real_adaboost_keeps_a_round_that_is_wrong_on_half_the_weight_but_only_when_unsure():
    ensemble, _ = script(boost_real, [0, 1], [[[0.99, 0.01], [0.51, 0.49]]])
    assert (ensemble.errors.tolist(), ensemble.normalizers[0] < 1) == ([0.5], True)


@pytest.mark.parametrize("light", [1, 1e-305])
@pytest.mark.parametrize("eta", [5, 20, 50, 1000])
def test_real_adaboost_gives_true_values_and_stops_before_float64_gives_out(eta, light):
    y, w = [0, 1, 1, 1], [1, 2, light, 1]
    # The last row keeps each predictor from being perfect.
    ps = [[[1, 0], [0.3, 0.7], third, [0.5, 0.5]] for third in [[0, 1]] * 15 + [[1, 0]] * 80]
    with pytest.warns(ab.StoppedEarlyWarning, match="precision"):
        ensemble, _ = script(boost_real, y, ps, eta=eta, smoothing=1e-12, sample_weight=w)
    zs = [z for _, z, _ in oracles.real(y, ps[: len(ensemble.alphas)], w, eta, 1e-12)]
    assert_allclose(ensemble.normalizers, zs, rtol=1e-10)


# R2


@pytest.mark.parametrize("eta", [0.5, 1.0])
@pytest.mark.parametrize("loss", ["linear", "square", "exponential"])
def test_r2_is_druckers_algorithm(loss, eta):
    rng = np.random.default_rng(3)
    y, w = rng.normal(size=40), rng.integers(0, 3, 40)
    y_hats = y + rng.standard_t(2, size=(7, 40)) + 1e6 * (w == 0)
    ensemble, rounds = script(boost_r2, y, y_hats, loss=loss, eta=eta, sample_weight=w)
    errors, alphas, weights = zip(*oracles.r2(y, y_hats, w.tolist(), eta, loss), strict=True)

    assert_allclose([ensemble.errors, ensemble.alphas], [errors, alphas], rtol=1e-12)
    assert_allclose([round.next_weights for round in rounds], weights, rtol=1e-12)
    medians = [
        min(a for a in answers if np.dot(alphas, answers <= a) >= sum(alphas) / 2)
        for answers in y_hats.T
    ]
    assert ensemble.predict(numbered(y)).tolist() == medians


def test_rounding_does_not_move_a_median_that_is_a_tie():
    ensemble, _ = script(boost_r2, [0, 0, 0], [[1, 0, 0], [0, 3, 0]])
    for nudge in (-1e-15, 0, 1e-15):
        ensemble.alphas[:] = 1, 1 + nudge
        assert ensemble.predict(X3).tolist() == [0, 0, 0]


@pytest.mark.parametrize(("y_hat", "stop"), [([1, 0], "chance"), ([1, 1], "too_weak")])
def test_r2_stops_at_one_half_and_with_no_round_its_first_predictor_answers(y_hat, stop):
    with pytest.warns(ab.StoppedEarlyWarning, match=stop):
        ensemble, _ = script(boost_r2, [0, 0], [y_hat])
    assert (ensemble.predictors, ensemble.predict([[0], [1]]).tolist()) == ((), y_hat)


def test_a_late_perfect_regressor_decides_alone():
    with pytest.warns(ab.StoppedEarlyWarning, match="weaker learner"):
        ensemble, _ = script(boost_r2, [1, 2, 3], [[1, 2, 0], [1, 2, 3]])
    assert [y_hat.tolist() for y_hat in ensemble.staged_predict(X3)] == [[1, 2, 0], [1, 2, 3]]


@pytest.mark.parametrize("rounds", [1, 2, 7, 8, 9, 33])
@pytest.mark.parametrize("equal_weights", [False, True])
def test_each_stage_of_r2_is_the_median_of_that_many_rounds(rounds, equal_weights):
    rng = np.random.default_rng(rounds)
    y = np.zeros(50)
    ensemble, _ = script(boost_r2, y, rng.standard_t(2, (rounds, 50)).round(), eta=0.01)
    if equal_weights:
        ensemble.alphas[:] = 0.1
    X = numbered(y)
    shorter = [ensemble.first(j + 1).predict(X) for j in range(rounds)]
    assert_array_equal(list(ensemble.staged_predict(X)), shorter, strict=True)


@pytest.mark.parametrize("stop", ["chance", "too_weak"])
def test_r2_gives_no_warning_at_its_ordinary_end(stop):
    last = {"chance": [1, 0, 0], "too_weak": [1, 1, 1]}[stop]
    ensemble, _ = script(boost_r2, [0, 0, 0], [[1, 0, 0], last])
    assert (ensemble.stop, len(ensemble.predictors)) == (stop, 1)


@pytest.mark.parametrize(
    ("y", "error", "is_rounding"),
    [
        ([0, 1, 1], 1e-13, True),
        ([0, 1, 1], 1e-11, False),
        ([0, 1e-300, 1e-300], 1e-310, False),
        ([1e9, 1e9 + 1, 1e9], 2**-22, True),  # two units in the last place
        ([1e9, 1e9 + 1, 1e9], 1e-5, False),  # though it is only 1e-14 of y
        ([1e15, 1e15 + 1, 1e15], 0.25, False),  # two units in the last place, but of a tiny range
        ([0.1, 0.1, 0.1], 2**-56, True),
        ([0, 0, 0], 1e-300, False),
        ([0, 1e308, -1e308], 1e300, False),
    ],
)
def test_an_error_that_is_only_rounding_is_no_error(y, error, is_rounding):
    ensemble, _ = script(boost_r2, y, [np.add(y, [error, 0, 0])])
    assert ensemble.errors.tolist() == [0 if is_rounding else 1 / 3]


def test_an_absent_row_does_not_widen_what_counts_as_rounding():
    ensemble, _ = script(boost_r2, [0, 1, 1, 1e30], [[0.5, 1, 1, 0]], sample_weight=[1, 1, 1, 0])
    assert ensemble.errors.tolist() == [1 / 3]


def test_an_error_too_large_for_float64_stops_r2():
    with pytest.warns(ab.StoppedEarlyWarning, match="precision"):
        script(boost_r2, [1e308, 0, 0], [[-1e308, 0, 0]])


# The rules that all of them share

CLASSIFIERS = [(boost_m2, 3), (boost_real, 2)]


@pytest.mark.parametrize(("algorithm", "classes"), CLASSIFIERS)
def test_weights_scale_sparsity_and_absent_classes_change_nothing(algorithm, classes):
    X, y, w = table(5, classes)
    plain = algorithm(X.repeat(w, axis=0), y.repeat(w), rounds=6)
    for other in (
        algorithm(X, y, rounds=6, sample_weight=w * 1e300),
        algorithm(sparse.csr_array(X), np.where(w, y, -7), rounds=6, sample_weight=w),
        pickle.loads(pickle.dumps(plain)),
    ):
        assert other.classes.tolist() == list(range(classes))
        assert_allclose(other.votes(sparse.coo_array(X)), plain.votes(X), atol=1e-12)


@pytest.mark.parametrize(("algorithm", "classes"), CLASSIFIERS)
def test_each_stage_is_the_ensemble_with_that_many_rounds(algorithm, classes):
    X, y, _ = table(6, classes)
    ensemble = algorithm(X, y, rounds=4)
    shorter = [ensemble.first(rounds) for rounds in (1, 2, 3, 4)]
    assert_array_equal(list(ensemble.staged_predict(X)), [e.predict(X) for e in shorter])
    assert_allclose(list(ensemble.staged_margins(X, y)), [e.margins(X, y) for e in shorter])
    assert_array_equal(shorter[1].votes(X), algorithm(X, y, rounds=2).votes(X))


@pytest.mark.parametrize("algorithm", [boost_m2, boost_real])
def test_chance_keeps_no_round(algorithm):
    X, y = list(itertools.product([0, 1], repeat=2)) * 3, [0, 1, 1, 0] * 3
    with pytest.warns(ab.StoppedEarlyWarning, match="chance") as caught:
        ensemble = algorithm(X, y)
    assert caught[0].filename == __file__
    assert (ensemble.predict(X[:1]).tolist(), ensemble.predict_proba(X[:1]).tolist()) == (
        [0],
        [[0.5, 0.5]],
    )


@pytest.mark.parametrize("algorithm", [boost_m2, boost_real, boost_r2])
def test_a_learner_that_refits_one_model_is_refused(algorithm):
    X, y = [[x] for x in range(8)], [0, 0, 0, 1, 1, 1, 1, 0]
    regression = algorithm is boost_r2
    tree = (DecisionTreeRegressor if regression else DecisionTreeClassifier)(max_depth=1)
    method = "predict" if regression else "predict_proba"
    with pytest.raises(ValueError, match="make a new one in each round"):
        algorithm(X, y, rounds=2, learner=lambda w: getattr(fit_by_row(tree, X, y, w), method))


def fit_by_row(model, X, y, w):
    return model.fit(X, y, w.reshape(len(y), -1).sum(axis=1))


def answering(output):
    return lambda w: lambda X: output


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: boost_m2(X3, [1, 1, 1]), "only one class"),
        (lambda: boost_m2(X3, [0, 1, 2], learner=answering(np.eye(3) * 2)), "between 0 and 1"),
        (lambda: boost_m2(X3, [0, 1, 2], learner=answering(np.eye(3) * nan)), "got nan"),
        (lambda: boost_m2(X3, [0, 1, 2], learner=answering(np.eye(3)[:2])), "needs (3, 3)"),
        (lambda: boost_real(X3, [0, 1, 2]), "3 classes"),
        (lambda: boost_real(X3, [0, 1, 0], smoothing=0), "smoothing must be positive"),
        (lambda: boost_real(X3, [0, 1, 0], smoothing=2), "smoothing must be between"),
        (lambda: boost_real(X3, [0, 1, 0], learner=answering([0, 1, 0])), "as predict_proba"),
        (lambda: boost_real(X3, [0, 1, 0], learner=answering([[1, 1]] * 3)), "must sum to 1"),
        (lambda: boost_r2(X3, [0, nan, 1], learner=answering([0] * 3)), "y[1] is nan"),
        (lambda: boost_r2(X3, [0, 1, 2], learner=answering([0, 0, inf])), "output[2] is inf"),
        (lambda: boost_r2(X3, [0, 1, 2], learner=answering([0])), "has 1 rows"),
        (lambda: boost_r2(X3, [0, 1, 2], learner=None), "learner must be a function"),
        (lambda: boost_r2(X3, [0, 1, 2], learner=len, loss="cubic"), "'square' or 'exponential'"),
        (lambda: graded_step([1, 1], [0, 1.5], 1), "loss must lie between 0 and 1"),
        (lambda: graded_step([1, 1], [0, 0], -1), "eta must be positive"),
        (lambda: resampled("tree", X3, [0, 1, 0]), "fit must be a function"),
        (lambda: resampled(len, X3, [0, 1]), "X has 3 rows, but y has 2"),
        (lambda: resampled(len, X3, [0, 1, 0], seed=None), "seed must be a whole number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        call()


# Resampling


def test_resampling_draws_m_rows_with_replacement_by_weight():
    y = np.arange(6000) % 3
    w = np.array([0, 1, 3])[y] / 8000
    X_drawn, y_drawn = resampled(lambda X, y: (X, y), y[:, None] * 10, y)(w)
    assert_array_equal(X_drawn[:, 0], y_drawn * 10)
    assert np.bincount(y_drawn).sum() == 6000
    assert np.bincount(y_drawn)[:2] == pytest.approx([0, 1500], abs=4 * math.sqrt(6000 * 3 / 16))


@pytest.mark.parametrize(
    ("form", "first_column"),
    [
        (list, lambda X: [row[0] for row in X]),
        (lambda X: pd.DataFrame(X, index=[9, 8, 7]), lambda X: X[0].tolist()),
        (lambda X: pa.table({"x": np.ravel(X)}), lambda X: X["x"].to_pylist()),
        (sparse.coo_matrix, lambda X: X.toarray()[:, 0].tolist()),
    ],
    ids=["list", "pandas", "arrow", "sparse"],
)
def test_the_drawn_rows_keep_the_form_of_x_and_the_seed_fixes_them(form, first_column):
    y = pd.Series([0, 1, 2], index=[2, 0, 1])
    learner = resampled(lambda X, y: (first_column(X), y.tolist()), form(X3), y, seed=4)
    expected = np.random.default_rng(4).choice(3, 3, p=[0.2, 0.3, 0.5]).tolist()
    assert learner(np.array([0.2, 0.3, 0.5])) == (expected, expected)


@pytest.mark.parametrize(("y", "variant"), [("aabb", "samme"), ("aabc", "samme"), ("aabc", "m1")])
def test_a_draw_at_chance_level_is_made_again_but_not_for_ever(y, variant):
    first, second = y[:-1] + "a", "b" + y[1:]
    draws = iter([first] * 3 + [second] * 22)

    def fit(X, y):
        answers = list(next(draws))
        return lambda X: answers

    X = np.zeros((4, 1))
    ensemble = ab.boost(X, list(y), variant=variant, learner=resampled(fit, X, list(y)))
    assert ["".join(predictor(X)) for predictor in ensemble.predictors] == [first, second]
    assert (ensemble.stop, len(list(draws))) == ("chance", 1)


def test_m2_draws_each_row_by_the_weight_of_all_its_wrong_labels():
    w = np.array([[0, 0.5, 0.5], [0, 0, 0], [0, 0, 0]])
    assert resampled(lambda X, y: y, X3, ["a", "b", "c"])(w) == ["a"] * 3


@pytest.mark.parametrize("algorithm", [boost_m2, boost_real, boost_r2])
def test_a_predictor_may_round_differently_each_time_but_not_change(algorithm):
    def fit(change):
        calls = itertools.count()

        def predictor(X):
            p = np.array([0.1, 0.9, 0.9, 0.6]) + change * next(calls)
            return p if algorithm is boost_r2 else np.column_stack([1 - p, p])

        y = [0, 1, 1, 0]
        return algorithm(np.zeros((4, 1)), y, learner=lambda w: predictor, rounds=2, eta=0.1)

    assert len(fit(2**-52).predictors) == 2
    with pytest.raises(ValueError, match="round 1 no longer gives the same answers"):
        fit(1e-8)


@pytest.mark.parametrize("algorithm", [ab.boost, boost_m2, boost_real])
def test_every_draw_holds_each_class_that_has_weight(algorithm):
    y, drawn = np.array([0] * 9 + [1, 1, 1, 2]), []

    def fit(X, labels):
        drawn.append(set(labels.tolist()))
        return lambda X: y % 2 if algorithm is ab.boost else np.eye(2)[y % 2]

    w = [1] * 9 + [0, 1e-9, 1e-9, 0]
    algorithm(y, y, learner=resampled(fit, y, y), sample_weight=w)
    assert drawn == [{0, 1}]
