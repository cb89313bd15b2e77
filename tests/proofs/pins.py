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
from pathlib import Path

import adaboost_reference
from adaboost_reference import boosting, bounds, extensions, fit
from adaboost_reference.extensions import m2, real
from tests.proofs.shipped import SHIPPED, statements, syntax_tree
from tests.proofs.terms import require

WRITTEN = Path(__file__).parent / "coq"
_QUOTATION = re.compile(r"^\(\* Python (\S+)\n(.*?)^\*\)", re.DOTALL | re.MULTILINE)


def quotations(source):
    """The quoted text of each function in a Coq file, by its name in the package."""
    return dict(_QUOTATION.findall(source))


def functions():
    """Each quoted function, by its name in the package."""
    sources = (path.read_text(encoding="utf-8") for path in sorted(WRITTEN.glob("*.v")))
    names = (name for source in sources for name in quotations(source))
    return {name: pkgutil.resolve_name(f"adaboost_reference.{name}") for name in names}


def pinned():
    """The syntax tree of each quoted function, as it is shipped."""
    quoted = functions()
    _require_the_usual_names(quoted.values())
    return {name: syntax_tree(function) for name, function in quoted.items()}


def require_unchanged(source, trees):
    """Each quotation in this Coq file is the shipped text."""
    for name, quoted in quotations(source).items():
        shipped = plain_text(trees[name])
        same = ast.dump(ast.parse(quoted)) == ast.dump(ast.parse(shipped))
        require(
            same, f"{name} has changed. Check the Coq under its quotation, and quote:\n{shipped}"
        )


def plain_text(tree):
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


def _require_the_usual_names(quoted):
    """In a quotation, the name of a translated or quoted function means that very function."""
    sources = (*quoted, *(entry.source for entry in SHIPPED.values()))
    known = {x.__name__: x for x in sources if x.__name__ == x.__qualname__}
    for function in filter(inspect.isfunction, map(inspect.unwrap, quoted)):
        for name, meaning in inspect.getclosurevars(function).globals.items():
            require(known.get(name, meaning) is meaning, f"{name} in {function.__name__}")
    require(adaboost_reference.boost is fit.boost, "another object exported as boost")
    require(fit.Ensemble is adaboost_reference.Ensemble, "another object exported as Ensemble")
    require({"samme": boosting.samme, "m1": boosting.m1} == fit.VARIANTS, "the table of variants")
    require(boosting.Variant(k=2, flips=True) == m2.M2, "the variant of M2")
    by_kind = {kind: x.__name__ for kind, x in bounds.training_bounds.registry.items()}
    graded = {extensions.M2Ensemble: "_m2_bounds", extensions.RealEnsemble: "_real_bounds"}
    require(by_kind == {object: "training_bounds", **graded}, "which bound each ensemble gets")
    require(extensions.boost_m2 is m2.boost_m2, "another object exported as boost_m2")
    require(extensions.boost_real is real.boost_real, "another object exported as boost_real")
