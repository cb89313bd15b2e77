"""AdaBoost as scikit-learn estimators. They need the extra `sklearn`."""

try:
    import sklearn as _  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "adaboost_reference.sklearn needs scikit-learn: run python -m pip install scikit-learn",
        name=error.name,
    ) from error

from ._classifier import AdaBoostClassifier
from ._regressor import AdaBoostRegressor
from ._stump import StumpClassifier

__all__ = ["AdaBoostClassifier", "AdaBoostRegressor", "StumpClassifier"]
