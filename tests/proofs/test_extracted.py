"""The definitions that Coq's theorems are about, extracted to a program, agree with the package.

That samples the trusted parts together: the translator, the printer, the meaning given to NumPy's
operations, and the wiring.
"""

import math
import shutil
import subprocess
from functools import partial, reduce
from subprocess import PIPE
from typing import get_args

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import adaboost_reference as ab
from adaboost_reference._input.sample import Sample, distribution
from adaboost_reference._search import StumpSearch
from adaboost_reference._search.floors import error_floor
from adaboost_reference.bounds import training_bounds
from adaboost_reference.equations import TOLERANCE
from adaboost_reference.extensions import boost_m2, boost_real
from adaboost_reference.stump import every_cut, least_error_stump
from tests.oracles import numbered, run_graded_script, run_script
from tests.proofs.numeric import mp
from tests.proofs.pins import WRITTEN
from tests.properties.strategies import graded_scripts, scripts, tables, variants

etas = st.just(1.0) | st.floats(0.01, 2.5)
# The extracted model recomputes its weights, at a cost that is exponential in the rounds.
MODEL_ROUNDS = 4


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-9)


def compiled(build, suffix=""):
    build.compile(f"Extracted{suffix}")
    shutil.copy(WRITTEN / f"replay{suffix}.ml", build.folder)
    sources = f"model{suffix}.mli", f"model{suffix}.ml", f"replay{suffix}.ml"
    build.run("ocamlc", "-w", "-a", *sources, "-o", f"replay{suffix}")
    return build.folder / f"replay{suffix}"


def words(arguments):
    return " ".join(str(x) for argument in arguments for x in np.ravel(argument))


@pytest.fixture(scope="module")
def model(build):
    program = compiled(build)

    def run(*arguments):
        output = subprocess.check_output(program, input=words(arguments), encoding="utf-8")
        return [np.array(line.split(), dtype=float) for line in output.splitlines()]

    return run


@pytest.fixture(scope="module")
def model64(build):
    """The rounded definitions. They leave exp, log and the order of a sum to NumPy."""
    program = compiled(build, "64")
    by_numpy = {"exp": np.exp, "log": np.log, "sum": np.sum, "add": partial(reduce, np.add)}

    def run(*arguments):
        results = {}
        with subprocess.Popen(program, stdin=PIPE, stdout=PIPE, encoding="utf-8") as process:
            print(words(arguments), file=process.stdin, flush=True)
            for name, *numbers in map(str.split, process.stdout):
                values = np.array(numbers, dtype=float)
                if name in by_numpy:
                    print(by_numpy[name](values).item(), file=process.stdin, flush=True)
                else:
                    results[name] = values.tolist()
        return results

    return run


@given(script=st.integers(2, 4).flatmap(scripts), eta=etas, variant=variants)
@example(script=([0, 1, 1], [1, 1, 1], [[1, 1, 0], [0, 1, 1]]), eta=1.0, variant="samme")
@example(script=([0, 1, 1], [1, 1, 1], [[1, 1, 1], [1, 0, 0]]), eta=1.0, variant="samme")
@example(script=([0, 1, 1], [1, 1, 1], [[1, 1, 1], [1, 0, 0]]), eta=1.0, variant="m1")
@example(script=([0, 1, 1], [1, 1, 1], [[1, 1, 1], [1, 1, 1]]), eta=1.0, variant="m1")
@example(script=([0, 1, 1], [1, 1, 1], [[1, 1, 1], [1, 1, 1]]), eta=20.0, variant="samme")
@example(script=([0, 0], [1, 1], [[0, 0]]), eta=1.0, variant="samme")
def test_boost_predict_and_margins_are_the_proved_ones(model, script, eta, variant):
    y, w, y_hats = script
    y_hats = y_hats[:MODEL_ROUNDS]
    ensemble, _ = run_script(y, y_hats, sample_weight=w, eta=eta, variant=variant)
    guard_at = len(ensemble.alphas) if ensemble.stop == "precision" else -1
    sizes = len(y), len(set(y)), variant, eta, len(y_hats), guard_at

    results = model("boost", *sizes, np.divide(w, sum(w)), y, y_hats)

    (stop,), errors, alphas, bound, predictions, votes, margins = results
    X = numbered(y)
    assert ensemble.stop == get_args(ab.Stop)[int(stop)]
    assert ensemble.errors == close(errors)
    assert ensemble.alphas == close(alphas)
    assert ensemble.votes(X).ravel() == close(votes)
    assert ensemble.margins(X, y) == pytest.approx(margins, abs=1e-6)  # a tiny α magnifies rounding
    if ensemble.predictors:
        assert ensemble.predict(X).tolist() == predictions.tolist()
        assert training_bounds(ensemble)[-1:] == close(bound)


def near(number):
    """A number and the floats on either side of it, among which only rounding decides."""
    return st.integers(-6, 6).map(lambda steps: number + steps * math.ulp(number))


def assert_the_same_to_the_last_bit(model64, script, eta=1.0, variant="samme"):
    y, w, y_hats = script
    y_hats = y_hats[:MODEL_ROUNDS]
    ensemble, rounds = run_script(y, y_hats, sample_weight=w, eta=eta, variant=variant)
    guard_at = len(rounds) if ensemble.stop == "precision" else -1
    sizes = len(y), len(set(y)), variant, eta, len(y_hats), guard_at

    results = model64(*sizes, distribution(np.array(w, dtype=float)), y, y_hats)

    assert results["errors"] == ensemble.errors.tolist()
    assert results["alphas"] == ensemble.alphas.tolist()
    if rounds:
        assert results["weights"] == rounds[-1].next_weights.tolist()
        assert results["bound"] == [training_bounds(ensemble)[-1]]
        assert results["predictions"] == ensemble.predict(numbered(y)).tolist()


@settings(max_examples=60)
@given(script=st.integers(2, 4).flatmap(scripts), eta=etas, variant=variants)
@example(script=([0, 1, 1], [1, 1, 1], [[1, 1, 0], [0, 1, 1]]), eta=1.0, variant="samme")
@example(script=([0, 1, 1], [1, 1, 1], [[1, 1, 1], [1, 0, 0]]), eta=1.0, variant="samme")
def test_the_float64_run_is_the_proved_one_to_the_last_bit(model64, script, eta, variant):
    assert_the_same_to_the_last_bit(model64, script, eta, variant)


@settings(max_examples=20)
@given(near(1 - 2 * TOLERANCE) | near(1 + 2 * TOLERANCE))
def test_the_float64_stop_is_the_proved_one_at_the_end_of_the_tolerance(model64, weight):
    assert_the_same_to_the_last_bit(model64, ([0, 1], [1, weight], [[0, 0]]))


@settings(max_examples=20)
@given(near(2 / 3 * (1 + 2 * math.log(3) * TOLERANCE)))
def test_the_float64_vote_is_the_proved_one_at_the_end_of_the_tolerance(model64, weight):
    """At the weight 2/3 both rounds have α = log 3, and they disagree on the last two rows."""
    assert_the_same_to_the_last_bit(model64, ([0, 1, 1], [1, weight, 1], [[0, 0, 1], [0, 1, 0]]))


@given(table=tables())
def test_the_search_and_the_definition_of_the_best_stump_are_the_proved_ones(model, table):
    """The package's search runs with its accelerator, and the model's tries every cut."""
    X, y, w = table
    _, y = np.unique(y, return_inverse=True)
    w = ab.normalize([*w[:-1], w[-1] * (len(w) % 3 > 0)])  # some tables have a row with no weight
    stump, y_hat = StumpSearch(X, Sample(y, w))(w)

    results = model("search", len(y), y.max() + 1, X.shape[1], X.T, y, w)

    features, thresholds, searched, defined, answers = results
    assert every_cut(X, w > 0) == list(zip(features, thresholds, strict=True))
    assert stump == ab.Stump(*searched)
    assert least_error_stump(X, y, w) == ab.Stump(*defined)
    assert y_hat.tolist() == stump(X).tolist() == answers.tolist()


@settings(max_examples=30)
@given(data=st.data(), classes=st.integers(1, 5))
def test_the_accelerators_inequality_is_the_proved_one(model, data, classes):
    weights = data.draw(arrays(float, (3, classes, 2), elements=st.floats(0, 1), fill=st.nothing()))

    (floors,) = model("floor", classes, 2, weights)

    assert error_floor(*weights) == close(floors)


def assert_the_extension_agrees(model, name, ensemble, script, eta, smoothing=0.0):
    y, w, tables = script
    guard_at = len(ensemble.alphas) if ensemble.stop == "precision" else -1
    sizes = len(y), len(set(y)), eta, smoothing, len(tables), guard_at

    results = model(name, *sizes, np.divide(w, sum(w)), y, tables.transpose(0, 2, 1))

    errors, alphas, bound, predictions = results
    assert ensemble.errors == close(errors)
    assert ensemble.alphas == close(alphas)
    if ensemble.predictors:
        assert ensemble.predict(numbered(y)).tolist() == predictions.tolist()
        assert training_bounds(ensemble)[-1:] == close(bound)


@settings(max_examples=40)
@given(st.integers(2, 3).flatmap(graded_scripts), etas, st.booleans())
def test_boost_m2_and_its_prediction_are_the_proved_ones(model, script, eta, flipped):
    y, w, hs = script
    hs = 1 - hs[:2] if flipped else hs[:2]

    ensemble = run_graded_script(boost_m2, y, hs, sample_weight=w, eta=eta)

    assert_the_extension_agrees(model, "m2", ensemble, (y, w, hs), eta)


@settings(max_examples=40)
@given(graded_scripts(classes=2), etas, st.sampled_from([1e-6, 0.1]))
def test_boost_real_and_its_prediction_are_the_proved_ones(model, script, eta, smoothing):
    y, w, hs = script
    ps = np.stack([1 - hs[..., 1], hs[..., 1]], axis=-1)

    ensemble = run_graded_script(boost_real, y, ps, sample_weight=w, eta=eta, smoothing=smoothing)

    assert_the_extension_agrees(model, "real", ensemble, (y, w, ps), eta, smoothing)


@given(st.floats(-745, 709) | st.floats(-1, 1) | st.floats(-1e-15, 1e-15))
def test_numpys_exp_is_faithful_as_the_float64_theorems_assume(alpha):
    result = float(np.exp(alpha))

    assert math.nextafter(result, -math.inf) < mp.exp(alpha) < math.nextafter(result, math.inf)
