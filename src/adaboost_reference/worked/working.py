"""Each round's part of the key: the choice, r, α, Z and the weights."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from .._display import words
from .._display.document import Block, Column, Grid, Heading, Math, Notes, Paragraph, Span
from .._input.tables import column
from ..bounds import z
from ..equations import TOLERANCE, update_weights
from ..learners import BestOf, Candidate
from ..stump import Stump
from . import exact, summary, ties
from .notation import logarithm, number, over_root
from .ties import TiedStumps

if TYPE_CHECKING:
    from .key import Key

MAX_TIES_NAMED = 5
TIE_RULE = "tied: a constant wins, then the first feature, then the lowest threshold"
NEAR_TIE = f"The tied errors differ, but by less than the tolerance of {TOLERANCE}."


def introduction(key: Key) -> list[Block]:
    """What the symbols of the rounds mean."""
    if not (key.ensemble.predictors or key.run.choices):
        return []
    update: list[Span] = ["after (3): each missed row's weight times ", Math("exp(α)")]
    factor: list[Span] = [
        Math("Z"),
        ": the sum of the weights after (3), times ",
        Math("exp(−α/2)"),
    ]
    if key.half:
        update = [
            "updated: the weight times ",
            Math("exp(α)"),
            " if missed, else ",
            Math("exp(−α)"),
        ]
        factor = [Math("Z"), ": the sum of the updated weights"]
    items = [*summary.symbols(key), update, factor]
    if key.run.learner is None:
        items.append([TIE_RULE if _is_small(key) else "tied stumps are not listed for this table"])
    return [Notes(items)]


def sections(key: Key, positions: Iterable[int]) -> list[Block]:
    """The rounds at these positions, counted from 0."""
    tied_stumps = None
    if key.run.learner is None and key.table is not None and _is_small(key):
        tied_stumps = TiedStumps(key.table, key.run.sample)
    return [block for j in positions for block in _section(key, j, tied_stumps)]


def row_columns(key: Key) -> list[Column]:
    """The columns that say which row a line is about."""
    columns = [Column("row", key.rows, is_words=True)]
    is_narrow = len(key.features) <= 2 and all(each.equals is None for each in key.features)
    if key.table is not None and is_narrow:
        for j, feature in enumerate(key.features):
            x = column(key.table, j)
            cells = ["" if math.isnan(value) else Math(words.in_full(value)) for value in x]
            columns.append(Column(feature.name, cells))
    if key.target is not None:
        columns.append(Column(key.target, list(map(str, key.y.tolist()))))
    return columns


def _is_small(key: Key) -> bool:
    return bool(key.rows) and len(key.rows) * len(key.features) <= ties.MAX_CELLS


def _section(key: Key, j: int, tied_stumps: TiedStumps | None) -> list[Block]:
    blocks: list[Block] = [Heading(f"Round {j + 1}")]
    learner = key.run.learner
    if isinstance(learner, BestOf):
        blocks.append(_candidates(key, j, learner))
    if j == len(key.ensemble.predictors):
        return [*blocks, Paragraph(["This round is not kept."])]
    if isinstance(learner, BestOf):
        blocks.append(Paragraph([f"Chosen: {key.rules[j]}", _candidate_ties(key, j, learner)]))
    elif isinstance(key.ensemble.predictors[j], Candidate):
        blocks.append(Paragraph([f"Given: {key.rules[j]}"]))
    else:
        blocks.append(Paragraph([Math(f"h{j + 1}"), f": {key.rules[j]}"]))
    if tied_stumps:
        blocks += _stump_ties(key, j, tied_stumps)
    blocks.append(_numbers(key, j))
    if key.rows:
        blocks.append(_weights(key, j))
    return blocks


def _candidates(key: Key, j: int, learner: BestOf) -> Grid:
    choice = key.run.choices[j]
    columns = [Column("classifier", list(map(words.name, learner.candidates)), is_words=True)]
    if key.rows:
        misses = [", ".join(compress(key.rows, missed)) for missed in learner.misses]
        columns.append(Column("misses", misses, is_words=True))
    columns.append(Column("error", list(map(number, choice.errors))))
    marks = dict.fromkeys(choice.best, "tied")
    marks[choice.best[0]] = "furthest from ½" if learner.furthest else "least"
    cells = [marks.get(position, "") for position in range(len(choice.errors))]
    return Grid([*columns, Column("", cells, is_words=True)])


def _candidate_ties(key: Key, j: int, learner: BestOf) -> str:
    choice = key.run.choices[j]
    if len(choice.best) == 1:
        return ""
    errors = [choice.errors[position] for position in choice.best]
    costs = {min(r, 1 - r) if learner.furthest else r for r in errors}
    is_near = bool(key.run.exact_rounds) and len(costs) > 1
    return f", the first listed of those that tie. {NEAR_TIE if is_near else ''}".rstrip()


def _stump_ties(key: Key, j: int, tied_stumps: TiedStumps) -> list[Block]:
    others: dict[str, Stump] = {}  # by rule, since many cuts can give the same constant
    more = []
    for stump in tied_stumps(key.rounds[j].weights):
        rule = words.rule(stump, key.features[stump.feature], column(tied_stumps.X, stump.feature))
        if rule == key.rules[j] or rule in others:
            continue
        if len(others) == MAX_TIES_NAMED:
            more = ["more stumps, not listed"]
            break
        others[rule] = stump
    if not others:
        return []
    items: list[list[Span]] = [[f"tied: {rule}"] for rule in [*others, *more]]
    if key.run.exact_rounds:
        round = key.run.exact_rounds[j]
        misses = ((stump(tied_stumps.X) != key.y).tolist() for stump in others.values())
        if any(exact.missed_weight(round.weights, missed) != round.r for missed in misses):
            items.append([NEAR_TIE])
    return [Notes(items)]


def _numbers(key: Key, j: int) -> Paragraph:
    r = float(key.ensemble.errors[j])
    alpha = float(key.ensemble.alphas[j])
    values = {
        "r": words.decimal(r),
        "α": words.decimal(alpha / 2 if key.half else alpha),
        "Z": words.decimal(0 if math.isinf(alpha) else z(r, alpha)),
    }
    if key.run.exact_rounds and (odds := key.run.exact_rounds[j].odds):
        round = key.run.exact_rounds[j]
        (factor,) = over_root([sum(round.updated, Fraction(0))], odds)
        in_fractions = {"r": round.r, "α": logarithm(odds, key.half), "Z": factor}
        values = {name: _with_decimal(str(in_fractions[name]), values[name]) for name in values}
    r_is, alpha_is, z_is = (Math(f"{name} = {value}") for name, value in values.items())
    return Paragraph([r_is, ",  ", alpha_is, ",  ", z_is])


def _with_decimal(exact_value: str, decimal: str) -> str:
    return exact_value if exact_value.isdecimal() else f"{exact_value} ≈ {decimal}"


def _weights(key: Key, j: int) -> Grid:
    round = key.rounds[j]
    missed = round.y_hat != key.y
    names, *columns = row_columns(key)
    if key.target is not None:
        columns.append(Column("answer", list(map(str, round.y_hat.tolist()))))
    columns.append(Column("missed", ["yes" if miss else "" for miss in missed], is_words=True))

    source = key.run.exact_rounds[j] if key.run.exact_rounds else round
    columns.append(Column("weight", [*map(number, source.weights), Math("1")]))
    if math.isfinite(round.alpha):  # a perfect round leaves the weights as they are
        columns.append(Column("updated" if key.half else "after (3)", _updated(key, j)))
        columns.append(Column("normalised", [*map(number, source.next_weights), Math("1")]))
    return Grid([Column(names.heading, [*names.cells, "sum"], is_words=True), *columns])


def _updated(key: Key, j: int) -> list[Math]:
    """The weights before they are normalised, and their sum.

    The ½·ln form differs from (3) only by the factor exp(−α/2) on every row.
    """
    if key.run.exact_rounds and (odds := key.run.exact_rounds[j].odds):
        updated = key.run.exact_rounds[j].updated
        fractions = [*updated, sum(updated, Fraction(0))]
        return list(map(Math, over_root(fractions, odds if key.half else Fraction(1))))
    round = key.rounds[j]
    floats = update_weights(round.weights, key.y, round.y_hat, round.alpha)
    if key.half:
        with np.errstate(under="ignore"):
            floats = floats * np.exp(-round.alpha / 2)
    return list(map(number, [*floats, np.sum(floats)]))
