"""The two plain ports as source text, edits of that text, and their status on a vector."""

import ast
import json
import re
from functools import cache
from pathlib import Path

import numpy as np

from adaboost_reference.conformance import check, vectors
from tests.proofs.edits import edits

OTHER_BUILTINS = {"min": "max", "max": "min", "sum": "max", "abs": "", "sorted": "list", "set": ""}


def source_of(module):
    return Path(__file__).with_name(f"{module}.py").read_text("utf-8")


def replaced(source, *old_and_new):
    for old, new in zip(old_and_new[::2], old_and_new[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def generated_edits(source):
    """Each small edit, as code that redefines one function, by that function and the new line."""
    found = {}
    for function in ast.parse(source).body:
        if isinstance(function, ast.FunctionDef):
            edited = {line: ast.unparse(tree) for line, tree in edits("", function).items()}
            edited |= _other_builtins(ast.unparse(function))
            found |= {f"{function.name}: {line}": code for line, code in edited.items()}
    return found


def _other_builtins(code):
    for call in re.finditer(rf"\b({'|'.join(OTHER_BUILTINS)})(?=\()", code):
        edited = code[: call.start()] + OTHER_BUILTINS[call[0]] + code[call.end() :]
        yield edited.splitlines()[code.count("\n", 0, call.start())].strip(), edited


@cache
def inputs(tier=None):
    """What a port is given of each vector, by its id, with the least work first."""
    found = {}
    for name, text in vectors(tier).items():
        vector = json.loads(text)
        script = [kept["y_hat"] for kept in vector["rounds"]] + [vector.get("dropped")]
        found[name] = {key: vector.get(key) for key in ("X", "y", "variant", "eta")} | {
            "sample_weight": vector.get("sample_weight", [1] * len(vector["y"])),
            "max_rounds": vector["vector"]["max_rounds"],
            "script": None if "X" in vector else script,
        }
    return dict(sorted(found.items(), key=lambda entry: work(entry[1])))


def work(given):
    """Roughly, the steps that a port and the checker take."""
    return given["max_rounds"] * (len(given["y"]) ** 2 + 200)


def compiled(*sources):
    namespace = {}
    for source in sources:
        exec(_code(source), namespace)
    return namespace["boost"]


@cache
def _code(source):
    return compile(source, "port", "exec")


def status(boost, name, tolerance=1e-9):
    """The exit status on one vector. The run has only the keys that status 0 takes."""
    given = inputs()[name]
    try:
        with np.errstate(all="ignore"):
            run = {key: given[key] for key in ("variant", "eta", "sample_weight")} | boost(**given)
        text = json.dumps(run | {"format": 1, "vector": name}, default=float)
    except Exception:  # a port that crashes has not passed
        return 2
    return _status(text, tolerance)


@cache
def _status(text, tolerance):
    try:
        return check(text, tolerance=tolerance).status
    except ValueError:
        return 2
