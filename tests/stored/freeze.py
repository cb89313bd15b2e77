"""Stores one model of every kind, with its answers: `python -m tests.stored.freeze`.

Run it once for a release, with that release installed. A release's files never change.
"""

import json
import pickle
import warnings
from pathlib import Path

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from adaboost_reference import StoppedEarlyWarning, Stump, __version__, boost
from adaboost_reference.extensions import boost_m2, boost_r2, boost_real
from adaboost_reference.learners import best_of, resampled
from adaboost_reference.sklearn import AdaBoostClassifier, AdaBoostRegressor, StumpClassifier
from tests.stored.questions import TARGETS, THREE, TWO, X, answers, table

FRAME = table("frame", X)
FLAT = np.zeros((4, 2))
NO_B = np.where(THREE == "b", 0.0, 1.0)


def tree(depth=1):
    return DecisionTreeClassifier(max_depth=depth, random_state=0)


def trees(y, method="predict", depth=1):
    return lambda w: getattr(tree(depth).fit(X, y, w.reshape(len(y), -1).sum(axis=1)), method)


def regression_trees(w):
    return DecisionTreeRegressor(max_depth=2, random_state=0).fit(X, TARGETS, w).predict


def ensembles():
    given = {f"x > {cut}": Stump(0, cut, 0, 1, 0) for cut in (1.5, 3.5, 8.5)}
    drawn = resampled(lambda X, y: tree(2).fit(X, y).predict, X, THREE)
    with_gaps = np.where(X == 3, np.nan, X)
    return {
        "samme": boost(X, THREE, rounds=3),
        "samme, missing values": boost(with_gaps, TWO == 1, rounds=3, eta=0.5),
        "samme, frame": boost(FRAME, THREE, rounds=3),
        "samme, learner": boost(X, THREE, rounds=3, learner=trees(THREE)),
        "samme, resampled": boost(X, THREE, rounds=3, learner=drawn),
        "samme, best_of": boost(X, TWO, rounds=3, learner=best_of(given, X, TWO)),
        "samme, class without weight": boost(X, THREE, rounds=3, sample_weight=NO_B),
        "samme, no round": boost(FLAT, [0, 1, 0, 1]),
        "samme, perfect": boost(X, X[:, 0] > 4),
        "m1": boost(X, THREE, rounds=3, variant="m1"),
        "m1, learner": boost(X, THREE, rounds=3, variant="m1", learner=trees(THREE, depth=2)),
        "m2": boost_m2(X, THREE, rounds=3),
        "m2, frame": boost_m2(FRAME, THREE, rounds=3),
        "m2, learner": boost_m2(X, THREE, rounds=3, learner=trees(THREE, "predict_proba")),
        "m2, no round": boost_m2(FLAT, [0, 1, 0, 1]),
        "m2, perfect": boost_m2(X, X[:, 0] > 4),
        "real": boost_real(X, TWO, rounds=3),
        "real, learner": boost_real(X, TWO, rounds=3, learner=trees(TWO, "predict_proba")),
        "r2": boost_r2(X, TARGETS, rounds=3, learner=regression_trees),
        "r2, no round": boost_r2(X, TARGETS, learner=lambda w: Stump(0, 5.5, 90, 99, 99)),
    }


def classifier(estimator=None, rounds=3, **options):
    return AdaBoostClassifier(estimator, n_estimators=rounds, random_state=0, **options)


def regressor(estimator=None, **options):
    return AdaBoostRegressor(estimator, n_estimators=3, random_state=0, **options)


def estimators():
    models = {}
    for variant, y in {"samme": THREE, "m1": THREE, "m2": THREE, "real": TWO}.items():
        members = {"default": None, "trees": tree(2), "resampled": KNeighborsClassifier(3)}
        for kind, member in members.items():
            models[f"classifier, {variant}, {kind}"] = classifier(member, variant=variant).fit(X, y)
        weighted = classifier(variant=variant).fit(X, THREE, NO_B)
        models[f"classifier, {variant}, default, class without weight"] = weighted
    return models | {
        "classifier, frame": classifier().fit(FRAME, THREE),
        "classifier, m2, default, frame": classifier(variant="m2").fit(FRAME, THREE),
        "classifier, trees, class without weight": classifier(tree()).fit(X, THREE, NO_B),
        "classifier, given stump": classifier(StumpClassifier()).fit(X, THREE),
        "classifier, m2, given stump": classifier(StumpClassifier(), variant="m2").fit(X, THREE),
        "classifier, no round": classifier().fit(FLAT, [0, 1, 0, 1]),
        "classifier, perfect": classifier().fit(X, X[:, 0] > 4),
        "classifier, late perfect": classifier(tree(3), rounds=20).fit(X, TWO),
        "regressor": regressor().fit(X, TARGETS),
        "regressor, frame": regressor(loss="square").fit(FRAME, TARGETS),
        "regressor, trees": regressor(DecisionTreeRegressor(max_depth=2)).fit(X, TARGETS),
        "stump": StumpClassifier().fit(X, THREE),
        "stump, frame": StumpClassifier().fit(FRAME, TWO),
        "stump, class without weight": StumpClassifier().fit(X, THREE, NO_B),
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore", StoppedEarlyWarning)
    models = ensembles() | estimators()
    folder = Path(__file__).parent
    # Each is pickled apart, so that one that no longer opens fails alone.
    pickles = {name: pickle.dumps(model) for name, model in models.items()}
    lines = (f"{json.dumps(name)}: {json.dumps(answers(name, models[name]))}" for name in models)
    with (folder / f"models-{__version__}.pickle").open("xb") as file:
        pickle.dump(pickles, file)
    (folder / f"answers-{__version__}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
