"""Finds the theorems in the text of the proofs, for the tests and the site. It runs no prover."""

import ast
import re
import textwrap
from functools import cache
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent

# What Coq's standard library assumes in order to have real numbers.
AXIOMS_OF_THE_REALS = {
    "Classical_Prop.classic": "a statement is true or false.",
    "ClassicalDedekindReals.sig_not_dec": "a construction may ask whether a negation holds.",
    "ClassicalDedekindReals.sig_forall_dec": (
        "a test holds for all natural numbers, or there is one for which it fails."
    ),
    "FunctionalExtensionality.functional_extensionality_dep": (
        "functions with equal values are equal."
    ),
}


class CoqResult(NamedTuple):
    module: str
    keyword: str  # "Theorem", "Example" or "Lemma"
    words: str  # the (** comment *) above it, if any
    statement: str
    proof: str


_RESULT = re.compile(
    r"(?:\(\*\* (?P<words>(?:(?!\*\)).)*) \*\)\n)?"
    r"^(?P<statement> *(?P<keyword>Theorem|Example|Lemma) (?P<name>\w+).*?)\n"
    r"(?P<proof> *Proof\..*?\b(?:Qed|Admitted)\.)",
    re.DOTALL | re.MULTILINE,
)


def coq_results():
    """Every named result of the Coq files."""
    return {
        found["name"]: CoqResult(
            path.stem, found["keyword"], found["words"] or "", found["statement"], found["proof"]
        )
        for path in sorted(HERE.glob("coq/*.v"))
        for found in _RESULT.finditer(path.read_text(encoding="utf-8"))
    }


_DEFINITION = re.compile(
    r"(?:^ *\(\* (?!Python )(?:(?!\*\)).)*\*\)\n)?"
    r"^ *(?:Definition|Fixpoint|Inductive) (?P<name>\w+).*?\.$",
    re.DOTALL | re.MULTILINE,
)


@cache
def coq_definitions():
    """The file, the name and the text of every definition that is written by hand."""
    return [
        (path.stem, found["name"], textwrap.dedent(found[0]))
        for path in sorted(HERE.glob("coq/*.v"))
        for found in _DEFINITION.finditer(path.read_text(encoding="utf-8"))
    ]


def requirements(source):
    """The files that a Coq file names as those that it needs."""
    return " ".join(re.findall(r"^Require \w+ ([\w ]+)\.", source, re.MULTILINE)).split()


@cache
def foundations(module):
    """This file, and all that it requires through files that are written by hand."""
    path = HERE / "coq" / f"{module}.v"
    required = requirements(path.read_text(encoding="utf-8")) if path.exists() else []
    return {module}.union(*map(foundations, required))


class PythonFunction(NamedTuple):
    words: str  # its docstring
    source: str  # with its decorators, and without its docstring


def python_functions(path):
    """The top-level functions of a file."""
    text, functions = path.read_text(encoding="utf-8"), {}
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef):
            words, first = ast.get_docstring(node) or "", node.body[0]
            skipped = range(first.lineno, first.end_lineno + 1) if words else ()
            start = min(part.lineno for part in (node, *node.decorator_list))
            lines = [
                line
                for number, line in enumerate(text.splitlines(), 1)
                if start <= number <= node.end_lineno and number not in skipped
            ]
            functions[node.name] = PythonFunction(words, "\n".join(lines))
    return functions
