"""Which rules explain a run: the right ones, however it was rounded, or else a known mistake."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from ..equations import TOLERANCE
from . import mistakes
from .measurements import error, implied_error, is_not_finite, is_perfect, measure
from .replay import COARSE, FULL, HALF, Replay, Rules
from .report import Fault
from .rounding import BEST, Rounding
from .run_under_test import RunUnderTest
from .stops import stop_faults

FINITE_PERFECT = "a perfect predictor gets a finite α, where an infinite one decides alone"
EPSILON = "an epsilon is added to r, or r has a floor"
MOST_LUCK = 1e-3  # few or coarse numbers fit some mistake by coincidence
USUAL_EPSILONS = [10.0**-power for power in range(5, 21)] + [2.0**-52, 2.0**-23]

Suspect = tuple[str, Rules, Rounding]  # a cause, one form of it, and how closely it must fit


def right_replays(run: RunUnderTest, rounding: Rounding) -> list[Replay]:
    """A replay for each habit of rounding and each convention, up to the first that passes."""
    replays = []
    for habit, convention in product(rounding.habits(run.sample.w.max()), (FULL, HALF)):
        replay = Replay(run, habit, Rules(convention)).advance(len(run.rounds))
        replay.fault = replay.fault or next(stop_faults(replay), None)
        replays.append(replay)
        if replay.fault is None:
            break
    return replays


def furthest(replays: list[Replay]) -> Replay:
    """The first of the replays that got furthest."""
    return max(replays, key=lambda replay: replay.progress)


def diagnose(failed: list[Replay]) -> tuple[Replay, Fault]:
    """The replay to report and its fault, from right replays that all failed, tightest first."""
    best = furthest(failed)
    if best.passed == len(best.run.rounds):
        return best, best.failure

    for habit in dict.fromkeys(replay.rounding for replay in failed):
        right = [replay for replay in failed if replay.rounding == habit]
        fits = _mistakes_that_fit(furthest(right))
        if fits:
            causes, conventions = zip(*fits, strict=True)
            right = [replay for replay in right if replay.rules.convention in conventions]
            return _fault(right, tuple(dict.fromkeys(causes)))
    return _fault([replay for replay in failed if replay.rounding == best.rounding], ())


def first_fault(failed: list[Replay]) -> str:
    """The diagnosis, as a clause."""
    _, fault = diagnose(failed)
    causes = f" (likely cause: {'; or '.join(fault.causes)})" if fault.causes else ""
    return f"the first fault is {fault.place}{causes}"


def _fault(right: list[Replay], causes: tuple[str, ...]) -> tuple[Replay, Fault]:
    """The fault in the convention that gets further, or else in the one with the nearer value."""
    tied = [replay for replay in right if replay.progress == furthest(right).progress]
    replay = min(tied, key=_distance)
    fault = replay.failure
    finite_alpha = fault.quantity == "alpha" and 0 < replay.failed_round.alpha < math.inf
    if finite_alpha and is_perfect(replay):
        return replay, replace(fault, causes=causes or (FINITE_PERFECT,))
    measurements = () if causes and len(tied) == 1 else tuple(measure(tied))
    return replay, replace(fault, causes=causes, measurements=measurements)


def _distance(replay: Replay) -> float:
    """The share of the expected number by which the found one is off."""
    expected = replay.failure.expected
    found = replay.failure.found
    if isinstance(expected, float) and isinstance(found, float):
        return float(np.abs(np.divide(found, expected) - 1))
    return math.inf


def _mistakes_that_fit(right: Replay) -> list[tuple[str, float]]:
    if right.rounding.carried == "all":
        # Rounded weights leave ranges so wide that only a gross mistake stands out.
        return _fits(right, _known_mistakes(right)) if _distance(right) > COARSE else []
    kinds = (_fits(right, kind(right)) for kind in (_known_mistakes, _epsilons, _other_etas))
    return next(filter(None, kinds), []) or _fits(right, _clamps(right))[:1]


def _fits(right: Replay, suspects: Iterator[Suspect]) -> list[tuple[str, float]]:
    """Each cause that explains the run, with the convention under which it does."""
    return [
        (cause, rules.convention)
        for cause, rules, rounding in suspects
        if _explains(Replay(right.run, rounding, rules), right)
    ]


def _explains(mistaken: Replay, right: Replay) -> bool:
    """Whether the mistake fits every round, or every round until the run's numbers break down."""
    mistaken.advance(len(right.run.rounds))
    by_luck = mistaken.log_luck - right.log_luck > math.log(MOST_LUCK)
    if mistaken.progress <= right.progress or by_luck:
        return False
    return (
        mistaken.fault is None
        or is_not_finite(mistaken.fault)
        or mistaken.fault.quantity.startswith("y_hat")
        or mistaken.weights.underflow_matters(mistaken.failed_round.missed)
        or is_perfect(mistaken)
    )


def _known_mistakes(right: Replay) -> Iterator[Suspect]:
    multiclass = mistakes.MULTICLASS_MISTAKES if len(right.run.labels) > 2 else {}
    for cause, forms in (mistakes.MISTAKES | multiclass).items():
        yield from ((cause, rules, right.rounding) for rules in forms)


def _epsilons(right: Replay) -> Iterator[Suspect]:
    """An epsilon moves a number as little as rounding does, so it has to stand out from that."""
    strict = replace(right.rounding, tolerance=max(right.rounding.tolerance / 1000, TOLERANCE))
    if _distance(right) < 100 * right.rounding.unit:
        return
    r = error(right)
    implied = [implied_error(right, FULL), implied_error(right, HALF), right.failed_round.r or 0.0]
    sizes = implied + [other - r for other in implied]
    for epsilon in USUAL_EPSILONS:
        if any(size / 2 < epsilon < size * 10 for size in sizes):
            yield from ((EPSILON, rules, strict) for rules in mistakes.with_epsilon(epsilon))


def _other_etas(right: Replay) -> Iterator[Suspect]:
    """Any one α is right for some η, so this takes two rounds with different α."""
    run = right.run
    alphas = [found.alpha for found in run.rounds if math.isfinite(found.alpha)]
    if not alphas or np.ptp(alphas) <= 0.01 * abs(alphas[0]):
        return
    first = Replay(run, right.rounding, Rules())
    log_r = first.weights.log_error(run.rounds[0].missed)
    for convention in (FULL, HALF):
        ratio = run.rounds[0].alpha / (convention * first.rules.alpha(run, log_r)[BEST])
        for digits in (1, 2):
            eta = float(f"{ratio * run.eta:.{digits}g}")
            if 0 < eta < math.inf and abs(eta / run.eta - 1) > COARSE:
                rules = replace(mistakes.alpha_times(eta / run.eta), convention=convention)
                cause = f'the run has η = {eta:g}, but its "eta" is {run.eta:g}'
                yield cause, rules, right.rounding


def _clamps(right: Replay) -> Iterator[Suspect]:
    """Any one α is right for some clamp, so the limit must be a round number, or be met twice."""
    run = right.run
    alpha = right.failed_round.alpha
    if is_perfect(right) or not math.isfinite(alpha):
        return
    met_twice = sum(found.alpha == alpha for found in run.rounds) > 1
    for convention in (FULL, HALF):
        r = implied_error(right, convention)
        clamps: dict[str, tuple[float, float]] = {}
        if math.isclose(alpha, round(alpha, 1), rel_tol=1e-6):
            clamps[f"α is clipped at {alpha:.4g}"] = (r, 1) if alpha > 0 else (0, r)
        if met_twice or right.passed:  # in round 1 a miscount gives a round r too
            r = r if met_twice else float(f"{r:.3g}")
            if r <= 0.1:
                clamps[f"r has a floor at {r:.4g}"] = (r, 1)
            elif abs(r - (1 - 1 / run.variant.k)) <= 0.05:
                clamps[f"r is capped at {r:.6g}"] = (0, r)
        for cause, limits in clamps.items():
            for rules in mistakes.with_r_between(*limits):
                yield cause, replace(rules, convention=convention), right.rounding
