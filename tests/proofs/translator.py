"""Reads the shipped functions into terms. Both Coq and Z3 get their definitions from here.

It is trusted, so it models little and refuses the rest. A function is a run of assignments and
`if ...: return`, and ends with a `return`. Three kinds of loop are known: a generator that is one
`while True` with one `yield`, a `for` over rounds that returns or keeps them, and a `for` over a
range that only assigns. Nothing is ever changed in place.
"""

import ast
import builtins
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from adaboost_reference._input import checks
from tests.proofs import terms
from tests.proofs.expressions import Expressions
from tests.proofs.shipped import PUBLIC, SHIPPED, Tree, statements
from tests.proofs.terms import (
    NATURAL,
    TRUTH,
    Function,
    NotModelledError,
    Sort,
    Term,
    convert,
    require,
)

Statements = list[ast.stmt]

ROUNDS = Sort("Round", form="iterator")
KEPT = Sort("Stop", form="kept")  # what was given to `keep`, and what was returned


def translate(trees: Mapping[str, Tree]) -> dict[str, Function]:
    """A Function for each of these syntax trees. That of a dataclass is its constructor."""
    functions: dict[str, Function] = {}
    for name, tree in trees.items():
        source = inspect.unwrap(SHIPPED[name].source)
        module = vars(builtins) | vars(sys.modules[source.__module__])
        reader = _Definition({x: module[x] for x in module.keys() - {*_own_names(tree)}}, functions)
        try:
            if isinstance(tree, ast.ClassDef):
                functions[name] = reader.record(name, tree)
            else:
                functions[name] = reader.function(name, tree, Expressions(module, functions))
        except NotModelledError as error:
            error.add_note(f"This is in {source.__module__}.{source.__name__}.")
            raise
    return functions


def _own_names(tree: ast.AST) -> Iterator[str]:
    """A name that is bound anywhere in a function is local in all of it."""
    for node in ast.walk(tree):
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):
                yield name


class _Definition(Expressions):
    # In a generator, the function parameters that this pass may not call again.
    called: set[str] | None = None

    def record(self, name: str, tree: ast.ClassDef) -> Function:
        """A frozen dataclass with fields and nothing else that could change them."""
        match tree.decorator_list:
            case [ast.Call(decorator, [], [ast.keyword("frozen", ast.Constant(True)), *_])]:
                require(self.resolve(decorator) is dataclass, ast.unparse(decorator))
            case _:
                raise NotModelledError(f"the decorators of {name}")
        require({ast.unparse(base) for base in tree.bases} <= {"Generic[P]"}, f"a base of {name}")
        fields = {}
        for statement in statements(tree):
            match statement:
                case ast.AnnAssign(ast.Name(field), value=None) if field in SHIPPED[name].sorts:
                    fields[field] = SHIPPED[name].sorts[field]
                case ast.FunctionDef("__call__" | "_repr_mimebundle_"):
                    pass
                case _:
                    raise NotModelledError(ast.unparse(statement))
        return Function(fields, {}, Term("fields", Sort(name)))

    def function(self, name: str, tree: ast.FunctionDef, in_module: Expressions) -> Function:
        require(isinstance(tree, ast.FunctionDef), ast.unparse(tree))
        for decorator in tree.decorator_list:
            require(self.resolve(decorator) is checks.raises_on_overflow, ast.unparse(decorator))
        signature, sorts = tree.args, SHIPPED[name].sorts
        others = signature.posonlyargs, signature.vararg, signature.kwonlyargs, signature.kwarg
        names = [parameter.arg for parameter in signature.args]
        require(not any(others), ast.unparse(signature), "Use plain parameters only.")
        for x in names:
            require(x in sorts, f"the parameter {x}", "Say what it is, in SORTS of shipped.py.")
        parameters = {x: sorts[x] for x in names}
        for x, sort in parameters.items():
            self.locals[x] = sort.in_form("unchecked") if name in PUBLIC else sort
        defaults = {
            x: _default(node, parameters[x], in_module)
            for x, node in zip(reversed(names), reversed(signature.defaults), strict=False)
        }
        match statements(tree):
            case [ast.While(ast.Constant(True), body, orelse=[])]:
                return Function(parameters, defaults, self.generator(body, parameters))
            case body:
                return Function(parameters, defaults, self.block(body))

    def block(self, body: Statements, last: Callable[[], Term] | None = None) -> Term:
        """The statements in order. `last` makes the term that follows them, if they may end."""
        if not body:
            if last is None:
                raise NotModelledError("a function that can end without a return")
            return last()
        statement, *rest = body
        match statement:
            case ast.Pass():
                return self.block(rest, last)
            case ast.Return(value) if value and not rest:
                return self.result(self.read(value))
            case ast.If(test, [ast.Return() as leaving], orelse=[]):
                return terms.choice(self.read(test), self.block([leaving]), self.block(rest, last))
            case ast.Assign([target], assigned):
                return self.assign(target, self.read(assigned), rest, last)
            case ast.AnnAssign(annotated, value=value) if value:
                return self.assign(annotated, self.read(value), rest, last)
            case ast.For(ast.Name(name), ast.Call(callee, limits, []), loop, orelse=[]) if not last:
                require(self.resolve(callee) is range, ast.unparse(callee))
                return self.for_range(name, self.read_all(limits), loop, rest)
            case ast.For(ast.Name(name), rounds, loop, orelse=[]) if not last:
                return self.for_each(name, self.read(rounds), loop, rest)
            case ast.Expr(ast.Call(ast.Name("keep"), [kept], [])) if self.keeps():
                round = convert(self.read(kept), Sort("Round"))
                return Term("keep", KEPT, (round, convert(self.block(rest, last), KEPT)))
        raise NotModelledError(ast.unparse(statement))

    def keeps(self) -> bool:
        return self.locals.get("keep") == Sort("keeper")

    def result(self, value: Term) -> Term:
        for sort in value.sort.parts or [value.sort]:
            require(sort.form == "array", "a result that may not be an array")
        return Term("returns", KEPT, (convert(value, Sort("Stop")),)) if self.keeps() else value

    def assign(
        self, target: ast.expr, value: Term, rest: Statements, last: Callable[[], Term] | None
    ) -> Term:
        before = set(self.locals)
        names = self.bind(target, value.sort)
        require(not (self.has_generator and before & set(names)), f"a late change of {names}")
        body = self.block(rest, last)
        return Term("let", body.sort, (value, body), binds=(names,))

    def for_range(
        self, name: str, limits: tuple[Term, ...], loop: Statements, rest: Statements
    ) -> Term:
        """Each pass gives new values, of the same sorts, to names that had values before it."""
        require(
            all(isinstance(x, ast.Assign | ast.Pass) for x in loop),
            "more than assignments in a loop",
        )
        require([x.sort for x in limits] == [NATURAL] * 2 and name not in self.locals, "this range")
        before = dict(self.locals)
        assigned = {x for statement in loop for x in _own_names(statement)}
        state = tuple(x for x in before if x in assigned)
        require(len(state) > 1, "a loop that changes fewer than two names")

        def current() -> Term:
            return terms.group([self.read(ast.Name(x)) for x in state])

        first = current()
        self.locals[name] = NATURAL
        one_pass = self.block(loop, current)
        require(one_pass.sort == first.sort, "a name that changes its sort in a loop")
        self.locals = before
        final = Term("fold", first.sort, (*limits, one_pass, first), name)
        body = self.block(rest)
        return Term("let", body.sort, (final, body), binds=(state,))

    def for_each(self, name: str, rounds: Term, loop: Statements, rest: Statements) -> Term:
        """The passes share nothing but what they give to `keep`."""
        require(rounds.sort == ROUNDS and self.keeps() and name not in self.locals, "this loop")
        assigns = any(isinstance(x, ast.Assign | ast.AnnAssign) for x in loop)
        require(not assigns, "an assignment in a for loop")
        self.locals[name] = Sort("Round")
        body = self.block(loop, lambda: Term("next", KEPT))
        del self.locals[name]
        return Term("for", KEPT, (rounds, body, self.block(rest)), name)

    def generator(self, body: Statements, parameters: dict[str, Sort]) -> Term:
        """Each pass makes its calls, yields one round, and goes on with new parameters."""

        yields = {
            place: x.value.value
            for place, x in enumerate(body)
            if isinstance(x, ast.Expr) and isinstance(x.value, ast.Yield) and x.value.value
        }
        require(len(yields) == 1, "a pass that does not yield once")
        ((place, yielded),) = yields.items()

        def again() -> Term:
            same = all(self.locals.get(name) == sort for name, sort in parameters.items())
            require(same, "a parameter that changes its sort")
            return Term("again", ROUNDS)

        def after_the_calls() -> Term:
            self.called = None  # a call after the yield would not run in the last pass
            value = convert(self.read(yielded), Sort("Round"))
            return Term("yield", ROUNDS, (value, self.block(body[place + 1 :], again)))

        self.called = set()
        return Term("forever", ROUNDS, (self.block(body[:place], after_the_calls),))

    def call(self, node: ast.Call) -> Term:
        """A stateful or fallible parameter may give another result in each pass of a generator."""
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        sort = self.locals.get(name, TRUTH)
        if not sort.kind.endswith("function"):
            return super().call(node)
        *takes, gives = sort.parts
        values = self.read_all(node.args)
        require([x.sort for x in values] == takes and not node.keywords, ast.unparse(node))
        if sort.kind == "function":
            return Term("apply", gives, values, name)
        if self.called is None or name in self.called:
            raise NotModelledError(ast.unparse(node), "Call it once in a pass, before the yield.")
        self.called.add(name)
        return Term("attempt" if sort.kind == "fallible function" else "ask", gives, values, name)


def _default(node: ast.expr, sort: Sort, in_module: Expressions) -> Term:
    """A number, or a translated function."""
    for name in in_module.functions:
        if in_module.resolve(node) is SHIPPED[name].source:
            return Term("function", sort, name=name)
    return convert(in_module.read(node), sort)
