"""The tables that are timed."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import datasets
from sklearn.feature_extraction.text import TfidfTransformer


def quantile_classes(score, classes):
    return np.searchsorted(np.quantile(score, np.arange(1, classes) / classes), score)


def sphere(rows, features, classes=2):
    """Normal features; the class is a quantile of the first ten's squared length."""
    X = np.random.default_rng(1).normal(size=(rows, features))
    return X, quantile_classes((X[:, :10] ** 2).sum(axis=1), classes)


def plane(rows, features, classes=2):
    """Normal features; parallel planes through all of them part the classes, with noise."""
    rng = np.random.default_rng(2)
    X = rng.normal(size=(rows, features))
    score = X @ rng.normal(size=features) - rng.normal(0, features**0.5 / 2, rows)
    return X, (score > 0).astype(int) if classes == 2 else quantile_classes(score, classes)


def noise(rows, features):
    """Labels that the features say nothing about: the hardest case for ruling thresholds out."""
    rng = np.random.default_rng(3)
    return rng.normal(size=(rows, features)), rng.integers(0, 2, rows)


def few_valued(rows, features, classes=2):
    X, y = plane(rows, features, classes)
    return X.round(), y


def binary(rows, features):
    X, y = plane(rows, features)
    return (X > 1).astype(float), y


def with_missing(rows, features, classes=2):
    X, y = plane(rows, features, classes)
    return np.where(np.random.default_rng(4).random(X.shape) < 0.1, np.nan, X), y


def thinned(rows, features, classes):
    X, y = plane(rows, features, classes)
    return sparse.csr_array(X * (np.random.default_rng(8).random(X.shape) < 0.1)), y


def word_counts(rows, words, classes=2):
    """Texts of about 100 words by Zipf's law. One word in 20 follows its class's own ranking."""
    rng = np.random.default_rng(5)
    y = rng.integers(0, classes, rows)
    text = np.arange(rows).repeat(rng.poisson(100, rows))
    frequency = 1 / np.arange(1, words + 1)
    rank = rng.choice(words, len(text), p=frequency / frequency.sum())
    is_topical = rng.random(len(text)) < 0.05
    rank = (rank + is_topical * rng.integers(0, words, classes)[y[text]]) % words
    return counted(text, rng.permutation(words)[rank], (rows, words)), y


def tf_idf(rows, words, classes=2):
    X, y = word_counts(rows, words, classes)
    return TfidfTransformer().fit_transform(X), y


def one_hot(rows, sizes, classes=2):
    """Categories with so many values each. Where values are rare, many columns tie exactly."""
    rng = np.random.default_rng(6)
    values = np.cumsum([0, *sizes[:-1]]) + rng.integers(0, sizes, (rows, len(sizes)))
    X = counted(np.arange(rows).repeat(len(sizes)), values.ravel(), (rows, sum(sizes)))
    return X, quantile_classes(X @ rng.normal(size=sum(sizes)) + rng.normal(size=rows), classes)


def counted(rows, columns, shape):
    cells = rows.astype(np.int32), columns.astype(np.int32)  # as scikit-learn's trees need
    return sparse.csr_array((np.ones(len(rows)), cells), shape=shape)


def sonar():
    table = pd.read_csv(Path(__file__).parents[1] / "data" / "sonar.csv")
    return table.iloc[:, :-1].to_numpy().copy(order="C"), pd.factorize(table.iloc[:, -1])[0]


def with_dates(rows):
    """A data frame for the command, whose first column holds ten years of dates as text."""
    X, y = plane(rows, 5)
    days = np.random.default_rng(7).integers(0, 3650, rows)
    table = pd.DataFrame(X.round(4)).add_prefix("x").assign(label=y)
    table.insert(0, "date", (np.datetime64("2010-01-01") + days).astype(str))
    return table


ON_THE_PAGE = [
    ("breast cancer", partial(datasets.load_breast_cancer, return_X_y=True)),
    ("digits", partial(datasets.load_digits, return_X_y=True)),
    ("continuous", partial(sphere, 20_000, 50)),
    ("continuous", partial(plane, 200_000, 20)),
    ("continuous", partial(sphere, 20_000, 20, classes=5)),
    ("few values", partial(few_valued, 20_000, 20)),
    ("sparse text", partial(tf_idf, 10_000, 50_000)),
    ("sparse text", partial(tf_idf, 10_000, 50_000, classes=20)),
    ("sparse one-hot", partial(one_hot, 20_000, [7, 50, 3650])),
]
BY_CLASSES = [  # each takes the number of classes
    ("continuous", partial(plane, 300, 10)),
    ("continuous", partial(sphere, 3_000, 20)),
    ("continuous", partial(plane, 20_000, 20)),
    ("missing values", partial(with_missing, 3_000, 20)),
    ("few values", partial(few_valued, 3_000, 20)),
    ("sparse, 10%", partial(thinned, 3_000, 20)),
    ("sparse text", partial(tf_idf, 3_000, 5_000)),
    ("sparse one-hot", partial(one_hot, 3_000, [7, 50, 1000])),
]
OTHERS = [
    ("sonar", sonar),
    ("plane", partial(plane, 2_000, 10)),
    ("sphere", partial(sphere, 2_000, 10)),
    ("noise", partial(noise, 20_000, 50)),
    ("wide", partial(plane, 500, 2_000)),
    ("10% missing", partial(with_missing, 20_000, 50)),
    ("binary", partial(binary, 20_000, 50)),
    ("word counts", partial(word_counts, 10_000, 50_000)),
    ("sparse text", partial(tf_idf, 100_000, 50_000)),
    ("sparse text", partial(tf_idf, 100_000, 50_000, classes=20)),
    ("one-hot", partial(one_hot, 20_000, [7, 50, 3650], classes=20)),
    ("one-hot, nearly all tied", partial(one_hot, 20_000, [100_000])),
]
