"""The estimator: scikit-learn's checks, its results, its users' programs, and the differences."""

import math
import pickle
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn import ensemble
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_breast_cancer, load_iris, make_blobs, make_classification
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import SelectFromModel
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

import adaboost_reference as ab
from adaboost_reference.bounds import training_bounds
from adaboost_reference.sklearn import AdaBoostClassifier, AdaBoostRegressor, StumpClassifier

METHODS = ["predict", "predict_proba", "decision_function"]

VARIANTS = ["auto", "samme", "m1", "m2", "real"]

early_stops_are_expected = pytest.mark.filterwarnings(
    "ignore::adaboost_reference.StoppedEarlyWarning"
)


def column(*values):
    return np.array(values, dtype=float)[:, None]


def noisy(classes=2):
    return make_classification(
        200, 6, n_informative=4, n_classes=classes, flip_y=0.1, random_state=0
    )


def tree(depth=1, **options):
    return DecisionTreeClassifier(max_depth=depth, **options)


@early_stops_are_expected
@parametrize_with_checks(
    [
        *(AdaBoostClassifier(n_estimators=10, variant=variant) for variant in VARIANTS),
        AdaBoostClassifier(tree(2), n_estimators=5),
        StumpClassifier(),
    ]
)
def test_scikit_learns_checks_pass(estimator, check):
    check(estimator)


def test_scikit_learns_check_of_column_names_passes():
    check_dataframe_column_names_consistency("AdaBoostClassifier", AdaBoostClassifier())


# The same results


@pytest.mark.parametrize("eta", [0.3, 1.0, 1.5])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "estimator",
    [tree(), tree(class_weight={0: 1.2}), tree(max_features=2)],
    ids=["stump", "class_weight", "random features"],
)
def test_the_same_trees_give_scikit_learns_results(estimator, classes, eta):
    X, y = noisy(classes)
    w = np.random.default_rng(0).uniform(0.5, 2, 150)
    ours, theirs = (
        kind(estimator, n_estimators=8, learning_rate=eta, random_state=7).fit(X[50:], y[50:], w)
        for kind in (AdaBoostClassifier, ensemble.AdaBoostClassifier)
    )

    assert len(ours) == 8
    for our_tree, their_tree in zip(ours, theirs, strict=True):
        assert our_tree.random_state == their_tree.random_state
        assert_array_equal(our_tree.tree_.threshold, their_tree.tree_.threshold)
    for name in ["estimator_errors_", "estimator_weights_", "feature_importances_", "classes_"]:
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-10)
    for name in ["predict", "decision_function"]:
        assert_allclose(getattr(ours, name)(X), getattr(theirs, name)(X), atol=1e-12)
        stages = (list(getattr(model, f"staged_{name}")(X)) for model in (ours, theirs))
        assert_allclose(*stages, atol=1e-12)
    scores = (list(model.staged_score(X[50:], y[50:], w)) for model in (ours, theirs))
    assert_allclose(*scores)


def test_nested_estimators_get_scikit_learns_seeds():
    inner = ensemble.BaggingClassifier(tree(), n_estimators=2)
    ours, theirs = (
        kind(inner, n_estimators=2, random_state=7).fit(*noisy())[1]
        for kind in (AdaBoostClassifier, ensemble.AdaBoostClassifier)
    )
    assert ours.random_state == theirs.random_state
    assert ours.estimator.random_state == theirs.estimator.random_state
    assert inner.random_state is None


def test_it_has_every_parameter_attribute_and_method_of_scikit_learns():
    X, y = load_iris(return_X_y=True, as_frame=True)
    ours, theirs = AdaBoostClassifier().fit(X, y), ensemble.AdaBoostClassifier().fit(X, y)
    assert ours.get_params() == theirs.get_params() | {"variant": "auto"}
    lacking = {name for name in dir(theirs) if name[0] != "_" and not hasattr(ours, name)}
    assert lacking == {"estimator_params"}  # always empty, and undocumented


@pytest.mark.parametrize("variant", ["samme", "m1"])
def test_with_its_own_stumps_it_is_boost(variant):
    X, y = load_iris(return_X_y=True)
    X[::7, 2] = np.nan
    model = AdaBoostClassifier(n_estimators=9, learning_rate=0.5, variant=variant).fit(X, y)
    run = ab.boost(X, y, rounds=9, eta=0.5, variant=variant)
    assert tuple(stump.stump_ for stump in model) == run.predictors
    assert_array_equal(model.estimator_weights_, run.alphas)
    assert_array_equal(model.predict_proba(X), run.predict_proba(X))
    assert model.stop_ == run.stop


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("classes", [2, 3])
def test_each_stage_is_the_model_with_that_many_rounds(classes, method):
    X, y = noisy(classes)
    stages = list(getattr(AdaBoostClassifier(n_estimators=4).fit(X, y), f"staged_{method}")(X))
    shorter = [AdaBoostClassifier(n_estimators=rounds).fit(X, y) for rounds in (1, 2, 3, 4)]
    assert_array_equal(stages, [getattr(model, method)(X) for model in shorter])


# The default


def test_the_default_fits_eight_blobs_on_which_samme_goes_round_in_a_cycle():
    X, y = make_blobs(1200, 4, centers=8, cluster_std=2, random_state=0)
    assert AdaBoostClassifier().fit(X, y).score(X, y) > 0.98


@pytest.mark.parametrize(
    ("estimator", "weights", "variant"),
    [
        (None, [1, 1, 1], "m2"),
        (None, [1, 0, 1], "samme"),
        (tree(), [1, 1, 1], "samme"),
        (StumpClassifier(), [1, 1, 1], "samme"),
    ],
)
def test_auto_is_m2_only_for_its_own_stumps_on_more_than_two_classes(estimator, weights, variant):
    X, y = noisy(3)
    auto, named = (
        AdaBoostClassifier(estimator, n_estimators=3, random_state=0, variant=name)
        for name in ("auto", variant)
    )
    w = np.take(weights, y)
    assert auto.fit(X, y, w).ensemble_.variant == variant
    assert_array_equal(auto.predict_proba(X), named.fit(X, y, w).predict_proba(X))
    assert auto.variant == "auto"


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variants_members_are_classifiers(variant):
    X, y = noisy(2 if variant in ("m1", "real") else 3)
    y = np.array(["a", "bb", "ccc"])[y]
    model = AdaBoostClassifier(n_estimators=4, variant=variant).fit(X, y)
    assert_array_equal(model[0].predict(X), next(model.staged_predict(X)), strict=True)
    for member in model:
        assert is_classifier(member)
        assert_array_equal(member.classes_, model.classes_)
        assert_allclose(member.predict_proba(X).sum(axis=1), 1)
        assert_array_equal(member.classes_[member.predict_proba(X).argmax(1)], member.predict(X))
        assert member.feature_importances_.tolist() == np.eye(6)[member.stump_.feature].tolist()
        assert clone(member).fit(X, y).score(X, y) > 1 / 3


def test_the_vote_of_m2_can_be_recounted_from_its_members_stumps():
    X, y = noisy(3)
    model = AdaBoostClassifier(n_estimators=9).fit(X, y)
    votes = np.tensordot(model.estimator_weights_, [member.stump_(X) for member in model], 1)
    assert_array_equal(model.predict(X), votes.argmax(axis=1))


# A class without weight


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    "estimator", [None, tree(class_weight="balanced"), LogisticRegression(), KNeighborsClassifier()]
)
@early_stops_are_expected
def test_rows_of_weight_zero_are_absent_and_their_class_has_probability_zero(estimator, variant):
    X, y = noisy(3)
    present = (y != 0) & (np.arange(len(y)) % 5 > 0)
    model = AdaBoostClassifier(estimator, n_estimators=3, random_state=0, variant=variant)
    weighted, without = clone(model).fit(X, y, present), model.fit(X[present], y[present])
    assert (weighted.classes_.tolist(), weighted.n_classes_) == ([0, 1, 2], 3)
    assert weighted.ensemble_.classes.tolist() == [1, 2]

    probabilities = np.insert(without.predict_proba(X), 0, 0, axis=1)
    assert_array_equal(weighted.predict_proba(X), probabilities)
    assert_array_equal(list(weighted.staged_predict_proba(X))[-1], probabilities)
    assert_allclose(np.exp(weighted.predict_log_proba(X)), probabilities)
    assert_array_equal(weighted.decision_function(X).argmax(axis=1), without.predict(X))
    assert_allclose(list(weighted.staged_decision_function(X))[-1], weighted.decision_function(X))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("estimator", [None, LogisticRegression()])
@pytest.mark.parametrize("only", [0, 1])
def test_the_only_class_with_weight_is_certain(only, estimator, variant):
    X, y = column(0, 1, 2, 3), np.array([0, 0, 1, 1])
    model = AdaBoostClassifier(estimator, variant=variant).fit(X, y, y == only)
    assert model.predict_proba(X).tolist() == [[1 - only, only]] * 4
    assert (model.decision_function(X) > 0).tolist() == model.predict(X).tolist() == [only] * 4


def test_a_stump_gives_a_class_without_weight_probability_zero():
    model = StumpClassifier().fit(column(0, 1, 2, 3), [0, 1, 2, 2], [1, 0, 1, 1])
    assert model.predict_proba(column(0, 3)).tolist() == [[1, 0, 0], [0, 0, 1]]


def with_a_rare_class(classes):
    """Classes that lie apart. The first has 2 rows of 100."""
    sizes = [2, *[98 // (classes - 1)] * (classes - 1)]
    return make_blobs(sizes, centers=10 * np.eye(classes), random_state=0)


FORMS = [("auto", 2), ("auto", 3), ("samme", 3), ("m1", 3), ("m2", 2), ("m2", 3), ("real", 2)]


@pytest.mark.parametrize(("variant", "classes"), FORMS)
def test_bagging_works_though_some_draws_miss_a_rare_class(variant, classes):
    X, y = with_a_rare_class(classes)
    model = AdaBoostClassifier(n_estimators=5, variant=variant)
    bag = ensemble.BaggingClassifier(model, 20, oob_score=True, random_state=0).fit(X, y)
    assert min(len(member.ensemble_.classes) for member in bag) == classes - 1
    assert bag.decision_function(X).shape == ((100,) if classes == 2 else (100, 3))
    assert bag.oob_score_ >= 0.97
    assert_array_equal(bag.predict(X[y > 0]), y[y > 0])


@pytest.mark.filterwarnings("ignore:Since .* does not appear to accept sample_weight")
@pytest.mark.parametrize("rare_weight", [0, 1])
@pytest.mark.parametrize(("variant", "classes"), FORMS)
def test_voting_stacking_and_calibration_work_with_a_rare_class(variant, classes, rare_weight):
    X, y = with_a_rare_class(classes)
    model = AdaBoostClassifier(n_estimators=5, variant=variant)
    both = [("ours", model), ("tree", tree(2, random_state=0))]
    for outer in (
        ensemble.VotingClassifier(both, voting="soft"),
        ensemble.StackingClassifier(both, cv=2),
        CalibratedClassifierCV(model, cv=2),
    ):
        outer.fit(X, y, sample_weight=np.where(y == 0, rare_weight, 1))
        assert outer.predict_proba(X).shape == (100, classes)
        assert_array_equal(outer.predict(X[y > 0]), y[y > 0])


# What programs do with it


@pytest.mark.parametrize("variant", ["samme", "m2", "real"])
@pytest.mark.parametrize("estimator", [None, tree()])
def test_the_ensemble_takes_the_models_table_and_follows_its_pruning(estimator, variant):
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    model = AdaBoostClassifier(estimator, n_estimators=5, variant=variant)
    assert not hasattr(model, "ensemble_")
    del model.fit(X, y).estimators_[3:]
    run = pickle.loads(pickle.dumps(model.ensemble_))
    assert_array_equal(run.predict_proba(X), model.predict_proba(X))
    assert len(run.errors) == len(training_bounds(run)) == 3
    with pytest.raises(ValueError, match="where it was fitted with 'mean radius'"):
        run.predict(X.iloc[:, ::-1])


@pytest.mark.parametrize("form", [sparse.csc_array, sparse.csr_array])
@pytest.mark.parametrize("model", [AdaBoostClassifier(tree()), AdaBoostRegressor()])
def test_the_callers_unsorted_sparse_matrix_is_left_as_it_was(model, form):
    indices = np.int32([2, 0, 1, 1, 0, 2])
    X = form((np.float32([3, 1, 2, 5, 4, 6]), indices, np.int32([0, 3, 5, 6])))
    clone(model).set_params(random_state=0).fit(X, [0, 1, 1]).predict(X)
    assert (X.indices.tolist(), X.data.tolist()) == ([2, 0, 1, 1, 0, 2], [3, 1, 2, 5, 4, 6])


@pytest.mark.parametrize("estimator", [None, tree()])
def test_the_vote_can_be_recounted_from_the_estimators(estimator):
    X, y = noisy(3)
    y = np.array(["a", "bb", "ccc"])[y]
    model = AdaBoostClassifier(estimator, n_estimators=9, variant="samme").fit(X, y)
    votes = sum(
        alpha * (member.predict(X)[:, None] == model.classes_)
        for member, alpha in zip(model.estimators_, model.estimator_weights_, strict=True)
    )
    assert_array_equal(model.predict(X), model.classes_[votes.argmax(axis=1)])
    assert list(model) == model.estimators_ == [model[j] for j in range(len(model))]
    assert model[0].score(X, y) == pytest.approx(1 - model.estimator_errors_[0])
    assert_array_equal(clone(model.estimator_).fit(X, y).predict(X), model[0].predict(X))


@pytest.mark.parametrize("estimator", [None, tree()])
def test_cutting_the_estimators_short_prunes_the_model(estimator):
    X, y = noisy()
    long, short = (
        AdaBoostClassifier(estimator, n_estimators=rounds, random_state=0).fit(X, y)
        for rounds in (9, 3)
    )
    del long.estimators_[3:]
    assert_array_equal(long.predict_proba(X), short.predict_proba(X))
    assert_array_equal(long.feature_importances_, short.feature_importances_)


def test_a_parallel_grid_reaches_the_trees_depth_through_a_pipeline():
    X = np.random.default_rng(0).normal(size=(200, 2))
    y = X[:, 0] * X[:, 1] > 0  # no sum of stumps fits this
    pipeline = make_pipeline(StandardScaler(), AdaBoostClassifier(tree(), n_estimators=10))
    grid = {"adaboostclassifier__estimator__max_depth": [1, 3]}
    search = GridSearchCV(pipeline, grid, cv=2, n_jobs=2, scoring="roc_auc").fit(X, y)
    assert search.best_params_ == {"adaboostclassifier__estimator__max_depth": 3}
    assert search.best_score_ > 0.9


@pytest.mark.parametrize("estimator", [None, tree()])
def test_a_pickle_predicts_the_same_and_holds_no_training_rows(estimator):
    X, y = noisy()
    model = AdaBoostClassifier(estimator, n_estimators=3).fit(X.repeat(50, axis=0), y.repeat(50))
    saved = pickle.dumps(model)
    assert_array_equal(pickle.loads(saved).predict_proba(X), model.predict_proba(X))
    assert len(saved) < 50 * len(y)  # less than a byte a row


@pytest.mark.parametrize("estimator", [None, tree(), StumpClassifier()])
@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array])
def test_sparse_input_gives_the_dense_model(form, estimator):
    X, y = noisy()
    X[X < 0] = 0
    w = np.arange(len(y)) % 3
    model = AdaBoostClassifier(estimator, n_estimators=5, random_state=0)
    dense = clone(model).fit(X, y, w).predict_proba(X)
    assert_allclose(model.fit(form(X), y, w).predict_proba(form(X)), dense)


@pytest.mark.parametrize("estimator", [None, tree()])
@pytest.mark.parametrize("dtype", ["float64", "Float64", "Int64"])
def test_missing_values_in_a_data_frame_are_learned_from(dtype, estimator):
    X = pd.DataFrame({"size": pd.array([0, 1, None, None], dtype=dtype)})
    y = pd.Series(["known", "known", "missing", "missing"], dtype="category")
    model = AdaBoostClassifier(estimator).fit(X, y)
    assert model.predict(X).tolist() == y.tolist()
    assert model.feature_names_in_.tolist() == ["size"]


@pytest.mark.parametrize("dtype", [bool, np.int8, np.float32, str])
def test_predictions_have_the_type_of_the_labels(dtype):
    y = np.array([0, 1, 0]).astype(dtype)
    model = AdaBoostClassifier().fit(column(0, 1, 2), y)
    assert_array_equal(model.predict(column(0, 1, 2)), y, strict=True)
    assert model[1].predict(column(0)).dtype == y.dtype


def test_a_classifier_need_not_inherit_from_scikit_learn():
    class Heaviest:
        def get_params(self, deep=True):
            return {}

        def fit(self, X, y, sample_weight):
            self.label = np.bincount(y, sample_weight).argmax()

        def predict(self, X):
            return np.full(len(X), self.label)

    model = AdaBoostClassifier(Heaviest()).fit(column(0, 1, 2), [0, 1, 1])
    assert_allclose(model.estimator_errors_, [1 / 3])
    assert model.predict(column(0)).tolist() == [1]


def test_importances_are_the_features_shares_of_alpha_without_the_constant_stumps():
    X = np.hstack([column(5, 5, 5), column(0, 1, 2)])
    model = AdaBoostClassifier(n_estimators=3).fit(X, [0, 1, 0])
    assert [stump.feature_importances_.tolist() for stump in model] == [[0, 0], [0, 1], [0, 1]]
    assert model.feature_importances_.tolist() == [0, 1]
    assert SelectFromModel(model, prefit=True).get_support().tolist() == [False, True]


def test_there_are_no_importances_before_fit_or_where_the_estimator_has_none():
    with pytest.raises(NotFittedError):
        _ = AdaBoostClassifier().feature_importances_
    model = AdaBoostClassifier(LogisticRegression(), n_estimators=2).fit(*noisy())
    assert not hasattr(model, "feature_importances_")


# The deliberate differences


def test_probabilities_reach_the_class_shares():
    model = AdaBoostClassifier().fit(column(0, 0, 0), [0, 0, 1])
    assert_allclose(model.predict_proba(column(0)), [[2 / 3, 1 / 3]])
    assert_allclose(model.predict_log_proba(column(0)), np.log([[2 / 3, 1 / 3]]))


@pytest.mark.parametrize("eta", [1, 1.5])
def test_a_late_perfect_tree_gets_the_largest_deficit_and_one_learning_rate_more(eta):
    X, y = column(*range(6)), np.array([0, 1, 0, 0, 0, 1])
    model = AdaBoostClassifier(tree(2), learning_rate=eta, random_state=0).fit(X, y)
    assert model.stop_ == "perfect"
    assert_allclose(model.estimator_weights_, [eta * math.log(5), eta * (math.log(5) + 1)])
    assert list(model.staged_score(X, y)) == [5 / 6, 1]
    assert np.isfinite(model.predict_log_proba(X)).all()


@pytest.mark.parametrize("variant", ["samme", "m1", "m2"])
@pytest.mark.parametrize("seed", range(2))
def test_after_a_late_perfect_tree_every_row_is_right_and_the_earlier_trees_count(seed, variant):
    X, y = load_breast_cancer(return_X_y=True)
    X, X_test, y, _ = train_test_split(X, y, train_size=100, random_state=seed)
    y[:3] = 1 - y[:3]
    model = AdaBoostClassifier(tree(3), n_estimators=200, random_state=seed, variant=variant)
    model.fit(X, y)
    assert (model.stop_, len(model) > 1) == ("perfect", True)
    assert model.score(X, y) == 1
    assert len(np.unique(model.decision_function(X_test))) > 2


def test_a_late_member_that_misses_every_row_gets_a_finite_negative_weight():
    class WrongOnceWeighted(BaseEstimator):
        def fit(self, X, y, sample_weight):
            self.answers_ = 1 - y if np.ptp(sample_weight) else np.zeros_like(y)

        def predict(self, X):
            return self.answers_

    model = AdaBoostClassifier(WrongOnceWeighted()).fit(column(0, 1, 2), [0, 0, 1])
    assert_allclose(model.estimator_weights_, [math.log(2), -math.log(2) - 1])
    assert model.predict(column(0, 1, 2)).tolist() == [0, 0, 1]


def test_roc_scoring_works_after_a_perfect_stump():
    X, y = column(0, 1, 2, 3, 10, 11, 12, 13), [0] * 4 + [1] * 4
    assert cross_val_score(AdaBoostClassifier(), X, y, cv=2, scoring="roc_auc").tolist() == [1, 1]


def test_an_error_above_one_half_votes_against_the_estimator():
    X, always_1 = column(0, 1, 2), DummyClassifier(strategy="constant", constant=1)
    model = AdaBoostClassifier(always_1, n_estimators=1).fit(X, [0, 0, 1])
    assert_allclose(model.estimator_weights_, [-math.log(2)])
    assert model.predict(X).tolist() == [0, 0, 0]
    assert model.decision_function(X).tolist() == [-2, -2, -2]


@pytest.mark.parametrize("estimator", [None, tree()])
def test_chance_leaves_a_model_with_no_round_and_a_warning(estimator):
    X, y = np.zeros((12, 1)), [0, 1] * 6
    with pytest.warns(ab.StoppedEarlyWarning, match="chance"):
        model = AdaBoostClassifier(estimator).fit(X, y)
    assert (model.stop_, model.estimators_, list(model.staged_predict(X))) == ("chance", [], [])
    assert_allclose(model.predict_proba(X[:1]), [[0.5, 0.5]], rtol=1e-15)
    assert model.decision_function(X[:1]).tolist() == [0]
    assert model.feature_importances_.tolist() == [0]


def test_one_class_is_predicted_at_every_stage():
    model = AdaBoostClassifier().fit(column(0, 1), [1, 1])
    assert [y_hat.tolist() for y_hat in model.staged_predict(column(5))] == [[1]]
    assert model.decision_function(column(5)).tolist() == [[0]]


def test_a_regularised_estimator_is_not_starved_of_weight():
    X, y = column(*range(5)), [0, 0, 0, 1, 1]
    assert AdaBoostClassifier(SVC()).fit(X, y).predict(X).tolist() == y


@pytest.mark.parametrize(("given", "total"), [(None, 5), ([1, 2, 3, 4, 0], 10)])
def test_the_estimator_gets_weights_of_the_callers_total_in_every_round(given, total):
    model = AdaBoostClassifier(tree(), n_estimators=3).fit(
        column(*range(5)), [0, 1, 0, 1, 0], given
    )
    assert_allclose([member.tree_.weighted_n_node_samples[0] for member in model], [total] * 3)


def test_huge_weights_do_not_trouble_the_exact_stump():
    model = AdaBoostClassifier(n_estimators=3).fit(column(0, 1, 2), [0, 1, 0], [1e308] * 3)
    assert_allclose(model.estimator_errors_, [1 / 3, 1 / 4, 1 / 6])


@pytest.mark.parametrize("scale", [5e-324, 1e-170, 1e-13, 1e13, 1e170, 1e308])
@pytest.mark.parametrize("estimator", [tree(), SVC()])
def test_an_extreme_weight_scale_gives_the_model_without_weights(estimator, scale):
    X, y = column(*range(5)), [0, 0, 0, 1, 1]
    assert AdaBoostClassifier(estimator).fit(X, y, [scale] * 5).predict(X).tolist() == y


def test_importances_stay_finite_when_deep_trees_get_tiny_weights():
    X, y = load_breast_cancer(return_X_y=True)
    model = AdaBoostClassifier(tree(5), n_estimators=300, random_state=1).fit(X, y)
    assert model.feature_importances_.sum() == pytest.approx(1)


@pytest.mark.parametrize("broken", [np.nan, np.inf])
def test_a_member_whose_importances_are_not_finite_is_left_out(broken):
    model = AdaBoostClassifier(n_estimators=2).fit(*noisy())
    model.estimators_[0] = SimpleNamespace(feature_importances_=[broken, 0, 0, 0, 0, 0])
    assert_array_equal(model.feature_importances_, model[1].feature_importances_)


def test_log_probabilities_keep_the_ranking_where_probabilities_round_to_one():
    X, y = load_breast_cancer(return_X_y=True)
    model = AdaBoostClassifier(n_estimators=2000).fit(X, y)
    lead = model.decision_function(X) * model.estimator_weights_.sum() / 2
    assert np.mean(model.predict_proba(X).max(axis=1) == 1) > 0.5
    expected = -np.logaddexp(0, np.outer(lead, [1, -1]))
    assert_allclose(model.predict_log_proba(X), expected, rtol=1e-9)


def test_a_default_member_gives_its_branchs_class_shares_and_prints_its_rule():
    X = pd.DataFrame({"age": [0, 1, 2, 3, 4, 5]})
    member = AdaBoostClassifier(n_estimators=1).fit(X, list("aaabab"), [1, 1, 1, 2, 1, 2])[0]
    assert_allclose(member.predict_proba(column(0, 5, np.nan)), [[1, 0], [0.2, 0.8], [0.5, 0.5]])
    assert "a if age ≤ 2.5, else b" in repr(member)


# Refusals


@pytest.mark.parametrize(
    ("options", "weights", "message"),
    [
        ({"n_estimators": 0}, None, "n_estimators must be a whole number, at least 1"),
        ({"learning_rate": 0}, None, "learning_rate must be positive"),
        ({"learning_rate": math.nan}, None, "learning_rate must be positive"),
        ({"variant": "mh"}, None, "variant must be 'auto', 'samme', 'm1', 'm2' or 'real'"),
        ({"variant": "SAMME.R"}, None, "SAMME.R is variant='real'"),
        ({"estimator": SVC(), "variant": "real"}, None, "needs predict_proba: SVC"),
        ({"estimator": "tree"}, None, "must have fit and predict, got 'tree'"),
        ({}, [1, -1, 1], r"sample_weight\[1\] is -1"),
    ],
)
def test_bad_input_is_refused_by_its_scikit_learn_name(options, weights, message):
    model = AdaBoostClassifier(**options)
    with pytest.raises(ValueError, match=message):
        model.fit(column(0, 1, 2), [0, 1, 0], weights)
    with pytest.raises(NotFittedError):
        model.predict(column(0))


@pytest.mark.parametrize("model", [AdaBoostClassifier(), StumpClassifier()])
def test_a_failed_fit_leaves_the_earlier_model_whole_with_its_own_columns(model):
    X = pd.DataFrame({"a": [0, 1], "b": [1, 0]})
    model.fit(X, [0, 1])
    with pytest.raises(ValueError, match="missing"):
        model.fit(X[["b", "a"]], [0, None])
    assert model.predict(X).tolist() == [0, 1]
    with pytest.raises(ValueError, match="feature names should match"):
        model.predict(X[["b", "a"]])


def test_without_scikit_learn_the_import_says_how_to_install_it():
    program = "import sys; sys.modules['sklearn'] = None; import adaboost_reference.sklearn"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stderr.endswith("run python -m pip install scikit-learn\n")
