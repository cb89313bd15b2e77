"""The stored comparison with scikit-learn's default is complete, and is what today's code gives."""

import pytest

from tests.published.accuracy import GENERATED, REAL, measure, stored


def test_the_default_is_ten_points_above_scikit_learns_on_average_and_nowhere_three_below():
    results = stored()
    assert results["data"].tolist() == [*REAL, *GENERATED]
    gain = results["ours"] - results["theirs"]
    assert gain.mean() >= 10
    assert gain.min() >= -3


@pytest.mark.parametrize("name", ["glass", "iris", "penguins", "wine"])
def test_a_small_data_set_still_gives_its_stored_line(name):
    assert measure(name) == stored().set_index("data", drop=False).loc[name].to_dict()
