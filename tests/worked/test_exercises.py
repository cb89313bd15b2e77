"""Public exercises, against their published answers. docs/teach.md names the sources."""

import pytest

from adaboost_reference import worked
from tests.worked.reading import stated, tables, values

MIT = {"<2": "BE", "<4": "BCE", "<6": "C", ">2": "ACD", ">4": "AD", ">6": "ABDE"}
TOY = {"h1": "A", "h2": "BCD", "h3": "ABC"}


@pytest.mark.parametrize(
    ("misses", "rows", "furthest", "votes", "stop"),
    [
        (MIT, "ABCDE", False, ["<6: ½ ln 4", "<2: ½ ln 3", ">4: ½ ln 5"], "correct"),
        (MIT, "ABCDE", True, ["<6: ½ ln 4", "<2: ½ ln 3", "<4: -½ ln 5"], "correct"),
        ({"a": "Z", "b": "XY"}, "XYZ", False, ["a: ½ ln 2"], "chance"),
        (TOY, "ABCD", False, ["h1: ½ ln 3"], "chance"),
        (
            TOY,
            "ABCD",
            True,
            ["h1: ½ ln 3", "h3: -½ ln 5", "h1: ½ ln(7/3)", "h3: -½ ln(9/5)"],
            "rounds",
        ),
    ],
)
def test_the_mit_lab_gets_its_votes(misses, rows, furthest, votes, stop):
    key = worked.solve_misses(
        misses, rows, furthest=furthest, rounds=4, until_correct=True, exact=True, half=True
    )
    assert [f"{h}: {alpha}" for h, alpha in zip(key.rules, stated(key, "α"), strict=True)] == votes
    assert key.stop == stop


def test_the_vote_calls_given_classifiers_by_their_own_names():
    key = worked.solve_misses(TOY, "ABCD", furthest=True, rounds=2, exact=True, half=True)
    assert "f(x) = (½ ln 3)·h1(x) − (½ ln 5)·h3(x)\n" in key.text()


def test_every_candidates_error_is_shown_also_in_the_round_that_ends_the_run():
    first, dropped = tables(worked.solve_misses(TOY, "ABCD", exact=True), "misses")
    assert first["misses"] == ["A", "B, C, D", "A, B, C"]
    assert (first["error"], first[""]) == (["1/4", "3/4", "3/4"], ["least", "", ""])
    assert (dropped["error"], dropped[""]) == (["1/2", "1/2", "5/6"], ["least", "tied", ""])


def test_nine_points_get_the_published_table():
    X = [[1, 2], [2, 3], [3, 4], [3, 2], [3, 1], [4, 4], [5, 4], [5, 2], [5, 1]]
    key = worked.solve(X, [1, 1, -1, -1, -1, -1, -1, 1, 1], rounds=3, half=True)
    (summary,) = tables(key, "round")
    assert summary["r"] == ["0.2222", "0.1429", "0.1250"]
    assert summary["α"] == ["0.6264", "0.8959", "0.9730"]
    assert summary["error"] == ["0.2222", "0.2222", "0.0000"]


def test_three_tied_classifiers_get_the_published_weights():
    answers = {"A": [1, 1, -1, -1, -1], "B": [1, 1, 1, -1, 1], "C": [1, -1, -1, -1, 1]}
    key = worked.solve_given(answers, [1, 1, -1, -1, 1], rounds=2, half=True)
    last = tables(key, "updated")[-1]
    assert key.rules == ["A", "B"]
    assert values(stated(key, "α")) == pytest.approx([0.693, 0.973], abs=5e-4)
    updated = [0.047, 0.047, 0.331, 0.047, 0.189, 0.661]
    assert values(last["updated"]) == pytest.approx(updated, abs=1e-3)
    normalised = [0.071, 0.071, 0.5, 0.071, 0.286, 1]
    assert values(last["normalised"]) == pytest.approx(normalised, abs=1e-3)


def test_a_classifier_that_misses_five_of_seven_leaves_them_half_the_weight():
    key = worked.solve_misses({"f": "23467"}, "1234567", rounds=1, exact=True, half=True)
    assert stated(key, "α") == ["-½ ln(5/2)"]
    weights = tables(key, "normalised")[0]["normalised"]
    assert weights == ["1/4", "1/10", "1/10", "1/10", "1/4", "1/10", "1/10", "1"]


def test_classifiers_in_order_are_taken_as_listed_though_a_later_one_is_better():
    answers = {"first": [1, -1, -1, 1, 1], "second": [1, 1, -1, -1, -1]}
    y = [1, 1, -1, -1, 1]
    key = worked.solve_given(answers, y, in_order=True, exact=True)
    # The three rows that the first gets right share ½, and the second misses one of them.
    assert (key.rules, stated(key, "r"), key.stop) == (list(answers), ["2/5", "1/6"], "rounds")
    assert "f(x) = (ln(3/2))·first(x) + (ln 5)·second(x)" in key.text()
    assert worked.solve_given(answers, y, in_order=True, rounds=1).rules == ["first"]
    assert worked.solve_misses({"f": "AB", "g": "C"}, "ABCDE", in_order=True).rules == ["f", "g"]
    with pytest.raises(ValueError, match="furthest cannot be used with in_order"):
        worked.solve_given(answers, y, in_order=True, furthest=True)
