"""Terms: what the translator makes of the Python, and the rules for their sorts.

An array's axes have names, such as "row" and "class", and no lengths. So a term stands for arrays
of every size, and NumPy's broadcasting is accepted only where it pairs axes of the same name.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

SAY_IT_PLAINLY = (
    "Write it with the statements and operations that the translated functions already use. For a "
    "new operation, add its rule to expressions.py and terms.py, its text to coq_words.py, and its "
    "meaning to coq/Python.v."
)


class NotModelledError(Exception):
    """The source does something that the proofs cannot follow. The message says what to do."""

    def __init__(self, what: str, advice: str = SAY_IT_PLAINLY) -> None:
        super().__init__(f"the proofs cannot follow {what}\n{advice}")


def require(modelled: object, what: str, advice: str = SAY_IT_PLAINLY) -> None:
    if not modelled:
        raise NotModelledError(what, advice)


@dataclass(frozen=True)
class Sort:
    """What a value is.

    Attributes:
        kind: One of NUMBERS, "label", "truth", "tuple", "function", or the name of a type.
        axes: The name of each axis. None is an axis of length 1, from `[:, None]`.
        form: "array" for NumPy's values and Python's numbers, which alone allow arithmetic. Else
            "list", "iterator", or "unchecked" for an argument that no check has converted.
        parts: A tuple's members, or a function's parameters and then its result.
    """

    kind: str
    axes: tuple[str | None, ...] = ()
    form: str = "array"
    parts: tuple["Sort", ...] = ()

    def by(self, *axes: str | None) -> "Sort":
        return replace(self, axes=axes)

    def in_form(self, form: str) -> "Sort":
        return replace(self, form=form)

    def element(self) -> "Sort":
        """What one index along the first axis gives."""
        require(self.form != "unchecked" and any(self.axes[:1]), "an element of what has none")
        return replace(self, axes=self.axes[1:], form="array")


# Each holds those before it. An extended number is a real one, an infinity or NaN.
NUMBERS = ["natural", "real", "extended"]
NATURAL, REAL, EXTENDED = map(Sort, NUMBERS)
LABEL, TRUTH = Sort("label"), Sort("truth")


def tuple_of(*parts: Sort) -> Sort:
    return Sort("tuple", parts=parts)


@dataclass(frozen=True)
class Term:
    """An operation on terms.

    Attributes:
        name: The variable, function, field, axis or literal that the operation is about, if any.
        number: The value of a constant.
        binds: The names that it gives values to: a group for each value or sequence.
    """

    op: str
    sort: Sort
    args: tuple["Term", ...] = ()
    name: str = ""
    number: Fraction = Fraction(0)
    binds: tuple[tuple[str, ...], ...] = ()


class Function(NamedTuple):
    parameters: dict[str, Sort]
    defaults: dict[str, Term]
    body: Term


def constant(value: float | Fraction, sort: Sort = REAL) -> Term:
    return Term("constant", sort, number=Fraction(value))


def group(members: Sequence[Term]) -> Term:
    return Term("tuple", tuple_of(*(member.sort for member in members)), tuple(members))


def widen(term: Term, kind: str) -> Term:
    """The same number, or array of numbers, as one of a wider kind."""
    if term.sort.kind == kind:
        return term
    require(term.sort.kind in NUMBERS[:-1] and kind in NUMBERS[1:], f"{term.sort.kind} as {kind}")
    if term.sort.kind == "natural":
        sort = replace(term.sort, kind="real")
        real = constant(term.number) if term.op == "constant" else Term("as_real", sort, (term,))
        return widen(real, kind)
    return Term("as_extended", replace(term.sort, kind=kind), (term,))


def widest(sorts: Iterable[Sort], least: str = "natural") -> str:
    """The kind to which all of these widen."""
    kinds = {sort.kind for sort in sorts}
    if kinds <= set(NUMBERS):
        return max(kinds | {least}, key=NUMBERS.index)
    require(len(kinds) == 1, f"a mixture of {sorted(kinds)}")
    return kinds.pop()


def convert(term: Term, sort: Sort) -> Term:
    """The same value with this sort, if widening its numbers is enough."""
    if term.sort == sort:
        return term
    if term.op in ("let", "if"):
        first, *results = term.args
        return replace(term, sort=sort, args=(first, *(convert(x, sort) for x in results)))
    if term.op == "tuple" and len(term.args) == len(sort.parts):
        return group(list(map(convert, term.args, sort.parts)))
    widened = widen(term, sort.kind)
    require(widened.sort == sort, f"{term.sort} as {sort}")
    return widened


def take(array: Term, positions: Term) -> Term:
    """`array[positions]`"""
    element = array.sort.element()
    axes = (*positions.sort.axes, *element.axes)
    require(positions.sort == NATURAL.by(*positions.sort.axes), "an index that is no position")
    require(len(set(axes)) == len(axes), f"the axes {axes} together")
    forms = ["array"] if positions.sort.axes else ["array", "list"]
    require(array.sort.form in forms, f"this index into a {array.sort.form}")
    return Term("take", element.by(*axes), (array, positions))


def along(axis: str | None, element: Sort, form: str) -> Sort:
    """The sort of many such elements, along a new first axis."""
    require(element.form == "array" and axis not in element.axes, f"{element} along {axis}")
    return element.by(axis, *element.axes).in_form(form)


def choice(condition: Term, first: Term, second: Term) -> Term:
    """`first if condition else second`, for a single truth value."""
    require(condition.sort == TRUTH, "a condition that is not one truth value")
    sort = _common(first.sort, second.sort)
    return Term("if", sort, (condition, convert(first, sort), convert(second, sort)))


def _common(first: Sort, second: Sort) -> Sort:
    parts = tuple(map(_common, first.parts, second.parts))
    return replace(first, kind=widest([first, second]), parts=parts)


# What acts on each element alone: the kinds that it takes, and the kind that it gives if another.
Kinds = tuple[list[str], str | None]
ELEMENTWISE: dict[str, Kinds] = {
    **dict.fromkeys(["+", "-", "*", "/", "negate", "abs"], (["real", "extended"], None)),
    **dict.fromkeys(["exp", "log"], (["real"], None)),
    **dict.fromkeys(["==", "!="], ([*NUMBERS, "label"], "truth")),
    **dict.fromkeys(["<", "<=", ">", ">="], (["real", "extended"], "truth")),
    **dict.fromkeys(["isinf", "isnan", "isfinite"], (["extended"], "truth")),
    **dict.fromkeys(["not", "and", "or"], (["truth"], None)),
    "sign": (["extended"], None),
    "isclose": (["real"], "truth"),
    "larger": (["natural", "real"], None),
    "smaller": (["real"], None),
}


def elementwise(op: str, *args: Term) -> Term:
    if op == "*" and {arg.sort.kind for arg in args} & set(NUMBERS):
        args = tuple(map(_as_number, args))
    takes, gives = ELEMENTWISE[op]
    kind = widest([arg.sort for arg in args], least=takes[0] if takes[0] in NUMBERS else "natural")
    require(kind in takes, f"{op} of {kind}")
    # Any weight may be 0, and Coq would take 0 / 0 for 0.
    require(op != "/" or kind == "extended" or not args[1].sort.axes, "a division by an array")
    return Term(op, Sort(gives or kind, _broadcast(args)), tuple(widen(x, kind) for x in args))


def _as_number(term: Term) -> Term:
    return where(term, constant(1), constant(0)) if term.sort.kind == "truth" else term


def where(condition: Term, first: Term, second: Term) -> Term:
    require(condition.sort.kind == "truth", "a condition that is not a truth value")
    kind = widest([first.sort, second.sort])
    args = condition, widen(first, kind), widen(second, kind)
    return Term("where", Sort(kind, _broadcast(args)), args)


def _broadcast(args: Sequence[Term]) -> tuple[str | None, ...]:
    """NumPy lines the axes up from the right."""
    arrays = all(arg.sort.form == "array" for arg in args)
    require(arrays, "a value that may not be an array", "Convert it first, with `checks` or NumPy.")
    require(not any(arg.sort.parts for arg in args), "a tuple or a function as an array")
    axes: list[str | None] = []
    for aligned in zip_longest(*(reversed(arg.sort.axes) for arg in args)):
        names = set(aligned) - {None}
        require(len(names) <= 1 and not names & set(axes), f"the axes {aligned} together")
        axes.insert(0, names.pop() if names else None)
    return tuple(axes)


# What removes an axis: the kinds that it takes, and the kind that it gives if another.
REDUCTIONS: dict[str, Kinds] = {
    "sum": (["real", "extended"], None),
    "max": (["real", "extended"], None),
    "min": (["real"], None),
    "any": (["truth"], None),
    "argmax": (["truth"], "natural"),
}


def reduction(op: str, array: Term, axis: int | None = None) -> Term:
    """With no `axis` the array must have just one."""
    axes = list(_broadcast([array]))
    takes, gives = REDUCTIONS[op]
    require(array.sort.kind in takes, f"{op} of {array.sort.kind}")
    require(len(axes) == 1 if axis is None else 0 <= axis < len(axes), f"axis {axis} of {axes}")
    removed = axes.pop(axis or 0)
    if removed is None:
        raise NotModelledError("a reduction along an axis of length 1")
    return Term(op, Sort(gives or array.sort.kind, tuple(axes)), (array,), removed)
