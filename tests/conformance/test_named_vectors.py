"""A run that names its vector is compared with it."""

import json

import pytest

from adaboost_reference.conformance import check
from tests.conformance import plain_library
from tests.conformance.port import in_turn, port
from tests.conformance.subjects import inputs


@pytest.fixture
def load(all_vectors):
    return lambda name: json.loads(all_vectors[name])


@pytest.mark.parametrize(
    ("name", "needs"),
    [
        ("li-hang", []),
        ("three-rows", ["constant stump"]),
        ("eta-0.5", ["eta"]),
        ("whole-weights", ["weights"]),
        ("m1", ["more classes", "m1"]),
        ("missing-values", ["missing values", "infinite alpha"]),
        ("above-half", ["given predictors"]),
        ("chance-xor", ["dropped round"]),
        ("long-run", ["constant stump", "long run"]),
    ],
)
def test_a_vector_says_what_it_needs(name, needs, load):
    about = load(name)["vector"]
    assert (about["needs"], about["tier"]) == (needs, "edge" if needs else "core")


def test_a_stump_that_is_not_the_best_fails_a_core_vector(load):
    run = port(load("least-error")["y"], in_turn([[0] * 10]), 1)
    assert check(run).conforms
    fault = check(run | {"vector": "least-error"}).fault
    assert (fault.place, fault.expected, fault.found) == (
        "round 1, r",
        pytest.approx(0.2),
        pytest.approx(0.3),
    )


def test_an_edge_vector_is_held_to_its_own_stumps_in_the_runs_own_labels(load):
    run = plain_library.boost(**inputs()["three-rows"]) | {"format": 1, "vector": "three-rows"}
    report = check(run)
    assert (report.fault.place, report.fault.expected, report.fault.found) == (
        "round 1, y_hat[1]",
        -1,
        1,
    )
    assert "keeps to the equations, but not to the vector three-rows" in str(report)


@pytest.mark.parametrize(
    ("name", "change", "place"),
    [
        ("li-hang", {"vector": "ten-points"}, "y"),
        ("li-hang", {"vector": {"id": "eta-0.5"}}, "eta"),
        ("samme", {"vector": "m1"}, "variant"),
        ("li-hang", {"rounds": [], "predictions": None}, "round 1, stop"),
        ("chance", {"rounds": [{"y_hat": [0] * 12, "alpha": 0}], "stop": None}, "round 1, stop"),
        ("chance", {"dropped": None, "stop": "rounds"}, "round 1, stop"),
        ("chance", {"predictions": [1] * 12}, "predictions[0]"),
    ],
)
def test_a_run_that_keeps_to_the_equations_can_still_depart_from_its_vector(
    name, change, place, load
):
    report = check(load(name) | change)
    assert report.fault.place == place
    assert report.remarks[0].startswith("the run keeps to the equations")


@pytest.mark.parametrize(("rounds", "status"), [(5, 1), (900, 3)])
def test_a_run_may_stop_short_of_its_vector_only_where_floats_run_out(rounds, status, load):
    vector = load("lost-row-returns")
    cut = {"rounds": vector["rounds"][:rounds], "stop": "precision", "predictions": None}
    assert check(vector | cut).status == status  # 3, for want of predictions


def test_an_unknown_id_is_refused_but_a_stored_description_still_reads(load):
    with pytest.raises(ValueError, match="no test vector has that id"):
        check(load("li-hang") | {"vector": "li_hang"})
    report = check(load("li-hang") | {"vector": {"id": "mine"}})
    assert report.conforms
    assert "not compared with 'mine'" in str(report)
