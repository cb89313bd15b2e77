"""The tables and the runs that the playground offers."""

import json
from dataclasses import dataclass

import numpy as np

from adaboost_reference.conformance import record
from adaboost_reference.examples import EXAMPLES, ROUNDS

from .. import stepper
from . import drawing


@dataclass(frozen=True)
class Table:
    """The text of a table, and the options that suit it."""

    text: str
    options: str = f"--rounds {ROUNDS}"


def tables() -> dict[str, Table]:
    """Each table by its title. The page opens with the first."""
    ten_points = EXAMPLES["ten-points"]
    arch = np.round(10 * stepper.X, 1).tolist()
    bands = [int(np.digitize(x1 + x2, [8, 12])) - 1 for x1, x2 in arch]
    return {
        "Schapire and Freund’s ten points": Table(drawing.write(ten_points.X, ten_points.y)),
        "An empty plane": Table(drawing.write([], []), "--rounds 10"),
        "An arch": Table(drawing.write(arch, 2 * stepper.y - 1), f"--rounds {stepper.ROUNDS}"),
        "Three classes": Table(drawing.write(arch, bands), "--rounds 20"),
        "Three rows": _textbook("three-rows"),
        "Six rows, on which SAMME stalls": _textbook("six-rows", rounds=20),
        "Li Hang’s example 8.1": _textbook("li-hang"),
        "Harrington’s five points": _textbook("harrington"),
    }


def runs() -> dict[str, str]:
    """Each run's JSON by its title."""
    example = EXAMPLES["three-rows"]
    # A port that halves α, and nothing else, runs at η = 0.5 without knowing it.
    halved = json.loads(record(example.X, example.y, rounds=ROUNDS, eta=0.5))
    keys = ("y_hat", "r", "alpha")
    rounds = [{key: played[key] for key in keys} for played in halved["rounds"]]
    return {
        "A correct run": record(example.X, example.y, rounds=ROUNDS),
        "A run with a mistake": json.dumps({"format": 1, "y": example.y, "rounds": rounds}),
    }


def _textbook(name: str, rounds: int = ROUNDS) -> Table:
    example = EXAMPLES[name]
    header = "x,y" if len(example.X[0]) == 1 else "x1,x2,y"
    rows = [",".join(map(str, [*x, y])) for x, y in zip(example.X, example.y, strict=True)]
    return Table("\n".join([header, *rows, ""]), f"--rounds {rounds}")
