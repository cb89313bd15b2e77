"""Two published experiments, run again. The tests and the site both read them from here.

Errors are in percent. Each run's seed is its number, counted from 0.
"""

import csv
import warnings
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from sklearn.datasets import load_iris, make_hastie_10_2
from sklearn.model_selection import KFold, StratifiedKFold

import adaboost_reference as ab
from adaboost_reference.extensions import boost_m2, boost_real

DATA = Path(__file__).parents[1] / "data"

# Freund and Schapire (1996), Table 2, the columns "FindAttrTest, error": alone and boosted;
# and "FindAttrTest, pseudo-loss": boosted.
PRINTED = {
    "sonar": {"stump": 25.9, "m1": 16.5},
    "ionosphere": {"stump": 17.8, "m1": 8.5},
    "house-votes-84": {"stump": 4.4, "m1": 3.7},
    "breast-cancer-w": {"stump": 8.4, "m1": 4.4},
    "iris": {"stump": 35.2, "m1": 4.7, "m2": 4.8},
    "glass": {"stump": 51.5, "m1": 51.1, "m2": 29.4},
}
RUNS, FOLDS, ROUNDS = 10, 10, 100  # their Section 3.3

METHODS = {
    "stump": partial(ab.boost, rounds=1),  # M1 would drop a stump that errs on over half
    "m1": partial(ab.boost, rounds=ROUNDS, variant="m1"),
    "samme": partial(ab.boost, rounds=ROUNDS),
    "m2": partial(boost_m2, rounds=ROUNDS),
}

# The Elements of Statistical Learning, chapter 10: the test error by number of rounds.
ESL_PRINTED = {1: 45.8, 400: 5.8}
ESL_SEEDS = range(5)


@dataclass(frozen=True)
class Folds:
    """The outcome of cross-validation. Each array has one line per run and one column per fold."""

    rows: int
    missed: np.ndarray
    kept_rounds: np.ndarray

    @property
    def errors(self):
        """The test error of each run."""
        return 100 * self.missed.sum(axis=1) / self.rows


def load(name):
    """Features and labels. A vote is 0 or 1, so a threshold asks what the paper's x = v asks."""
    if name == "iris":
        return load_iris(return_X_y=True)
    with open(DATA / f"{name}.csv", newline="") as file:
        _, *rows = csv.reader(file)
    numbers = {"": np.nan, "n": 0, "y": 1}
    X = np.array([[float(numbers.get(cell, cell)) for cell in row[:-1]] for row in rows])
    return X, np.array([row[-1] for row in rows])


def fit(X, y, method):
    """One run. Stopping early is a result here, not a cause for a warning."""
    with warnings.catch_warnings(action="ignore", category=ab.StoppedEarlyWarning):
        return METHODS[method](X, y)


@cache
def cross_validate(name, method, stratified=False):
    """The 1996 protocol. Every method sees the same folds."""
    X, y = load(name)
    missed, kept_rounds = np.zeros((2, RUNS, FOLDS), dtype=int)
    for run in range(RUNS):
        folds = (StratifiedKFold if stratified else KFold)(FOLDS, shuffle=True, random_state=run)
        for fold, (train, test) in enumerate(folds.split(X, y)):
            model = fit(X[train], y[train], method)
            missed[run, fold] = np.count_nonzero(model.predict(X[test]) != y[test])
            kept_rounds[run, fold] = len(model.predictors)
    return Folds(len(y), missed, kept_rounds)


def m1_or_its_first_stump(name):
    """M1, except that a fold in which it keeps no round is answered by the stump it dropped."""
    m1, stump = cross_validate(name, "m1"), cross_validate(name, "stump")
    missed = np.where(m1.kept_rounds > 0, m1.missed, stump.missed)
    return Folds(m1.rows, missed, np.maximum(m1.kept_rounds, 1))


ESL_METHODS = {"discrete": ab.boost, "real": boost_real}


@cache
def esl_error(seed, rounds, method="discrete"):
    """Ten normal features, positive where their squares sum past 9.34; 2,000 rows to train on."""
    X, y = make_hastie_10_2(12_000, random_state=seed)
    train, test = slice(2_000), slice(2_000, None)
    model = ESL_METHODS[method](X[train], y[train], rounds=rounds)
    return 100 * np.mean(model.predict(X[test]) != y[test])
