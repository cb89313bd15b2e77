"""The figures of past.md. Each caption takes its numbers from the run that it describes.

The assertions are what the page's text says of these runs. If one fails, so does the build.
"""

from itertools import pairwise

import numpy as np

import adaboost_reference as ab
from adaboost_reference.bounds import training_bounds

from . import new_data
from .charts import PALETTE, Axis, Plot, legend
from .curves import by_round
from .markup import decimal, figure

ROUND_AXIS = Axis("round (logarithmic)", 1, new_data.ROUNDS, [1, 10, 100, 1000], log=True)
ERROR_AXIS = Axis("error", 0, 0.45, [0, 0.1, 0.2, 0.3, 0.4])


def losses(rounds: int = 5) -> str:
    """The two losses against a row's lead, with the rows of a short run on the curve."""
    data = new_data.moons()
    ensemble = ab.boost(data.X, data.y, rounds=rounds)
    leads = ensemble.margins(data.X, data.y) * ensemble.alphas.sum()

    plot = Plot(Axis("lead Δ", -4, 5, range(-4, 5, 2)), Axis("loss", 0, 7, range(0, 8, 2)))
    along = np.linspace(-4, 5, 46)
    chart = plot.html(
        plot.line([-4, 0, 0, 5], [1, 1, 0, 0], "orange"),
        plot.line(along, np.exp(-along / 2), "blue"),
        *(plot.dot(lead, np.exp(-lead / 2), "blue") for lead in np.unique(leads.round(6))),
    )
    return figure(
        chart + legend(("exponential loss", "blue"), ("1 if wrong, 0 if right", "orange")),
        f"The dots are the training rows of [the moons](#choosing) after {rounds} stumps; many "
        f"rows share a dot. Their mean loss is {decimal(np.mean(np.exp(-leads / 2)))}, and "
        f"`training_bounds` gives {decimal(training_bounds(ensemble)[-1])}. The training error is "
        f"{decimal(np.mean(leads <= 0))}.",
    )


def falling_test_error() -> str:
    """Both errors, on data without noise."""
    runs = new_data.diagonal_errors(noise=0)
    mean = new_data.mean(runs)
    at_zero = [run.test[run.first_perfect_round - 1] for run in runs]
    fell = sum(run.test[-1] < before for run, before in zip(runs, at_zero, strict=True))
    first = [run.first_perfect_round for run in runs]
    assert mean.test[-1] < np.mean(at_zero)

    plot = Plot(ROUND_AXIS, ERROR_AXIS)
    chart = plot.html(by_round(plot, mean.training, "orange"), by_round(plot, mean.test, "blue"))
    return figure(
        chart + legend(("test error", "blue"), ("training error", "orange")),
        f"The mean of {len(runs)} draws of the data. The training error first reaches zero between "
        f"rounds {min(first)} and {max(first)}, when the test error is {np.mean(at_zero):.1%}. "
        f"After {new_data.ROUNDS:,} rounds it is {mean.test[-1]:.1%}. It fell in {fell} of the "
        f"{len(runs)} draws.",
    )


def margins() -> str:
    """The margins of one of those runs: early, when no row is wrong, and at the end."""
    data = new_data.diagonal(seed=0)
    ensemble = ab.boost(data.X, data.y, rounds=new_data.ROUNDS)
    perfect = new_data.diagonal_errors(noise=0)[0].first_perfect_round
    colours = dict(zip((10, perfect, new_data.ROUNDS), PALETTE, strict=True))

    plot = Plot(
        Axis("margin θ", -0.2, 0.4, [-0.2, 0, 0.2, 0.4]),
        Axis("share of the rows with a margin of at most θ", 0, 1, [0, 0.5, 1]),
    )
    thetas = np.linspace(-0.2, 0.4, 121)
    pieces = [plot.area(-0.2, 0, 0, 1, "grey"), plot.text(-0.1, 0.85, "wrong", "grey")]
    least = {}
    for rounds, colour in colours.items():
        margin = ensemble.first(rounds).margins(data.X, data.y)
        pieces.append(plot.line(thetas, np.mean(margin <= thetas[:, None], axis=1), colour))
        least[rounds] = margin.min()
    assert 0 < least[perfect] < least[new_data.ROUNDS]
    return figure(
        plot.html(*pieces) + legend(*((f"{j:,} rounds", colour) for j, colour in colours.items())),
        f"The first draw. After {perfect} rounds no training row is wrong, but the least margin is "
        f"only {decimal(least[perfect])}. After {new_data.ROUNDS:,} it is "
        f"{decimal(least[new_data.ROUNDS])}.",
    )


def label_noise() -> str:
    """The same runs with and without wrong training labels."""
    clean = new_data.mean(new_data.diagonal_errors(noise=0))
    runs = new_data.diagonal_errors(noise=new_data.NOISE)
    noisy = new_data.mean(runs)
    rose = sum(run.test[-1] > run.test[noisy.best_round - 1] for run in runs)
    assert noisy.training[-1] == 0
    assert rose > len(runs) / 2

    plot = Plot(ROUND_AXIS, ERROR_AXIS)
    chart = plot.html(
        by_round(plot, clean.test, "blue", dashed=True),
        by_round(plot, noisy.training, "orange"),
        by_round(plot, noisy.test, "blue"),
        plot.dot(noisy.best_round, noisy.test.min(), "blue", 5),
    )
    keys = legend(
        ("test error", "blue"),
        ("training error", "orange"),
        ("test error without noise", "blue dashed"),
    )
    return figure(
        chart + keys,
        f"The same {len(runs)} draws, with {new_data.NOISE:.0%} of the training labels wrong. "
        f"The test labels are right. The test error is least in round {noisy.best_round}, at "
        f"{noisy.test.min():.1%}, and ends at {noisy.test[-1]:.1%}. It rose in {rose} of the "
        f"{len(runs)} draws.",
    )


def learning_rates() -> str:
    """The test error on the moons for several η, with the best round of each."""
    runs = [new_data.moons_errors(eta) for eta in new_data.ETAS]
    assert all(slow.best_round > fast.best_round for slow, fast in pairwise(runs))
    assert np.ptp([run.test.min() for run in runs]) < 0.01
    assert all(run.test[-1] > run.test.min() for run in runs)
    near_best = [np.sum(run.test < run.test.min() + 0.005) for run in runs]
    assert all(slow > fast for slow, fast in pairwise(near_best))

    plot = Plot(ROUND_AXIS, Axis("test error", 0.07, 0.21, [0.1, 0.15, 0.2]))
    colours = dict(zip(new_data.ETAS, PALETTE, strict=True))
    pieces = []
    best = []
    for (eta, colour), errors in zip(colours.items(), runs, strict=True):
        pieces.append(by_round(plot, errors.test, colour))
        pieces.append(plot.dot(errors.best_round, errors.test.min(), colour, 5))
        best.append(f"{errors.test.min():.1%} in round {errors.best_round} at $\\eta = {eta:g}$")
    return figure(
        plot.html(*pieces) + legend(*((f"η = {eta:g}", colour) for eta, colour in colours.items())),
        f"Stumps on the moons, tested on {new_data.TEST_ROWS:,} new rows. The dots mark the least "
        f"test errors: {'; '.join(best)}.",
    )


def resampling() -> str:
    """Each round's error when nearest neighbours are boosted by resampling."""
    data = new_data.moons()
    ensemble = new_data.resampled_neighbours()
    r = ensemble.errors
    rounds = range(1, len(r) + 1)
    first = np.mean(ensemble.first(1).predict(data.X_test) != data.y_test)
    last = np.mean(ensemble.predict(data.X_test) != data.y_test)
    assert r.max() > 0.5
    assert last > first

    plot = Plot(
        Axis("round", 0, len(r), range(0, len(r) + 1, 10)),
        Axis("weighted error r", 0, 0.65, [0, 0.25, 0.5]),
    )
    chart = plot.html(
        plot.line([0, len(r)], [0.5, 0.5], "ink", dashed=True),
        *(plot.dot(j, r[j - 1], "orange" if r[j - 1] > 0.5 else "blue") for j in rounds),
    )
    return figure(
        chart + legend(("α > 0", "blue swatch round"), ("α < 0", "orange swatch round")),
        f"{new_data.NEIGHBOURS} nearest neighbours on the moons. The error is above one half in "
        f"{np.sum(r > 0.5)} of the {len(r)} rounds, first in round {np.argmax(r > 0.5) + 1}. The "
        f"test error is {first:.1%} after one round, and {last:.1%} after all.",
    )
