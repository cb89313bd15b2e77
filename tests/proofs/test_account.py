"""Every function that the theorems' calls reach is translated, quoted, or listed as only tested."""

import sys
import warnings
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import adaboost_reference as ab
from adaboost_reference import learners
from adaboost_reference._run import collect
from adaboost_reference.bounds import training_bounds
from adaboost_reference.extensions import M2Ensemble, boost_m2, boost_real
from tests.proofs import pins
from tests.proofs.only_tested import CONVERSION, ONLY_TESTED
from tests.proofs.shipped import SHIPPED

PREFIX = "adaboost_reference."
SOURCES = *(entry.source for entry in SHIPPED.values()), *pins.functions().values()
IN_THE_PROOFS = {f"{x.__module__}.{x.__qualname__}".removeprefix(PREFIX) for x in SOURCES}


@contextmanager
def traced(names, after_the_loop):
    """Collect the package's functions that run, and its dataclasses that are built."""

    def note(frame, event, _):
        nonlocal names
        if event == "return" and frame.f_code is collect.__code__:
            names = after_the_loop
        module, name = frame.f_globals.get("__name__", ""), frame.f_code.co_qualname
        if event != "call" or not module.startswith(PREFIX):
            return
        if frame.f_code.co_filename == "<string>":  # a method that @dataclass wrote
            kind = type(frame.f_locals["self"])
            assert is_dataclass(kind)
            module, name = kind.__module__, kind.__qualname__
        names.add(f"{module}.{name.split('.<')[0]}".removeprefix(PREFIX))

    sys.setprofile(note)
    try:
        yield
    finally:
        sys.setprofile(None)


def scripted(*outputs):
    remaining = iter(outputs)
    return lambda w: (lambda output: lambda X: output)(next(remaining))


def calls():
    """Fits that between them take every path: each kind of table and learner, and each stop."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 2)) * (rng.random((30, 2)) < 0.8)
    two, three = (X[:, 0] * X[:, 1] > 0).astype(int), np.arange(30) % 3
    X[0, 0] = np.nan
    nearly = np.where(np.arange(30) < 5, 1 - two, two)
    for fit, form in [(ab.boost, np.array), (boost_m2, np.eye(2).__getitem__), (boost_real, None)]:
        form = form or (lambda labels: 0.1 + 0.8 * np.eye(2)[labels])
        for table in (X, X.tolist(), sparse.csr_array(X), pd.DataFrame(X)):
            yield fit, table, two, {"rounds": 3, "sample_weight": np.arange(30)}
        yield fit, np.zeros((2, 1)), ["a", "b"], {}
        yield fit, X, two, {"eta": 300, "on_round": id}
        for last in (two, 1 - two):
            yield fit, X, two, {"rounds": 2, "learner": scripted(form(nearly), form(last))}
    yield boost_m2, X, three, {"rounds": 3}
    yield ab.boost, X, three, {"variant": "m1"}
    yield ab.boost, np.arange(6)[:, None], [0, 0, 1, 1, 2, 3], {}
    yield ab.boost, X, two, {"learner": learners.best_of({"h": lambda X: nearly}, X, two)}


def trace():
    """What runs in the fits, and what runs from their kept rounds to an answer."""
    fitting, answering = set(), set()
    for fit, X, y, options in calls():
        with warnings.catch_warnings(action="ignore"), traced(fitting, answering):
            ensemble = fit(X, y, **options)
            ensemble.predict(X)
            ensemble.margins(X, y)
            training_bounds(ensemble)
    return fitting, answering


traced_once = cache(trace)


def is_in(name, listed):
    return f"{name}.".startswith(f"{listed}.")


def unaccounted(names, groups):
    listed = [name for group in groups for name in group.names]
    return {name for name in names - IN_THE_PROOFS if not any(is_in(name, x) for x in listed)}


def test_a_fit_reaches_nothing_that_is_not_listed():
    fitting, _ = traced_once()

    assert unaccounted(fitting, ONLY_TESTED) == set()


def test_from_the_kept_rounds_to_an_answer_only_conversion_is_not_in_the_proofs():
    _, answering = traced_once()

    assert unaccounted(answering, [CONVERSION]) == set()


@pytest.mark.parametrize("listed", [name for group in ONLY_TESTED for name in group.names])
def test_each_name_on_the_list_is_needed(listed):
    assert any(is_in(name, listed) for name in set.union(*traced_once()) - IN_THE_PROOFS)


def test_the_calls_reach_all_that_is_in_the_proofs_but_the_definitions():
    """So the trace misses no path that the proofs know of."""
    stump = ["least_error_stump", "every_cut", "stump_at", "heaviest", "Stump.__call__"]
    definitions = {"equations.vote", *(f"stump.{name}" for name in stump)}

    assert IN_THE_PROOFS - set.union(*traced_once()) == definitions


def test_a_new_method_on_the_way_to_a_prediction_would_show(monkeypatch):
    source = "def reversed_ballots(self, X): return list(usual(self, X))[::-1]"
    scope = {"__name__": M2Ensemble.__module__, "usual": M2Ensemble._ballots}
    exec(compile(source, "ensembles.py", "exec"), scope)
    monkeypatch.setattr(M2Ensemble, "_ballots", scope["reversed_ballots"])

    _, answering = trace()

    assert "extensions.ensembles.reversed_ballots" in unaccounted(answering, [CONVERSION])
