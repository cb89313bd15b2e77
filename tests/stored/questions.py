"""The table that the stored models were fitted on, and what each of them is asked."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from adaboost_reference import Ensemble
from adaboost_reference.bounds import training_bounds

X = np.array([[row, row * 5 % 7] for row in range(12)], dtype=float)
THREE = np.array(list("aabacbbcacbc"))
TWO = np.array([0, 0, 1, 0, 1, 1, 1, 0, 0, 1, 1, 1])
TARGETS = np.array([0.0, 1, 1, 3, 2, 5, 8, 7, 7, 12, 11, 15])
NEW_ROWS = np.array([[0.2, 1], [3, 6], [5.5, 2], [7, 0], [20, 4]])

ATTRIBUTES = """
    classes errors alphas stop variant normalizers
    classes_ n_classes_ estimator_errors_ estimator_weights_ stop_ feature_importances_
    n_features_in_ feature_names_in_
""".split()  # noqa: SIM905
OF_ROWS = """
    predict votes predict_proba predict_log_proba decision_function
    staged_predict staged_votes staged_predict_proba staged_decision_function
""".split()  # noqa: SIM905
OF_LABELLED_ROWS = ["margins", "staged_margins", "score", "staged_score"]


def table(name, rows):
    """The rows in the form that the model of this name takes."""
    return pd.DataFrame(rows, columns=["x", "z"]) if "frame" in name else rows


def answers(name, model):
    """Everything that the model can tell, as plain values."""
    rows = table(name, NEW_ROWS)
    y = model.predict(rows)[::-1]
    found = {key: getattr(model, key) for key in ATTRIBUTES if hasattr(model, key)}
    found |= {key: getattr(model, key)(rows) for key in OF_ROWS if hasattr(model, key)}
    found |= {key: getattr(model, key)(rows, y) for key in OF_LABELLED_ROWS if hasattr(model, key)}
    if hasattr(model, "first"):
        found["first"] = [model.first(rounds).predict(rows) for rounds in (0, 1, 2)]
    if isinstance(model, Ensemble):
        found["training_bounds"] = training_bounds(model)
    if hasattr(model, "estimators_"):
        # Under "m2" and "real", release 0.2.0 had the graded stumps themselves as members.
        graded = "default" in name and ("m2" in name or "real" in name)
        found["members"] = [m.stump_(rows) if graded else m.predict(NEW_ROWS) for m in model]
    return {key: plain(value) for key, value in found.items()}


def plain(value):
    return np.asarray(list(value) if isinstance(value, Iterator) else value).tolist()
