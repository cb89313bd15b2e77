"""Generates small edits of a function: to its comparisons, signs, constants and assignments."""

import ast
import copy
import inspect
from contextlib import suppress
from functools import cache
from itertools import islice, pairwise, takewhile

from tests.proofs import pins
from tests.proofs.shipped import SHIPPED, definitions, statements
from tests.proofs.terms import NotModelledError
from tests.proofs.translator import translate

OTHER_OPERATORS = {
    **{ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Eq: [ast.NotEq]},
    **{ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt, ast.LtE], ast.NotEq: [ast.Eq]},
    **{ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div], ast.Div: [ast.Mult]},
    **{ast.And: [ast.Or], ast.Or: [ast.And], ast.Is: [ast.IsNot], ast.IsNot: [ast.Is]},
}
OPPOSITES = {
    **{"max": "min", "maximum": "minimum", "exp": "log", "isinf": "isnan", "sign": "abs"},
    **{"chance": "too_weak", "perfect": "rounds"},
}
OTHER_WORDS = OPPOSITES | {second: first for first, second in OPPOSITES.items()} | {"sum": "max"}
MAY_BE_A_NUMBER = ast.BinOp | ast.Call | ast.IfExp | ast.Name | ast.Subscript

# The edits that no proof notices, by function, and why each changes no result.
EQUIVALENT = {
    "branch_error": {
        "others = -(0 * heaviest)": "minus zero equals zero",
        "others = others + np.minimum(weights[label], heaviest)": "a minimum has no order",
    },
    "error_floor": {
        "both = -(0 * neither)": "minus zero equals zero",
        "for label in range(1, len(left)):": "`left` has as many classes as `whole`",
    },
    "graded_step": {
        "without eta = checks.learning_rate(eta)": (
            "`predictor_weight` checks η again, and a round that ends before it does not use η"
        ),
    },
}


def edited_functions():
    """The syntax tree of each translated or quoted function and class, once."""
    functions = {}
    for name, tree in definitions().items():
        if tree not in functions.values():
            functions[name] = tree
    return functions | pins.pinned()


def edits(name, tree):
    """Each edited copy of a function's tree, by the text of the line that differs."""
    if isinstance(tree, ast.ClassDef):
        return dict(_edits_of_a_class(tree))
    edited = {}
    for node in _nodes([*tree.args.defaults, *statements(tree)]):
        edited |= dict(_edit(tree, node, new) for new in _replacements(node))
        if name in SHIPPED and isinstance(node, ast.Name):
            edited |= dict(islice(_wrong_names(name, tree, node), 1))
    return {text: new_tree for text, new_tree in edited.items() if text}


def _edits_of_a_class(tree):
    """Another base, and each two neighbouring fields in the other order."""
    edited = copy.deepcopy(tree)
    edited.bases = [ast.Name("dict")]
    yield "another base", edited
    fields = [place for place, x in enumerate(tree.body) if isinstance(x, ast.AnnAssign)]
    for first, second in pairwise(fields):
        edited = copy.deepcopy(tree)
        edited.body[first], edited.body[second] = edited.body[second], edited.body[first]
        yield f"{tree.body[second].target.id} before {tree.body[first].target.id}", edited


def with_edit(trees, original, edited):
    return {name: edited if tree is original else tree for name, tree in trees.items()}


def _edit(tree, node, replacement):
    source = ast.unparse(ast.fix_missing_locations(copy.deepcopy(tree, {id(node): replacement})))
    (edited,) = ast.parse(source).body
    for old, new in zip(ast.unparse(tree).splitlines(), source.splitlines(), strict=False):
        if old != new:
            return f"without {old.strip()}" if new.strip() == "pass" else new.strip(), edited
    return None, edited


def _wrong_names(name, tree, node):
    """Another variable in place of this one, where the translator accepts it."""
    code = inspect.unwrap(SHIPPED[name].source).__code__
    variables = dict.fromkeys(code.co_varnames + code.co_cellvars)
    if node.id not in variables:
        return
    for other in [x for x in variables if x != node.id]:
        text, edited = _edit(tree, node, ast.Name(other, node.ctx))
        with suppress(NotModelledError):
            translate(_before(name) | {name: edited})
            yield text, edited


@cache
def _before(name):
    """What has to be translated before this function."""
    return dict(takewhile(lambda entry: entry[0] != name, definitions().items()))


def _nodes(nodes):
    """All that runs, so no annotation."""
    for node in nodes:
        yield node
        skipped = getattr(node, "annotation", None), getattr(node, "returns", None)
        yield from _nodes(x for x in ast.iter_child_nodes(node) if x not in skipped)


def _replacements(node):
    match node:
        case ast.Compare(left, [op], right):
            for other in OTHER_OPERATORS.get(type(op), []):
                yield ast.Compare(left, [other()], right)
        case ast.BinOp(left, op, right):
            for other in OTHER_OPERATORS.get(type(op), []):
                yield ast.BinOp(left, other(), right)
        case ast.BoolOp(op, operands):
            yield ast.BoolOp(OTHER_OPERATORS[type(op)][0](), operands)
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Constant(str(word)) if word in OTHER_WORDS:
            yield ast.Constant(OTHER_WORDS[word])
        case ast.Attribute(owner, word) if word in OTHER_WORDS:
            yield ast.Attribute(owner, OTHER_WORDS[word])
        case ast.Call(callee, args, keywords):
            for swapped in _swaps(args):
                yield ast.Call(callee, swapped, keywords)
        case ast.Tuple(members, context):
            for swapped in _swaps(members):
                yield ast.Tuple(swapped, context)
        case ast.Assign([target], value) | ast.AnnAssign(target, value=value) if value:
            yield ast.Pass()
            if isinstance(target, ast.Name) and isinstance(value, MAY_BE_A_NUMBER):
                yield ast.Assign([target], ast.UnaryOp(ast.USub(), value))
        case ast.Return(value) if isinstance(value, MAY_BE_A_NUMBER):
            yield ast.Return(ast.UnaryOp(ast.USub(), value))
        case ast.If() | ast.Expr():
            yield ast.Pass()


def _swaps(members):
    for first, second in pairwise(range(len(members))):
        yield [*members[:first], members[second], members[first], *members[second + 1 :]]
