"""The three costs' searches, with the accelerator on and off, and tables in sparse form."""

from contextlib import ExitStack, contextmanager
from functools import partial
from unittest.mock import patch

import numpy as np
from scipy import sparse

from adaboost_reference._input.sample import Sample
from adaboost_reference._input.tables import as_table, column
from adaboost_reference._search.accelerator import CutSearch
from adaboost_reference._search.floors import LEAST_ERROR
from adaboost_reference._search.plain import best_cut
from adaboost_reference.equations import TOLERANCE
from adaboost_reference.extensions.costs import LEAST_PSEUDO_LOSS, LEAST_Z, pseudo_loss
from adaboost_reference.extensions.inputs import sample_of_classes
from adaboost_reference.extensions.stumps import GradedStump, PseudoLossSearch
from adaboost_reference.stump import every_cut

CRITERIA = {"error": LEAST_ERROR, "pseudo-loss": LEAST_PSEUDO_LOSS, "Z": LEAST_Z}


def pair_weights(sample, w):
    """By class and row: each row's weight, spread unevenly over its wrong labels."""
    is_true = sample.y == np.arange(len(sample.labels))[:, None]
    return w * ~is_true * (1 + np.arange(is_true.size).reshape(is_true.shape) % 3)


def for_and_against(sample, against):
    is_true = sample.y == np.arange(len(against))[:, None]
    return np.vstack([is_true * against.sum(axis=0), against])


def search_and_weights(cost, X, y, w):
    """A search for this cost, and weights by layer and row. Two labels must occur for Z."""
    sample = Sample(y % 2 if cost == "Z" else y, w)
    layers = for_and_against(sample, pair_weights(sample, w)) if cost == "pseudo-loss" else w[None]
    return CutSearch(X, sample, CRITERIA[cost], len(layers)), layers


def assert_accelerator_changes_nothing(cost, X, y, w):
    """The dense and the sparse table both give the very result of trying every cut."""
    plain = None
    for table in (X, untidy_sparse(X)):
        search, layers = search_and_weights(cost, table, y, w)
        if plain is None:
            classes, _ = search.shortlist(layers)
            values = partial(column, as_table(X))
            plain = best_cut(values, classes, every_cut(X, w > 0), CRITERIA[cost].cost)
        cut, weights = search(layers)
        assert cut == plain[0]
        assert np.array_equal(weights, plain[1])

    if cost == "pseudo-loss" and len(set(y[w > 0])) > 1:
        sample = sample_of_classes(y, w)
        assert_m2_finds_the_defined_stump(X, sample, pair_weights(sample, w))


def least_pseudo_loss_stump(X, sample, against):
    """The definition: try every cut, and weigh each label's for and against in each branch."""
    layers = for_and_against(sample, against)
    classes = [(np.arange(len(X)), w) for w in layers]
    cut, weights = best_cut(X.T.__getitem__, classes, every_cut(X, sample.present), pseudo_loss)
    weight_for, weight_against = np.split(weights, 2)
    plausible = weight_for * (1 - TOLERANCE) > weight_against
    plausible[0] = weight_for[0] >= weight_against[0] * (1 - TOLERANCE)
    return GradedStump(*cut, *map(tuple, plausible.T.astype(float).tolist()))


def assert_m2_finds_the_defined_stump(X, sample, against):
    expected = least_pseudo_loss_stump(X, sample, against)
    for table in (X, untidy_sparse(X)):
        stump, _ = PseudoLossSearch(table, sample)(against.ravel())
        assert stump == expected


def untidy_sparse(X):
    """The same table in COO form, out of order, with stored zeros and cells stored twice."""
    rows, columns = np.nonzero((X != 0) | (np.arange(X.size).reshape(X.shape) % 7 == 0))
    values = X[rows, columns]
    whole = values == values.round().clip(-9, 9)  # these split without rounding
    data = np.concatenate([np.where(whole, values - 1, values), np.ones(whole.sum())])
    cells = [np.concatenate([index, index[whole]])[::-1] for index in (rows, columns)]
    return sparse.coo_array((data[::-1], tuple(cells)), shape=X.shape)


@contextmanager
def scaled_down(bin_size, batch):
    """Make a small table take the paths of a huge one."""
    settings = {
        "blocks.bin_size": lambda *_: bin_size,
        "blocks.BATCH": batch,
        "accelerator.BATCH": batch,
        "bins.LARGEST_BIN": 2 * bin_size,
        "bundles.LARGEST_BIN": 2 * bin_size,
        "sums._SHORT": 2,
    }
    with ExitStack() as stack:
        for name, value in settings.items():
            stack.enter_context(patch(f"adaboost_reference._search.{name}", value))
        yield


def varied_table(rng, rows):
    """Columns of every kind, some repeated, with labels that depend on them more or less."""
    X = rng.normal(size=(rows, 8))
    X[:, 1] = X[:, 1].round(1)
    X[:, 2:5] = X[:, 2:5].round() if rng.random() < 0.5 else X[:, 2:5] > 0.5
    X[:, 5] *= rng.random(rows) < 0.2
    X[:, 6] = np.abs(X[:, 6]) * (rng.random(rows) < 0.05)
    X[:, 7] = X[:, rng.integers(7)] * rng.choice([1, -1])
    X[rng.random(X.shape) < rng.choice([0, 0, 0.05, 0.5], 8)] = np.nan
    X = X[:, rng.permutation(8)[: rng.integers(1, 9)]]

    score = np.nan_to_num(X[:, 0], nan=3) + rng.choice([0, 0.5, 50]) * rng.normal(size=rows)
    shares = np.sort(rng.random(rng.choice([1, 1, 2, 4])))
    y = np.searchsorted(np.quantile(score, shares), score)
    y[:2] = 0, 1
    return X, y


def varied_weights(rng, rows):
    """Equal, smooth, or spread over many orders of magnitude; some near the tolerance, some 0."""
    w = rng.choice(
        [
            np.ones(rows),
            rng.random(rows),
            10.0 ** rng.uniform(-320, 0, rows),
            10.0 ** rng.uniform(-20, 0, rows),
            np.where(rng.random(rows) < 0.1, 1, 1e-12 * rng.integers(1, 4, rows) / 2),
            5e-324 * rng.integers(1, 9, rows),
        ]
    )
    w[2:] *= rng.random(rows - 2) >= rng.choice([0, 0.3])
    return w


def close_race(rng):
    """Each feature beats the constant by one light row, which weighs about the tolerance."""
    features = 6
    y = np.repeat([1, 1, 0], [features, 20, 12])
    w = np.where(y, rng.random(len(y)), 100)
    steps = rng.choice([rng.integers(0, 3, features), rng.integers(0, 9, features) / 4])
    w[:features] = w[features:] @ y[features:] * 1e-12 * (steps + 1e-4 * rng.random(features))

    X = rng.random((len(y), features))
    X[y == 0] = rng.choice([-1, 1], (12, features)) + X[y == 0]
    # A cut next to zero lies between two bins, and the others inside one.
    np.fill_diagonal(X, 3)
    return X - rng.choice([0, 3], features), y, w
