"""`adaboost trace` with no arguments: the equations, one round, and that round flipped."""

from dataclasses import replace

import numpy as np

from .. import boost
from .._display.document import Block, Column, Grid, Heading, Notes
from .._display.words import decimal, rule
from ..boosting import step
from ..equations import normalize, update_weights
from ..examples import EXAMPLES
from ..stump import Stump
from .dataset import Dataset, from_example

EXAMPLE = "harrington"
EQUATIONS = """\
Every row starts with the same weight. Each round picks a stump, and then:
(1) its error:   r = the weight of the rows it misses / the weight of all rows
(2) its vote:    α = ln((1 − r)/r)
(3) the update:  each missed row's weight is multiplied by exp(α)
Then the weights are normalised, so that they sum to 1."""
TWO_CLASSES = """\
The last two columns have not changed. Above ½, α is negative, so the
missed rows lose weight and the vote reverses the stump's answers. With two
classes, r > ½ does no harm. Only r = ½, where α = 0, is useless."""
MORE_CLASSES = """\
With K > 2 classes, a wrong answer cannot be reversed into the right one.
So M1 needs r < ½. SAMME adds ln(K − 1) to α, and needs r < 1 − 1/K."""
NEXT_STEPS = f"""\
The full answer key:  adaboost trace --example {EXAMPLE}
A table of your own:  adaboost trace FILE.csv"""


def blocks() -> list[Block]:
    """At most 45 lines of 80 characters."""
    data = from_example(EXAMPLES[EXAMPLE])
    (stump,) = boost(data.X, data.y, rounds=1).predictors
    flipped = replace(stump, left=stump.right, right=stump.left)
    return [
        Heading(f"Round 1 on {EXAMPLES[EXAMPLE].title}"),
        _lines(EQUATIONS),
        *_round(data, "The best stump", stump),
        Heading("What if r > ½?"),
        *_round(data, "The same stump, flipped", flipped),
        *map(_lines, [TWO_CLASSES, MORE_CLASSES, NEXT_STEPS]),
    ]


def _lines(text: str) -> Notes:
    return Notes([[line] for line in text.splitlines()])


def _round(data: Dataset, title: str, stump: Stump) -> list[Block]:
    X, y = np.asarray(data.X), data.y
    w = normalize(np.ones(len(y)))
    y_hat = stump(X)
    r, alpha, next_w = step(w, y, y_hat, eta=1, k=2)
    updated = update_weights(w, y, y_hat, alpha)

    x, feature = X[:, stump.feature], data.features[stump.feature]
    steps = f"r = {r:g},  α = ln({1 - r:g}/{r:g}) = {decimal(alpha)},  exp(α) = {np.exp(alpha):g}"
    columns = [
        Column(feature.name, [f"{value:.1f}" for value in x]),
        Column(data.target, list(map(str, y))),
        Column("answer", list(map(str, y_hat))),
        Column("missed", ["yes" if missed else "" for missed in y_hat != y], is_words=True),
        Column("weight", list(map(decimal, w))),
        Column("after (3)", list(map(decimal, updated))),
        Column("normalised", list(map(decimal, next_w))),
        Column("α·answer", list(map(decimal, np.multiply(alpha, y_hat)))),
    ]
    return [_lines(f"{title}: {rule(stump, feature, x)}\n{steps}"), Grid(columns)]
