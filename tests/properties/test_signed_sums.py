"""M2's search by signed sums, against its definition. test_stump.py has more such tables."""

from contextlib import nullcontext
from unittest.mock import patch

import numpy as np
import pytest
from scipy import sparse

from adaboost_reference._input.sample import Sample
from adaboost_reference._search.plain import best_cut
from adaboost_reference.extensions import boost_m2
from adaboost_reference.extensions.costs import LEAST_SIGNED_LOSS, pseudo_loss
from adaboost_reference.extensions.inputs import sample_of_classes
from tests.properties.rounding import NEAR
from tests.properties.searches import (
    assert_accelerator_changes_nothing,
    assert_m2_finds_the_defined_stump,
    close_race,
    for_and_against,
    least_pseudo_loss_stump,
    pair_weights,
    scaled_down,
    varied_table,
)


def test_signed_sums_give_the_pseudo_loss_and_a_floor_under_any_part_of_the_rows():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        sample = Sample(rng.integers(0, 4, 12))
        against = pair_weights(sample, rng.random(12) ** 4)
        layers = for_and_against(sample, against)
        signed = np.vstack([against.sum(axis=0), against - layers[: len(against)]])
        subsets = rng.random((12, 100)) < rng.random(100)

        costs = LEAST_SIGNED_LOSS.cost(signed @ subsets)

        np.testing.assert_allclose(costs, pseudo_loss(layers @ subsets), rtol=0, atol=NEAR)
        for cost, left_out in zip(costs, signed[0] @ ~subsets, strict=True):
            assert LEAST_SIGNED_LOSS.without(signed.sum(axis=1), left_out) <= cost + NEAR


@pytest.mark.parametrize("seed", range(8))
def test_each_round_of_a_run_has_the_defined_stump(seed):
    rng = np.random.default_rng(seed)
    X, y = varied_table(rng, 50)
    y = np.where(rng.random(50) < 0.3, rng.integers(0, 7, 50), y)
    w = np.append([1, 1], rng.integers(0, 3, 48))
    rounds = []
    with scaled_down(4, 50) if seed % 2 else nullcontext():
        boost_m2(X, y, rounds=40, eta=1 + seed % 3 / 2, sample_weight=w, on_round=rounds.append)

    for played in rounds[::13]:
        against = np.ascontiguousarray(played.weights.T)
        assert played.predictor == least_pseudo_loss_stump(X, sample_of_classes(y, w), against)


def test_costs_at_the_edge_of_the_tolerance_change_nothing():
    for seed in range(25):
        rng = np.random.default_rng(seed)
        with scaled_down(3, rng.choice([1, 2**16])):
            assert_accelerator_changes_nothing("pseudo-loss", *close_race(rng))


@pytest.mark.parametrize("light", [1e-3, 1e-5, 1e-9, 1e-15, 1e-17, 1e-200])
def test_a_loss_that_the_signed_sums_round_away_still_decides(light):
    """Every column parts the heavy rows without error, so only the light ones tell them apart."""
    for seed in range(6):
        rng = np.random.default_rng(seed)
        sample = Sample(np.arange(24) % 2)
        X = rng.integers(0, 2, (24, 6)).astype(float)
        X[:12] = sample.y[:12, None] * rng.uniform(1, 2, (12, 6))
        w = np.append(rng.random(12), light * rng.integers(1, 3, 12))
        against = w * (sample.y != np.arange(2)[:, None])
        assert_m2_finds_the_defined_stump(X, sample, against)
        assert_m2_finds_the_defined_stump(np.sign(X[:, :2]), sample, against)


@pytest.mark.parametrize("lead", [0, 5e-13, 2e-12, -5e-13, -2e-12])
def test_a_label_within_the_tolerance_of_a_tie_is_tied(lead):
    X = np.array([[0], [0], [1], [np.nan]])
    against = np.array([[0, 1 + lead, 0, 0.5], [1, 0, 0.25, 0]])
    assert_m2_finds_the_defined_stump(X, Sample([0, 1, 0, 1]), against)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_signed_sums_settle_every_ordinary_round_alone(form):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(500, 3)) * (rng.random((500, 3)) < 0.5)
    with patch("adaboost_reference._search.accelerator.best_cut", wraps=best_cut) as plain:
        ensemble = boost_m2(
            form(np.tile(X, 2)), rng.integers(0, 6, 500), rounds=20, sample_weight=rng.random(500)
        )
    assert (len(ensemble.alphas), plain.call_count) == (20, 0)
