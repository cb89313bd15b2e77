"""Each known mistake, planted in an independent port, is caught and named at the right round."""

import copy
import json
import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaboost_reference.conformance import check, diagnosis, final_vote
from tests.conformance.port import CAUSES, in_turn, noisy_table, port, stumps
from tests.properties.strategies import lists, scripts

# The switch in the port: the vector that catches it, and the round it shows in.
PLANTED = {
    "halved": ("li-hang", 1),
    "two-sided": ("li-hang", 1),
    "upside down": ("three-rows", 1),
    "raises correct": ("harrington", 1),
    "ensemble label": ("ten-points", 3),
    "ensemble score": ("ten-points", 2),
    "unweighted": ("samme", 2),
    "never normalised": ("eta-0.1", 2),
    "log2": ("three-rows", 1),
    "log10": ("three-rows", 1),
    "no eta": ("eta-0.1", 1),
    "no log(K - 1)": ("samme", 1),
    "absent class": ("zero-weight", 1),
    "keeps negative": ("too-weak", 2),
    "constant": ("perfect-late", 2),
    "clipped": ("perfect-late", 2),
    "floor": ("tiny-weight", 1),
    "log K": ("samme", 1),
    "eta outside": ("samme-eta-0.5", 1),
    "no flip": ("above-half", 1),
    "half exponent": ("li-hang", 1),
    "no update": ("li-hang", 1),
    "epsilon": ("li-hang", 1),
    "labels 0 and 1": ("li-hang", 1),
}
WORDS = CAUSES | {
    "absent class": "class that has no weight",
    "keeps negative": "negative α is kept",
    "constant": "gets a finite α",
    "clipped": "has a floor",
    "floor": "floor at float64's epsilon",
    "no flip": "with two classes that round is kept",
}
LI_HANG = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
LI_HANG_STUMPS = [[1] * 3 + [-1] * 7, [1] * 9 + [-1], [-1] * 6 + [1] * 4]


def port_on(vector, mistake=None, **options):
    y_hats = [played["y_hat"] for played in vector["rounds"]]
    y_hats += [vector["dropped"]] if "dropped" in vector else []
    options |= {key: vector.get(key) for key in ("eta", "variant", "sample_weight")}
    return port(vector["y"], in_turn(y_hats), vector["vector"]["max_rounds"], mistake, **options)


def first_difference(run, other, rtol=1e-9):
    """The first round in which two runs differ, found without the checker."""

    def value(played, key):
        return np.float64(played[key]) / (np.sum(played[key]) if key == "next_weights" else 1)

    for number, (a, b) in enumerate(zip(run["rounds"], other["rounds"], strict=False), 1):
        if not all(np.allclose(value(a, key), value(b, key), rtol=rtol, atol=0) for key in a):
            return number
    lengths = len(run["rounds"]), len(other["rounds"])
    return None if lengths[0] == lengths[1] else min(lengths) + 1


@pytest.mark.parametrize("mistake", PLANTED)
def test_a_vector_catches_the_mistake_and_the_checker_names_it_in_that_round(mistake, all_vectors):
    name, number = PLANTED[mistake]
    vector = json.loads(all_vectors[name])
    assert first_difference(port_on(vector), vector) is None
    assert check(port_on(vector)).conforms

    wrong = port_on(vector, mistake)
    fault = check(wrong).fault
    assert first_difference(wrong, vector) == fault.round == number
    (cause,) = fault.causes
    assert WORDS[mistake] in cause


@pytest.mark.parametrize("report", [(), ("r", "next_weights")])
@pytest.mark.parametrize(
    ("mistake", "form"),
    [("halved", "geron"), ("two-sided", "geron")]
    + [(mistake, form) for mistake in list(PLANTED)[2:12] for form in ("geron", "signs")],
)
def test_a_mistake_is_named_on_other_data_even_from_the_alphas_alone(mistake, form, report):
    X, y = noisy_table(30, classes=3)
    options = {"eta": 0.7, "form": form, "report": report}
    wrong = port(y, stumps(X, y), 6, mistake, **options)
    right = port(y, in_turn([played["y_hat"] for played in wrong["rounds"]]), 6, **options)
    fault = check(wrong).fault
    assert fault.round == first_difference(wrong, right)
    assert any(WORDS[mistake] in cause for cause in fault.causes)


@pytest.fixture
def run():
    X, y = noisy_table(20)
    return port(y, stumps(X, y), 9)


@pytest.mark.parametrize("key", ["r", "alpha", "next_weights"])
def test_one_number_off_in_the_seventh_digit_is_found(run, key):
    played = run["rounds"][6]
    right = copy.copy(played[key])
    played[key] = right * (1 + 1e-7 * (np.arange(20) == 4 if key == "next_weights" else 1))
    fault = check(run).fault
    assert (fault.round, fault.quantity) == (7, key + "[4]" * (key == "next_weights"))
    assert fault.expected == pytest.approx(right[4] if key == "next_weights" else right, rel=1e-12)
    assert f"round 7, {fault.quantity}\n  expected  {fault.expected:.14g}" in str(check(run))


def test_an_expected_weight_on_the_runs_own_scale_is_explained():
    played = {"y_hat": [0, 0, 0], "alpha": math.log(2), "next_weights": [0.25, 0.5, 0.3]}
    report = check({"format": 1, "y": [0, 1, 0], "rounds": [played]})
    assert report.fault.quantity.startswith("next_weights")
    assert "next_weights do not sum to 1" in str(report)


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf, -0.1, 1e308])
@pytest.mark.parametrize("key", ["r", "alpha", "next_weights"])
def test_a_wild_number_never_passes(run, key, value):
    run["rounds"][-1][key] = [value] * 19 + [1] if key == "next_weights" else value
    assert check(run).fault.round == 9


@settings(max_examples=40)
@given(scripts(2) | scripts(3), st.sampled_from([None, 4]), st.data())
def test_any_numbers_at_all_get_a_report_and_no_exception(script, decimals, data):
    y, w, y_hats = script
    numbers = st.floats() | st.floats(0, 1)
    run = port(y, in_turn(y_hats), len(y_hats), sample_weight=w)
    played = {"y_hat": y_hats[-1], "alpha": data.draw(numbers), "r": data.draw(st.none() | numbers)}
    played["next_weights"] = data.draw(st.none() | lists(numbers, len(y)))
    run["rounds"].insert(data.draw(st.integers(0, len(run["rounds"]))), played)
    report = check(run | {"X": [[label] for label in y]}, decimals=decimals)
    verdicts = {0: "Conforms: ", 1: "Does not conform: ", 3: "Not fully checked: "}
    assert str(report).startswith(verdicts[report.status])


def test_weights_that_are_all_zero_do_not_pass(run):
    run["rounds"][-1]["next_weights"] = [0] * 20
    assert check(run).fault.round == 9


def test_a_change_of_convention_midway_does_not_pass(run):
    run["rounds"][4]["alpha"] /= 2
    assert check(run).fault.round == 5


@pytest.mark.parametrize("form", ["geron", "signs"])
def test_an_undeclared_eta_is_offered_but_never_assumed(form):
    X, y = noisy_table(20)
    fault = check(port(y, stumps(X, y), 5, eta=0.3, form=form) | {"eta": 1}).fault
    assert (fault.round, fault.causes) == (1, ('the run has η = 0.3, but its "eta" is 1',))


def test_an_unknown_mistake_gets_no_cause(run):
    run["rounds"][3]["alpha"] += 0.123
    assert check(run).fault.causes == ()


@pytest.mark.parametrize(
    ("light", "odds"),
    [
        (2 / 99, lambda r: (1 - r) / (r + 1e-10)),  # r = 0.01
        (1e-30, lambda r: (1 - r) / (r + 1e-10)),
        (1e-30, lambda r: (1 - r) / max(r, 1e-16)),  # the vector tiny-weight
    ],
    ids=["epsilon", "epsilon beside a tiny r", "floor"],
)
@pytest.mark.parametrize("share", [1, 0.5])
def test_an_epsilon_or_a_floor_is_named_and_not_taken_for_a_learning_rate(light, odds, share):
    alpha = share * math.log(odds(light / (2 + light)))
    run = {"format": 1, "y": [0, 1, 0], "sample_weight": [1, 1, light]}
    fault = check(run | {"rounds": [{"y_hat": [0, 1, 1], "alpha": alpha}]}).fault
    assert fault.causes == (diagnosis.EPSILON,)
    assert f"{share * math.log(2 / light):.11f}"[:-1] in str(fault)


def test_a_mistake_that_fits_only_the_first_round_is_not_named():
    rounds = [{"y_hat": y_hat, "alpha": 1} for y_hat in ([0, 0, 0], [0, 1, 1], [1, 1, 0])]
    fault = check({"format": 1, "y": [0, 1, 0], "rounds": rounds}).fault
    assert (fault.place, fault.causes) == ("round 1, alpha", ())


def test_a_mistake_that_fits_one_coarse_number_is_not_named():
    run = {"format": 1, "y": [0, 1, 0], "rounds": [{"y_hat": [0, 0, 0], "alpha": 1.0}]}
    assert check(run, decimals=2).fault.causes == ()
    assert "base 2" in check(run, decimals=5).fault.causes[0]


def test_without_a_cause_the_r_that_alpha_implies_is_given_in_both_conventions():
    rounds = [{"y_hat": [1] * 4 + [-1] * 6, "alpha": math.log(7 / 3) / 2}]
    fault = check({"format": 1, "y": LI_HANG, "rounds": rounds}).fault
    full, half = fault.measurements
    assert fault.causes == ()
    assert "this α belongs to r = 0.3, and these predictions have 0.4" in half
    assert "whose α is 0.40546" in full
    assert "whose α is 0.20273" in half


def test_without_a_cause_the_factor_that_the_missed_rows_got_is_given():
    first = {"y_hat": [0] * 4, "alpha": math.log(3)}
    run = {"format": 1, "y": [0, 1, 0, 0]}
    by_weights = [first | {"next_weights": [0.2, 0.4, 0.2, 0.2]}]
    fault = check(run | {"rounds": by_weights}).fault
    assert fault.causes == ()
    assert re.search(r"multiplied by 2\b.* asks for 3$", fault.measurements[-1])


def test_a_wrong_weight_is_given_on_the_runs_own_scale():
    rounds = [{"y_hat": [0] * 4, "alpha": math.log(3), "next_weights": [20, 20, 10, 10]}]
    fault = check({"format": 1, "y": [0, 1, 0, 0], "rounds": rounds}).fault
    assert (fault.quantity, fault.expected) == ("next_weights[0]", pytest.approx(10))


@pytest.mark.parametrize(("rows", "decimals"), [(20, 2), (200, 3)])
def test_coarse_weights_do_not_hide_a_wrong_update(rows, decimals):
    y = np.arange(rows) % 2
    y_hats = [y ^ ((np.arange(rows) + shift) % 20 < 6) for shift in (0, 4, 11)]
    options = {"decimals": decimals, "habit": "print"}
    assert check(port(y, in_turn(y_hats), 3, **options), decimals=decimals).conforms
    fault = check(port(y, in_turn(y_hats), 3, "half exponent", **options), decimals=decimals).fault
    assert fault.round <= 2
    assert "exp(α/2)" in fault.causes[0]


def test_a_pass_that_rounded_weights_could_explain_says_so_first_and_names_the_mistake():
    X, y = noisy_table(600)
    run = port(y, stumps(X, y), 6, "half exponent", decimals=4, habit="print", report=("r",))
    first_line = str(check(run, decimals=4)).splitlines()[0]
    assert first_line.startswith("Not fully checked")
    assert "if the weights are not rounded, the first fault is round 2, r" in first_line
    assert "exp(α/2)" in first_line


def test_rounding_in_round_one_does_not_hide_a_later_mistake_or_its_cause():
    run = port(LI_HANG, in_turn(LI_HANG_STUMPS), 3, "two-sided", dtype=np.float32, report=())
    report = check(run)
    assert (report.fault.round, report.fault.causes) == (1, ())
    assert "the first fault is round 2, alpha (likely cause: the full α" in report.remarks[0]


def test_a_late_slip_in_a_long_printed_run_is_found_or_the_first_line_says_it_could_hide():
    X, y = noisy_table(200)
    run = port(y, stumps(X, y), 100, decimals=6, habit="print", report=())
    assert "Conforms: 100 rounds, allowing each α at most ±1e-06." in str(check(run, decimals=6))
    run["rounds"][-1]["alpha"] *= 1.3
    assert not check(run, decimals=6).conforms


@pytest.mark.parametrize("spelling", ["null", "NaN", "-nan", '"NaN"'])
def test_a_port_that_reaches_nan_gets_its_first_wrong_number_and_its_cause(spelling):
    run = port(LI_HANG, in_turn(LI_HANG_STUMPS), 13, "two-sided", report=())
    run["rounds"] += [{"y_hat": LI_HANG_STUMPS[1], "alpha": math.inf}]
    run["rounds"] += [{"y_hat": [0] * 10, "alpha": math.nan, "next_weights": [math.nan] * 10}]
    text = json.dumps(run, default=np.ndarray.tolist).replace("NaN", spelling)
    fault = check(text).fault
    assert fault.place == "round 2, alpha"
    assert [CAUSES["two-sided"] in cause for cause in fault.causes] == [True]


@pytest.mark.parametrize("label", [0, None, "1"])
def test_a_stray_label_is_a_fault_in_its_own_round_and_hides_no_earlier_one(label):
    run = port(LI_HANG, in_turn(LI_HANG_STUMPS), 3)
    run["rounds"][2]["y_hat"] = [1, label] + [1] * 8
    assert (check(run).fault.place, check(run).fault.found) == ("round 3, y_hat[1]", label)
    run["rounds"][1]["r"] = 0.25
    assert check(run).fault.place == "round 2, r"


@pytest.mark.parametrize(
    ("vote", "cause"),
    [
        (lambda alphas, y_hats: -np.sign(alphas @ y_hats), final_vote.INVERTED),
        (lambda alphas, y_hats: np.sign(y_hats.sum(axis=0)), final_vote.UNWEIGHTED),
        (lambda alphas, y_hats: y_hats[-1], final_vote.LAST_ALONE),
    ],
)
def test_a_wrong_vote_gets_its_cause(vote, cause):
    X, y = noisy_table(60)
    run = port(2 * y - 1, stumps(X, 2 * y - 1), 6, form="signs")
    alphas, y_hats = (np.array([p[key] for p in run["rounds"]]) for key in ("alpha", "y_hat"))
    assert check(run | {"predictions": vote(alphas, y_hats)}).fault.causes == (cause,)


def test_one_wrong_prediction_gets_no_cause(run):
    run["predictions"][3] ^= 1
    assert (check(run).fault.place, check(run).fault.causes) == ("predictions[3]", ())


def test_the_sign_of_a_tied_vote_is_named():
    run = port([-1, 1, -1], in_turn([[-1, -1, -1], [-1, 1, 1]]), 2, sample_weight=[3, 2, 3])
    fault = check(run | {"predictions": [-1, 0, 0]}).fault
    assert (fault.place, fault.causes) == ("predictions[1]", (final_vote.SIGN_OF_ZERO,))


@pytest.mark.parametrize("name", ["lost-row-returns", "lost-row-looks-perfect"])
def test_a_plain_float64_port_that_loses_a_row_is_caught(name, all_vectors):
    vector = json.loads(all_vectors[name])
    wrong = port_on(vector, report=("r",))
    fault = check(wrong).fault
    assert fault.causes == ()
    assert any("underflows" in fact for fact in fault.measurements)
    # The checker allows for the rounding of every earlier round, so it may object a little later.
    assert first_difference(wrong, vector) <= fault.round <= first_difference(wrong, vector, 1e-5)


@pytest.mark.parametrize(
    ("name", "change", "where"),
    [
        ("li-hang", {"stop": "perfect"}, (4, "stop")),
        ("li-hang", {"stop": "too_weak"}, (4, "stop")),
        ("li-hang", {"stop": "chance", "dropped": [1] * 10}, (4, "stop")),
        ("li-hang", {"stop": "precision", "dropped": [1] * 10}, (4, "stop")),
        ("li-hang", {"stop": None, "dropped": [-1] * 10}, (4, "stop")),
        ("above-half-m1", {"variant": "samme"}, (1, "stop")),
        ("many-classes-m1", {"variant": "samme"}, (1, "stop")),
        ("chance", {"stop": "too_weak"}, (1, "stop")),
        ("too-weak", {"stop": "chance"}, (2, "stop")),
        ("too-weak", {"stop": "rounds"}, (2, "stop")),
        ("perfect-late", {"stop": "rounds"}, (2, "stop")),
        ("perfect-late", {"dropped": [0] * 6}, (3, "stop")),
        ("perfect-late", {"predictions": [0, 0, 0, 0, 0, 1]}, (None, "predictions[1]")),
        ("perfect-flipped", {"variant": "m1"}, (2, "stop")),
        ("above-half", {"predictions": [1, 1, 1]}, (None, "predictions[0]")),
        ("many-classes-m1", {"predictions": [0, 1, 2, 0, 0]}, (None, "predictions[2]")),
        ("zero-weight", {"classes": [0, 1, 2]}, (None, "classes")),
    ],
)
def test_a_wrong_ending_does_not_pass(name, change, where, all_vectors):
    fault = check(json.loads(all_vectors[name]) | change | {"vector": None}).fault
    assert (fault.round, fault.quantity) == where


@pytest.mark.parametrize(("dropped", "right"), [([0, 1, 1, 0], False), ([0, 1, 0, 1], True)])
def test_an_underflow_is_a_reason_to_stop_only_where_it_matters(dropped, right):
    run = port([0, 1, 0, 0], in_turn([[0, 0, 0, 0]]), 1, sample_weight=[1, 1, 1, 1e-320])
    assert check(run | {"stop": "precision", "dropped": dropped}).conforms == right


def test_a_round_after_a_perfect_one_does_not_pass(all_vectors):
    run = json.loads(all_vectors["perfect-late"])
    run["rounds"].append(run["rounds"][0])
    fault = check(run).fault
    assert (fault.round, fault.expected) == (3, "perfect")


def test_a_class_without_weight_cannot_win_over_negative_votes():
    run = port([0, 0, 1, 2], in_turn([[1, 1, 1, 1], [1, 0, 0, 0]]), 2, sample_weight=[1, 1, 1, 0])
    assert check(run).conforms
    assert check(run | {"predictions": [0, 2, 1, 0]}).fault.quantity == "predictions[1]"
