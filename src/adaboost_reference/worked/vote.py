"""The end of the key: H(x), and each row's vote and margin."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .._display.document import Block, Column, Grid, Heading, Math, Notes, Paragraph, Span
from .._display.words import decimal
from .._types import Floats
from ..learners import Candidate
from .exact import are_short
from .notation import logarithm, number
from .working import row_columns

if TYPE_CHECKING:
    from .key import Key

Products = NDArray[np.object_]  # of fractions


def section(key: Key) -> list[Block]:
    """With two classes the vote is the sign of one sum. With more, each class has a sum."""
    if not key.ensemble.predictors:
        return []
    formula = _signed_formula(key) if len(key.ensemble.classes) == 2 else _argmax_formula(key)
    blocks: list[Block] = [Heading("The vote"), *formula]
    if key.rows:
        blocks += _rows(key)
    return blocks


def _signed_formula(key: Key) -> list[Block]:
    meaning: list[Span] = [Math("H(x) = sign(f(x))"), "."]
    negative, positive = key.ensemble.classes[_negative_and_positive(key)].tolist()
    if (negative, positive) != (-1, 1):
        meaning.append(f" Here the label {positive} counts as +1 and {negative} as -1.")
    return [Paragraph([Math("f(x) ="), *_terms(key)]), Paragraph(meaning)]


def _argmax_formula(key: Key) -> list[Block]:
    meaning: list[Span] = [Math("H(x)"), " is the class ", Math("c"), " with the largest "]
    meaning += [Math("f(x, c)"), ". A bracket is 1 if what it says is true, else 0."]
    return [Paragraph([Math("f(x, c) ="), *_terms(key)]), Paragraph(meaning)]


def _terms(key: Key) -> list[Span]:
    """Each round's α times its answer. A line may break between two of them."""
    spans: list[Span] = []
    for j, alpha in enumerate(key.ensemble.alphas):
        size = decimal(abs(alpha) / 2 if key.half else abs(alpha))
        if key.run.exact_rounds and (odds := key.run.exact_rounds[j].odds):
            size = f"({logarithm(odds, key.half).removeprefix('-')})"
        sign = "− " if alpha < 0 else "+ " if j else ""
        spans += [" ", Math(f"{sign}{size}·"), *_answer(key, j)]
    return spans


def _answer(key: Key, j: int) -> list[Span]:
    """A given classifier keeps its own name, which may well be h1 in round 2."""
    answer: Span = Math(f"h{j + 1}(x)")
    if isinstance(key.ensemble.predictors[j], Candidate):
        name = key.rules[j]
        answer = f"{name}(x)" if name.isidentifier() else f"({name})"
    return [answer] if len(key.ensemble.classes) == 2 else ["[", answer, Math(" = c"), "]"]


def _rows(key: Key) -> list[Block]:
    ensemble = key.ensemble
    y = key.y
    votes = ensemble.votes(key.X).T
    products = _products(key)
    margins = ensemble.margins(key.X, y)
    is_tied = np.sum(votes == np.max(votes, axis=0), axis=0) > 1

    columns = row_columns(key)
    if len(votes) == 2:
        negative, positive = _negative_and_positive(key)
        sums = votes[positive] - votes[negative]
        ratios = products[positive] / products[negative]
        heading, lead = Math("f(x)"), Math("y·f(x)")
        if key.target is None:
            heading = lead
            sums = np.where(y == 1, sums, -sums)
            ratios = np.where(y == 1, ratios, 1 / ratios)
        columns += _sum_columns(key, heading, sums, ratios)
        meaning: list[Span] = ["margin: ", lead]
    else:
        for label, sums, ratios in zip(ensemble.classes.tolist(), votes, products, strict=True):
            columns += _sum_columns(key, f"vote for {label}", sums, ratios)[:1]
        meaning = ["margin: the true class's vote minus the largest other"]
    notes: list[list[Span]] = [[*meaning, ", divided by the sum of every ", Math("|α|")]]

    verdicts = np.where(is_tied, "tie", np.where(margins > 0, "right", "wrong"))
    if key.target is not None:
        columns.append(Column(Math("H(x)"), list(map(str, ensemble.predict(key.X).tolist()))))
        if is_tied.any():
            notes.append(["tie: the first in sorted order of the tied classes wins"])
    columns.append(Column("margin", list(map(number, margins))))
    columns.append(Column("", verdicts.tolist(), is_words=True))
    return [Grid(columns), Notes(notes)]


def _sum_columns(key: Key, heading: Span, sums: Floats, ratios: Products) -> list[Column]:
    """Sums of α in decimals, after the same sums as logarithms if those can be written."""
    decimals = list(map(number, sums / 2 if key.half else sums))
    if key.run.exact_rounds and np.isfinite(sums).all() and are_short(ratios):
        logarithms = [Math(logarithm(ratio, key.half)) for ratio in ratios]
        return [Column(heading, logarithms), Column(Math("≈"), decimals)]
    return [Column(heading, decimals)]


def _products(key: Key) -> Products:
    """exp of the votes, by class and row: a sum of logarithms is the logarithm of a product."""
    classes = key.ensemble.classes
    products = np.full((len(classes), len(key.rows)), Fraction(1))
    for round, replayed in zip(key.rounds, key.run.exact_rounds, strict=False):
        products[round.y_hat == classes[:, None]] *= replayed.odds or 1
    return products


def _negative_and_positive(key: Key) -> list[int]:
    """The positions of the classes that count as −1 and +1. The label + sorts before -."""
    return [1, 0] if str(key.ensemble.classes[0]).startswith("+") else [0, 1]
