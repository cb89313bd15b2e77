"""What the accelerator's speed and soundness rest on. test_stump.py checks its results."""

import subprocess
import sys
import tracemalloc
from fractions import Fraction
from itertools import accumulate
from unittest.mock import patch

import numpy as np
import pytest
from scipy import sparse

import adaboost_reference as ab
from adaboost_reference._search import sums
from adaboost_reference._search.plain import best_cut
from adaboost_reference.extensions import boost_m2
from tests.properties.rounding import NEAR, ULP
from tests.properties.searches import CRITERIA, search_and_weights


def class_weights(rng, cost, count):
    classes = {"error": rng.integers(1, 6), "pseudo-loss": 6, "Z": 2}[cost]
    shape = (3, classes, count)
    return rng.random(shape) ** 4 * (rng.random(shape) < 0.8)


@pytest.mark.parametrize("cost", ["error", "Z"])
def test_no_division_of_a_bin_costs_less_than_its_floor_and_one_costs_that(cost):
    criterion = CRITERIA[cost]
    for seed in range(10):
        rng = np.random.default_rng(seed)
        left, inside, right = class_weights(rng, cost, 100)
        corners = np.indices([2] * len(left)).reshape(len(left), -1, 1).swapaxes(0, 1)
        costs = [
            criterion.cost(left + share * inside) + criterion.cost(right + (1 - share) * inside)
            for share in [*corners, *rng.random((10, *inside.shape))]
        ]
        floors = criterion.bin_floor(left, inside, right)
        np.testing.assert_allclose(floors, np.min(costs, axis=0), rtol=NEAR)


@pytest.mark.parametrize("cost", CRITERIA)
def test_no_cost_falls_as_a_weight_grows(cost):
    weights, more, _ = class_weights(np.random.default_rng(0), cost, 1000)
    assert np.all(CRITERIA[cost].cost(weights + more) >= CRITERIA[cost].cost(weights))


@pytest.mark.parametrize("cost", CRITERIA)
def test_leaving_rows_out_saves_no_more_than_the_floor_allows(cost):
    criterion = CRITERIA[cost]
    for seed in range(10):
        kept, left_out, _ = class_weights(np.random.default_rng(seed), cost, 30).swapaxes(1, 2)
        for rest, out in zip(kept, left_out, strict=True):
            assert criterion.without(rest + out, out.sum()) <= criterion.cost(rest) + NEAR


@pytest.mark.parametrize("length", [1, 2, 49, 3001])
def test_the_running_sums_keep_their_digits_beside_a_heavy_term(length):
    terms = np.full(length, 1e-17)  # added one by one to 1, each would be lost
    terms[length // 3] = 1
    exact = list(map(Fraction, terms))
    before = [0, *accumulate(exact)][:-1]
    after = [0, *accumulate(exact[::-1])][-2::-1]

    table = terms[None, :, None]
    found = [*sums.either_side(table).ravel(), sums.total(table).item()]

    expected = np.array([*before, *after, sum(exact)], float)
    np.testing.assert_allclose(found, expected, rtol=sums.DEPTH * ULP / 2)


def tied_tables():
    rng = np.random.default_rng(0)
    rows = 3000
    x = rng.normal(size=(rows, 1))
    y = (x[:, 0] + rng.normal(size=rows) > 0).astype(int)
    ones = np.ones(rows)
    rare = np.abs(x[:, 0]).argsort().argsort() == 0
    heavy = np.isin(np.arange(rows), [y.argmin(), y.argmax()])
    return {
        "one-hot": (sparse.eye_array(rows), y, ones),
        "repeated columns": (np.tile(x, 30), y, ones),
        "repeated sparse columns": (sparse.csr_array(np.tile(x * (x > 1), 30)), y, ones),
        "no cut beats the constant": (np.tile(x, 3), rare.astype(int), ones),
        "only missing matters": (np.where(y[:, None], np.nan, x), y, ones),
        "tiny errors": (x, y, np.where(heavy, 1, 1e-200)),
        "tiny errors, sparse": (sparse.csr_array(np.where(x > -1.5, x, 0)), y, heavy + 1e-200),
    }


@pytest.mark.parametrize("cost", CRITERIA)
@pytest.mark.parametrize("name", tied_tables())
def test_the_plain_search_sees_few_cuts_however_many_tie(name, cost):
    search, layers = search_and_weights(cost, *tied_tables()[name])
    _, cuts = search.shortlist(layers)
    assert len(cuts) <= 2


@pytest.mark.parametrize("name", tied_tables())
def test_under_m2_too_the_plain_search_sees_few_cuts(name):
    X, y, w = tied_tables()[name]
    with patch("adaboost_reference._search.accelerator.best_cut", wraps=best_cut) as plain:
        boost_m2(X, y, rounds=1, sample_weight=w)
    assert all(len(call.args[2]) <= 2 for call in plain.call_args_list)


def peak_bytes(X, y, fit=ab.boost):
    tracemalloc.start()
    try:
        fit(X, y, rounds=2)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("classes", [2, 100])
def test_a_dense_fit_needs_at_most_three_times_the_table(classes):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20_000, 50))
    assert peak_bytes(X, rng.integers(0, classes, len(X))) <= 3 * X.nbytes


def test_a_sparse_fit_needs_at_most_150_bytes_an_entry():
    rng = np.random.default_rng(0)
    cells = rng.integers(0, 20_000, (2, 200_000))
    X = sparse.csr_array((rng.random(200_000), tuple(cells)))
    assert peak_bytes(X, rng.integers(0, 2, X.shape[0])) <= 150 * X.nnz


def test_m2_needs_at_most_twelve_tables_of_rows_by_classes():
    X = np.random.default_rng(0).normal(size=(5000, 5))
    assert peak_bytes(X, np.arange(5000) % 50, boost_m2) <= 12 * 5000 * 50 * X.itemsize


def test_scipy_is_never_imported():
    program = """
import sys
import numpy as np
import adaboost_reference as ab
from adaboost_reference.extensions import boost_m2, boost_real

class Identity:
    data, indices, indptr, shape = np.ones(3), np.arange(3), np.arange(4), (3, 3)
    def tocsc(self, copy): return self
    def sum_duplicates(self): pass

for fit in (ab.boost, boost_m2, boost_real):
    assert fit(Identity(), [0, 1, 0], rounds=2).predict(Identity()).tolist() == [0, 1, 0]
assert "scipy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
