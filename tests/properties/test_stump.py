"""The stump search against trying every cut, and against brute force in exact arithmetic."""

import itertools
import math
from contextlib import nullcontext

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from adaboost_reference import Stump, weighted_error
from adaboost_reference._input.sample import Sample
from adaboost_reference._search import StumpSearch
from adaboost_reference.equations import TOLERANCE
from adaboost_reference.examples import EXAMPLES
from adaboost_reference.sklearn import StumpClassifier
from adaboost_reference.stump import every_cut, least_error_stump
from tests.oracles import best_stump, run
from tests.properties.rounding import NEAR
from tests.properties.searches import (
    CRITERIA,
    assert_accelerator_changes_nothing,
    close_race,
    scaled_down,
    untidy_sparse,
    varied_table,
    varied_weights,
)
from tests.properties.strategies import any_values, few_values, ordinary_weights, tables

awkward_values = few_values | st.sampled_from([0.0, -1.0]) | st.floats(-9, 9)
# The second kind puts costs at the very edge of the tolerance.
awkward_weights = ordinary_weights | st.sampled_from([0, 5e-13, 1e-12, 2e-12, 1e-200, 5e-324])
tiny_weights = st.sampled_from([0, 3e-13, 1e-200])
labels = st.integers(0, 3)


@given(
    tables(values=awkward_values, weights=awkward_weights),
    st.integers(2, 4),
    st.sampled_from([1, 2**16]),
    st.floats(-9, 9) | st.just(math.inf),
    st.tuples(labels, labels, labels),
)
def test_stump_is_best(table, bin_size, batch, threshold, answers):
    X, y, w = table
    w[-1] += 1
    with scaled_down(bin_size, batch):
        for cost in CRITERIA:
            if cost != "Z" or len(set(y % 2)) == 2:
                assert_accelerator_changes_nothing(cost, X, y, w)
        found, _ = StumpSearch(X, Sample(y, w))(w)

    others = [Stump(feature, threshold, *answers) for feature in range(X.shape[1])]
    for other in [*others, best_stump(X, y, w)]:
        at_most = (1 + TOLERANCE) / (1 - TOLERANCE) * weighted_error(w, y, other(X))
        assert weighted_error(w, y, found(X)) <= at_most * (1 + NEAR)


@given(
    tables(values=awkward_values | any_values, weights=ordinary_weights | tiny_weights),
    st.integers(2, 4),
    st.booleans(),
)
def test_search_is_the_definition(table, bin_size, is_sparse):
    X, y, w = table
    w[-1] += 1
    w = w / w.sum()

    with scaled_down(bin_size, 1):
        found, _ = StumpSearch(untidy_sparse(X) if is_sparse else X, Sample(y, w))(w)

    assert found == least_error_stump(X, y, w)
    cuts = every_cut(X, w > 0)
    for feature, x in enumerate(X[w > 0].T):
        left_sides = {tuple(x <= threshold) for f, threshold in cuts if f == feature}
        assert left_sides >= {tuple(x <= value) for value in x[~np.isnan(x)]}


def test_a_near_tie_of_labels_does_not_decide_between_cuts():
    """Feature 0 ties with feature 1. It would not if it were charged for naming "a", not "b"."""
    X, y = [[0, 0], [0, 1], [1, math.nan], [1, 1]], ["a", "b", "c", "c"]
    w = np.array([1, 1 + 8e-13, 5, 1 - 6e-13])

    found, _ = StumpSearch(X, Sample(y, w))(w)

    assert found == least_error_stump(X, y, w) == Stump(0, 0.5, "a", "c", "c")


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_definition_works_as_a_learner(name):
    X, y = EXAMPLES[name].X, [f"class {label}" for label in EXAMPLES[name].y]

    by_definition, _ = run(X, y, rounds=15, learner=lambda w: least_error_stump(X, y, w))

    assert by_definition.predictors == run(X, y, rounds=15)[0].predictors


@pytest.mark.parametrize("cost", CRITERIA)
def test_the_accelerator_changes_nothing_on_larger_tables(cost):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        rows = rng.integers(20, 160)
        with scaled_down(5, rng.choice([50, 2**16])) if seed % 2 else nullcontext():
            X, y = varied_table(rng, rows)
            assert_accelerator_changes_nothing(cost, X, y, varied_weights(rng, rows))


def test_the_accelerator_changes_nothing_at_the_edge_of_the_tolerance():
    for seed in range(100):
        rng = np.random.default_rng(seed)
        with scaled_down(3, rng.choice([1, 2**16])):
            assert_accelerator_changes_nothing("error", *close_race(rng))


@pytest.mark.parametrize("cost", CRITERIA)
def test_light_zeros_are_not_lost_beside_a_heavy_stored_value(cost):
    X = np.array([[0, 0], [1, 1], [0, 1], [0, 1]], float)
    y = np.array([0, 1, 1, 0])
    w = np.array([1, 1, 1e-20, 1e-30])
    assert_accelerator_changes_nothing(cost, X, y, w)


def assert_search_is_exact(X, y, w, also_sparse=False):
    sample = Sample(y, w)
    expected = best_stump(np.asarray(X).tolist(), list(y), sample.w)
    for table in [X, untidy_sparse(X)] if also_sparse else [X]:
        stump, codes = StumpSearch(table, sample)(sample.w)
        assert stump == expected, (X, y, w)
        assert least_error_stump(table, y, sample.w) == expected
        assert (sample.labels[codes] == stump(X)).all()


@pytest.mark.parametrize(("m", "classes"), [(1, 3), (2, 3), (3, 3), (4, 2)])
def test_the_search_is_exact_on_every_tiny_column(m, classes):
    for x in itertools.product([*range(m), math.nan], repeat=m):
        if sorted(x, key=lambda value: (math.isnan(value), value)) == list(x):
            for y in itertools.product(range(classes), repeat=m):
                assert_search_is_exact([[value] for value in x], y, [1] * m)


def test_the_search_is_exact_on_every_table_of_three_rows_and_two_binary_features():
    for cells in itertools.product([0, 1], repeat=6):
        for y in itertools.product([0, 1], repeat=3):
            assert_search_is_exact(np.reshape(cells, (3, 2)), y, [1, 2, 1])


@given(tables(weights=ordinary_weights | st.just(0.0)))
def test_the_search_is_exact_with_ties_missing_values_and_absent_rows(table):
    X, y, w = table
    w[-1] += 1
    assert_search_is_exact(X, y, w, also_sparse=True)


@given(tables(values=any_values, weights=ordinary_weights | st.sampled_from([1e-30, 1e-200])))
def test_the_search_is_exact_with_extreme_values_and_weights(table):
    assert_search_is_exact(*table, also_sparse=True)


@pytest.mark.parametrize("seed", range(24))
def test_the_search_is_exact_in_runs_on_larger_tables(seed):
    rng = np.random.default_rng(seed)
    m, classes = rng.integers(40, 110), [2, 2, 3, 5][seed % 4]
    X = rng.normal(size=(m, 3))
    y = (np.abs(X).sum(axis=1) * classes / 3).astype(int) % classes
    X[:, 1] = X[:, 1].round(seed % 2)  # few values
    X[:, 2] *= rng.random(m) < 0.5  # one value for half of the rows
    X[rng.random(X.shape) < [0, 0.05, 0.4][seed % 3]] = np.nan
    w = rng.integers(0, 3, m) * 10.0 ** (rng.integers(-40, 1, m) * (seed % 5 == 0))

    with scaled_down(5, 1) if seed >= 12 else nullcontext():
        _, rounds = run(X, y, rounds=30, sample_weight=w)
        _, sparse_rounds = run(untidy_sparse(X), y, rounds=30, sample_weight=w)

    assert [r.predictor for r in sparse_rounds] == [r.predictor for r in rounds]
    for played in (rounds[0], rounds[-1]):
        assert played.predictor == best_stump(X.tolist(), y.tolist(), played.weights)


@pytest.mark.parametrize(("high", "spread"), [(1, 0), (1, 0.5), (math.nan, 0)])
def test_rounding_does_not_settle_a_tie_among_many_rows(high, spread):
    # Both features miss the same weight: the one in few heavy rows, the other in many light ones.
    light, heavy = 200_000, 1000
    y = np.repeat([0, 0, 0, 1], [light, heavy, 10, 10])
    w = np.repeat([0.1, 0.1 * light / heavy, 1e4, 1e4], [light, heavy, 10, 10])
    X = np.repeat([[1, 0], [0, 1], [0, 0], [1, 1]], [light, heavy, 10, 10], axis=0)
    X = np.where(X, high, 0) + (y == 0)[:, None] * np.random.default_rng(0).uniform(
        0, spread, X.shape
    )

    for table in (X, X[:, ::-1], sparse.csc_array(X), sparse.csc_array(X[:, ::-1])):
        ensemble, _ = run(table, y, rounds=1, sample_weight=w)
        assert ensemble.predictors[0].feature == 0
        assert ensemble.errors[0] == pytest.approx(1 / 12, rel=1e-13)


def test_rounding_does_not_settle_a_tie_in_a_branchs_probabilities():
    y = np.repeat([0, 1], [7, 300_000])
    model = StumpClassifier().fit(y[:, None], y, 1 / np.bincount(y)[y])
    assert model.predict_proba([[math.nan]]).tolist() == [pytest.approx([0.5, 0.5], abs=1e-14)]
    assert model.predict_proba([[math.nan]]).argmax() == model.predict([[math.nan]]) == 0


def test_a_threshold_comes_before_the_infinite_one_that_ties_with_it():
    X = [[value] for value in [*range(200), math.nan]]
    ensemble, _ = run(X, [0] * 200 + [1])
    assert ensemble.predictors == (Stump(0, 0.5, left=0, right=0, missing=1),)


def test_the_infinite_threshold_parts_missing_from_present():
    ensemble, _ = run([[7], [7], [math.nan]], [0, 0, 1])
    assert ensemble.predictors == (Stump(0, math.inf, left=0, right=0, missing=1),)
