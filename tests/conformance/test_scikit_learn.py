"""scikit-learn's AdaBoostClassifier as a subject: where it follows the equations, and where not."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference.conformance import check, diagnosis
from tests.conformance.subjects import inputs


def checked(X, y, sample_weight=None, vector=None, **options):
    with np.errstate(divide="ignore"):  # it takes the logarithm of a zero weight
        model = AdaBoostClassifier(random_state=0, **options).fit(X, y, sample_weight)
    kept = zip(model.estimators_, model.estimator_weights_, model.estimator_errors_, strict=False)
    rounds = [{"y_hat": tree.predict(X), "alpha": alpha, "r": r} for tree, alpha, r in kept]
    run = {"format": 1, "eta": model.learning_rate, "y": y, "sample_weight": sample_weight}
    run |= {"vector": vector} if vector else {}
    return check(run | {"rounds": rounds, "predictions": model.predict(X)})


@pytest.mark.parametrize("eta", [0.1, 0.5, 1.0, 1.5])
@pytest.mark.parametrize("load", [load_breast_cancer, load_iris, load_wine])
def test_ordinary_runs_conform(load, eta):
    X, y = load(return_X_y=True)
    report = checked(X[:, :4], y, n_estimators=20, learning_rate=eta)
    assert (report.fault, report.remarks, report.rounds) == (None, (), 20)


def test_a_weighted_run_with_text_labels_conforms():
    X, y = load_iris(return_X_y=True)
    assert checked(X, np.array(["a", "b", "c"])[y], np.arange(150) % 4, n_estimators=10).conforms


def test_its_constant_alpha_for_a_perfect_learner_is_named():
    X, y = np.arange(6)[:, None], [0, 1, 0, 0, 0, 1]
    fault = checked(X, y, estimator=DecisionTreeClassifier(max_depth=2)).fault
    assert (fault.round, fault.expected, fault.found) == (2, np.inf, 1.0)
    assert fault.causes == (diagnosis.FINITE_PERFECT,)


@pytest.mark.parametrize(
    ("options", "number"),
    [({"sample_weight": [1, 1, 1e-30], "n_estimators": 1}, 1), ({"learning_rate": 3}, 5)],
)
def test_its_floor_under_the_weights_is_named(options, number):
    fault = checked([[0], [1], [2]], [0, 1, 0], **options).fault
    (cause,) = fault.causes
    assert (fault.round, fault.quantity) == (number, "r")
    assert "floor at float64's epsilon" in cause


def test_a_class_without_weight_counted_in_k_is_named():
    fault = checked([[0], [1], [2], [3]], [0, 1, 0, 2], [1, 1, 1, 0], n_estimators=2).fault
    assert (fault.round, fault.causes) == (1, ("K counts a class that has no weight",))


def test_its_gini_stumps_fail_some_core_vectors_and_only_for_their_error():
    faults = []
    for name, given in inputs("core").items():
        report = checked(given["X"], given["y"], vector=name, n_estimators=given["max_rounds"])
        faults += [report.fault.quantity] if report.fault else []
    assert set(faults) == {"r"}
