"""The parts of scikit-learn whose types scikit-learn-stubs lacks."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from types import SimpleNamespace

    from sklearn import base

    from .._types import Array

    Model = TypeVar("Model")

    class Tags:
        input_tags: SimpleNamespace
        classifier_tags: SimpleNamespace

    class BaseEstimator(base.BaseEstimator):
        n_features_in_: int
        feature_names_in_: Array

        def __sklearn_tags__(self) -> Tags: ...
        def __setstate__(self, state: dict[str, object]) -> None: ...

    def assert_all_finite(X: object, /) -> None: ...
    def check_array(X: object, /, **rules: object) -> Array: ...
    def validate_data(model: object, X: object, y: object = ..., **rules: object) -> object: ...
    def clone(model: Model) -> Model: ...
else:
    from sklearn.base import BaseEstimator, clone
    from sklearn.utils import Tags, assert_all_finite, check_array
    from sklearn.utils.validation import validate_data

__all__ = ["BaseEstimator", "Tags", "assert_all_finite", "check_array", "clone", "validate_data"]
