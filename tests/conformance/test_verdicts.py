"""What makes a verdict trustworthy, sampled over right and faulty ports of 5 to 5,000 rows."""

import itertools
import math

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from adaboost_reference.conformance import check
from tests.conformance.port import CAUSES, HABITS, in_turn, noisy_table, port, stumps

OPTIONAL = ("r", "next_weights")
ONE_SIDED = ("halved", "two-sided", "half exponent", "ensemble score")  # made in Géron's form


@st.composite
def ports(draw, mistakes):
    """A port's run, its mistake, how it was made, and the options that its rounding calls for."""
    rows = draw(st.sampled_from([5, 8, 10, 20, 60, 200, 1000, 5000]))
    X, y = noisy_table(rows, classes=draw(st.integers(2, 3)), seed=draw(st.integers(0, 99)))
    mistake = draw(st.sampled_from(mistakes))
    forms = ["geron"] if mistake in ONE_SIDED else ["geron", "signs", "beta"]
    algorithm = {
        "eta": draw(st.sampled_from([1.0, 0.1, 0.5, 1.5])),
        "variant": draw(st.sampled_from(["samme", "m1"])),
        "form": draw(st.sampled_from(forms)),
        "sample_weight": draw(st.sampled_from([None, 1 + np.arange(rows) % 4])),
    }
    arithmetic = {"divides": draw(st.booleans())}
    options = {}
    habit = draw(st.sampled_from([*HABITS, "float32", "float64"]))
    if habit == "float32":
        arithmetic["dtype"] = np.float32
        options["tolerance"] = draw(st.sampled_from([1e-6, 1e-5]))
    elif habit != "float64":
        # Weights that are rounded must keep a digit.
        least = max(2, math.ceil(math.log10(2 * rows))) if "weights" in HABITS[habit] else 2
        options["decimals"] = draw(st.integers(least, 7))
        truncates = habit != "products too" and draw(st.booleans())
        arithmetic |= {"habit": habit, "truncates": truncates, **options}
    run = port(y, stumps(X, y), draw(st.integers(1, 8)), mistake, **algorithm, **arithmetic)
    return run, mistake, algorithm, options


def with_only(run, keys):
    kept = ("y_hat", "alpha", *keys)
    return run | {"rounds": [{key: played[key] for key in kept} for played in run["rounds"]]}


@settings(max_examples=100)
@given(ports([None]), st.sets(st.sampled_from(OPTIONAL)))
def test_a_right_run_conforms_however_it_was_rounded(made, keys):
    run, _, _, options = made
    assert check(with_only(run, keys), **options).fault is None


@settings(max_examples=30)
@given(ports([None]))
def test_a_right_run_without_its_option_is_advised_one_and_is_given_no_cause(made):
    report = check(made[0])
    assert "cause" not in str(report)
    assert report.conforms or "the rounds pass" in report.remarks[0]


@settings(max_examples=50)
@given(ports([None, *CAUSES]), st.data())
def test_more_evidence_never_turns_a_failure_into_a_pass(made, data):
    run, _, _, options = made
    if run["rounds"]:  # a slip of about the size of the rounding, so that some passes are narrow
        played = data.draw(st.sampled_from(run["rounds"]))
        unit = 10.0 ** -options.get("decimals", 5 if options else 9)
        played[data.draw(st.sampled_from(["alpha", "r"]))] += unit * data.draw(st.integers(-9, 9))

    evidence = [set(keys) for size in range(3) for keys in itertools.combinations(OPTIONAL, size)]
    passes = [check(with_only(run, keys), **options).fault is None for keys in evidence]
    for less, more in itertools.product(range(len(evidence)), repeat=2):
        if evidence[less] < evidence[more]:
            assert passes[less] or not passes[more]
    if passes[-1] and len(run["rounds"]) > 1:
        shorter = {"rounds": run["rounds"][:-1], "stop": None, "dropped": None, "predictions": None}
        assert check(run | shorter, **options).fault is None


@settings(max_examples=80)
@given(ports(list(CAUSES)), st.sets(st.sampled_from(OPTIONAL)))
def test_a_planted_mistake_gets_its_own_cause_or_none_and_no_pass_hides_it(made, keys):
    run, mistake, algorithm, options = made
    report = check(with_only(run, keys), **options)
    if report.fault is not None:
        causes = [cause for cause in report.fault.causes if "perfect predictor" not in cause]
        assert not causes or any(CAUSES[mistake] in cause for cause in causes)
    elif report.conforms and "the update" in report.checked:
        y_hats = [played["y_hat"] for played in run["rounds"]]
        right = port(run["y"], in_turn(y_hats), len(y_hats), **algorithm)
        for found, expected in zip(run["rounds"], right["rounds"], strict=False):
            assert np.isclose(found["alpha"], expected["alpha"], rtol=0.05, atol=0.03)
