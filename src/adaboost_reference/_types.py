"""The names of the package's types."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NewType, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

Array: TypeAlias = NDArray[np.generic]
"""A NumPy array of any type."""

Floats: TypeAlias = NDArray[np.float64]
"""A NumPy array of float64."""

Ballot: TypeAlias = Floats | Mask
"""By class and row, how far one predictor is for the class. Its α multiplies this."""

Label: TypeAlias = int | float | str
"""The name of a class: a number or a string."""

Labels = NewType("Labels", NDArray[np.generic])
"""A NumPy array of labels."""

Codes = NewType("Codes", NDArray[np.integer])
"""Each label's position among the sorted labels. Small integers compare fast."""

Predictor: TypeAlias = Callable[..., ArrayLike]
"""A function from `X`, in any form that it understands, to one label per row."""

if TYPE_CHECKING:  # `default` lets callers write a bare `Ensemble`; typing has it from 3.13
    from typing_extensions import TypeVar

    P = TypeVar("P", bound=Predictor, default=Predictor, covariant=True)
else:
    from typing import TypeVar

    P = TypeVar("P", bound=Predictor, covariant=True)

Learner: TypeAlias = Callable[[Floats], P]
"""A function from the rows' weights, which sum to 1, to a new `Predictor`."""

VariantName: TypeAlias = Literal["samme", "m1"]
"""The variants that `boost` runs."""

Stop: TypeAlias = Literal["rounds", "perfect", "chance", "too_weak", "precision"]
"""Why a run ended."""
