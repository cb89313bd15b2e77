"""The worked examples of the textbooks, and six rows on which SAMME stalls."""

from dataclasses import dataclass

__all__ = ["EXAMPLES", "Example"]

ROUNDS = 3


@dataclass(frozen=True)
class Example:
    """A small data set.

    Attributes:
        title: Where it comes from.
        X: Its rows.
        y: Their labels.
    """

    title: str
    X: tuple[tuple[float, ...], ...]
    y: tuple[int, ...]


EXAMPLES = {
    "three-rows": Example(
        "Three rows, the fewest that one stump cannot classify",
        X=((0,), (1,), (2,)),
        y=(0, 1, 0),
    ),
    "li-hang": Example(
        "Li Hang's example 8.1",
        X=tuple((x,) for x in range(10)),
        y=(1, 1, 1, -1, -1, -1, 1, 1, 1, -1),
    ),
    "ten-points": Example(
        "Schapire and Freund's ten points (coordinates reconstructed from a picture)",
        X=((1, 5), (2, 2), (6, 8), (7, 9), (8, 7), (3, 1), (4, 6), (6, 5), (9, 8), (10, 2)),
        y=(1, 1, 1, 1, 1, -1, -1, -1, -1, -1),
    ),
    "harrington": Example(
        "Harrington's five points (Machine Learning in Action, chapter 7)",
        X=((1, 2.1), (2, 1.1), (1.3, 1), (1, 1), (2, 1)),
        y=(1, 1, -1, -1, 1),
    ),
    "six-rows": Example(
        "Six rows in four classes, on which SAMME stalls",
        X=tuple((x,) for x in range(1, 7)),
        y=(0, 0, 1, 1, 2, 3),
    ),
}
"""The examples by name: `three-rows`, `li-hang`, `ten-points`, `harrington` and `six-rows`."""
