"""What the page shows of a run: HTML for each of its slots, and the state of its controls."""

from html import escape

import msgspec

from adaboost_reference._display import words
from adaboost_reference.bounds import training_bounds

from ..history import history
from ..plane import Point
from . import drawing
from .planes import Planes
from .run import Run


class View(msgspec.Struct, rename="camel"):
    """A slot that has no entry is emptied. The error is text, never HTML."""

    slots: dict[str, str]
    error: str = ""
    rounds: int = 0
    can_flip: bool = False
    can_draw: bool = False


def without_run(error: str, points: list[Point] | None) -> View:
    """A drawing keeps its plane, so that the reader can go on."""
    if points is None:
        return View({}, error)
    plane = drawing.PLANE.html("", points, f"A plane with {words.counted(len(points), 'point')}")
    notice = "" if error else "Place points of at least two classes."
    return View({"stump": plane, "notice": notice}, error, can_draw=True)


def of_run(run: Run, j: int, points: list[Point] | None) -> View:
    """Round `j`, or the last round if the run has fewer. A drawing comes with its points."""
    rounds = len(run.stumps)
    is_drawing = points is not None
    reading = "" if is_drawing else _reading(run)
    if run.data.answers is not None:  # given classifiers have no plane
        return View({"reading": reading, "working": run.key.html()})
    if rounds == 0:
        view = without_run("", points)
        view.slots |= {"reading": reading, "notice": run.summary}
        return view

    j = min(j, rounds)
    ensemble = run.key.ensemble
    alpha = ensemble.alphas[j - 1] / 2 if run.half else ensemble.alphas[j - 1]
    bounds = training_bounds(ensemble).tolist()
    planes = Planes(run, j, is_drawing)
    slots = {
        "reading": reading,
        "round": str(j),
        "stump": planes.stump(),
        "rule": escape(run.key.rules[j - 1]),
        "r": words.decimal(ensemble.errors[j - 1]),
        "alpha": words.decimal(alpha),
        "vote": planes.vote(),
        "error": words.decimal(run.errors[j - 1]),
        "bound": words.decimal(bounds[j - 1]),
        "legend": planes.legend(),
        "history": history(j, run.errors, bounds),
        "working": run.key.html(round=j),
        "summary": run.summary,
    }
    if run.key.stop != "rounds":
        slots["notice"] = f"The run stopped after round {rounds}. “All rounds”, below, says why."
    return View(slots, rounds=rounds, can_flip=run.can_flip, can_draw=is_drawing)


def _reading(run: Run) -> str:
    return " ".join(f"<span>{escape(words.printable(line))}</span>" for line in run.reading)
