"""One round on rows of equal weight, with sliders for r and η."""

import functools
from dataclasses import dataclass

import numpy as np

import adaboost_reference as ab

from .charts import Axis, Plot
from .frames import Frame, interactive, slot
from .markup import decimal, inline

ROWS = 20
ETAS = [quarters / 4 for quarters in range(1, 9)]
FIRST_R = 0.2
FIRST_ETA = 1
STAGES = ("before", "updated", "normalised")
PLOT = Plot(Axis("r", 0, 1, [0, 0.5, 1]), Axis("α", -6, 6, [-6, -3, 0, 3, 6]))


@dataclass(frozen=True)
class Words:
    """The figure's text, for a page in another language to replace."""

    error: str = "weighted error"
    learning_rate: str = "learning rate"
    alpha: str = "predictor’s weight"
    factor: str = "a missed row’s factor"
    before: str = "before"
    updated: str = "updated"
    normalised: str = "normalised"
    after: str = "updated and normalised"
    missed: str = "a missed row"
    correct: str = "a correct row"
    gains: str = "α > 0: the missed rows gain weight."
    stays: str = "α = 0: no weight changes."
    loses: str = "α < 0: the missed rows lose weight."
    needs_javascript: str = "The sliders need JavaScript."
    caption: str = (
        "One round on {rows} rows of equal weight. Each cell is a row, as wide as its weight, and "
        "the orange ones are missed. At $\\eta = 1$ the missed rows always end with exactly half "
        "of the weight."
    )


def sliders(words: Words) -> str:
    """The whole figure."""
    frames: dict[tuple[float, ...], Frame] = {
        (misses / ROWS, eta): _frame(misses, eta, words)
        for misses in range(1, ROWS)
        for eta in ETAS
    }
    chart = PLOT.html(
        PLOT.area(0.5, 1, -6, 6, "grey"), slot("curve", "g"), slot("dot", "g"), height=150
    )
    layout = f"""
    <div class="results">
      <p>{words.alpha}<b>α = {slot("alpha")}</b></p>
      <p>{words.factor}<b>exp(α) = {slot("factor")}</b></p>
    </div>
    <div class="controls">
      <label for="r">{words.error} {inline("$r$")}</label>
      <input id="r" type="range" min="{1 / ROWS}" max="{1 - 1 / ROWS}" step="{1 / ROWS}"
        value="{FIRST_R}">{slot("r", "b")}
      <label for="eta">{words.learning_rate} {inline("$η$")}</label>
      <input id="eta" type="range" min="{ETAS[0]}" max="{ETAS[-1]}" step="{ETAS[0]}"
        value="{FIRST_ETA}">{slot("eta", "b")}
    </div>
    <p class="verdict" aria-live="polite">{slot("verdict")}</p>
    <div class="panels narrow-first">
      {chart}
      <div>
        <p>{words.before}</p>{slot("strips", "div")}<p>{words.after}</p>
        <table class="readout by-stage">
          <tr><td></td><th>{words.missed}</th><th>{words.correct}</th></tr>
          {"".join(_table_row(stage, words) for stage in STAGES)}
        </table>
      </div>
    </div>"""
    caption = words.caption.format(rows=ROWS)
    first = (FIRST_R, FIRST_ETA)
    return interactive("sliders", layout, frames, first, caption, words.needs_javascript)


def _table_row(stage: str, words: Words) -> str:
    cells = slot(f"missed_{stage}", "td") + slot(f"correct_{stage}", "td")
    return f"<tr><th>{getattr(words, stage)}</th>{cells}</tr>"


def _frame(misses: int, eta: float, words: Words) -> Frame:
    y = np.zeros(ROWS)
    y_hat = np.arange(ROWS) < misses
    r = ab.weighted_error(np.ones(ROWS), y, y_hat)  # whole weights keep r = ½ exact
    alpha = ab.predictor_weight(r, eta)
    before = ab.normalize(np.ones(ROWS))
    updated = ab.update_weights(before, y, y_hat, alpha)
    normalised = ab.normalize(updated)

    frame = {
        "r": decimal(r, 2),
        "eta": decimal(eta, 2),
        "alpha": decimal(alpha, sign="+"),
        "factor": decimal(updated[0] / before[0]),
        "verdict": _verdict(alpha, words),
        "curve": _curve(eta),
        "dot": PLOT.dot(r, alpha, "orange", 6),
        "strips": _strips(misses, r, ab.weighted_error(normalised, y, y_hat)),
    }
    for stage, w in zip(STAGES, (before, updated, normalised), strict=True):
        frame[f"missed_{stage}"] = decimal(w[0], 5)
        frame[f"correct_{stage}"] = decimal(w[-1], 5)
    return frame


def _verdict(alpha: float, words: Words) -> str:
    if alpha == 0:
        return words.stays
    return words.gains if alpha > 0 else words.loses


@functools.cache
def _curve(eta: float) -> str:
    angles = np.linspace(0.06, np.pi - 0.06, 41)
    rs = ((1 - np.cos(angles)) / 2).tolist()  # denser at the ends, where the curve is steep
    return PLOT.line(rs, [ab.predictor_weight(r, eta) for r in rs], "ink")


def _strips(misses: int, before: float, after: float) -> str:
    def strip(share: float) -> str:
        return (
            f'<div class="strip"><i class="orange" style="width:{share:.2%};--rows:{misses}"></i>'
            f'<i class="blue" style="flex:1;--rows:{ROWS - misses}"></i></div>'
        )

    flow = f'<div class="flow" style="--from:{before:.2%};--to:{after:.2%}"></div>'
    return f'<div class="strips">{strip(before)}{flow}{strip(after)}</div>'
