"""What else a round could have taken: other given classifiers, or stumps that tie."""

from collections.abc import Iterator, Sequence
from itertools import compress, product

import numpy as np

from .._display.document import Column
from .._display.words import name
from .._input.labels import all_codes
from .._input.tables import as_table, column
from .._search.plain import error
from .._types import Floats, Label
from ..equations import TOLERANCE
from ..learners import BestOf
from ..stump import Stump, branches, every_cut
from .exact import ExactRound, missed_weight
from .notation import number
from .records import Choice, Exercise

MAX_CELLS = 2000  # in a table whose every stump is tried again for the note on ties
MAX_NAMED = 5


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


class TiedStumps:
    """Every cut of a small table, ready to be weighed."""

    def __init__(self, exercise: Exercise) -> None:
        sample = exercise.sample
        X = as_table(exercise.table)
        self._exercise = exercise
        self._cuts = every_cut(X, sample.present)
        self._branches = np.array([branches(column(X, j), at) for j, at in self._cuts])
        self._in_class = sample.y == all_codes(sample.labels)[:, None]

    def __call__(self, w: Floats, exact: ExactRound | None, chosen: str) -> Choice:
        """The first few that tie with the stump whose rule is `chosen`."""
        exercise = self._exercise
        others: dict[str, Stump] = {}  # by rule, since many cuts can give the same constant
        more = []
        for stump in self._cheapest(w):
            rule = exercise.rule(stump)
            if rule == chosen or rule in others:
                continue
            if len(others) == MAX_NAMED:
                more = ["more stumps, not listed"]
                break
            others[rule] = stump
        misses = ((stump(exercise.table) != exercise.y).tolist() for stump in others.values())
        is_near = exact and any(missed_weight(exact.weights, each) != exact.r for each in misses)
        return Choice(ties=[*others, *more], is_near_tie=bool(is_near))

    def _cheapest(self, w: Floats) -> Iterator[Stump]:
        """The stumps whose error ties with the least, in the order of the search."""
        weights = np.einsum("ci,tbi->cbt", w * self._in_class, self._branches)
        errors = np.sum(error(weights), axis=0)
        tied = errors <= np.min(errors) * (1 + TOLERANCE)
        for position in np.flatnonzero(tied):
            feature, threshold = self._cuts[position]
            lefts, rights, missings = map(self._heaviest, weights[:, :, position].T)
            for left in lefts or missings:
                # A branch with no row follows the left one, so that it adds no stump of its own.
                for right, missing in product(rights or [left], missings or [left]):
                    yield Stump(feature, threshold, left, right, missing)

    def _heaviest(self, weights: Floats) -> list[Label]:
        """The labels that a branch can name at the least cost."""
        tied = (weights > 0) & (weights >= np.max(weights) * (1 - TOLERANCE))
        labels: list[Label] = self._exercise.sample.labels[tied].tolist()
        return labels
