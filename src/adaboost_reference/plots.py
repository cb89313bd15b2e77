"""Three figures of an ensemble. Each draws on `ax`, or on a new figure, and returns the axes."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

try:
    from matplotlib.axes import Axes
except ModuleNotFoundError as error:
    advice = "the plots need matplotlib: run python -m pip install matplotlib"
    raise ModuleNotFoundError(advice) from error
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ._display.words import counted, named_features
from ._input import checks
from ._input.arrays import same_length
from ._input.labels import as_labels, encode
from ._input.sample import distribution, initial_weights
from ._input.tables import Columns, as_table, column, row_count
from ._types import Codes, Floats, Labels, Mask
from .bounds import training_bounds
from .ensemble import Ensemble
from .equations import weighted_error

__all__ = ["boundary", "errors", "margins"]

SIZE = (5.2, 3.9)  # inches; small, so that the letters are large when the figure fills a slide
PIXELS = 400  # along each axis, where the vote is asked for its class
BORDER = (0.3, 0.3, 0.3, 1.0)  # the colour between two regions
# Each marker, and the share of its nominal area that it covers.
MARKERS = [("o", 0.785), ("s", 1.0), ("^", 0.5), ("D", 1.0), ("v", 0.5), ("p", 0.594), ("h", 0.65)]
POINT_AREA = 130  # of a row of average weight, in square points
MAX_TOTAL_AREA = 5000  # of all rows
LEAST_AREA = (3, 10)  # a third of the average area, within these limits
MAX_POINTS = 5000
MAX_VOTES = 500_000  # places × classes, asked for at once
MAX_CLASSES_IN_LEGEND = 11


class Fitted(Protocol):
    """An estimator, such as `AdaBoostClassifier`."""

    @property
    def ensemble_(self) -> Ensemble: ...


def boundary(
    ensemble: Ensemble | Fitted,
    X: object,
    y: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    features: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The class that the vote gives to each place, and the training rows, sized by weight.

    A point's area is its weight after the last round, but never too small to see. A black edge
    marks a misclassified row. Rows with a missing value or no initial weight are not drawn. Above
    5,000 rows, only every n-th row is drawn.

    Args:
        X: The training rows, with one or two features.
        sample_weight: The initial weights, if the fit had any.
        features: The names of the axes. By default a data frame's, or x1 and x2.
    """
    ensemble, y, initial = _checked(ensemble, X, y, sample_weight)
    table = as_table(X)
    count = table.shape[1]
    if count > 2:
        raise ValueError(f"a boundary can be drawn for one or two features, but X has {count}")
    named = named_features(Columns.of(X).names if features is None else features, count)
    codes = encode(ensemble.classes, y, "y")
    w = _last_weights(ensemble, X, codes, initial)
    across = np.where(initial > 0, column(table, 0), np.nan)
    up = column(table, 1) if count == 2 else np.zeros_like(across)
    missed = (ensemble.predict(X) != y) & (initial > 0)
    widths = _range(across, room_above=0.08)
    heights = _range(up, room_above=0.3) if count == 2 else (-1.0, 1.3)  # room for the legend

    ax = ax or _new_axes()
    regions = _regions(ensemble, X, [widths, heights][:count])
    ax.imshow(regions, extent=(*widths, *heights), origin="lower", aspect="auto")
    _draw_rows(ax, ensemble, np.column_stack([across, up]), codes, w, missed)
    ax.set_title(f"The vote after {counted(len(ensemble.predictors), 'round')}")
    ax.set_xlabel(named[0].name, parse_math=False)
    if count == 2:
        ax.set_ylabel(named[1].name, parse_math=False)
    else:
        ax.set_yticks([])
    return ax


def errors(
    ensemble: Ensemble | Fitted,
    X: object,
    y: ArrayLike,
    *,
    test: tuple[object, ArrayLike] | None = None,
    sample_weight: ArrayLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The training error, its bound and the test error, after each round.

    Args:
        X: The training rows.
        test: Other rows and their labels, as `(X_test, y_test)`.
        sample_weight: The initial weights, if the fit had any. The bound is on the error by them.
    """
    ensemble, y, w = _checked(ensemble, X, y, sample_weight, least_rounds=1)
    curves = {"training error": _staged_errors(ensemble, X, y, w)}
    if test is not None:
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise ValueError("test must be a pair, (X_test, y_test)")
        curves["test error"] = _staged_errors(ensemble, *test, np.ones(row_count(test[0])))
    bound = training_bounds(ensemble)
    rounds = np.arange(1, len(ensemble.predictors) + 1)
    marker = "o" if len(rounds) <= 20 else ""

    ax = ax or _new_axes()
    for name, curve in curves.items():
        ax.plot(rounds, curve, label=name, linewidth=2, marker=marker, clip_on=False, zorder=3)
    name = "bound on the training error" + (" (above 100%)" if np.min(bound) > 1 else "")
    ax.plot(rounds, bound, label=name, color="0.45", linestyle="--", marker=marker)
    ax.set(title="Error by round", xlabel="round", ylabel="error", ylim=(0, 1.03))
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5], min_n_ticks=1))
    _finish_chart(ax)
    return ax


def margins(
    ensemble: Ensemble | Fitted,
    X: object,
    y: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """For each margin, the share of the rows that have it or less. Left of 0 they are wrong.

    Draw several stages of one ensemble on the same `ax` to see the margins grow. With
    `sample_weight`, the shares are by those weights.
    """
    ensemble, y, w = _checked(ensemble, X, y, sample_weight, least_rounds=1)
    values, places = np.unique(ensemble.margins(X, y)[w > 0], return_inverse=True)
    shares = np.cumsum(np.bincount(places, w[w > 0]))
    reach = max(1.0, np.max(np.abs(values)))  # Real AdaBoost's margins can pass 1

    ax = ax or _new_axes()
    name = f"after {counted(len(ensemble.predictors), 'round')}"
    ax.step([-reach, *values, reach], [0, *shares, 1], where="post", label=name, linewidth=2)
    ax.axvline(0, color="0.45", linewidth=0.8, zorder=1)
    ax.set(title="Distribution of margins", xlabel="margin", ylabel="rows with this margin or less")
    ax.locator_params(axis="x", nbins=5)
    _finish_chart(ax)
    return ax


def _checked(
    model: object, X: object, y: ArrayLike, sample_weight: ArrayLike | None, least_rounds: int = 0
) -> tuple[Ensemble, Labels, Floats]:
    """The ensemble, the labels and the initial weights. A row without weight is absent."""
    ensemble = getattr(model, "ensemble_", model)
    if not isinstance(ensemble, Ensemble):
        kind = type(model).__name__
        raise ValueError(f"give an Ensemble of classifiers or a fitted classifier, not {kind}")
    if len(ensemble.predictors) < least_rounds:
        raise ValueError("the ensemble has no round to plot")
    labels = as_labels(y)
    same_length("X", row_count(X), "y", len(labels))
    # An estimator also lists the classes that had no weight.
    absent = np.isin(labels, np.setdiff1d(getattr(model, "classes_", []), ensemble.classes))
    w = np.where(absent, 0, initial_weights(sample_weight, len(labels)))
    w = distribution(checks.weights(w, "the weight of these rows"))
    # An absent row's label may be no class, so it borrows that of the heaviest row.
    return ensemble, Labels(np.where(w > 0, labels, labels[[w.argmax()]])), w


def _new_axes() -> Axes:
    from matplotlib import pyplot  # it picks a window system, which a given `ax` does not need

    return pyplot.figure(figsize=SIZE, dpi=150, layout="constrained").add_subplot()


def _finish_chart(ax: Axes) -> None:
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", alpha=0.3)
    ax.legend(loc="best", edgecolor="none")


def _staged_errors(ensemble: Ensemble, X: object, y: ArrayLike, w: Floats) -> list[float]:
    same_length("X", row_count(X), "y", len(as_labels(y)))
    return [weighted_error(w, y, y_hat) for y_hat in ensemble.staged_predict(X)]


def _last_weights(ensemble: Ensemble, X: object, y: Codes, initial: Floats) -> Floats:
    """The weights after the last round. All the updates together depend only on the votes."""
    finite_rounds = int(np.sum(np.isfinite(ensemble.alphas)))  # a perfect round updates nothing
    votes = ensemble.first(finite_rounds).votes(X)
    is_true = y[:, None] == np.arange(len(ensemble.classes))
    own = votes[is_true]
    log_w = -own
    if ensemble.variant == "m2":  # a row weighs as much as its pairs with each wrong class
        log_w = np.logaddexp.reduce(np.where(is_true, -np.inf, votes - own[:, None]) / 2, axis=1)
    with np.errstate(divide="ignore", under="ignore"):
        log_w = log_w + np.log(initial)
        return distribution(np.exp(log_w - np.max(log_w)))


def _range(x: Floats, room_above: float) -> tuple[float, float]:
    """Limits for an axis, with room for the points at its ends."""
    present = x[~np.isnan(x)]
    if not len(present) or np.max(np.abs(present)) > 1e300:
        raise ValueError("to be drawn, a feature needs values, and none beyond ±1e300")
    span = np.ptp(present) or 1.0
    return np.min(present) - 0.08 * span, np.max(present) + room_above * span


def _regions(ensemble: Ensemble, X: object, limits: list[tuple[float, float]]) -> Floats:
    """An image with the colour of the vote's class at each place, and borders between them."""
    axes = [np.linspace(*ends, PIXELS) for ends in limits]
    places = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, len(axes))
    pieces = np.array_split(places, math.ceil(len(places) * len(ensemble.classes) / MAX_VOTES))
    found = [encode(ensemble.classes, ensemble.predict(_like(X, piece)), "y") for piece in pieces]
    codes = np.concatenate(found).reshape(-1, PIXELS)
    colours = to_rgba_array([f"C{code}" for code in range(len(ensemble.classes))], alpha=0.18)
    image: Floats = colours[codes]
    image[1:][codes[1:] != codes[:-1]] = BORDER
    image[:, 1:][codes[:, 1:] != codes[:, :-1]] = BORDER
    return image


def _like(X: object, places: Floats) -> object:
    """Predictors that were fitted on a pandas data frame may need its column names."""
    if not hasattr(X, "iloc"):
        return places
    frame: Callable[..., object] = type(X)
    return frame(places, columns=getattr(X, "columns", None))


def _draw_rows(
    ax: Axes, ensemble: Ensemble, points: Floats, y: Codes, w: Floats, missed: Mask
) -> None:
    stride = math.ceil(len(w) / MAX_POINTS)
    drawn = (np.arange(len(w)) % stride == 0) & ~np.isnan(points).any(axis=1)
    areas = w * stride * min(POINT_AREA * len(w), MAX_TOTAL_AREA)
    areas = np.maximum(areas, np.clip(np.mean(areas) / 3, *LEAST_AREA))
    symbol = partial(Line2D, [], [], linestyle="none")
    keys = []
    for code, label in enumerate(ensemble.classes.tolist()):
        rows = drawn & (y == code)
        colour = f"C{code}"
        marker, cover = MARKERS[code % len(MARKERS)]
        ax.scatter(
            points[rows, 0],
            points[rows, 1],
            s=areas[rows] / cover,
            color=colour,
            marker=marker,
            edgecolors=np.where(missed[rows], "black", "white").tolist(),
            linewidths=np.where(missed[rows], 1.4, 0.4).tolist(),
            alpha=0.85,
            zorder=3,
        )
        if len(ensemble.classes) <= MAX_CLASSES_IN_LEGEND:
            keys.append(symbol(color=colour, marker=marker, label=f"class {label}"))
    if missed.any():
        keys.append(symbol(color="black", marker="o", fillstyle="none", label="wrong"))
    legend = ax.legend(
        handles=keys,
        title="area shows weight" + (f"; 1 row in {stride} is drawn" if stride > 1 else ""),
        loc="upper center",
        ncols=4,
        columnspacing=1,
        handlelength=1,
        fontsize="small",
        title_fontsize="small",
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
