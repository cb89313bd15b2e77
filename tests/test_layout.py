"""Imports point one way, and modules keep to each other's public names."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import adaboost_reference as ab

PACKAGE = Path(ab.__file__).parent
MODULES = sorted(PACKAGE.rglob("*.py"))
SOURCES = {path: path.read_text("utf-8") for path in MODULES}
OUTER = {"extensions", "worked", "plots", "sklearn", "conformance", "cli"}


def name(path):
    return path.relative_to(PACKAGE).as_posix()


def is_private(word):
    return word.startswith("_") and not word.endswith("__") and word != "_"


def module(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


def imports(sources):
    """The modules that each imports, anywhere in its text: inside a function or for types too."""
    modules = set(map(module, sources))
    graph = {}
    for path, source in sources.items():
        found = set()
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                package = module(path.with_name("__init__.py"))
                origin = resolve_name("." * node.level + (node.module or ""), package)
                members = (f"{origin}.{alias.name}" for alias in node.names)
                found |= {member if member in modules else origin for member in members}
        graph[module(path)] = found & modules
    return graph


def test_no_import_goes_in_a_circle():
    assert len([*TopologicalSorter(imports(SOURCES)).static_order()]) == len(MODULES)


def test_a_lazy_circle_would_show():
    lazy = {PACKAGE / "_types.py": "def f():\n    from . import stump"}
    with pytest.raises(CycleError):
        TopologicalSorter(imports(SOURCES | lazy)).prepare()


def test_nothing_in_the_core_imports_what_is_built_on_it():
    def is_outer(module):
        return bool(OUTER & {*module.split(".")[1:2]})

    graph = imports(SOURCES)
    assert [(a, b) for a in graph for b in graph[a] if is_outer(b) and not is_outer(a)] == []


def test_the_three_files_that_a_student_reads_stay_short():
    files = ("equations.py", "boosting.py", "stump.py")
    assert sum(SOURCES[PACKAGE / file].count("\n") for file in files) <= 340


@pytest.mark.parametrize("path", MODULES, ids=name)
def test_no_module_uses_a_private_name_of_another(path):
    nodes = list(ast.walk(ast.parse(SOURCES[path])))
    imported = [
        alias.name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module
        for alias in node.names
    ]
    reached = [
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "argparse")
    ]
    assert list(filter(is_private, imported + reached)) == []


def test_the_map_names_every_folder_and_the_readme_has_the_same_one():
    _, lines = ab.__doc__.split("\n\n")
    named = set(re.findall(r"\w+/|\w+\.py", lines))

    assert all((PACKAGE / name).exists() for name in named)
    assert {f"{path.parent.name}/" for path in PACKAGE.glob("*/__init__.py")} <= named
    assert lines in (Path(__file__).parents[1] / "README.md").read_text("utf-8")
