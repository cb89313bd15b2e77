"""Each library's way to boost stumps: a function that fits, and one that counts the rounds run."""

import tempfile
from functools import partial
from pathlib import Path

import cv2
import lightgbm
import numpy as np
from sklearn.ensemble import AdaBoostClassifier

import adaboost_reference as ab
from adaboost_reference.sklearn import AdaBoostClassifier as Estimator


def fit_opencv(X, y, rounds):
    model = cv2.ml.Boost_create()
    model.setBoostType(cv2.ml.BOOST_DISCRETE)
    model.setWeakCount(rounds)
    model.setMaxDepth(1)
    model.setWeightTrimRate(0)
    model.train(X.astype(np.float32), cv2.ml.ROW_SAMPLE, y.astype(np.int32))
    return model


def count_opencv(model):
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := f"{folder}/model.xml")
        return Path(path).read_text().count("<nodes>")


def fit_lightgbm(X, y, rounds):
    model = lightgbm.LGBMClassifier(n_estimators=rounds, num_leaves=2, n_jobs=1, verbose=-1)
    return model.fit(X, y)


def estimator(kind, **options):
    return (lambda X, y, rounds: kind(n_estimators=rounds, **options).fit(X, y)), len


CONTENDERS = {
    "boost": (lambda X, y, rounds: ab.boost(X, y, rounds=rounds), lambda model: len(model.alphas)),
    "estimator": estimator(Estimator, variant="samme"),
    "default": estimator(Estimator),
    "real": estimator(Estimator, variant="real"),
    "scikit-learn": estimator(AdaBoostClassifier, random_state=0),
    "OpenCV": (fit_opencv, count_opencv),
    "LightGBM": (fit_lightgbm, lambda model: model.n_iter_),
}


def job(contender, X, y, rounds):
    """A fit that is ready to be timed, or None if the contender does not take such data."""
    is_dense = isinstance(X, np.ndarray)
    if contender == "OpenCV" and not (is_dense and y.max() == 1):
        return None
    if contender in ("scikit-learn", "OpenCV") and is_dense:
        X = np.nan_to_num(X)
    return partial(CONTENDERS[contender][0], X, y, rounds)
