"""What the theorems' calls reach that is neither translated nor quoted.

A name stands for a function, a class or a module of the package, and for all that is inside it.
"""

from typing import NamedTuple


class OnlyTested(NamedTuple):
    title: str
    names: list[str]
    assumed: str  # by the proofs


# This alone may run between the kept rounds and a prediction, a margin or a bound.
CONVERSION = OnlyTested(
    "Converting input",
    ["_input", "extensions.inputs", "extensions.real._checked_smoothing"],
    "A check raises, or returns the same values. Labels are numbered in sorted order, the initial "
    "weights are normalised, and a row without weight is absent. A predictor gives the same "
    "answers when `predict` asks it again.",
)
ONLY_TESTED = [
    CONVERSION,
    OnlyTested(
        "The precision guard",
        ["_float64"],
        "It returns the round's own numbers, or stops the run. Nothing is assumed about when.",
    ),
    OnlyTested(
        "The accelerator",
        ["_search"],
        "The bounds assume that it leaves the table and the weights as they are. The theorems on "
        "the stump also assume each class's own rows, and a shortlist that keeps the winner.",
    ),
    OnlyTested(
        "The other learners",
        ["learners", "extensions.stumps", "extensions.costs"],
        "They report their predictors' own answers.",
    ),
]
