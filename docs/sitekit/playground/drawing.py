"""A drawing: a table that the reader can change by placing points on the plane."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..charts import Axis
from ..plane import Plane, Point

HEADER = "x1,x2,class"
STYLES = {-1: 0, 1: 1, 0: 2}  # of each label, so that a new class changes no colour
MAX_BYTES = 100_000

LOW = -0.5
HIGH = 10.5
PLANE = Plane(Axis("x1", LOW, HIGH, range(0, 11, 2)), Axis("x2", LOW, HIGH, range(0, 11, 2)))

_COORDINATE = r"(\d(?:\.\d+)?|10(?:\.0)?)"
_ROW = re.compile(rf"{_COORDINATE},{_COORDINATE},(-1|0|1)", re.ASCII)


def read(path: Path) -> list[Point] | None:
    """The points of a drawing, with equal weights, or None if the file is another table."""
    if path.stat().st_size > MAX_BYTES:
        return None
    lines = path.read_text(encoding="ascii", errors="replace").split()
    rows = [row for row in map(_ROW.fullmatch, lines[1:]) if row]
    if lines[:1] != [HEADER] or len(rows) < len(lines) - 1:
        return None
    weight = 1 / max(len(rows), 10)  # or the first point would be huge
    return [Point(float(row[1]), float(row[2]), STYLES[int(row[3])], weight) for row in rows]


def write(X: Iterable[Sequence[float]], y: Iterable[int]) -> str:
    """The table of a drawing."""
    rows = [f"{x1:g},{x2:g},{label}\n" for (x1, x2), label in zip(X, y, strict=True)]
    return f"{HEADER}\n{''.join(rows)}"
