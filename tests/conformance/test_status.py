"""Status 0 is earned, and no advice or diagnosis leads away from a real fault."""

import json
import math

import numpy as np
import pytest

from adaboost_reference.conformance import check
from adaboost_reference.examples import EXAMPLES
from tests.conformance.port import in_turn, noisy_table, port, stumps

MINIMAL = {"format": 1, "y": [0, 1, 0], "rounds": [{"y_hat": [0, 0, 0], "alpha": math.log(2)}]}
LI_HANG = EXAMPLES["li-hang"]


def first_line(report):
    return str(report).splitlines()[0]


def test_a_minimal_run_conforms_and_is_told_what_was_not_checked():
    report = check(MINIMAL)
    assert (report.status, report.conforms, report.checked) == (0, True, ("α",))
    assert first_line(report).endswith(
        "Checked: α. Not checked: the update, the stumps, the stop, the vote."
    )


def test_a_vector_has_every_part_checked(all_vectors):
    line = first_line(check(all_vectors["li-hang"]))
    assert line.endswith("Checked: α, the update, the stumps, the stop, the vote.")


def test_stumps_count_as_checked_only_if_all_have_the_least_error():
    assert "the stumps" in check(MINIMAL | {"X": [[0], [1], [2]]}).checked
    assert "the stumps" not in check(MINIMAL | {"X": [[0], [1], [0]]}).checked


def test_the_two_decimal_key_of_the_ten_points_conforms(all_vectors):
    vector = json.loads(all_vectors["ten-points"])
    printed = zip(vector["rounds"], [0.30, 0.21, 0.14], [0.42, 0.65, 0.92], strict=True)
    rounds = [{"y_hat": kept["y_hat"], "r": r, "alpha": alpha} for kept, r, alpha in printed]
    assert check({"format": 1, "y": vector["y"], "rounds": rounds}, decimals=2).status == 0


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("prediction", "predictions"),
        ("preds", "predictions"),
        ("vector_id", "vector"),
        ("vectorId", "vector"),
        ("stop_reason", "stop"),
        ("sample_weights", "sample_weight"),
        ("x", "X"),
        ("X_train", "X"),
    ],
)
def test_a_key_that_is_nearly_a_known_one_gets_status_three(key, meant):
    report = check(MINIMAL | {key: 0})
    assert (report.status, report.conforms) == (3, False)
    assert f"the key '{key}' is unknown: add \"{meant}\"" in first_line(report)


@pytest.mark.parametrize("key", ["weights", "nextWeights", "next_weight"])
def test_so_does_such_a_key_in_a_round(key):
    report = check(MINIMAL | {"rounds": [MINIMAL["rounds"][0] | {key: 0}]})
    assert report.unchecked == (f"the key 'rounds[].{key}' is unknown: add \"next_weights\"",)


@pytest.mark.parametrize("lost", [{"vector": None}, {"id": "three-rows"}, {"case": "li-hang"}])
def test_a_vectors_id_that_is_null_or_under_another_key_gets_status_three(lost):
    report = check(MINIMAL | lost)
    assert report.status == 3
    assert 'write it as "vector"' in first_line(report)
    assert check(MINIMAL | {"id": [7], "algorithm": "samme", "stop": None}).status == 0


def test_a_key_that_turns_no_check_off_changes_nothing():
    own = dict.fromkeys(["notes", "version", "seed", "library", "data", "name", "comment"], 0)
    assert check(MINIMAL | own).status == 0
    assert check(MINIMAL | {"predictions": [0, 0, 0], "test_predictions": [1]}).status == 0


@pytest.mark.parametrize(
    ("name", "change", "advice"),
    [
        ("two-features", {"predictions": None}, 'add "predictions"'),
        ("chance", {"stop": None, "dropped": None}, 'add "stop"'),
        ("too-weak", {"stop": None, "dropped": None}, 'add "stop"'),
        ("chance", {"vector": None, "dropped": None}, 'add "dropped"'),
        ("li-hang", {"vector": {"id": "li_hang"}}, 'write "li-hang"'),
    ],
)
def test_a_run_that_lacks_what_it_is_to_show_gets_status_three(name, change, advice, all_vectors):
    report = check(json.loads(all_vectors[name]) | change)
    assert report.status == 3
    assert advice in first_line(report)


def test_a_vector_shows_a_stop_without_the_dropped_round(all_vectors):
    assert check(json.loads(all_vectors["chance"]) | {"dropped": None}).status == 0


def test_a_fault_outranks_status_three():
    assert check(MINIMAL | {"predictions": [1, 1, 1], "vector_id": "li-hang"}).status == 1


def skipping_the_last_row(rows, report, written=float):
    """A float64 port whose sum for r ends one row early."""
    X, y = noisy_table(rows)
    y[-1] = 1 - y[-1]  # so that the row is missed
    learner = stumps(X, y)
    w = np.full(rows, 1 / rows)
    rounds = []
    for _ in range(5):
        y_hat = learner(w)
        r = w[:-1] @ (y_hat != y)[:-1]
        numbers = {"r": written(r), "alpha": written(math.log((1 - r) / r))}
        rounds.append({"y_hat": y_hat} | {key: numbers[key] for key in ("alpha", *report)})
        w = w * np.where(y_hat != y, (1 - r) / r, 1)
        w /= w.sum()
    return {"format": 1, "y": y, "rounds": rounds}


@pytest.mark.parametrize("report", [(), ("r",)])
@pytest.mark.parametrize("rows", [500, 5000, 20_000])
def test_a_sum_that_skips_a_row_is_offered_no_option_and_conforms_with_none(rows, report):
    run = skipping_the_last_row(rows, report)
    assert check(run).status == 1
    assert "--" not in str(check(run))
    assert not any(check(run, tolerance=10.0**-power).conforms for power in (2, 4, 6))
    printed = skipping_the_last_row(rows, report, lambda number: round(number, 6))
    assert not check(printed, decimals=6, tolerance=1e-6).conforms


@pytest.mark.parametrize("slip", [3e-8, 1e-5, 3e-4])
def test_a_small_slip_in_float64_numbers_is_offered_no_option(slip):
    run = port(LI_HANG.y, stumps(LI_HANG.X, LI_HANG.y), 3)
    run["rounds"][2]["alpha"] += slip
    assert (check(run).status, check(run).remarks) == (1, ())


@pytest.mark.parametrize(
    ("written", "option"),
    [
        (float, "--tolerance 1e-6"),
        (lambda x: float(str(x)), "--tolerance 1e-6"),
        (lambda x: float(f"{x:.9g}"), "--tolerance 1e-6"),
        (lambda x: float(f"{x:.4f}"), "--decimals 4"),
    ],
    ids=["widened", "shortest", "nine digits", "four decimals"],
)
def test_float32_numbers_are_offered_their_option_however_they_are_printed(written, option):
    X, y = noisy_table(70)
    run = port(y, stumps(X, y), 10, dtype=np.float32, report=())
    run["rounds"] = [kept | {"alpha": written(kept["alpha"])} for kept in run["rounds"]]
    assert check(run).remarks[0] == f"with {option} the rounds pass"


def clamped(y, y_hats, clamp_r=float, clamp_alpha=float, share=1):
    w = np.ones(len(y))
    rounds = []
    for y_hat in y_hats:
        missed = np.not_equal(y_hat, y)
        r = clamp_r(w[missed].sum() / w.sum())
        alpha = clamp_alpha(share * math.log((1 - r) / r))
        w[missed] *= math.exp(alpha / share)
        rounds.append({"y_hat": y_hat, "alpha": alpha})
    return {"format": 1, "y": y, "rounds": rounds}


EIGHT = np.arange(8) % 2
ONE_MISS_EACH = [EIGHT ^ (np.arange(8) == row) for row in range(3)]


@pytest.mark.parametrize("share", [1, 0.5])
@pytest.mark.parametrize(
    ("y_hats", "clamp", "cause", "odds"),
    [
        ([ONE_MISS_EACH[0]] * 2, {"clamp_r": lambda r: min(r, 0.499)}, "r is capped at 0.499", 1),
        (ONE_MISS_EACH, {"clamp_r": lambda r: max(r, 1 / 16)}, "r has a floor at 0.0625", 25),
        (ONE_MISS_EACH, {"clamp_alpha": lambda a: min(a, 1.5)}, "α is clipped at 1.5", None),
    ],
)
def test_a_clamp_is_named_with_the_true_alpha(y_hats, clamp, cause, odds, share):
    fault = check(clamped(EIGHT, y_hats, share=share, **clamp)).fault
    assert fault.causes == (cause,)
    assert not any("multiplied" in fact for fact in fault.measurements)
    true_odds = odds or (7 if share == 1 else 25)
    assert fault.expected == pytest.approx(share * math.log(true_odds), abs=1e-12)


def test_a_right_update_is_not_blamed_for_a_wrong_alpha():
    run = port(EIGHT, in_turn(ONE_MISS_EACH), 3, report=())
    run["rounds"][2]["alpha"] += 0.123
    report = check(run)
    assert report.fault.place == "round 3, alpha"
    assert "multiplied" not in str(report)


def test_a_run_with_no_round_and_no_reason_gets_status_three():
    assert 'add "dropped"' in first_line(check(MINIMAL | {"rounds": [], "predictions": [0] * 3}))


def test_a_large_run_that_passes_only_by_rounding_its_weights_has_to_show_them():
    X, y = noisy_table(100)
    options = {"decimals": 6, "habit": "every step"}
    report = check(port(y, stumps(X, y), 4, report=("r",), **options), decimals=6)
    assert report.status == 3
    assert report.unchecked[0].endswith('add "next_weights"')
    assert check(port(y, stumps(X, y), 4, **options), decimals=6).status == 0
