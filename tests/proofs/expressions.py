"""Reads Python's and NumPy's expressions into terms, and refuses all that it does not know."""

import ast
import functools
import inspect
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import get_args

import numpy as np

from adaboost_reference._types import Stop
from tests.proofs import terms
from tests.proofs.shipped import CHECKS, PUBLIC, SHIPPED, Source
from tests.proofs.terms import (
    EXTENDED,
    NATURAL,
    REAL,
    TRUTH,
    Function,
    NotModelledError,
    Sort,
    Term,
    constant,
    convert,
    elementwise,
    reduction,
    require,
)

SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
ON_ONE_VALUE: dict[object, str] = {math.isinf: "isinf", math.isfinite: "isfinite"}
ON_EACH_ELEMENT: dict[object, str] = {
    **{np.exp: "exp", np.log: "log", np.abs: "abs", np.sign: "sign"},
    **{np.isinf: "isinf", np.isnan: "isnan"},
}
ON_TWO_ELEMENTS: dict[object, str] = {np.maximum: "larger", np.minimum: "smaller"}
ALONG_AN_AXIS: dict[object, str] = {getattr(np, name): name for name in terms.REDUCTIONS}

_INFINITY = Term("infinity", EXTENDED)


class Expressions:
    """The expressions of one function.

    Attributes:
        scope: What each global name stands for. The function's own names are left out.
        functions: What has been translated so far.
        locals: The sort of each local name that has a value.
        has_generator: Whether a generator expression was made. It reads its names when it runs.
    """

    def __init__(self, scope: Mapping[str, object], functions: Mapping[str, Function]) -> None:
        self.scope = scope
        self.functions = functions
        self.locals: dict[str, Sort] = {}
        self.has_generator = False

    def resolve(self, node: ast.expr) -> object:
        """The object that a global name, or an attribute of a module, stands for."""
        match node:
            case ast.Name(name):
                return self.scope.get(name)
            case ast.Attribute(owner, name) if inspect.ismodule(module := self.resolve(owner)):
                return getattr(module, name, None)
        return None

    def read(self, node: ast.expr) -> Term:
        match node:
            case ast.Name(name) if name in self.locals:
                sort = self.locals[name]
                if sort.form == "iterator":  # it would be empty the second time
                    del self.locals[name]
                return Term("name", sort, name=name)
            case ast.Name() | ast.Attribute() if self.resolve(node) is not None:
                return self.global_value(ast.unparse(node), self.resolve(node))
            case ast.Attribute(owner, name):
                return self.field(self.read(owner), name)
            case ast.Constant(value):
                return _literal(value)
            case ast.Tuple(members) if len(members) > 1:
                return terms.group(self.read_all(members))
            case ast.UnaryOp(ast.Not(), operand):
                return self.on_single_values("not", operand)
            case ast.BoolOp(connective, [left, right]):
                return self.on_single_values(type(connective).__name__.lower(), left, right)
            case ast.UnaryOp(ast.USub(), operand):
                return elementwise("negate", self.read(operand))
            case ast.BinOp(a, op, b) if type(op) in SYMBOLS:
                return elementwise(SYMBOLS[type(op)], self.read(a), self.read(b))
            case ast.Compare(a, [relation], [b]) if type(relation) in SYMBOLS:
                return elementwise(SYMBOLS[type(relation)], self.read(a), self.read(b))
            case ast.IfExp(condition, first, second):
                return terms.choice(*self.read_all([condition, first, second]))
            case ast.Subscript(array, index):
                return self.subscript(self.read(array), index)
            case ast.GeneratorExp(element, [loop]):
                self.has_generator = True
                return self.comprehension(element, loop, "iterator")
            case ast.ListComp(element, [loop]):
                return self.comprehension(element, loop, "list")
            case ast.List([first, ast.Starred(rest)]):
                return _candidates(self.read(first), self.read(rest))
            case ast.List([_, _, _] as members):
                return _branches(self.read_all(members))
            case ast.Call(ast.Attribute(array, "tolist"), [], []):
                return _unpacked(self.read(array))
            case ast.Call():
                return self.call(node)
        raise NotModelledError(ast.unparse(node))

    def read_all(self, nodes: Iterable[ast.expr]) -> tuple[Term, ...]:
        return tuple(map(self.read, nodes))

    def on_single_values(self, op: str, *nodes: ast.expr) -> Term:
        term = elementwise(op, *self.read_all(nodes))
        require(not term.sort.axes, f"{op} of an array")
        return term

    def global_value(self, name: str, value: object) -> Term:
        """A constant, or a translated function that is passed as an argument."""
        if type(value) is tuple:
            return terms.group([_INFINITY if x == math.inf else _literal(x) for x in value])
        if type(value) is float and value == math.inf:
            return _INFINITY
        if type(value) is float and name.isupper():
            return Term("global", REAL, (_literal(value),), name)
        for function, (parameters, _, body) in self.functions.items():
            if value is SHIPPED[function].source:
                sort = Sort("function", parts=(*parameters.values(), body.sort))
                return Term("call", sort, name=function)
        raise NotModelledError(name)

    def field(self, owner: Term, name: str) -> Term:
        record = self.functions.get(owner.sort.kind)
        if not (record and owner.sort == record.body.sort and name in record.parameters):
            raise NotModelledError(f".{name}")
        return Term("field", record.parameters[name], (owner,), name)

    def subscript(self, array: Term, index: ast.expr) -> Term:
        if ast.unparse(index) != "(:, None)":
            return terms.take(array, self.read(index))
        require(array.sort.form == "array" and array.sort.axes, "a new axis for what is no array")
        first, *others = array.sort.axes
        return Term("same", array.sort.by(first, None, *others), (array,))

    def comprehension(self, element: ast.expr, loop: ast.comprehension, form: str) -> Term:
        """`element for x in xs`, or the same over a strict zip. It has the first axis of xs."""
        require(not loop.ifs and not loop.is_async, ast.unparse(loop))
        match loop.target, loop.iter:
            case (
                ast.Tuple(targets),
                ast.Call(callee, args, [ast.keyword("strict", ast.Constant(True))]),
            ) if self.resolve(callee) is zip and len(targets) == len(args):
                sequences = self.read_all(args)
            case target, sequence:
                targets, sequences = [target], (self.read(sequence),)
        outer = self.locals
        self.locals = {name: sort for name, sort in outer.items() if sort.form != "iterator"}
        # The members of one class are not those of another, so they stay inside one comprehension.
        require(not any("member" in sort.axes for sort in outer.values()), ast.unparse(loop))
        names = tuple(map(self.bind, targets, (x.sort.element() for x in sequences)))
        require(not set(outer) & {name for group in names for name in group}, ast.unparse(loop))
        body = self.read(element)
        self.locals = outer
        axis, *others = {x.sort.axes[0] for x in sequences}
        require(not others and "member" not in body.sort.axes, ast.unparse(loop))
        return Term("each", terms.along(axis, body.sort, form), (body, *sequences), binds=names)

    def bind(self, target: ast.expr, sort: Sort) -> tuple[str, ...]:
        """Give a value of this sort to a name, or its parts to several. Returns the names."""
        targets, sorts = [target], [sort]
        if isinstance(target, ast.Tuple):
            targets, sorts = target.elts, [*sort.parts]
            unpacks = sort == terms.tuple_of(*sorts) and len(targets) == len(sorts)
            require(unpacks, ast.unparse(target))
        names = tuple(x.id for x in targets if isinstance(x, ast.Name) and x.id != "keep")
        require(len(names) == len(targets), ast.unparse(target))
        self.locals |= zip(names, sorts, strict=True)
        return names

    def call(self, node: ast.Call) -> Term:
        callee, args = node.func, node.args
        keywords = {x.arg or "**": x.value for x in node.keywords}
        target = self.resolve(callee)
        if target is None and isinstance(callee, ast.Attribute) and callee.attr in terms.REDUCTIONS:
            target = getattr(np, callee.attr)  # x.sum() is np.sum(x)
            args = [callee.value, *args]
        if not callable(target):
            raise NotModelledError(ast.unparse(node))
        match args, [*keywords.items()]:
            case [x], [] if target in (float, np.float64):
                number = self.read(x)
                require(number.sort in (REAL, EXTENDED), ast.unparse(node))
                return number
            case [x], [] if target in ON_ONE_VALUE:
                return self.on_single_values(ON_ONE_VALUE[target], x)
            case [x], [] if target in ON_EACH_ELEMENT:
                return elementwise(ON_EACH_ELEMENT[target], self.read(x))
            case [x], [] if target in ALONG_AN_AXIS:
                return reduction(ALONG_AN_AXIS[target], self.read(x))
            case [x], [("axis", ast.Constant(int(axis)))] if target in ALONG_AN_AXIS:
                return reduction(ALONG_AN_AXIS[target], self.read(x), axis)
            case [_, _], [] if target in ON_TWO_ELEMENTS:
                return elementwise(ON_TWO_ELEMENTS[target], *self.read_all(args))
            case [x], [] if target is np.array:
                members = self.read(x)
                require(members.sort.form == "list" and not members.sort.parts, ast.unparse(node))
                return replace(members, sort=members.sort.in_form("array"))
            case [_, _, _], [] if target is np.where:
                return terms.where(*self.read_all(args))
            case [_, _], [] if target is max:
                return self.on_single_values("larger", *args)
            case [a, b], [("rel_tol", tolerance)] if target is math.isclose:
                return self.on_single_values("isclose", tolerance, a, b)
            case [add, xs], [] if target is functools.reduce and self.resolve(add) is np.add:
                summands = self.read(xs)
                require(summands.sort.form == "iterator", ast.unparse(node))
                return reduction("sum", replace(summands, sort=summands.sort.in_form("array")), 0)
            case [x], [] if target is len:
                array = self.read(x).sort
                first_axis = array.axes[0] if array.axes else None
                if array.form == "array" and first_axis:
                    return Term("length", NATURAL, name=first_axis)
            case [x], [] if target is np.ravel:
                table = self.read(x)
                require(table.sort == REAL.by("class", "row"), ast.unparse(node))
                return Term("ravel", REAL.by("pair"), (table,))
            case [x], [] if target is np.arange:
                length = self.read(x)
                require(length.op == "length", ast.unparse(node))
                return Term("position", NATURAL.by(length.name), name=length.name)
        values = dict(zip(keywords, self.read_all(keywords.values()), strict=True))
        return self.package_call(target, self.read_all(args), values, ast.unparse(node))

    def package_call(
        self, target: Source, args: tuple[Term, ...], keywords: dict[str, Term], text: str
    ) -> Term:
        """A check, a translated function or a translated dataclass."""
        if target in CHECKS and not keywords:
            takes, returned = CHECKS[target]
            require(_in_any_form(arg.sort for arg in args) == _in_any_form(takes), text)
            # No theorem sees the arguments that are only looked at, so they must be the usual ones.
            usual = [*inspect.signature(target).parameters][returned : len(args)]
            require([x.name for x in args[returned:] if x.op == "name"] == usual, text)
            sort = takes[0] if returned == 1 else terms.tuple_of(*takes[:returned])
            return Term("check", sort, args, target.__name__)
        for name, (parameters, _, body) in self.functions.items():
            given = dict(zip(parameters, args, strict=False)) | keywords
            complete = len(args) + len(keywords) == len(parameters) and {*given} == {*parameters}
            if target is not SHIPPED[name].source or not complete:
                continue
            ordered = tuple(given[parameter] for parameter in parameters)
            if body.op == "fields":
                return Term("make", body.sort, tuple(map(convert, ordered, parameters.values())))
            found, wanted = [arg.sort for arg in ordered], [*parameters.values()]
            if name in PUBLIC:  # it checks its own arguments
                found, wanted = _in_any_form(found), _in_any_form(wanted)
            if found == wanted:
                require(body.sort.form == "array", text)
                return Term("call", body.sort, ordered, name)
        listing = "A function of the package needs an earlier entry in shipped.py, for these sorts."
        raise NotModelledError(text, f"{listing} {terms.SAY_IT_PLAINLY}")


def _in_any_form(sorts: Iterable[Sort]) -> list[Sort]:
    return [sort.in_form("array") for sort in sorts]


def _candidates(first: Term, cuts: Term) -> Term:
    """`[first, *cuts]`"""
    require(cuts.sort.axes[:1] == ("cut",) and cuts.sort.form == "list", "a list of another kind")
    element = cuts.sort.element()
    return Term(
        "prepend", terms.along("candidate", element, "list"), (convert(first, element), cuts)
    )


def _branches(members: tuple[Term, ...]) -> Term:
    """A list of three has one member for each branch."""
    require(len({member.sort for member in members}) == 1, "a list of different sorts")
    return Term("three", terms.along("branch", members[0].sort, "list"), members)


def _unpacked(array: Term) -> Term:
    """`array.tolist()`, with one value for each branch."""
    require(array.sort == array.sort.by("branch").in_form("array"), "tolist of another array")
    return Term("tolist", terms.tuple_of(*[array.sort.element()] * 3), (array,))


def _literal(value: object) -> Term:
    match value:
        case bool():
            return Term("truth", TRUTH, name=str(value).lower())
        case str() if value in get_args(Stop):
            return Term("stop", Sort("Stop"), name=value)
        case int() | float() if 0 <= value < math.inf and float(value) == value:
            return constant(value, NATURAL if isinstance(value, int) else REAL)
    raise NotModelledError(repr(value))
