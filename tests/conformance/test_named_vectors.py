"""A run that names its vector is compared with it, and a plain library passes the core tier."""

import json
import math

import pytest

from adaboost_reference.conformance import check
from tests.conformance.port import in_turn, port


def plain_library(vector, pick=min):
    """AdaBoost as a tutorial has it: labels ±1, half of α, an epsilon, and no constant stump."""
    y = [1 if label == max(vector["y"]) else -1 for label in vector["y"]]
    candidates = [
        [sign if x <= cut else -sign for x in column]
        for column in zip(*vector["X"], strict=True)
        for cut in sorted(set(column))[:-1]
        for sign in (1, -1)
    ]
    w = [1 / len(y)] * len(y)
    scores = [0] * len(y)
    rounds = []
    for _ in range(vector["vector"]["max_rounds"]):
        errors = [sum(v for v, a, b in zip(w, h, y, strict=True) if a != b) for h in candidates]
        best = pick(j for j, error in enumerate(errors) if error < min(errors) + 1e-12)
        y_hat = candidates[best]
        alpha = math.log((1 - errors[best]) / max(errors[best], 1e-16)) / 2
        w = [v * math.exp(-alpha * a * b) for v, a, b in zip(w, y_hat, y, strict=True)]
        w = [v / sum(w) for v in w]
        scores = [score + alpha * a for score, a in zip(scores, y_hat, strict=True)]
        rounds.append({"y_hat": y_hat, "alpha": alpha})
    predictions = [1 if score > 0 else -1 for score in scores]
    name = vector["vector"]["id"]
    return {"format": 1, "vector": name, "y": y, "rounds": rounds, "predictions": predictions}


@pytest.fixture
def load(all_vectors):
    return lambda name: json.loads(all_vectors[name])


@pytest.mark.parametrize("pick", [min, max])
def test_a_plain_library_passes_every_core_vector_however_it_breaks_ties(pick, all_vectors):
    core = [v for v in map(json.loads, all_vectors.values()) if v["vector"]["tier"] == "core"]
    assert len(core) == 5
    for vector in core:
        report = check(plain_library(vector, pick))
        assert (report.fault, report.vector) == (None, vector["vector"]["id"])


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
    run = plain_library(load("three-rows"))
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
