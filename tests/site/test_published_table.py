"""The errors that the site computes for Table 2 of Freund and Schapire (1996)."""

import re

import pytest

from tests.published.experiments import PRINTED


def shown(pages, name, method):
    row = re.search(rf">{name}</t[dh]>(.*?)</tr>", pages["published/"], re.S)[1]
    means = re.findall(r">([\d.]+)(?:&nbsp;|\s)±", row)
    return float(dict(zip(["stump", "m1", "m2"], means, strict=False))[method])


@pytest.mark.parametrize("name", [name for name in PRINTED if name != "glass"])
def test_the_boosted_error_is_within_two_and_a_half_points_of_table_2(pages, name):
    # Less the 0.05 that rounding for the page can hide.
    assert shown(pages, name, "m1") == pytest.approx(PRINTED[name]["m1"], abs=2.45)


@pytest.mark.parametrize("name", ["iris", "glass"])
def test_m2_is_within_two_points_of_table_2(pages, name):
    assert shown(pages, name, "m2") == pytest.approx(PRINTED[name]["m2"], abs=1.95)
