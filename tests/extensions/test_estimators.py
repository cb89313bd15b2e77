"""The extensions as scikit-learn estimators."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris, make_moons
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from adaboost_reference import StoppedEarlyWarning
from adaboost_reference.extensions import boost_m2, boost_real
from adaboost_reference.sklearn import AdaBoostClassifier, AdaBoostRegressor, StumpClassifier

early_stops_are_expected = pytest.mark.filterwarnings(
    "ignore::adaboost_reference.StoppedEarlyWarning"
)


def excused(estimator):
    """Rows drawn by weight are not the rows drawn from their repeats."""
    forms = ("dense", "sparse")
    return {f"check_sample_weight_equivalence_on_{form}_data": "resampling" for form in forms}


@early_stops_are_expected
@parametrize_with_checks(
    [
        AdaBoostClassifier(KNeighborsClassifier(3), n_estimators=3),
        AdaBoostRegressor(n_estimators=5),
    ],
    expected_failed_checks=excused,
    xfail_strict=False,
)
def test_scikit_learns_checks_pass(estimator, check):
    check(estimator)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("loss", ["linear", "square", "exponential"])
@pytest.mark.parametrize("estimator", [None, Ridge(0.1)])
def test_the_regressor_gives_scikit_learns_results_for_the_same_seed(estimator, loss, weighted):
    X, y = load_diabetes(return_X_y=True)
    w = np.arange(len(y)) % 3 if weighted else None
    options = {"n_estimators": 15, "learning_rate": 0.8, "loss": loss, "random_state": 5}
    ours = AdaBoostRegressor(estimator, **options).fit(X, y, w)
    theirs = ensemble.AdaBoostRegressor(estimator, **options).fit(X, y, w)

    assert ours.get_params() == theirs.get_params()
    assert len(ours) == len(theirs) > 5
    assert_allclose(ours.estimator_errors_, theirs.estimator_errors_[: len(ours)], rtol=1e-12)
    assert_allclose(ours.estimator_weights_, theirs.estimator_weights_[: len(ours)], rtol=1e-9)
    assert_array_equal(list(ours.staged_predict(X)), list(theirs.staged_predict(X)))
    assert_array_equal(pickle.loads(pickle.dumps(ours)).predict(X), theirs.predict(X))
    assert list(ours.staged_score(X, y)) == list(theirs.staged_score(X, y))
    if estimator is None:
        assert_allclose(ours.feature_importances_, theirs.feature_importances_)


@pytest.mark.parametrize(("variant", "algorithm"), [("m2", boost_m2), ("real", boost_real)])
def test_a_variant_is_its_function(variant, algorithm):
    X, y = make_moons(60, noise=0.3, random_state=0)
    model = AdaBoostClassifier(variant=variant, n_estimators=7, learning_rate=0.5).fit(X, y)
    run = algorithm(X, y, rounds=7, eta=0.5)
    assert tuple(member.stump_ for member in model) == run.predictors
    assert_array_equal(model.predict_proba(X), run.predict_proba(X))
    assert model.feature_importances_.sum() == pytest.approx(1)
    del model.estimators_[3:]
    assert_array_equal(model.predict_proba(X), run.first(3).predict_proba(X))


@pytest.mark.parametrize("member", [DecisionTreeClassifier(max_depth=1), StumpClassifier()])
@pytest.mark.parametrize("variant", ["m2", "real"])
def test_a_member_is_fitted_with_the_rows_weights_and_asked_for_probabilities(variant, member):
    X, y = make_moons(60, noise=0.3, random_state=0)

    def learner(w):
        by_row = w.reshape(60, -1).sum(axis=1)
        return type(member)(**member.get_params()).fit(X, y, by_row).predict_proba

    model = AdaBoostClassifier(member, variant=variant, n_estimators=4).fit(X, y)
    run = {"m2": boost_m2, "real": boost_real}[variant](X, y, rounds=4, learner=learner)
    assert_allclose(model.predict_proba(X), run.predict_proba(X))


def test_real_adaboost_ends_at_its_first_perfect_tree_as_samme_r_did():
    X, y = load_breast_cancer(return_X_y=True)
    X, X_test, y, y_test = train_test_split(X, y, random_state=0)
    model = AdaBoostClassifier(DecisionTreeClassifier(max_depth=5), variant="real", random_state=0)
    model.fit(X, y)
    assert model.stop_ == "perfect"
    assert np.flatnonzero(model.estimator_errors_ == 0).tolist() == [len(model) - 1]
    assert model.score(X_test, y_test) > 0.93


def test_the_decision_of_real_adaboost_is_twice_the_margin_of_the_second_class():
    X, y = make_moons(60, noise=0.3, random_state=0)
    model = AdaBoostClassifier(variant="real", n_estimators=3).fit(X, y)
    assert_allclose(model.decision_function(X), 2 * boost_real(X, y, rounds=3).margins(X, [1] * 60))


@early_stops_are_expected
@pytest.mark.parametrize("variant", ["auto", "m1", "m2", "real"])
def test_a_member_that_refuses_one_class_is_fitted_though_a_draw_misses_the_other(variant):
    X, y = np.arange(20.0)[:, None], np.arange(20) >= 18
    member = make_pipeline(StandardScaler(), LogisticRegression())
    for seed in range(20):
        model = AdaBoostClassifier(member, n_estimators=2, random_state=seed, variant=variant)
        assert model.fit(X, y)[0].classes_.tolist() == [False, True]


def test_a_class_of_tiny_weight_is_in_every_draw_with_its_heaviest_row():
    X, y = load_iris(return_X_y=True)
    w = np.where(y == 0, 1e-9, 1)
    w[7] = 2e-9
    member = make_pipeline(GaussianNB(priors=[0.2, 0.4, 0.4]))
    model = AdaBoostClassifier(member, n_estimators=1, random_state=0).fit(X, y, w)
    assert model[0][-1].class_count_[0] == 1
    assert_array_equal(model[0][-1].theta_[0], X[7])


@pytest.mark.parametrize(
    ("low", "high"), [(0.1, 0.7), (10, 70), (1e-5, 7e-5), (1e4 + 0.1, 1e4 + 0.7), (0.1, 0.1)]
)
@pytest.mark.parametrize("rows", [40, 20_000])
def test_a_tree_that_is_exact_up_to_rounding_is_perfect_in_any_unit(low, high, rows):
    X, y = np.arange(rows)[:, None] // (rows // 2), np.repeat([low, high], rows // 2)
    model = AdaBoostRegressor(random_state=0).fit(X, y)
    assert (model.stop_, len(model)) == ("perfect", 1)
    assert_allclose(model.predict(X), y, rtol=1e-11)


@pytest.mark.parametrize("seed", range(10))
def test_a_step_gives_the_same_model_in_dollars_and_in_cents_and_no_training_error(seed):
    X, cents = np.arange(40)[:, None], np.repeat([10, 70], 20)
    in_cents, in_dollars = (
        AdaBoostRegressor(random_state=seed).fit(X, y) for y in (cents, cents / 100)
    )
    assert_allclose(in_dollars.estimator_weights_, in_cents.estimator_weights_)
    assert_allclose(in_dollars.predict(X), cents / 100)


def test_a_late_perfect_regressor_gets_the_largest_deficit_and_one_more():
    X, y = np.arange(40)[:, None], np.repeat([0.1, 0.7], 20)
    model = AdaBoostRegressor(random_state=2).fit(X, y)  # its first draw misses a row at the step
    assert model.stop_ == "perfect"
    assert_allclose(model.estimator_weights_, [np.log(39), np.log(39) + 1])
    assert_array_equal(model.ensemble_.predict(X), model.predict(X))


def test_the_regressor_ends_early_on_the_diabetes_data_with_no_warning():
    model = AdaBoostRegressor(random_state=0).fit(*load_diabetes(return_X_y=True))
    assert model.stop_ == "too_weak"


@early_stops_are_expected
def test_a_pipeline_is_resampled_and_gets_the_data_frame_with_its_names():
    X = pd.DataFrame({"colour": ["red", "green", "blue"] * 20, "size": range(60)})
    y = X["colour"] == "green"
    columns = make_column_transformer((OneHotEncoder(), ["colour"]))
    pipeline = make_pipeline(columns, DecisionTreeClassifier(max_depth=1))
    model = AdaBoostClassifier(pipeline, random_state=0).fit(X, y, X["size"])
    assert model.score(X, y) == 1


@pytest.mark.parametrize("holder", [list, np.array, pd.Series])
def test_a_pipeline_gets_texts_even_after_a_fit_on_a_table(holder):
    texts, y = holder(["good film", "bad film"] * 10), [1, 0] * 10
    model = AdaBoostClassifier(random_state=0).fit([[0], [1]], [0, 1])
    model.set_params(estimator=make_pipeline(CountVectorizer(), DecisionTreeClassifier()))
    assert model.fit(texts, y).predict(holder(["bad", "good film"])).tolist() == [0, 1]


@pytest.mark.parametrize(
    "model",
    [
        AdaBoostClassifier(KNeighborsClassifier(1, metric="precomputed")),
        AdaBoostRegressor(SVR(kernel="precomputed")),
        AdaBoostRegressor(make_pipeline(SVR(kernel="precomputed"))),
    ],
)
def test_a_table_of_rows_by_rows_is_not_resampled(model):
    with pytest.raises(ValueError, match="precomputed kernel or distance"):
        model.fit(1 - np.eye(4), [0, 0, 1, 1])


def test_a_resampled_member_at_chance_level_is_replaced_by_another_draw():
    X, y = make_moons(100, noise=0.3, random_state=0)
    stump = make_pipeline(DecisionTreeClassifier(max_depth=1))
    model = AdaBoostClassifier(stump, n_estimators=60, random_state=0).fit(X, y)
    assert len(model) == 60
    w = np.ones(len(y))
    for member, r in zip(model, model.estimator_errors_, strict=True):
        missed = member.predict(X) != y
        assert np.average(missed, weights=w) == pytest.approx(r)
        w = np.where(missed, w * (1 - r) / r, w)


def test_resampled_neighbours_meet_errors_above_one_half_and_go_on():
    X, y = make_moons(200, noise=0.3, random_state=0)
    model = AdaBoostClassifier(KNeighborsClassifier(25), n_estimators=30, random_state=0).fit(X, y)
    assert (len(model), model.estimator_errors_.max() > 0.5) == (30, True)
    assert_array_equal(model.estimator_weights_ < 0, model.estimator_errors_ > 0.5)


def test_real_adaboost_is_what_scikit_learn_1_5_ran_as_samme_r_on_gerons_moons():
    stored = json.loads((Path(__file__).parent / "samme-r-on-moons.json").read_text())
    X, y = make_moons(500, noise=0.3, random_state=42)
    X, X_test, y, _ = train_test_split(X, y, random_state=42)

    def learner(w):
        return DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y, w).predict_proba

    run = boost_real(X, y, rounds=200, eta=0.5, smoothing=2**-52, learner=learner)
    assert_allclose(run.errors, stored["errors"], rtol=0, atol=1e-11)
    scores = run.margins(X_test, [1] * len(X_test))
    assert_allclose(scores, stored["decision_function"], rtol=0, atol=1e-11)


def test_one_huge_target_does_not_make_a_poor_tree_perfect():
    X = np.arange(200.0)[:, None]
    y = np.append(np.sin(X[:-1, 0] / 10), 1e13)

    model = AdaBoostRegressor(random_state=0).fit(X, y)

    assert model.stop_ != "perfect"
    assert model.estimator_errors_[0] > 0


@pytest.mark.parametrize("member", [StumpClassifier(), DecisionTreeClassifier(max_depth=1)])
def test_samme_says_that_it_has_stalled_with_a_given_estimator_too(member):
    X, y = np.arange(6)[:, None], [0, 0, 1, 1, 2, 3]
    with pytest.warns(StoppedEarlyWarning, match="stalled"):
        AdaBoostClassifier(member, random_state=0).fit(X, y)
