"""The textbooks' worked examples."""

import math
from fractions import Fraction

import pytest

from adaboost_reference.examples import EXAMPLES, ROUNDS
from tests.exact_replay import replay
from tests.oracles import run

EXACT_ERRORS = {
    "three-rows": ["1/3", "1/4", "1/6"],
    "li-hang": ["3/10", "3/14", "2/11"],
    "ten-points": ["3/10", "3/14", "3/22"],
    "harrington": ["1/5", "1/8", "1/7"],
}


def fit(name, rounds=ROUNDS):
    return run(EXAMPLES[name].X, EXAMPLES[name].y, rounds=rounds)


@pytest.mark.parametrize("name", EXACT_ERRORS)
def test_the_errors_are_the_exact_fractions_and_no_row_stays_wrong(name):
    example, expected = EXAMPLES[name], list(map(Fraction, EXACT_ERRORS[name]))
    ensemble, rounds = fit(name)

    assert [exact.r for exact in replay(example.y, [r.y_hat for r in rounds])] == expected
    assert ensemble.errors == pytest.approx(expected, rel=1e-15, abs=0)
    assert tuple(ensemble.predict(example.X)) == example.y


@pytest.mark.parametrize(
    ("name", "decimals", "printed"),
    [
        ("li-hang", 4, [0.4236, 0.6496, 0.7520]),  # the book's 0.7514 comes from rounded weights
        ("ten-points", 2, [0.42, 0.65, 0.92]),
        ("harrington", 3, [0.693, 0.973, 0.896]),
    ],
)
def test_the_books_print_half_of_alpha(name, decimals, printed):
    assert (fit(name)[0].alphas / 2).round(decimals).tolist() == printed


def test_li_hang_cuts_where_the_book_does():
    assert [stump.threshold for stump in fit("li-hang")[0].predictors] == [2.5, 8.5, 5.5]


def test_harringtons_third_stump_is_constant():
    assert set(fit("harrington")[1][2].y_hat) == {1}


def test_three_rows_tend_to_the_golden_cycle():
    assert fit("three-rows", rounds=60)[0].errors[-1] == pytest.approx((3 - math.sqrt(5)) / 4)


def test_six_rows_have_two_and_four_rows_wrong_in_turn():
    example = EXAMPLES["six-rows"]
    ensemble, _ = fit("six-rows", rounds=9)

    assert ensemble.errors == pytest.approx([1 / 3] + [1 / 4] * 8)
    wrong = [sum(y_hat != example.y) for y_hat in ensemble.staged_predict(example.X)]
    assert wrong == [2, 4, 2, 4, 2, 4, 2, 4, 2]
