"""Holds the hand-written Coq to the Python that it describes.

A comment that opens with "Python module.function" quotes that function, without its docstring and
its type annotations. Of a class it quotes the head and the fields, in their order. Any other change
must be made in the quotation too, by someone who then reads the Coq beneath it again.
"""

import ast
import copy
import inspect
import pkgutil
import re
from collections.abc import Collection, Mapping
from pathlib import Path

import adaboost_reference
from adaboost_reference import boosting, bounds, extensions, fit
from adaboost_reference.extensions import m2
from tests.proofs.shipped import EXPORT_IT, SHIPPED, Source, Tree, statements, syntax_tree
from tests.proofs.terms import require

WRITTEN = Path(__file__).parent / "coq"
EXPORTS = {
    **dict.fromkeys(["boost", "Ensemble"], adaboost_reference),
    **dict.fromkeys(["boost_m2", "boost_real"], extensions),
}
_QUOTATION = re.compile(r"^\(\* Python (\S+)\n(.*?)^\*\)", re.DOTALL | re.MULTILINE)


def quotations(source: str) -> dict[str, str]:
    """The quoted text of each function in a Coq file, by its name in the package."""
    return dict(_QUOTATION.findall(source))


def functions() -> dict[str, Source]:
    """Each quoted function, by its name in the package."""
    sources = (path.read_text(encoding="utf-8") for path in sorted(WRITTEN.glob("*.v")))
    names = (name for source in sources for name in quotations(source))
    return {name: pkgutil.resolve_name(f"adaboost_reference.{name}") for name in names}


def pinned() -> dict[str, Tree]:
    """The syntax tree of each quoted function, as it is shipped."""
    quoted = functions()
    _require_the_usual_names(quoted.values())
    return {name: syntax_tree(function) for name, function in quoted.items()}


def require_unchanged(source: str, trees: Mapping[str, Tree]) -> None:
    """Each quotation in this Coq file is the shipped text."""
    for name, quoted in quotations(source).items():
        shipped = plain_text(trees[name])
        same = ast.dump(ast.parse(quoted)) == ast.dump(ast.parse(shipped))
        advice = f"Make the Coq under its quotation say the same, and then quote:\n{shipped}"
        require(same, f"{name}, which has changed", advice)


def plain_text(tree: Tree) -> str:
    """A function without its docstring and its signature's annotations, or a class's fields."""
    tree = copy.deepcopy(tree)
    if isinstance(tree, ast.ClassDef):
        fields = [x for x in statements(tree) if not isinstance(x, ast.FunctionDef)]
        tree.body = fields or [ast.Pass()]
        return ast.unparse(tree)
    tree.body = statements(tree)
    tree.returns = None
    for node in ast.walk(tree.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(tree)


def _require_the_usual_names(quoted: Collection[Source]) -> None:
    """In a quotation, the name of a translated or quoted function means that very function."""
    sources = (*quoted, *(entry.source for entry in SHIPPED.values()))
    known = {x.__name__: x for x in sources if x.__name__ == x.__qualname__}
    for function in filter(inspect.isfunction, map(inspect.unwrap, quoted)):
        for name, meaning in inspect.getclosurevars(function).globals.items():
            advice = f"Import the usual {name}, or give this one a name of its own."
            require(known.get(name, meaning) is meaning, f"{name} in {function.__name__}", advice)
    for name, module in EXPORTS.items():
        exported = getattr(module, name) is known[name]
        require(exported, f"another object exported as {name}", EXPORT_IT)

    by_kind = {kind: x.__name__ for kind, x in bounds.training_bounds.registry.items()}
    graded = {extensions.M2Ensemble: "_m2_bounds", extensions.RealEnsemble: "_real_bounds"}
    tables = {
        "the table of variants": {"samme": boosting.samme, "m1": boosting.m1} == fit.VARIANTS,
        "the variant of M2": boosting.Variant(k=2, flips=True) == m2.M2,
        "which bound each ensemble gets": by_kind == {object: "training_bounds", **graded},
    }
    for what, is_the_same in tables.items():
        require(is_the_same, f"a change in {what}", "Make it in the wiring and in pins.py too.")
