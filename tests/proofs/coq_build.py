"""Compiles the proofs in coq/ against files generated from the Python and from Z3's axioms."""

import inspect
import os
import re
import shutil
import subprocess

import pytest
import z3

from tests.proofs import axioms, coq_source, pins
from tests.proofs.catalogue import requirements
from tests.proofs.translator import translate


class RejectedError(AssertionError):
    """Coq did not accept a file."""


class Build:
    """A folder in which each file is compiled once, after those that it requires.

    `definitions` and `pinned` are the syntax trees of the translated and the quoted functions.
    """

    def __init__(self, folder, definitions, pinned):
        if not shutil.which("coqc"):
            _unavailable("Coq")
        self.folder = folder
        self.pinned = pinned
        self.sources = {x.stem: x.read_text(encoding="utf-8") for x in pins.WRITTEN.glob("*.v")}
        self.sources |= coq_source.files(translate(definitions))
        self.sources["Given"] = _GIVEN
        self.compiled = set()
        self._foundations = {}

    def requirements(self, name):
        return requirements(self.sources[name])

    def foundations(self, name):
        """This file, and all that it requires, however indirectly."""
        if name not in self._foundations:
            self._foundations[name] = {name}.union(*map(self.foundations, self.requirements(name)))
        return self._foundations[name]

    def compile(self, name):
        """What Coq prints, or None if the file was compiled before."""
        if name in self.compiled:
            return None
        pins.require_unchanged(self.sources[name], self.pinned)
        for required in self.requirements(name):
            self.compile(required)
        (self.folder / f"{name}.v").write_text(self.sources[name] + "\n", encoding="utf-8")
        try:
            printed = self.run("coqc", "-q", f"{name}.v")
        except RejectedError:
            if name == "Float64" and not self.has_flocq():
                _unavailable("Flocq")
            raise
        self.compiled.add(name)
        return printed

    def reuse(self, other):
        """Take over each file that another build has compiled from the same sources."""

        def is_the_same(name):
            quoted = pins.quotations(other.sources[name])
            same_python = all(self.pinned[x] is other.pinned[x] for x in quoted)
            return same_python and self.sources.get(name) == other.sources[name]

        same = set(filter(is_the_same, other.compiled))
        for name in same:
            if self.foundations(name) <= same:
                shutil.copy(other.folder / f"{name}.vo", self.folder)
                self.compiled.add(name)

    def run(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise RejectedError(done.stderr)
        return done.stdout

    def has_flocq(self):
        (self.folder / "Probe.v").write_text("From Flocq Require Core.\n", encoding="utf-8")
        probe = subprocess.run(["coqc", "-q", "Probe.v"], cwd=self.folder, capture_output=True)
        return probe.returncode == 0

    def assumptions(self, results):
        """Every axiom and admitted lemma under these results, each given with its file."""
        # One question about them all, since Coq walks the whole library of reals for each.
        module = f"Assumptions{len(self.sources)}"
        names = ", ".join(f"@{file}.{name}" for name, file in results.items())
        self.sources[module] = "\n".join(
            [
                f"Require Import {' '.join(sorted(set(results.values())))}.",
                f"Definition everything := (I, {names}).",
                "Print Assumptions everything.",
            ]
        )
        return set(re.findall(r"^(\S+)", self.compile(module), re.MULTILINE)) - {"Axioms:"}


def _unavailable(program):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def _given_to_z3():
    """Each function of axioms.py as a definition. The row and the totals come last, if used."""
    for name, function in inspect.getmembers(axioms, inspect.isfunction):
        if function.__module__ == axioms.__name__:
            variables = [z3.Real(x) for x in inspect.signature(function).parameters]
            body = _formula(function(*variables))
            words = re.findall(r"\w+", body)
            variables += [x for x in (axioms.w, axioms.missed, *axioms.TOTALS) if str(x) in words]
            head = " ".join(f"({x} : {'bool' if z3.is_bool(x) else 'R'})" for x in variables)
            yield f"Definition {name} {head} :=\n  {body}."


def _formula(x):
    if z3.is_const(x):
        return str(x)
    name, args = x.decl().name(), [_formula(child) for child in x.children()]
    if name == "if":
        return "(if {} then {} else {})".format(*args)
    if name in ("exp", "log"):
        return f"({'ln' if name == 'log' else name} {args[0]})"
    if name == "=" and z3.is_bool(x.arg(0)):
        name = "<->"
    return "(" + " {} ".format({"and": "/\\", "=>": "->"}.get(name, name)).join(args) + ")"


_GIVEN = "\n\n".join(["Require Export Rows.", *_given_to_z3()])
