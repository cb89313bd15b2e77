"""Models that were pickled by a release open, whole, and give the answers that they gave then."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_regressor

from adaboost_reference import boost
from adaboost_reference.bounds import training_bounds
from tests.stored.questions import NEW_ROWS, TARGETS, TWO, X, answers, table

FOLDER = Path(__file__).parent


def load(file):
    return pickle.loads((FOLDER / file).read_bytes())


# Release 0.2.0

PICKLES = load("models-0.2.0.pickle")
ANSWERS = json.loads((FOLDER / "answers-0.2.0.json").read_text())
ESTIMATORS = [name for name in PICKLES if name.startswith(("classifier", "regressor", "stump"))]


def assert_answers_as_before(name, model):
    now = answers(name, model)
    for question, then in ANSWERS[name].items():
        if np.asarray(then).dtype.kind == "f":
            assert_allclose(now[question], then, 1e-12, 1e-14, err_msg=question, strict=True)
        else:
            assert now[question] == then, question


@pytest.mark.parametrize("name", PICKLES)
def test_a_stored_model_gives_its_old_answers_also_when_it_is_stored_again(name):
    model = pickle.loads(PICKLES[name])
    assert_answers_as_before(name, model)
    assert_answers_as_before(name, pickle.loads(pickle.dumps(model)))


@pytest.mark.parametrize("name", PICKLES)
def test_a_stored_model_still_prints_and_still_refuses_other_columns(name):
    model = pickle.loads(PICKLES[name])
    assert type(model).__name__ in repr(model)
    if hasattr(model, "_repr_mimebundle_"):
        assert model._repr_mimebundle_()["text/html"]
    rows = table(name, NEW_ROWS)
    with pytest.raises(ValueError, match=r"column|feature"):
        model.predict(rows[["z", "x"]] if "frame" in name else rows[:, :1])


@pytest.mark.filterwarnings("ignore::adaboost_reference.StoppedEarlyWarning")
@pytest.mark.parametrize("name", ESTIMATORS)
def test_a_stored_estimator_that_is_fitted_again_is_as_a_new_one(name):
    model = pickle.loads(PICKLES[name])
    y = TARGETS if is_regressor(model) else TWO
    new = clone(model).fit(X, y)
    assert_array_equal(model.fit(X, y).predict(NEW_ROWS), new.predict(NEW_ROWS))
    assert vars(model).keys() == vars(new).keys()


# Release 0.1.0


def test_an_ensemble_of_the_first_release_opens_whole():
    stored = load("ensemble-0.1.0.pickle")
    X, y = pd.DataFrame({"x": [0, 1, 2]}), ["a", "b", "a"]
    fresh = boost(X, y, rounds=3)
    assert (stored.stop, stored.predictors) == (fresh.stop, fresh.predictors)
    assert_allclose(stored.margins(X, y), fresh.margins(X, y), rtol=1e-12)
    assert_allclose(training_bounds(stored), training_bounds(fresh), rtol=1e-12)
    with pytest.raises(ValueError, match="fitted with 'x'"):
        stored.predict(X.add_prefix("other "))


def test_an_ensemble_that_the_first_release_fitted_on_an_arrow_table_still_takes_one():
    stored = load("ensemble-arrow-0.1.0.pickle")
    assert stored.predict(pa.table({"x": [0, 1, 2]})).tolist() == ["a", "b", "a"]


@pytest.mark.parametrize("name", ["stumps", "trees", "one stump"])
def test_an_estimator_of_the_first_release_gives_the_answers_that_it_gave_then(name):
    stored = load("estimators-0.1.0.pickle")
    model = stored["models"][name]
    X = pd.DataFrame({"x": [0.0, 1, 2, 3, 4, 5], "z": [1, np.nan, 0, 1, 0, 0]})
    answers = stored["answers"][name]
    assert model.predict(X).tolist() == answers.pop("predict")
    for method, answer in answers.items():
        assert_allclose(getattr(model, method)(X), answer, rtol=1e-13, atol=1e-15)
    assert model.feature_importances_.sum() == pytest.approx(1)
    with pytest.raises(ValueError, match="feature names"):
        model.predict(X[["z", "x"]])


def test_a_member_from_the_first_release_gives_its_label_all_the_probability():
    member = load("estimators-0.1.0.pickle")["models"]["stumps"][1]
    X = np.array([[0, 1], [5, np.nan]])
    assert_array_equal(member.predict_proba(X), member.predict(X)[:, None] == member.classes_)
