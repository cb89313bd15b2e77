"""Which functions are translated, what their arguments are, and where their source comes from."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import NamedTuple

import adaboost_reference
from adaboost_reference import _scores, boosting, bounds, equations, extensions, stump
from adaboost_reference._input import checks
from adaboost_reference._search import floors, plain
from adaboost_reference.extensions import graded, inputs
from tests.proofs.terms import (
    EXTENDED,
    LABEL,
    NATURAL,
    REAL,
    TRUTH,
    NotModelledError,
    Sort,
    require,
    tuple_of,
)

WEIGHTS, LABELS = REAL.by("row"), LABEL.by("row")
ALPHAS, VOTES = EXTENDED.by("round"), EXTENDED.by("class", "row")
Y_HATS = LABEL.by("round", "row").in_form("iterator")
BALLOTS = "round", "class", "row"
CODES = NATURAL.by("class")

# The loop never looks into a predictor, the truths or the answers, so they may be of any type.
PREDICTOR, TRUTHS, ANSWERS = Sort("Predictor"), Sort("Truths"), Sort("Answers")
OUTCOME = tuple_of(REAL, EXTENDED, WEIGHTS)

# A class's members are some of the rows. A table holds weights by class and branch.
CLASSES = tuple_of(NATURAL.by("member"), REAL.by("member")).by("class").in_form("list")
TABLE, BINS = REAL.by("class", "branch"), REAL.by("class", "cut")

# What a parameter or a field of this name is, unless its function says otherwise below.
SORTS = {
    **dict.fromkeys(["w", "weights", "next_weights"], WEIGHTS),
    **dict.fromkeys(["y", "y_hat"], LABELS),
    **dict.fromkeys(["r", "alpha", "eta", "k"], REAL),
    **dict.fromkeys(["scale", "total"], EXTENDED),
    "alphas": ALPHAS,
    "y_hats": Y_HATS,
    "classes": LABEL.by("class"),
    "votes": VOTES,
    "n_classes": NATURAL,
    "flips": TRUTH,
    "predictor": PREDICTOR,
    "variant": Sort("Variant"),
    "rounds": Sort("Round", form="iterator"),
    "keep": Sort("keeper"),
    "feature": NATURAL,
    "threshold": EXTENDED,
    "x": EXTENDED.by("member"),
    "labels": LABEL.by("class"),
    "cuts": tuple_of(NATURAL, EXTENDED).by("cut").in_form("list"),
    "values": Sort("function", parts=(NATURAL, EXTENDED.by("row"))),
    "cost": Sort("function", parts=(TABLE, REAL.by("branch"))),
    "weak_learn": Sort("stateful function", parts=(WEIGHTS, tuple_of(PREDICTOR, ANSWERS))),
    "step": Sort("fallible function", parts=(WEIGHTS, TRUTHS, ANSWERS, REAL, REAL, OUTCOME)),
}


Tree = ast.FunctionDef | ast.ClassDef
Source = Callable[..., object]  # a function or a dataclass
Entry = tuple[str, Source, dict[str, Sort]]


class Shipped(NamedTuple):
    file: str  # the Coq file that gets it
    source: Source
    sorts: dict[str, Sort]


def _file(file: str, *entries: Entry) -> dict[str, Shipped]:
    return {name: Shipped(file, source, SORTS | sorts) for name, source, sorts in entries}


def _entry(source: Source, name: str = "", **sorts: Sort) -> Entry:
    """A function that is called on two sorts of argument has two entries, with two names."""
    return name or source.__name__, source, sorts


# Each may use those before it.
SHIPPED = {
    **_file(
        "PyEquations",
        _entry(equations.weighted_error),
        _entry(equations.predictor_weight),
        _entry(equations.update_weights),
        _entry(equations.normalize),
    ),
    **_file(
        "PyVote",
        _entry(equations.ballot),
        _entry(equations.winner),
        _entry(equations.finite_alphas),
        _entry(equations.elect, ballots=TRUTH.by(*BALLOTS).in_form("iterator")),
        _entry(equations.vote),
    ),
    **_file("PyStep", _entry(boosting.step)),
    **_file(
        "PyLoop",
        _entry(boosting.Round, y_hat=ANSWERS, alpha=EXTENDED),
        _entry(boosting.adaboost, y=TRUTHS),
        _entry(boosting.Variant, k=NATURAL),
        _entry(boosting.samme),
        _entry(boosting.m1),
        _entry(boosting.until_stop),
    ),
    **_file(
        "PyScores",
        _entry(_scores.equalize_ties),
        _entry(_scores.relative),
        _entry(_scores.margin, y=NATURAL.by("row")),
    ),
    **_file(
        "PyStump",
        _entry(equations.winner, "heaviest_class", votes=TABLE, scale=REAL.by("branch")),
        _entry(stump.Stump, left=LABEL, right=LABEL, missing=LABEL),
        _entry(stump.branches),
        _entry(plain.weigh, w=REAL.by("member")),
        _entry(plain.error, "branch_error", weights=TABLE),
        _entry(plain.weigh_classes, classes=CLASSES, x=EXTENDED.by("row")),
        _entry(plain.best_cut, classes=CLASSES),
        _entry(plain.best_stump, classes=CLASSES),
    ),
    **_file("PyFloor", _entry(floors.error_floor, left=BINS, inside=BINS, right=BINS)),
    **_file("PyBounds", _entry(bounds.z)),
    **_file(
        "PyGraded",
        _entry(graded.graded_step, loss=WEIGHTS),
        _entry(equations.ballot, "is_true_label", y_hat=NATURAL.by("row"), classes=CODES),
        _entry(graded.pair_weights, y=NATURAL.by("row"), classes=CODES),
        _entry(graded.pseudo_losses, y=NATURAL.by("row"), h=REAL.by("class", "row")),
        _entry(graded.real_vote, p=REAL.by("class", "row"), smoothing=REAL),
        _entry(graded.real_update, y=WEIGHTS, f=WEIGHTS),
        _entry(equations.elect, "graded_elect", ballots=REAL.by(*BALLOTS).in_form("iterator")),
    ),
}

EXPORT_IT = "Export the very function that the proofs read."

# Where users find these. They call them with anything, so their arguments count as unchecked.
PUBLIC = {
    **dict.fromkeys(["weighted_error", "predictor_weight", "update_weights"], adaboost_reference),
    **dict.fromkeys(["normalize", "vote"], adaboost_reference),
    "z": bounds,
    "graded_step": extensions,
}

# Trusted to raise, or else to return this many of their leading arguments as NumPy's float64 or
# labels, with unchanged values.
CHECKS: dict[object, tuple[tuple[Sort, ...], int]] = {
    checks.rows: ((WEIGHTS, LABELS, LABELS), 3),
    checks.weights: ((WEIGHTS,), 1),
    checks.error_rate: ((REAL,), 1),
    checks.learning_rate: ((REAL,), 1),
    checks.finite_alpha: ((REAL,), 1),
    checks.exponent: ((REAL, LABELS, LABELS), 1),
    inputs.losses: ((WEIGHTS, WEIGHTS), 2),
    checks.voters: ((ALPHAS, Y_HATS, LABEL.by("class")), 3),
}


def syntax_tree(source: Source) -> Tree:
    """The definition of the very object that the package calls."""
    if source is bounds.training_bounds:  # pins.py checks its dispatch
        source = bounds.training_bounds.registry[object]
    bare = inspect.unwrap(source)
    if source is not bare:  # the one decorator allowed makes overflow an error, and nothing else
        allowed = source.__code__ is checks.raises_on_overflow(bare).__code__
        wraps_it = vars(source)["__wrapped__"] is bare
        advice = "Remove it: only `checks.raises_on_overflow` may wrap a function of the proofs."
        require(allowed and wraps_it, f"the wrapper around {bare.__name__}", advice)
    (tree,) = ast.parse(textwrap.dedent(inspect.getsource(bare))).body
    if not isinstance(tree, Tree):
        raise NotModelledError(ast.unparse(tree))
    return tree


def definitions() -> dict[str, Tree]:
    """The syntax tree of each entry. Two entries of one function share theirs."""
    for name, module in PUBLIC.items():
        exported = getattr(module, name)
        require(exported is SHIPPED[name].source, f"another object exported as {name}", EXPORT_IT)
    trees = {entry.source: syntax_tree(entry.source) for entry in SHIPPED.values()}
    return {name: trees[entry.source] for name, entry in SHIPPED.items()}


def statements(tree: Tree) -> list[ast.stmt]:
    """The body of a definition, without its docstring."""
    return tree.body[ast.get_docstring(tree) is not None :]
