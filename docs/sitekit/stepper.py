"""A run on points in the plane, round by round, with a switch that flips a predictor."""

from collections.abc import Callable, Sequence

import numpy as np

import adaboost_reference as ab
from adaboost_reference.bounds import training_bounds

from .charts import Axis, legend
from .flipping import flipping_learner
from .frames import Frame, interactive, slot
from .history import history
from .markup import decimal
from .plane import Plane, Point, class_legend, thresholds

ROUNDS = 15
PLANE = Plane(Axis("x₁", 0, 1, [0, 0.5, 1]), Axis("x₂", 0, 1, [0, 0.5, 1]))

# Steps of irrational length spread the points evenly with no random numbers. Class 1 is an arch.
_SPREAD = (0.5 + np.outer(range(1, 41), [0.7548776662, 0.5698402910])) % 1
X = np.round(0.05 + 0.9 * _SPREAD, 2)
y = (X[:, 1] < 0.8 - 3.2 * (X[:, 0] - 0.5) ** 2).astype(int)


def training_errors(ensemble: ab.Ensemble) -> list[float]:
    """The share of the points that the vote gets wrong, after each round."""
    return [float(np.mean(y_hat != y)) for y_hat in ensemble.staged_predict(X)]


def stepper(caption: str) -> str:
    """The whole figure. A flipped frame comes from a run of its own, so it could differ."""
    frames: dict[tuple[float, ...], Frame] = {
        (j, flip): _frame(j, flip) for j in range(1, ROUNDS + 1) for flip in (False, True)
    }
    layout = f"""
    <div class="steps">
      <label for="round">round {slot("round", "b")}</label>
      <button data-step="-1" aria-label="previous round">‹</button>
      <input id="round" type="range" min="1" max="{ROUNDS}" value="1">
      <button data-step="1" aria-label="next round">›</button>
      <label><input id="flip" type="checkbox" role="switch"> flip this round’s predictor</label>
    </div>
    <div class="panels planes">
      <div><p>The new stump, and the weights it was given</p>{slot("stump", "div")}
        <p aria-live="polite">{slot("rule")}<br>r = {slot("r", "b")}, α = {slot("alpha", "b")}</p>
      </div>
      <div><p>The vote so far, and the next weights</p>{slot("vote", "div")}
        <p>training error {slot("error", "b")}<br>bound {slot("bound", "b")}</p>
      </div>
    </div>
    {class_legend([("class 0", 0), ("class 1", 1)])}
    {slot("history", "div")}
    {legend(("bound", "blue"), ("training error", "orange"))}
    <details><summary>The points and their weights, as numbers</summary>{_table()}</details>"""
    return interactive("stepper", layout, frames, (1, False), caption)


def _table() -> str:
    names = ("x₁", "x₂", "class", "missed", "weight", "next weight")
    header = "".join(f"<th>{name}</th>" for name in names)
    rows = "".join(
        f"<tr><td>{X[i, 0]:.2f}</td><td>{X[i, 1]:.2f}</td><td>{y[i]}</td>"
        f"{slot(f'missed_{i}', 'td')}{_weight_slots(i)}</tr>"
        for i in np.argsort(X[:, 0], kind="stable")
    )
    sums = "".join(
        f'<tr><th colspan="4">sum of {part} points</th>{_weight_slots(part)}</tr>'
        for part in ("all", "missed")
    )
    return f'<table class="readout"><tr>{header}</tr>{rows}<tfoot>{sums}</tfoot></table>'


def _weight_slots(row: object) -> str:
    return slot(f"weight_{row}", "td") + slot(f"next_weight_{row}", "td")


def _frame(j: int, flip: bool) -> Frame:
    records: list[ab.Round[ab.Stump]] = []
    learner = flipping_learner(X, y, [j] if flip else [])
    ensemble = ab.boost(X, y, rounds=ROUNDS, learner=learner, on_round=records.append)
    so_far = ensemble.first(j)
    record = records[j - 1]
    stump = record.predictor
    errors = training_errors(ensemble)
    bounds = training_bounds(ensemble).tolist()
    feature = (PLANE.x, PLANE.y)[stump.feature].label
    frame = {
        "round": str(j),
        "rule": f"{stump.left} if {feature} ≤ {stump.threshold:g}, else {stump.right}",
        "r": decimal(record.r),
        "alpha": decimal(record.alpha, sign="+"),
        "stump": _plane("the new stump", stump, [stump], record.weights),
        "vote": _plane("the vote", so_far.predict, so_far.predictors, record.next_weights),
        "error": decimal(errors[j - 1]),
        "bound": decimal(bounds[j - 1]),
        "history": history(j, errors, bounds),
    }
    missed = record.y_hat != y
    frame |= {f"missed_{i}": "yes" if missed[i] else "" for i in range(len(y))}
    for name, w in ("weight", record.weights), ("next_weight", record.next_weights):
        frame |= {f"{name}_{i}": decimal(w[i], 4) for i in range(len(y))}
        frame[f"{name}_all"] = decimal(w.sum(), 4)
        frame[f"{name}_missed"] = decimal(w[missed].sum(), 4)
    return frame


def _plane(
    name: str, predict: Callable[[object], ab.Labels], stumps: Sequence[ab.Stump], w: ab.Floats
) -> str:
    regions = PLANE.regions(
        thresholds(stumps, 0), thresholds(stumps, 1), lambda centres: predict(centres).tolist()
    )
    wrong = predict(X) != y
    points = map(Point, X[:, 0], X[:, 1], y, w, wrong)
    description = f"The regions of {name}, which gets {np.sum(wrong)} of {len(y)} points wrong"
    return PLANE.html(regions, points, description)
