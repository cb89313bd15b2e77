"""The rules that the equations leave open, on inputs that implementations get wrong."""

import dataclasses
import math
import pickle
import subprocess
import sys
from functools import partial
from math import inf, log, nan

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs
from sklearn.tree import DecisionTreeClassifier

import adaboost_reference as ab
from adaboost_reference.bounds import training_bounds
from tests.oracles import numbered, precise_replay, run, run_script, scripted


def column(*values):
    return [[value] for value in values]


def close(expected):
    return pytest.approx(np.array(expected), rel=1e-13, abs=0)


def test_an_error_above_one_half_keeps_its_negative_alpha():
    ensemble, (played,) = run_script([0, 0, 1], [[1, 1, 1]])
    assert [played.r, played.alpha] == close([2 / 3, -log(2)])
    assert played.next_weights == close([1 / 4, 1 / 4, 1 / 2])
    assert ensemble.predict(column(0, 1, 2)).tolist() == [0, 0, 0]


def test_a_late_perfect_learner_decides_alone():
    X, y = column(*range(6)), [0, 1, 0, 0, 0, 1]
    tree = partial(DecisionTreeClassifier, max_depth=2, random_state=0)
    ensemble, rounds = run(X, y, learner=lambda w: tree().fit(X, y, w).predict)
    assert (ensemble.stop, ensemble.alphas) == ("perfect", close([log(5), inf]))
    assert (rounds[-1].next_weights == rounds[-1].weights).all()
    assert ensemble.predict(X).tolist() == y
    assert np.isposinf(ensemble.votes(X)).tolist() == np.eye(2, dtype=bool)[y].tolist()
    assert ensemble.predict_proba(X).tolist() == np.eye(2)[y].tolist()
    assert ensemble.margins(X, [0, 1, 0, 0, 0, 0]).tolist() == [1, 1, 1, 1, 1, -1]
    assert training_bounds(ensemble) == close([2 * math.sqrt(5) / 6, 0])


def test_a_learner_that_misses_every_row_is_perfect_once_flipped():
    y = [0, 1, 1]
    ensemble, _ = run_script(y, [[0, 0, 1], [1, 0, 0]], rounds=5)
    assert (ensemble.stop, ensemble.errors[-1], ensemble.alphas[-1]) == ("perfect", 1, -inf)
    assert ensemble.predict(numbered(y)).tolist() == y
    assert ensemble.predict_proba(numbered(y)).tolist() == np.eye(2)[y].tolist()
    assert ensemble.margins(numbered(y), y).tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("X", "y"),
    [
        *(([[0]] * m, [0, 1] * (m // 2)) for m in (2, 6, 10, 12, 14, 20)),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]),
        ([[0]] * 21, [0, 1, 2] * 7),
    ],
)
def test_chance_keeps_no_round_and_says_so(X, y):
    with pytest.warns(ab.StoppedEarlyWarning, match="chance"):
        ensemble = ab.boost(X, y)
    assert (ensemble.stop, ensemble.predictors, len(ensemble.alphas)) == ("chance", (), 0)
    assert ensemble.predict_proba(X).tolist() == [[1 / len(set(y))] * len(set(y))] * len(y)
    assert not ensemble.predict(X).any()
    assert not ensemble.votes(X).any()
    assert not ensemble.margins(X, y).any()


def test_probabilities_reach_the_class_shares_and_a_later_chance_stop_is_quiet():
    ensemble = ab.boost(column(0, 0, 0), [0, 0, 1])
    assert ensemble.stop == "chance"
    assert ensemble.predict_proba([[0]]) == close([[2 / 3, 1 / 3]])


@pytest.mark.parametrize(
    "x",
    [
        (1700000000, 1700000060),
        (0, 1e-7),
        (1.0, math.nextafter(1, 2)),
        (math.nextafter(1, 0), 1.0),
        (1e308, 1.7e308),
        (-1.7e308, 1.7e308),
        (5e-324, 1e-323),
    ],
)
def test_close_or_huge_values_are_parted_by_one_stump(x):
    ensemble = ab.boost(column(*x), [0, 1])
    assert ensemble.alphas.tolist() == [inf]
    assert ensemble.predict(column(*x)).tolist() == [0, 1]


def test_a_tiny_weight_has_no_floor():
    ensemble = ab.boost(column(0, 1, 2), [0, 1, 0], sample_weight=[1, 1, 1e-30], rounds=1)
    assert [*ensemble.errors, *ensemble.alphas] == close([5e-31, log(2e30)])


def test_huge_weights_equal_small_ones():
    ensemble, (played,) = run(column(0, 1), [0, 1], sample_weight=[1e308, 1e308])
    assert (ensemble.stop, played.weights.tolist()) == ("perfect", [0.5, 0.5])


@pytest.mark.parametrize(("eta", "kept"), [(3, 6), (50, 1)])
def test_a_large_eta_gives_true_values_and_then_stops(eta, kept):
    with pytest.warns(ab.StoppedEarlyWarning, match="float64"):
        ensemble = ab.boost(column(0, 1, 2), [0, 1, 0], eta=eta)
    y_hats = [stump(column(0, 1, 2)) for stump in ensemble.predictors]
    r, alpha, _ = zip(*precise_replay([0, 1, 0], y_hats, eta), strict=True)
    assert (ensemble.stop, len(y_hats)) == ("precision", kept)
    assert [*ensemble.errors, *ensemble.alphas] == pytest.approx([*r, *alpha], rel=1e-11, abs=0)


@pytest.mark.parametrize("y_hat", [[0, 1, 1], [1, 0, 0]])
def test_a_weight_lost_from_the_start_does_not_make_a_predictor_perfect(y_hat):
    ensemble, _ = run_script([0, 1, 0], [y_hat], sample_weight=[1e300, 1e300, 1e-300])
    assert (ensemble.stop, ensemble.predictors) == ("precision", ())


@pytest.mark.parametrize(("light", "stop"), [(1e-3, "rounds"), (1e-9, "precision")])
def test_an_error_so_near_one_that_alpha_loses_digits_stops_the_run(light, stop):
    assert run_script([0, 1], [[1, 1]], sample_weight=[1, light])[0].stop == stop


@pytest.mark.parametrize("answer", [0, 1])
def test_a_predictor_and_its_flip_both_stop_where_exp_leaves_float64(answer):
    ensemble, _ = run_script([0, 0, 1], [[answer] * 3], eta=2000)
    assert (ensemble.stop, ensemble.predictors) == ("precision", ())


def test_underflow_alone_does_not_end_a_long_run():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    ensemble, rounds = run(X, y, rounds=3000)
    assert rounds[-1].weights.min() < 1e-308
    assert (ensemble.stop, len(rounds), ensemble.predict(X).tolist()) == ("rounds", 3000, y)
    assert ensemble.errors[-1] == close((3 - math.sqrt(5)) / 4)


def test_weights_and_repeats_give_one_model():
    weighted = ab.boost(column(0, 1, 2, 3), [0, 1, 0, 1], sample_weight=[1, 2, 2, 1], rounds=1)
    repeated = ab.boost(column(0, 1, 1, 2, 2, 3), [0, 1, 1, 0, 0, 1], rounds=1)
    assert weighted.predictors == repeated.predictors == (ab.Stump(0, 0.5, 0, 1, 0),)


def test_a_class_without_weight_does_not_count():
    ensemble = ab.boost(column(0, 1, 2, 3), [0, 1, 0, 2], sample_weight=[1, 1, 1, 0], rounds=2)
    assert (ensemble.classes.tolist(), ensemble.alphas) == ([0, 1], close([log(2), log(3)]))


@pytest.mark.parametrize("answer", [0, 2])
def test_the_answer_for_a_row_without_weight_does_not_count(answer):
    ensemble, _ = run_script([0, 1, 2], [[0, 1, answer]], sample_weight=[1, 1, 0])
    assert ensemble.stop == "perfect"


def test_the_stump_has_the_least_error_not_the_least_gini():
    ensemble = ab.boost(column(*range(10)), [0, 0, 0, 0, 1, 0, 0, 1, 0, 1], rounds=1)
    assert (ensemble.errors, ensemble.predictors[0].threshold) == (close([0.2]), 6.5)


def test_the_first_of_two_tied_features_wins():
    assert ab.boost([[0, 0], [1, 1]], [0, 1]).predict([[0, 1]]).tolist() == [0]


@pytest.mark.parametrize(
    ("x", "y"), [((0, 1, 2, 3), ["+", "+", "-", "-"]), ((0, 1, nan, nan), [0, 0, 1, 1])]
)
def test_one_stump_fits_a_falling_step_or_missing_values(x, y):
    ensemble = ab.boost(column(*x), y)
    assert (ensemble.alphas.tolist(), ensemble.predict(column(*x)).tolist()) == ([inf], y)


def test_samme_keeps_a_round_above_one_half_that_m1_drops():
    X, y = [[0]] * 5, [2, 2, 1, 1, 0]
    samme = ab.boost(X, y, rounds=1)
    with pytest.warns(ab.StoppedEarlyWarning, match="too_weak"):
        m1 = ab.boost(X, y, rounds=1, variant="m1")
    assert samme.alphas == close([log(4 / 3)])
    assert training_bounds(samme) == close([3 * math.sqrt(0.6 * 0.4 / 2)])
    assert (m1.stop, m1.predict([[0]]).tolist()) == ("too_weak", [1])
    assert m1.predict_proba([[0]]) == close([[0.2, 0.4, 0.4]])


@pytest.mark.parametrize(
    ("variant", "y", "y_hat"),
    [
        ("m1", [0, 0, 1], [1, 1, 1]),
        ("m1", [0, 1], [1, 0]),
        ("samme", [0, 1, 2, 2], [0, 0, 0, 0]),
        ("samme", [0, 1, 2], [1, 2, 0]),
    ],
)
def test_above_the_line_there_is_no_flip_for_m1_or_for_three_classes(variant, y, y_hat):
    assert run_script(y, [y_hat], variant=variant)[0].stop == "too_weak"


def test_beating_chance_in_every_samme_round_can_leave_a_row_wrong():
    ensemble, _ = run_script([0, 1, 2], [[0, 0, 2], [1, 1, 2]], rounds=40)
    assert (ensemble.stop, ensemble.errors.max() < 2 / 3) == ("rounds", True)
    assert np.count_nonzero(ensemble.predict(column(0, 1, 2)) != [0, 1, 2]) == 1


def test_one_class_is_predicted():
    ensemble = ab.boost(column(0, 1), [1, 1])
    assert (ensemble.stop, ensemble.predict([[5]]).tolist()) == ("perfect", [1])
    assert ensemble.predict_proba([[5]]).tolist() == [[1]]
    assert ensemble.margins([[5]], [1]).tolist() == [1]


@pytest.mark.parametrize("nudge", [-1e-15, 0, 1e-15])
def test_votes_that_differ_by_rounding_are_equal_and_the_first_class_wins(nudge):
    y = [0, 1, 0]
    fitted, _ = run_script(y, [[0, 0, 0], [0, 1, 1]])
    ensemble = dataclasses.replace(fitted, alphas=np.array([1, 1 + nudge]))
    assert ensemble.predict(numbered(y)).tolist() == [0, 0, 0]
    assert ensemble.predict_proba([[1]]).tolist() == [[0.5, 0.5]]
    assert ensemble.margins(numbered(y), y).tolist() == [1, 0, 0]


def test_votes_probabilities_and_margins_follow_from_the_alphas():
    X, y = column(0, 1, 2), [0, 1, 0]
    ensemble = ab.boost(X, y, rounds=3)
    odds = np.array([[2 * 3, 5], [2, 3 * 5], [2 * 5, 3]])  # exp(α) is 2, 3 and 5
    assert ensemble.votes(X) == close(np.log(odds))
    assert ensemble.predict_proba(X) == close(odds / odds.sum(axis=1, keepdims=True))
    assert ensemble.margins(X, y) == close(np.log([6 / 5, 15 / 2, 10 / 3]) / log(30))


def test_hundreds_of_classes_keep_their_labels():
    y = np.repeat(np.arange(300), [1] * 298 + [5, 5])
    ensemble = ab.boost(y[:, None], y, rounds=1)
    assert ensemble.predict([[298], [299]]).tolist() == [298, 299]


@pytest.mark.parametrize(
    "y",
    [
        ["no", "yes", "no"],
        [False, True, False],
        [0.5, 1.5, 0.5],
        np.array(["no", "yes", "no"], dtype=object),
        pd.Series(["no", "yes", "no"], index=[7, 5, 3]),
        pd.Series(["no", "yes", "no"], dtype="category"),
        pd.Series([0, 1, 0], dtype="Int64"),
    ],
)
def test_labels_come_back_as_they_were_given(y):
    X = pd.DataFrame({"a": pd.array([0, None, 2], dtype="Int64"), "b": [0.5, 0.5, 0.5]})
    assert ab.boost(X, y).predict(X).tolist() == list(y)


def test_a_learner_gets_weights_that_sum_to_one_and_x_as_given():
    texts, seen = [["a"], ["b", "c"], ["d"]], []

    def learner(w):
        seen.append(w.tolist())
        w[:] = 0  # must not reach the run
        return lambda X: seen.append(X) or [1, 1, 1]

    ensemble = ab.boost(texts, [0, 1, 1], learner=learner, sample_weight=[1, 3, 0], rounds=1)
    assert seen[0] == [0.25, 0.75, 0]
    assert seen[1] is texts
    assert ensemble.errors.tolist() == [0.25]


def test_arguments_and_the_run_are_safe_from_each_other():
    X, y, w = np.array([[2.0], [nan], [0], [1]]), np.array([0, 1, 0, 1]), np.array([1.0, 2, 3, 4])
    for array in (X, y, w):
        array.flags.writeable = False

    def vandal(played):
        played.y_hat[:] = played.weights[:] = played.next_weights[:] = 0

    vandalised = ab.boost(X, y, sample_weight=w, rounds=4, on_round=vandal)
    assert (vandalised.votes(X) == ab.boost(X, y, sample_weight=w, rounds=4).votes(X)).all()


def test_an_ensemble_pickles_and_keeps_nothing_per_row():
    X = np.random.default_rng(0).normal(size=(20_000, 2))
    ensemble = ab.boost(X, X.sum(axis=1) > 0, rounds=5)
    stored = pickle.dumps(ensemble)
    assert len(stored) < 2000
    assert (pickle.loads(stored).votes(X) == ensemble.votes(X)).all()


def test_a_learner_may_return_stumps_of_its_own():
    stump = ab.Stump(0, 0.5, "a", "b", "a")
    ensemble = ab.boost(column(0, 1), ["a", "b"], learner=lambda w: stump)
    assert ensemble.predict(column(1, nan)).tolist() == ["b", "a"]


def test_a_late_perfect_round_warns_and_a_first_one_does_not():
    ab.boost(column(0, 1, 2), [0, 1, 0], learner=scripted([[0, 1, 0]]))
    with pytest.warns(ab.StoppedEarlyWarning, match="2 of 50 rounds .* use a weaker learner"):
        ab.boost(column(0, 1, 2), [0, 1, 0], learner=scripted([[0, 0, 0], [0, 1, 0]]))


def test_the_defaults_are_fifty_rounds_of_samme_at_eta_one():
    ensemble = ab.boost(column(0, 1, 2), [0, 1, 2])
    assert (len(ensemble.alphas), ensemble.variant) == (50, "samme")
    assert ensemble.alphas[0] == close(log(4))


def test_a_limit_on_rounds_may_be_any_whole_number():
    assert ab.boost(column(0, 1), [0, 1], rounds=10**30).stop == "perfect"


def test_float32_is_converted_before_any_arithmetic():
    w, third = np.float32([0.1, 0.2, 0.7]), np.float32(1 / 3)
    exact = [float(weight) for weight in w]
    y, y_hat = [0, 1, 0], [0, 0, 0]
    assert ab.weighted_error(w, y, y_hat) == close(exact[1] / sum(exact))
    assert ab.normalize(w) == close([weight / sum(exact) for weight in exact])
    assert ab.update_weights(w, y, y_hat, third)[1] == close(exact[1] * math.exp(float(third)))
    assert ab.predictor_weight(third, third) == close(float(third) * log(1 / float(third) - 1))
    assert ab.vote(np.float32([1, 1e-8, 1]), [[1], [1], [0]], [0, 1]).tolist() == [1]


def test_neighbouring_float32_features_get_a_float64_threshold_between_them():
    X = np.float32([[1 + 2**-23], [1 + 2**-22]])
    ensemble = ab.boost(X, [0, 1])
    assert ensemble.predictors[0].threshold == 1 + 3 * 2**-24
    assert ensemble.predict(X).tolist() == [0, 1]


@pytest.mark.parametrize(("factor", "stop"), [(1.01, "rounds"), (0.99, "precision")])
def test_the_limits_on_a_negative_alpha_are_those_of_the_rules(factor, stop):
    gap = factor * 2**-53 / 1e-12
    assert run_script([0, 1], [[1, 1]], sample_weight=[1 - gap, gap])[0].stop == stop
    assert run_script([0, 0, 1], [[1, 1, 1]], eta=1022 / factor)[0].stop == stop


def test_the_warning_points_at_the_caller():
    with pytest.warns(ab.StoppedEarlyWarning) as caught:
        ab.boost(column(0, 1), [0, 1], learner=scripted([[0, 0]]))
    assert caught[0].filename == __file__


def test_importing_loads_only_numpy_and_the_standard_library():
    program = """
import sys, numpy
before = set(sys.modules)
import adaboost_reference
loaded = {name.split(".")[0] for name in set(sys.modules) - before}
print(*loaded - sys.stdlib_module_names - {"numpy"})
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        "adaboost_reference"
    ]


def test_with_no_round_rounding_does_not_settle_a_tie_of_the_classes():
    y, w = ["a"] + ["b"] * 13, [13] + [1] * 13
    with pytest.warns(ab.StoppedEarlyWarning, match="after 0 of"):
        ensemble = ab.boost([[0]] * 14, y, sample_weight=w)

    assert ensemble.predict([[0]]).tolist() == ["a"]
    assert ensemble.predict_proba([[0]]).tolist() == [[0.5, 0.5]]


def test_a_last_predictor_that_changes_its_answers_is_refused():
    answers = iter([[0, 1, 1], [0, 0, 0]])
    with pytest.raises(ValueError, match="round 1 no longer gives the same answers"):
        ab.boost([[0], [1], [2]], [0, 1, 0], rounds=1, learner=lambda w: lambda X: next(answers))


def test_a_stalled_samme_says_so_and_points_to_m2():
    X, y = make_blobs(1200, 4, centers=8, cluster_std=2, random_state=0)
    with pytest.warns(ab.StoppedEarlyWarning, match=r"stalled.* last 25 .* 75%.*boost_m2") as said:
        ab.boost(X, y)

    assert said[0].filename == __file__


@pytest.mark.parametrize(
    ("y", "rounds"),
    [([0, 0, 1, 1, 2, 3], 19), ([0, 0, 1, 1, 2, 2], 50), ([0] * 20 + [1] * 20 + [2, 3], 20)],
    ids=["too short to tell", "no row is wrong", "few rows are wrong"],
)
def test_samme_that_repeats_its_stumps_need_not_have_stalled(y, rounds):
    ensemble = ab.boost(np.arange(len(y))[:, None], y, rounds=rounds)  # a warning is an error here

    assert set(ensemble.predictors[rounds // 2 :]) <= set(ensemble.predictors[: rounds // 2])


def test_a_precision_stop_does_not_hide_a_stall():
    with pytest.warns(ab.StoppedEarlyWarning) as said:
        ab.boost(np.arange(6)[:, None], [0, 0, 1, 1, 2, 3], eta=2, rounds=300)

    assert ["(precision)" in str(said[0].message), "stalled" in str(said[1].message)] == [True] * 2
