"""The six rows on which M1 stops, SAMME stalls and M2 succeeds.

The assertions are what above-half.md and ja.md say of them. If one fails, so does the build.
"""

import numpy as np

import adaboost_reference as ab
from adaboost_reference.examples import EXAMPLES

from .markup import decimal, figure, table
from .multiclass import runs

ROUNDS = 6
X = np.array(EXAMPLES["six-rows"].X)
y = np.array(EXAMPLES["six-rows"].y)


def perfect_vote() -> str:
    """Three stumps that name one class on each side, and together get every row right."""
    stumps = [ab.Stump(0, 2.5, 0, 3, 0), ab.Stump(0, 4.5, 1, 2, 1), ab.Stump(0, 5.5, 0, 3, 0)]
    alphas = [2, 3, 2]
    assert np.all(ab.vote(alphas, [stump(X) for stump in stumps], classes=np.unique(y)) == y)
    rules = [
        rf"class {stump.left} if $x \le {stump.threshold}$, else {stump.right}" for stump in stumps
    ]
    return table([r"$\alpha$", "stump"], zip(alphas, rules, strict=True))


def three_runs() -> str:
    """Each algorithm's vote on each row, round by round."""
    ensembles = runs(X, y, ROUNDS)
    m1, samme, m2 = ensembles.values()
    assert (m1.stop, len(m1.predictors)) == ("chance", 1)
    assert np.allclose(samme.errors[1:], 1 / 4)
    assert samme.predictors[2:] == samme.predictors[:-2]
    assert [np.array_equal(y_hat, y) for y_hat in m2.staged_predict(X)].index(True) + 1 == 4
    tables = "".join(_votes(name, ensemble) for name, ensemble in ensembles.items())
    return figure(
        f'<div class="runs" data-search-exclude>{tables}</div>',
        "The vote's answer for each row after each round, under the true labels. Wrong answers "
        "are ringed. M2's stumps may name several classes on a side, and its $r$ is on pairs.",
    )


def _votes(name: str, ensemble: ab.Ensemble) -> str:
    labels = "".join(f"<th>{label}</th>" for label in y)
    lines = [f"<tr><th>round</th><th>r</th>{labels}</tr>"]
    for j, (r, y_hat) in enumerate(zip(ensemble.errors, ensemble.staged_predict(X), strict=True)):
        answers = "".join(map(_answer, y_hat, y))
        lines.append(f"<tr><th>{j + 1}</th><td>{decimal(r)}</td>{answers}</tr>")
    if ensemble.stop != "rounds":
        lines.append(f'<tr><th>{len(lines)}</th><td colspan="{len(y) + 1}">stops</td></tr>')
    return f'<table class="readout"><caption>{name}</caption>{"".join(lines)}</table>'


def _answer(answer: int, label: int) -> str:
    if answer == label:
        return f"<td>{answer}</td>"
    return f'<td class="wrong" title="wrong">{answer}</td>'
