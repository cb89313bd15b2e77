"""Where our errors meet the printed ones, and what the site says of where they do not.

The long runs of Table 2 are made once, for the site, and judged in tests/site.
"""

import numpy as np
import pytest

from tests.published.experiments import (
    ESL_PRINTED,
    ESL_SEEDS,
    PRINTED,
    cross_validate,
    esl_error,
    fit,
    load,
    m1_or_its_first_stump,
)


def near(printed):
    return pytest.approx(printed, abs=2.5)


def error(name, method, **options):
    return cross_validate(name, method, **options).errors.mean()


@pytest.mark.parametrize(
    ("name", "rows", "features", "classes", "missing"),
    [
        ("sonar", 208, 60, 2, False),
        ("ionosphere", 351, 34, 2, False),
        ("house-votes-84", 435, 16, 2, True),
        ("breast-cancer-w", 699, 9, 2, True),
        ("iris", 150, 4, 3, False),
        ("glass", 214, 9, 6, False),  # the paper counts a seventh class, which has no rows here
    ],
)
def test_the_data_is_as_table_1_describes_it(name, rows, features, classes, missing):
    X, y = load(name)
    assert (X.shape, len(set(y)), np.isnan(X).any()) == ((rows, features), classes, missing)


@pytest.mark.parametrize("name", [name for name in PRINTED if name != "iris"])
def test_the_stumps_error_is_within_two_and_a_half_points_of_table_2(name):
    assert error(name, "stump") == near(PRINTED[name]["stump"])


def test_the_printed_iris_stump_lies_between_stratified_and_plain_folds():
    stratified, plain = error("iris", "stump", stratified=True), error("iris", "stump")
    assert stratified == pytest.approx(100 / 3)
    assert stratified < PRINTED["iris"]["stump"] < plain - 2.5


def test_m1_on_glass_meets_table_2_only_if_it_keeps_a_first_stump_above_one_half():
    printed = PRINTED["glass"]["m1"]
    assert error("glass", "m1") > printed + 2.5
    assert m1_or_its_first_stump("glass").errors.mean() == near(printed)


def test_on_glass_m1_stops_at_one_half_and_samme_runs_on_between_the_lines():
    m1, samme = (fit(*load("glass"), variant) for variant in ("m1", "samme"))
    assert (m1.stop, samme.stop) == ("chance", "rounds")
    assert 1 / 2 < np.median(samme.errors) < samme.errors.max() < 1 - 1 / 6


def test_one_stump_is_within_two_and_a_half_points_of_esl():
    assert np.mean([esl_error(seed, 1) for seed in ESL_SEEDS]) == near(ESL_PRINTED[1])


def test_400_rounds_cut_the_esl_error_three_to_fourfold_and_stay_at_twice_the_printed_one():
    stump, boosted = (np.mean([esl_error(seed, n) for seed in ESL_SEEDS]) for n in (1, 400))
    assert 3 < stump / boosted < 4
    assert round(boosted / ESL_PRINTED[400]) == 2


def test_real_adaboost_is_within_one_point_of_esl():
    errors = [esl_error(seed, 400, "real") for seed in ESL_SEEDS]
    assert np.mean(errors) == pytest.approx(ESL_PRINTED[400], abs=1)
