"""What else a round could have taken: other given classifiers, or stumps that tie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, product

import numpy as np

from .._display.document import Column
from .._display.words import name
from .._input.labels import all_codes
from .._search.plain import error
from .._types import Floats
from ..equations import TOLERANCE, ballot
from ..learners import BestOf
from ..stump import Stump
from .exact import ExactRound, missed_weight
from .notation import number
from .records import Exercise

MAX_CELLS = 2000  # in a table whose every stump is tried again for the note on ties
MAX_NAMED = 5


@dataclass(frozen=True)
class Choice:
    """What else a round could have taken."""

    candidates: Sequence[Column] = ()  # each given classifier, with its error
    ties: Sequence[str] = ()  # the rules of those that are as good as the chosen one
    is_near_tie: bool = False  # their errors differ, but within the tolerance


def among_given(
    learner: BestOf, rows: Sequence[str], w: Floats, exact: ExactRound | None
) -> Choice:
    """Every given classifier's error, and which are best."""
    names = list(map(name, learner.candidates))
    errors = learner.errors(w).tolist()
    if exact:
        errors = [missed_weight(exact.weights, missed) for missed in learner.misses.tolist()]
    chosen, *tied = learner.best(w)
    marks = ["tied" if j in tied else "" for j in range(len(names))]
    marks[chosen] = "furthest from ½" if learner.furthest else "least"
    misses = [", ".join(compress(rows, missed)) for missed in learner.misses]
    candidates = [
        Column("classifier", names, is_words=True),
        Column("misses", misses, is_words=True),
        Column("error", list(map(number, errors))),
        Column("", marks, is_words=True),
    ]
    costs = [min(r, 1 - r) if learner.furthest else r for r in errors]
    is_near = exact and any(costs[j] != costs[chosen] for j in tied)
    return Choice(candidates, [names[j] for j in tied], bool(is_near))


def are_listed(exercise: Exercise) -> bool:
    """Whether the search chose the stumps, on a table small enough to try them all again."""
    return exercise.learner is None and 0 < len(exercise.rows) * len(exercise.features) <= MAX_CELLS


def among_stumps(exercise: Exercise, w: Floats, exact: ExactRound | None, chosen: str) -> Choice:
    """The first few that tie with the stump whose rule is `chosen`."""
    others: dict[str, Stump] = {}  # by rule, since many cuts can give the same constant
    for stump in _cheapest(exercise, w):
        if (rule := exercise.rule(stump)) != chosen:
            others.setdefault(rule, stump)
        if len(others) > MAX_NAMED:
            break
    named = list(others)[:MAX_NAMED]
    misses = ((others[rule](exercise.table) != exercise.y).tolist() for rule in named)
    is_near = exact and any(missed_weight(exact.weights, each) != exact.r for each in misses)
    more = ["more stumps, not listed"] if len(others) > MAX_NAMED else []
    return Choice(ties=[*named, *more], is_near_tie=bool(is_near))


def _cheapest(exercise: Exercise, w: Floats) -> Iterator[Stump]:
    """The stumps whose error ties with the least, in the order of the search."""
    labels = exercise.sample.labels
    cuts, in_branch = exercise.cuts
    weights = np.einsum("ci,tbi->cbt", w * ballot(exercise.sample.y, all_codes(labels)), in_branch)
    errors = np.sum(error(weights), axis=0)
    # The labels that a branch can name at the least cost.
    heaviest = (weights > 0) & (weights >= np.max(weights, axis=0) * (1 - TOLERANCE))
    for tied in np.flatnonzero(errors <= np.min(errors) * (1 + TOLERANCE)):
        lefts, rights, missings = (labels[named].tolist() for named in heaviest[:, :, tied].T)
        for left in lefts or missings:
            # A branch with no row follows the left one, so that it adds no stump of its own.
            for right, missing in product(rights or [left], missings or [left]):
                yield Stump(*cuts[tied], left, right, missing)
