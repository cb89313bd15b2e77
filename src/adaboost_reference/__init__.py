"""AdaBoost as the textbook prints it. Read the first three files, and you have read it all.

equations.py            (1), (2), (3), the normalisation, and the vote (4)
boosting.py             the round, the loop, and when it stops
stump.py                the stump, and the definition of the best one
fit.py, _run.py         `boost`, and the wiring that every algorithm shares
ensemble.py, bounds.py  what a fit returns, and the bound on its training error
learners.py             other weak learners
_input/, _float64.py    checks and conversion, and the guard against lost digits
_search/                a faster way to the same stump
extensions/             AdaBoost.M2, Real AdaBoost and AdaBoost.R2
worked/, plots.py       answer keys and figures, with _display/ for their text
sklearn/                the estimators
conformance/, cli/      the checker with its vectors, and the command
"""

from ._run import StoppedEarlyWarning
from ._types import Floats, Label, Labels, Learner, Predictor, Stop, VariantName
from .boosting import Round
from .ensemble import Ensemble
from .equations import normalize, predictor_weight, update_weights, vote, weighted_error
from .fit import boost
from .stump import Stump

__version__ = "0.3.0"

__all__ = [
    "Ensemble",
    "Floats",
    "Label",
    "Labels",
    "Learner",
    "Predictor",
    "Round",
    "Stop",
    "StoppedEarlyWarning",
    "Stump",
    "VariantName",
    "boost",
    "normalize",
    "predictor_weight",
    "update_weights",
    "vote",
    "weighted_error",
]
