"""Labels never merge and come back as they went in, through `boost` and the estimator alike."""

import enum
import re
import tracemalloc
from fractions import Fraction
from math import nan

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.tree import DecisionTreeClassifier

import adaboost_reference as ab
from adaboost_reference.sklearn import AdaBoostClassifier, StumpClassifier

X = [[0], [1], [2]]


class Pet(str, enum.Enum):  # noqa: UP042, since this older form is the one that NumPy garbles
    CAT = "cat"
    DOG = "dog"


class Size(enum.IntEnum):
    SMALL = 1
    LARGE = 2


def by_boost(X, y, **options):
    return ab.boost(X, y, rounds=3, **options)


def by_estimator(X, y, **options):
    return AdaBoostClassifier(n_estimators=3).fit(X, y, **options)


def by_trees(X, y, **options):
    tree = DecisionTreeClassifier(max_depth=1)
    return AdaBoostClassifier(tree, n_estimators=3, random_state=0).fit(X, y, **options)


PAIRS = {
    "string enumeration": (Pet.CAT, Pet.DOG),
    "integer enumeration": (Size.SMALL, Size.LARGE),
    "final NUL": ("a", "a\0"),
    "huge integer and float": (2**53 + 1, float(2**53)),
    "huge integers": (2**63 + 1, -1),
    "past 64 bits": (10**30, 10**30 + 1),
    "booleans": (True, False),
}


@pytest.mark.parametrize("fit", [by_boost, by_estimator])
@pytest.mark.parametrize("holder", [list, lambda y: pd.Series(y, dtype=object)])
@pytest.mark.parametrize("pair", PAIRS)
def test_labels_that_numpy_would_change_come_back_as_they_went_in(pair, holder, fit):
    a, b = PAIRS[pair]
    model = fit(X, holder([a, b, a]))
    if fit is by_estimator and pair == "integer enumeration":
        a, b = 1, 2  # as scikit-learn's metrics and models need them
    assert list(map(repr, model.predict(X).tolist())) == list(map(repr, [a, b, a]))


@pytest.mark.parametrize("pair", PAIRS)
def test_the_equations_and_the_stump_keep_such_labels_apart(pair):
    a, b = PAIRS[pair]
    assert ab.weighted_error([1, 1], [a, b], [a, a]) == 0.5
    assert ab.vote([1, 2], [[a, a], [b, a]], classes=[a, b]).tolist() == [b, a]
    assert ab.Stump(0, 0.5, a, b, a)(X).tolist() == [a, b, b]
    assert by_boost(X, [a, b, a]).margins(X, [a, b, b]).round(2).tolist() == [0.05, 0.59, -0.35]


def test_a_tree_gets_the_members_of_an_enumeration():
    assert by_trees(X, [Pet.CAT, Pet.DOG, Pet.DOG]).predict([[2]])[0] is Pet.DOG


@pytest.mark.parametrize("fit", [by_estimator, by_trees])
@pytest.mark.parametrize("holder", [list, lambda y: pd.Series(y, dtype=object)])
@pytest.mark.parametrize("pair", ["string enumeration", "integer enumeration", "final NUL"])
def test_the_score_reads_labels_as_fit_does(pair, holder, fit):
    a, b = PAIRS[pair]
    model = fit(X, holder([a, b, b]))
    assert model.score(X, holder([a, b, a])) == 2 / 3
    assert list(model.staged_score(X, holder([a, b, b]))) == [1]


def test_a_huge_integer_is_not_the_float_next_to_it():
    y, y_hat = np.array([2**53 + 1, 0]), np.array([2.0**53, 0])
    assert ab.weighted_error([1, 1], y, y_hat) == 0.5
    assert by_boost(X, [np.int64(2**53 + 1), 2.0**53, 0]).classes.tolist() == [0, 2**53, 2**53 + 1]
    with pytest.raises(ValueError, match="unknown label"):
        ab.boost(X[:2], y, learner=lambda w: lambda X: y_hat)


@pytest.mark.parametrize("y", [[0.1, 0.1 + 1e-12, 0.1], [Fraction(1, 3), 1 / 3, Fraction(1, 3)]])
def test_close_fractional_labels_are_two_classes(y):
    assert by_boost(X, y).predict(X).tolist() == y


@pytest.mark.parametrize("fit", [by_boost, by_estimator, by_trees, StumpClassifier().fit])
@pytest.mark.parametrize(
    ("table", "y", "cause"),
    [
        (X, ["a", nan, "b"], "y[1] is nan: a label is missing"),
        (X, pa.array(["a", None, "b"]), "y[1] is None: a label is missing"),
        (X, [10**30, nan, 0], "y[1] is nan: a label is missing"),
        (X, ["a", 1, "b"], "mixes strings"),
        (X, [b"a", b"b", b"a"], "numbers or strings"),
        (X, np.array(["2020", "2021", "2020"], "datetime64[Y]"), "numbers or strings"),
        (X, np.ma.array([0, 1, 0], mask=[0, 1, 0]), "y has masked values"),
        (np.ma.array(X, mask=[0, 1, 0]), [0, 1, 0], "X has masked values"),
        (list(np.ma.array(X, mask=[0, 1, 0])), [0, 1, 0], "X has masked values"),
        (np.zeros((5000, 1)), np.arange(5000), "5,000 distinct labels, past the limit of 1,000"),
    ],
    ids=range(10),
)
def test_every_way_in_refuses_the_same_input(table, y, cause, fit):
    with pytest.raises(ValueError, match=re.escape(cause)):
        fit(table, y)


@pytest.mark.parametrize("fit", [by_boost, by_estimator])
@pytest.mark.parametrize("cell", ["1.5", np.datetime64("2020")])
def test_text_and_dates_are_not_features(cell, fit):
    with pytest.raises(ValueError, match=r"real numbers|strings"):
        fit([[cell]] * 3, [0, 1, 0])


@pytest.mark.parametrize("fit", [by_boost, by_estimator])
@pytest.mark.parametrize("cell", [np.ones(2), np.datetime64(1, "ns"), np.timedelta64(1, "ns")])
def test_an_array_or_a_date_among_numbers_is_neither_a_number_nor_missing(cell, fit):
    table = np.array(X, dtype=object)
    table[1, 0] = cell
    with pytest.raises(ValueError, match=r"real numbers|sequence"):
        fit(table, [0, 1, 0])


@pytest.mark.parametrize("quarter", [0.25, np.longdouble(0.25), Fraction(1, 4)])
def test_a_measurement_is_refused_and_a_few_fractional_labels_are_not(quarter):
    def fit(count):
        return ab.boost(np.arange(count)[:, None], np.arange(count) * quarter, rounds=1)

    assert len(fit(20).classes) == 20
    with pytest.raises(ValueError, match=r"21 distinct labels, past the limit of 20 .* boost_r2"):
        fit(21)


@pytest.mark.parametrize("fit", [by_boost, by_estimator, by_trees])
@pytest.mark.parametrize(
    "frame",
    [pd.DataFrame, pa.table, lambda columns: pd.DataFrame(columns).rename(columns=len)],
    ids=["pandas", "arrow", "names that are numbers"],
)
def test_columns_are_known_by_name_in_any_data_frame(frame, fit):
    model = fit(frame({"column_names": [0.0, 1, 2], "b": [5.0, 5, 5]}), [0, 1, 0])
    assert model.predict(frame({"column_names": [1.0], "b": [7.0]})).tolist() == [1]
    with pytest.raises(ValueError, match=r"fitted with|feature names should match"):
        model.predict(frame({"b": [7.0], "column_names": [1.0]}))


def test_a_stumps_score_reads_labels_as_fit_does():
    y = [Pet.CAT, Pet.DOG, Pet.DOG]
    assert StumpClassifier().fit(X, y).score(X, y) == 1


def test_one_long_label_is_not_padded_onto_every_row():
    y = ["a"] * 5000 + ["b"] * 5000 + ["c" * 2000]
    X = np.arange(len(y))[:, None]
    tracemalloc.start()
    y_hat = ab.boost(X, y, rounds=2).predict(X)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert y_hat[:3].tolist() == ["a"] * 3
    assert peak < 8_000_000  # padded, y alone takes 80 MB
