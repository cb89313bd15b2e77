"""No right run is accused: not for its convention, its rounding, its ties or its underflow."""

import json
import math
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaboost_reference import StoppedEarlyWarning
from adaboost_reference.conformance import check, record
from adaboost_reference.examples import EXAMPLES
from tests.conformance.port import in_turn, noisy_table, port, stumps
from tests.oracles import precise_replay, run_script
from tests.properties.strategies import any_values, etas, ordinary_weights, scripts, tables

variants = st.sampled_from(["samme", "m1"])
wild_weights = ordinary_weights | st.integers(-320, 308).map(lambda power: 10.0**power)
wild_etas = etas | st.sampled_from([1e-9, 10.0, 50.0, 1000.0])
LI_HANG = EXAMPLES["li-hang"]


@settings(max_examples=60)
@given(tables(any_values, weights=wild_weights), wild_etas, variants)
def test_whatever_record_writes_conforms_with_least_error_stumps(table, eta, variant):
    X, y, w = table
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", StoppedEarlyWarning)
        report = check(record(X, y, rounds=12, eta=eta, variant=variant, sample_weight=w))
    assert (report.status, report.remarks) == (0, ())


@settings(max_examples=60)
@given(scripts(2, wild_weights) | scripts(3, wild_weights), wild_etas, variants)
def test_the_loop_conforms_with_any_learner_and_any_ending(script, eta, variant):
    y, w, y_hats = script
    options = {"eta": eta, "variant": variant, "sample_weight": w}
    ensemble, rounds = run_script(y, y_hats, **options)
    run = {"format": 1, "y": y, "stop": ensemble.stop, **options}
    run["rounds"] = [{"y_hat": p.y_hat, "alpha": p.alpha} for p in rounds]
    run["predictions"] = ensemble.predict([[row] for row in range(len(y))])
    if ensemble.stop not in ("rounds", "perfect"):
        run["dropped"] = y_hats[len(rounds)]
    assert check(run).fault is None


@settings(max_examples=60)
@given(
    scripts(2) | scripts(3),
    st.floats(0.05, 1.3),
    variants,
    st.sampled_from(["geron", "signs", "beta"]),
    st.booleans(),
    st.sets(st.sampled_from(["r", "next_weights"])),
)
def test_an_independent_port_conforms_in_every_form(script, eta, variant, form, normalize, report):
    y, w, y_hats = script
    options = {"variant": variant, "form": form, "normalize": normalize, "report": report}
    run = port(y, in_turn(y_hats), len(y_hats), eta=eta, sample_weight=w, **options)
    assert check(run).fault is None


@settings(max_examples=40)
@given(scripts(2, wild_weights), etas)
def test_a_high_precision_run_conforms_beyond_the_range_of_float64(script, eta):
    y, w, y_hats = script
    rounds = []
    for y_hat, values in zip(y_hats, precise_replay(y, y_hats, eta, 2, w), strict=True):
        rounds.append(dict(zip(("r", "alpha", "next_weights"), values, strict=True), y_hat=y_hat))
        if math.isinf(rounds[-1]["alpha"]):
            break
    run = {"format": 1, "eta": eta, "y": y, "sample_weight": w, "rounds": rounds}
    assert check(run).fault is None


@pytest.mark.parametrize(
    ("options", "words"),
    [({"form": "signs"}, "as in the ±1 convention"), ({"normalize": False}, "do not sum to 1")],
)
def test_another_convention_conforms_and_is_told_so(options, words):
    report = check(port(LI_HANG.y, stumps(LI_HANG.X, LI_HANG.y), 3, **options))
    (remark,) = report.remarks
    assert report.conforms
    assert words in remark


@pytest.mark.parametrize("report", [(), ("r", "next_weights")])
def test_a_long_float32_run_needs_its_tolerance_and_is_told_so(report):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]  # the first row underflows
    run = port(y, stumps(X, y), 1000, dtype=np.float32, report=report)
    assert len(run["rounds"]) == 1000
    assert check(run, tolerance=1e-5).conforms
    assert check(run).remarks[0].startswith("with --tolerance 1e-")


def test_six_significant_digits_are_advised_a_tolerance_and_not_a_number_of_decimals():
    X, y = noisy_table(70)
    run = port(y, stumps(X, y), 10, eta=0.02, report=("r",))
    run["rounds"] = [p | {k: float(f"{p[k]:g}") for k in ("r", "alpha")} for p in run["rounds"]]
    assert check(run).remarks[0].startswith("with --tolerance 1e-")
    assert check(run).remarks[0].endswith("the rounds pass")


def test_rounded_weights_after_a_perfect_round_are_advised_their_decimals_and_get_no_cause():
    report = check(port([0, 1, 1], in_turn([[0, 1, 1]]), 1, sample_weight=[1, 2, 4], decimals=3))
    assert (report.fault.causes, report.remarks) == ((), ("with --decimals 3 the rounds pass",))


def test_a_plain_float32_sum_over_many_rows_conforms():
    y = np.arange(3000) % 2
    run = port(y, in_turn([y ^ (np.arange(3000) < 900)]), 1, dtype=np.float32)
    assert abs(run["rounds"][0]["r"] / 0.3 - 1) > 2e-5
    assert check(run, tolerance=1e-5).conforms


def test_the_float32_tolerance_still_finds_a_late_slip():
    X, y = noisy_table(50)
    run = port(y, stumps(X, y), 200, dtype=np.float32, report=())
    run["rounds"][-1]["alpha"] += 0.02
    assert check(run, tolerance=1e-5).fault.round == 200


def li_hang(*alphas):
    y_hats = [[1] * 3 + [-1] * 7, [1] * 9 + [-1], [-1] * 6 + [1] * 4]
    rounds = [{"y_hat": y_hat, "alpha": a} for y_hat, a in zip(y_hats, alphas, strict=True)]
    return {"format": 1, "y": LI_HANG.y, "rounds": rounds}


@pytest.mark.parametrize("last", [0.7514, 0.7520])
def test_li_hangs_printed_alphas_conform_to_four_decimals_as_do_the_exact_ones(last):
    run = li_hang(0.4236, 0.6496, last)
    assert check(run, decimals=4).conforms
    report = check(run)
    assert (report.fault.expected, report.fault.causes) == (pytest.approx(math.log(7 / 3) / 2), ())
    assert report.remarks[0] == "with --decimals 4 the rounds pass"


def test_hand_work_may_mix_rounded_weights_with_exact_errors():
    run = li_hang(0.4236, 0.6496, 0.7514)
    for played, r in zip(run["rounds"], [0.3, 0.2143, 0.1820], strict=True):
        played["r"] = r
    assert "cause" not in str(check(run, decimals=4))
    run["rounds"][0]["next_weights"] = [0.0715] * 6 + [0.1666] * 3 + [0.0715]
    run["rounds"][1]["next_weights"] = [0.0455] * 3 + [0.1667] * 3 + [0.1060] * 3 + [0.0455]
    assert check(run, decimals=4).conforms


def test_four_decimals_do_not_excuse_swapped_digits():
    assert check(li_hang(0.4263, 0.6496, 0.7514), decimals=4).fault.round == 1
    assert check(li_hang(0.4236, 0.6946, 0.7514), decimals=4).fault.round == 2
    run = li_hang(0.4236, 0.6496, 0.7541)
    run["rounds"][2]["r"] = 0.1820
    assert check(run, decimals=4).fault.round == 3


@pytest.mark.parametrize("report", [(), ("r",), ("r", "next_weights")])
@pytest.mark.parametrize("decimals", [3, 4])
@pytest.mark.parametrize("form", ["geron", "signs"])
def test_hand_work_that_carries_its_rounding_conforms(form, decimals, report):
    for example in EXAMPLES.values():
        options = {"form": form, "decimals": decimals, "report": report}
        run = port(example.y, stumps(example.X, example.y), 3, **options)
        assert check(run, decimals=decimals).fault is None


def test_a_run_rounded_only_for_print_is_held_to_one_unit_though_its_weights_print_as_zero():
    X, y = noisy_table(3000)
    run = port(y, stumps(X, y), 30, decimals=3, habit="print")
    report = check(run, decimals=3)
    assert np.median(run["rounds"][0]["next_weights"]) == 0
    assert report.status == 3  # one row in 3,000 could be left out of three decimals
    assert report.allowance == pytest.approx(0.001, rel=1e-3)


def test_rounding_that_moves_alpha_far_is_no_fault_and_the_first_line_says_how_little_that_means():
    run = port(LI_HANG.y, stumps(LI_HANG.X, LI_HANG.y), 3, decimals=2, report=())
    assert run["rounds"][2]["alpha"] == 1.66  # and the true α is ln 4.5 = 1.50
    report = check(run, decimals=2)
    assert report.status == 3
    assert "too coarse in 3 of the rounds" in str(report).splitlines()[0]


@pytest.mark.parametrize("variant", ["samme", "m1"])
@pytest.mark.parametrize("alpha", [-4.4e-16, 0, 2.2e-16])
def test_a_round_kept_at_chance_conforms_with_a_remark_and_either_class_wins(alpha, variant):
    run = {"format": 1, "variant": variant, "y": [0, 1] * 6, "predictions": [0, 1] * 6}
    report = check(run | {"rounds": [{"y_hat": [0] * 12, "alpha": alpha}] * 2})
    assert report.conforms
    assert "round 1 is at chance level" in report.remarks[0]


@pytest.mark.parametrize("label", [0, 1])
def test_either_class_may_win_a_tied_vote(label):
    run = port([0, 1, 0], in_turn([[0, 0, 0], [0, 1, 1]]), 2, sample_weight=[3, 2, 3])
    assert [played["alpha"] for played in run["rounds"]] == pytest.approx([math.log(3)] * 2)
    assert check(run | {"predictions": [0, label, label]}).conforms


def test_a_predictor_that_is_not_the_best_stump_gets_a_remark_and_conforms(all_vectors):
    vector = json.loads(all_vectors["least-error"])
    for y_hat, remark in [
        ([0] * 10, "is not a least-error stump in 1 of 1 rounds, first in round 1: r = 0.3"),
        (vector["y"], "is not a least-error stump in 1 of 1 rounds, first in round 1: r = 0"),
    ]:
        report = check(port(vector["y"], in_turn([y_hat]), 1) | {"X": vector["X"]})
        assert report.conforms
        assert report.remarks == (f"the predictor {remark}, and the best stump has 0.2",)


def test_a_stump_that_ties_with_the_best_gets_no_remark():
    assert check(port([0, 1, 0], in_turn([[1, 1, 0]]), 1) | {"X": [[0], [1], [2]]}).remarks == ()


@pytest.mark.parametrize("name", ["li-hang", "ten-points"])
def test_hand_work_may_go_on_from_weights_with_a_single_digit(name):
    example = EXAMPLES[name]
    run = port(example.y, stumps(example.X, example.y), 10, decimals=2)
    assert min(run["rounds"][-2]["next_weights"]) < 0.1
    assert check(run, decimals=2).fault is None
    run["rounds"][-1]["r"] += 0.05
    assert check(run, decimals=2).fault.quantity == "r"
