"""The numbers that a key prints, against the textbook's formulas and against `boost`."""

import itertools
import math
import re
import subprocess
import sys
import warnings
from decimal import Decimal
from fractions import Fraction
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

import adaboost_reference as ab
from adaboost_reference import worked
from adaboost_reference._display.words import Feature
from adaboost_reference.examples import EXAMPLES
from adaboost_reference.worked import working
from tests.worked.reading import stated, tables, value, values

THREE_ROWS = ([[0], [1], [2]], [0, 1, 0])


def random_table(seed, classes=2):
    random = np.random.default_rng(seed)
    y = np.resize(np.arange(classes), 7)
    return random.integers(0, 4, (7, 2)), y, random.integers(1, 4, 7).tolist()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("classes", "variant", "eta"), [(2, "samme", 1), (3, "m1", 0.5)])
def test_a_key_is_the_run_that_boost_makes(seed, classes, variant, eta):
    X, y, w = random_table(seed, classes)
    options = {"rounds": 6, "sample_weight": w, "variant": variant, "eta": eta}
    with warnings.catch_warnings(action="ignore", category=ab.StoppedEarlyWarning):
        ensemble = ab.boost(X, y, **options)
    key = worked.solve(X, y, **options)
    assert (key.ensemble.predictors, key.stop) == (ensemble.predictors, ensemble.stop)
    assert [round.alpha for round in key.rounds] == ensemble.alphas.tolist()


@pytest.mark.parametrize("seed", range(2, 8))
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("half", [False, True])
@pytest.mark.parametrize("exact", [False, True])
def test_every_printed_number_follows_from_the_printed_answers(seed, classes, half, exact):
    X, y, w = random_table(seed, classes)
    key = worked.solve(X, y, rounds=3, sample_weight=w, half=half, exact=exact)
    close = {"abs": 1e-12 if exact else 6e-5}
    w = np.array(w) / sum(w)
    votes = np.zeros((classes, len(y)))
    rounds = tables(key, "normalised")
    assert len(rounds) == 3
    for j, table in enumerate(rounds):
        answers = np.array(values(table["answer"][:-1]))
        missed = answers != y
        r = w[missed].sum()
        a = math.log((classes - 1) * (1 - r) / r) / 2
        symmetric = w * np.exp(np.where(missed, a, -a))
        updated = symmetric if half else w * np.exp(2 * a * missed)
        alpha = a if half else 2 * a
        printed = [value(stated(key, symbol)[j]) for symbol in "rαZ"]
        assert printed == pytest.approx([r, alpha, symmetric.sum()], **close)
        assert table["missed"][:-1] == ["yes" * miss for miss in missed.tolist()]
        assert values(table["weight"]) == pytest.approx([*w, 1], **close)
        shown = table["updated" if half else "after (3)"]
        assert values(shown) == pytest.approx([*updated, updated.sum()], **close)
        w = updated / updated.sum()
        assert values(table["normalised"]) == pytest.approx([*w, 1], **close)
        votes += alpha * (answers == np.arange(classes)[:, None])

    (end,) = tables(key, "margin")
    sums = {f"vote for {c}": votes[c] for c in range(classes)}
    for heading, expected in ({"f(x)": votes[1] - votes[0]} if classes == 2 else sums).items():
        assert values(end[heading]) == pytest.approx(expected, **close)
    rivals = [np.delete(votes[:, i], label).max() for i, label in enumerate(y)]
    margins = (votes[y, range(len(y))] - rivals) / votes.sum(axis=0)
    assert values(end["margin"]) == pytest.approx(margins, abs=6e-5)
    assert values(end["H(x)"]) == votes.round(9).argmax(axis=0).tolist()


@pytest.mark.parametrize("seed", range(25))
def test_the_note_on_ties_names_the_stumps_that_tie_in_fractions(seed):
    X, y, w = random_table(seed)
    key = worked.solve(X, y, rounds=3, sample_weight=w, exact=True)
    stumps = {f"always {label}": np.full(len(y), label) for label in (0, 1)}
    for j, left in itertools.product((0, 1), (0, 1)):
        for low, high in itertools.pairwise(np.unique(X[:, j])):
            rule = f"{left} if x{j + 1} ≤ {(low + high) / 2:g}, else {1 - left}"
            stumps[rule] = np.where(X[:, j] <= low, left, 1 - left)
    for j, table in enumerate(tables(key, "weight")):
        weights = np.array(list(map(Fraction, table["weight"][:-1])))
        errors = {rule: weights[answers != y].sum() for rule, answers in stumps.items()}
        tied = {rule for rule, error in errors.items() if error == min(errors.values())}
        named = {key.rules[j], *re.findall("tied: (.*)", key.text(round=j + 1))}
        if len(tied) > 6:
            assert named - tied == {"more stumps, not listed"}
        else:
            assert named == tied


def test_a_tie_that_float64_would_break_goes_to_the_first_listed():
    misses = {"first": "AB", "second": "C"}  # in float64, 0.1 + 0.2 > 0.3
    key = worked.solve_misses(misses, "ABCD", sample_weight=[0.1, 0.2, 0.3, 0.4], exact=True)
    assert key.rules[0] == "first"
    assert tables(key, "misses")[0]["error"] == ["3/10", "3/10"]
    assert "tolerance" not in key.text(round=1)


def test_fractions_that_differ_within_the_tolerance_are_not_passed_off_as_equal():
    options = {"sample_weight": ["1.00000000000001", 1, 1], "exact": True, "rounds": 1}
    assert "tolerance" in worked.solve_misses({"f": "A", "g": "B"}, "ABC", **options).text()
    assert "tolerance" in worked.solve(*THREE_ROWS, **options).text()


@pytest.mark.parametrize(
    "weights",
    [
        ["1/6", "1/3", "0.5"],
        [1 / 6, 1 / 3, 0.5],
        [Fraction(1, 6), Fraction(1, 3), Decimal("0.5")],
        np.array([0.1, 0.2, 0.3]),
        np.array([0.1, 0.2, 0.3], np.float32),
        [1, 2, 3],
    ],
)
def test_initial_weights_are_read_as_they_are_meant(weights):
    key = worked.solve(*THREE_ROWS, rounds=1, sample_weight=weights, exact=True)
    assert tables(key, "weight")[0]["weight"] == ["1/6", "1/3", "1/2", "1"]
    assert tables(key, "round")[0]["error"] == [f"{key.rounds[0].r:.4f}"]


def test_until_correct_stops_at_the_first_round_that_leaves_no_row_wrong_or_tied():
    assert len(worked.solve(*THREE_ROWS, until_correct=True).rules) == 3
    # With these weights both votes are ln 3, so A and B are tied, and each gets the first class.
    options = {"sample_weight": [2, 3, 3], "rows": "ABC", "until_correct": True, "rounds": 2}
    key = worked.solve_given({"f": [1, 0, 1], "g": [0, 1, 1]}, [0, 0, 1], **options)
    assert tables(key, "round")[0]["error"][-1] == "0.0000"
    assert (key.stop, tables(key, "margin")[0][""]) == ("rounds", ["tie", "tie", "right"])


def test_without_labels_a_tied_vote_counts_as_wrong():
    key = worked.solve_misses({"f": "A", "g": "B"}, "ABC", sample_weight=[2, 3, 3], rounds=2)
    assert tables(key, "round")[0]["error"] == ["0.2500", "0.6250"]
    assert tables(key, "margin")[0]["y·f(x)"] == ["0.0000", "0.0000", "2.1972"]


def test_the_class_written_plus_counts_as_plus_one():
    key = worked.solve([[0], [1], [2]], ["+", "-", "+"], rounds=3)
    assert np.sign(values(tables(key, "margin")[0]["f(x)"])).tolist() == [1, -1, 1]
    assert "the label + counts as +1" in key.text()


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(("missed", "alpha"), [("", "∞"), ("AB", "-∞")])
def test_a_perfect_round_decides_alone(missed, alpha, exact):
    key = worked.solve_misses({"f": missed}, "AB", exact=exact, half=True)
    assert (key.stop, stated(key, "α")) == ("perfect", [alpha])
    assert tables(key, "margin")[0]["margin"] == ["1.0000", "1.0000"]


def test_fractions_stop_before_they_pass_the_limit_on_digits():
    random = np.random.default_rng(0)
    key = worked.solve(random.random((20, 3)), np.arange(20) % 2, rounds=10**9, exact=True)
    longest = max(len(digits) for r in stated(key, "r") for digits in r.split("/"))
    assert key.stop == "digits"
    assert 10 < longest <= 50


def test_a_data_frame_keeps_its_names():
    frame = pd.DataFrame({"height": [0, 1, 2]}, index=["Ann", "Bo", "Cy"])
    key = worked.solve(frame, [0, 1, 0], rounds=2)
    assert key.rules[1] == "0 if height ≤ 0.5, else 1"
    assert tables(key, "margin")[0]["row"] == ["Ann", "Bo", "Cy"]


def test_a_data_frame_with_text_is_refused_with_advice_that_works():
    frame = pd.DataFrame({"age": [1, 2, 3, 4], "sky": ["sun", "rain", "sun", "fog"]})
    with pytest.raises(ValueError, match=r"'sun'.*pandas\.get_dummies\(X\)"):
        worked.solve(frame, [1, 0, 1, 0])
    assert worked.solve(pd.get_dummies(frame), [1, 0, 1, 0]).rules == ["0 if sky_sun ≤ 0.5, else 1"]


def test_with_many_features_each_round_shows_the_column_that_it_asks_about():
    X = [[0, 1, 170], [0, 0, 180], [0, np.nan, 175], [0, 1, 190]]
    features = ["zero", Feature("sky", equals="blue"), "Weight"]
    stumps = iter(
        [ab.Stump(2, 176, 0, 1, 0), ab.Stump(1, 0.5, 0, 1, 1), ab.Stump(0, math.inf, 1, 1, 1)]
    )
    key = worked.solve(X, [0, 1, 1, 1], rounds=3, features=features, learner=lambda _: next(stumps))
    shown = [list(table.items())[1] for table in tables(key, "weight")]
    assert shown == [
        ("Weight", ["170", "180", "175", "190", ""]),
        ("sky = blue", ["yes", "no", "missing", "yes", ""]),
        ("y", ["0", "1", "1", "1", ""]),
    ]


@pytest.mark.parametrize("seed", range(6))
def test_a_key_speaks_only_of_what_happens_in_it(seed):
    X, y, w = random_table(seed)
    text = worked.solve(X, y, rounds=1, sample_weight=w).text()
    introduction, _, rest = text.partition("Round 1")
    assert ("tied:" in introduction) == ("tied:" in rest)
    assert not re.search("missing|flipped|stalled", text)


def test_a_key_has_no_empty_column_or_section():
    assert "missed" not in tables(worked.solve([[0], [1]], [0, 1]), "weight")[0]
    assert "All rounds" not in worked.solve_misses({"f": "A"}, "AB").text()


def test_a_key_says_when_samme_has_stalled_and_points_to_m2():
    example = EXAMPLES["six-rows"]
    key = worked.solve(example.X, example.y)
    for part in (None, "summary"):
        assert re.search("SAMME has stalled.*M2", key.markdown(part))


def test_a_key_does_not_change_with_the_array_that_it_was_made_from():
    X = np.array(THREE_ROWS[0], dtype=float)
    key = worked.solve(X, THREE_ROWS[1], rounds=3)
    X[:] = 0
    assert key.text() == worked.solve(*THREE_ROWS, rounds=3).text()


def test_a_flipped_predictor_gets_a_negative_vote_and_the_same_weights():
    stumps = [ab.Stump(0, 0.5, 0, 1, 0), ab.Stump(0, 0.5, 1, 0, 0)]
    keys = [worked.solve(*THREE_ROWS, rounds=1, learner=lambda _, s=s: s) for s in stumps]
    assert [stated(key, "α") for key in keys] == [["0.6931"], ["-0.6931"]]
    assert "f(x) = − 0.6931·h1(x)" in keys[1].text()
    assert keys[0].rounds[0].next_weights == pytest.approx(keys[1].rounds[0].next_weights)


@pytest.mark.parametrize("max_rows", [0, 20])
def test_a_flipped_round_says_so_also_when_the_rows_are_not_listed(max_rows):
    def solve(variant):
        stumps = iter([ab.Stump(0, 0.5, 0, 1, 0), ab.Stump(0, 1.5, 0, 1, 0)])
        options = {"rounds": 2, "variant": variant, "max_rows": max_rows}
        return worked.solve(*THREE_ROWS, learner=lambda _: next(stumps), **options)

    key = solve("samme")
    assert tables(key, "round", round="summary")[0][""] == ["", "flipped"]
    assert ["flipped" in key.text(round) for round in (1, 2)] == [False, True]
    assert key.markdown().count("flipped: r is above ½") == 1
    assert "M1 keeps no flipped round" in solve("m1").markdown()


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("classes", [2, 3])
def test_the_errors_in_the_table_of_rounds_are_the_ensembles_own(seed, classes):
    X, y, w = random_table(seed, classes)
    key = worked.solve(X, y, rounds=8, sample_weight=w)
    errors = [np.average(y_hat != y, weights=w) for y_hat in key.ensemble.staged_predict(X)]
    assert values(tables(key, "round")[0]["error"]) == pytest.approx(errors, abs=6e-5)


def test_a_large_table_keeps_no_weights_but_given_errors_are_still_shown():
    y = np.arange(21) % 2
    given = {"f": np.where(np.arange(21) < 3, 1 - y, y)}
    key = worked.solve_given(given, y, rounds=1)
    assert (list(key.rounds), tables(key, "row")) == ([], [])
    assert tables(key, "classifier")[0]["error"] == ["0.1429"]
    assert len(tables(worked.solve_given(given, y, rounds=1, max_rows=21), "row")) == 2


def test_a_part_is_as_it_stands_in_the_whole():
    key = worked.solve(*THREE_ROWS, rounds=3)
    assert key.text(round=2).startswith("Round 2\n")
    assert key.text(round=2) in key.text()
    assert key.text(round="summary").split("\n\n")[0] in key.text()
    with pytest.raises(ValueError, match="round is 4, but the key has 3 rounds"):
        key.html(round=4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"exact": True, "eta": 0.5}, "exact needs η = 1"),
        ({"sample_weight": [1, 0, 1]}, "positive number, such as 0.1 or 1/3, got '0'"),
        ({"sample_weight": [1, "1/0", 1]}, "got '1/0'"),
        ({"sample_weight": [1, "1e999999999", 1], "exact": True}, "got '1e999999999'"),
        ({"sample_weight": "123"}, "one weight per row"),
        ({"sample_weight": [1, 2]}, "sample_weight has 2 rows"),
        ({"rows": "AB"}, "rows has 2 rows"),
        ({"features": ["a", "b"]}, "features has 2 names, but X has 1"),
        ({"rounds": 0}, "at least 1"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        worked.solve(*THREE_ROWS, **options)


@pytest.mark.parametrize(
    ("solve", "arguments", "message"),
    [
        (worked.solve_misses, ({"f": "AZ"}, "AB"), "'f' misses 'Z', which is not one of the rows"),
        (worked.solve_misses, ({"f": "A"}, "ABA"), "has 'A' 2 times"),
        (worked.solve_misses, ({"f": 1}, [1, 2]), "the misses of 'f' must be a list"),
        (worked.solve_misses, ({}, "AB"), "at least one"),
        (worked.solve_given, ({"f": [1]}, [0, 1]), "classifier 'f' has 1 rows"),
        (worked.solve_given, ({"f": [0, 1]}, [-1, 1]), "'f' holds the unknown label 0"),
        (worked.solve_given, ([[0, 1]], [0, 1]), "must be a dict"),
    ],
)
def test_a_badly_stated_exercise_is_refused(solve, arguments, message):
    with pytest.raises(ValueError, match=message):
        solve(*arguments)


def test_ties_are_sought_only_in_the_rounds_that_are_shown(monkeypatch):
    sought = Mock(wraps=working.among_stumps)
    monkeypatch.setattr(working, "among_stumps", sought)
    key = worked.solve([[0], [1], [2]], [0, 1, 0], rounds=30)
    key.text(round="summary")
    assert "tied" in key.text(round=1)
    assert sought.call_count == 1


def test_a_key_does_not_change_when_the_caller_reuses_the_table():
    X = np.array([[0.0], [1.0], [2.0]])
    expected = worked.solve(X, [0, 1, 0], rounds=3).text()
    key = worked.solve(X, [0, 1, 0], rounds=3)
    X[:] = 7
    assert key.text() == expected


def test_the_key_needs_only_numpy_and_the_package_does_not_load_it():
    program = """
import sys, numpy
before = set(sys.modules)
import adaboost_reference
assert not [name for name in sys.modules if "worked" in name or "_display" in name]
from adaboost_reference import worked
key = worked.solve([[0], [1], [2]], [0, 1, 0], rounds=3, exact=True)
key.text(), key.markdown(), key.latex(), key.html()
print({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert set(re.findall(r"\w+", done.stdout.decode())) <= {"adaboost_reference", "numpy"}
