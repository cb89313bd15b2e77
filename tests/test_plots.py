"""What the three figures draw."""

import io
import tracemalloc
from itertools import chain

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier

from adaboost_reference import boost, plots
from adaboost_reference.examples import EXAMPLES
from adaboost_reference.extensions import boost_m2, boost_real
from adaboost_reference.sklearn import AdaBoostClassifier, AdaBoostRegressor

X = np.array(EXAMPLES["ten-points"].X)
y = np.array(EXAMPLES["ten-points"].y)
THREE_CLASSES = np.array([0, 0, 1, 1, 2, 2, 2, 0, 1, 0])


@pytest.fixture
def ax():
    return Figure().add_subplot()


def drawn_rows(ax):
    """The area of each row's marker, and whether its edge is black."""
    found = {}
    for points in (each for each in ax.collections if hasattr(each, "get_sizes")):
        across, up = points.get_paths()[0].to_polygons(ax.figure.dpi_scale_trans)[0].T
        cover = abs(across @ np.roll(up, 1) - up @ np.roll(across, 1)) / 2
        drawn = zip(points.get_offsets(), points.get_sizes(), points.get_edgecolors(), strict=True)
        found |= {tuple(place): (size * cover, not edge[:3].any()) for place, size, edge in drawn}
    return zip(*(found[tuple(row)] for row in X), strict=True)


@pytest.mark.parametrize(
    ("fit", "labels"),
    [(boost, y), (boost, THREE_CLASSES), (boost_m2, THREE_CLASSES), (boost_real, y)],
)
def test_a_points_area_is_the_weight_that_the_loop_gave_it(ax, fit, labels):
    rounds = []
    w = np.arange(5, 15)
    ensemble = fit(X, labels, rounds=3, eta=0.5, sample_weight=w, on_round=rounds.append)
    areas, ringed = drawn_rows(plots.boundary(ensemble.first(2), X, labels, sample_weight=w, ax=ax))
    weights = rounds[1].next_weights.reshape(len(X), -1).sum(axis=1)
    assert np.array(areas) / sum(areas) == pytest.approx(weights, rel=0.02)
    assert list(ringed) == (ensemble.first(2).predict(X) != labels).tolist()


def test_a_row_with_almost_no_weight_can_still_be_seen(ax):
    w = [1e-9, *[1] * 9]
    ensemble = boost(X, y, rounds=1, sample_weight=w)
    areas, _ = drawn_rows(plots.boundary(ensemble, X, y, sample_weight=w, ax=ax))
    assert areas[0] > 9


def test_the_background_has_the_colour_of_the_class_that_the_vote_gives(ax):
    (image,) = plots.boundary(boost(X, y, rounds=3), X, y, ax=ax).images
    left, right, bottom, top = image.get_extent()
    for (across, up), label in zip(X, y, strict=True):
        place = np.array([(up - bottom) / (top - bottom), (across - left) / (right - left)])
        pixel = image.get_array()[*(place * plots.PIXELS).astype(int)]
        assert tuple(pixel[:3]) == to_rgb("C1" if label == 1 else "C0")


@pytest.mark.parametrize("features", [1, 2])
def test_a_border_is_drawn_at_the_cut_and_nowhere_else(ax, features):
    rows = [[0] * features, [1] * features]
    (image,) = plots.boundary(boost(rows, [0, 1]), rows, [0, 1], ax=ax).images
    across = np.linspace(*image.get_extent()[:2], plots.PIXELS)
    _, dark = np.nonzero((image.get_array() == plots.BORDER).all(axis=-1))
    assert np.unique(across[dark]) == pytest.approx([0.5], abs=0.004)


def test_a_boundary_takes_no_more_memory_with_a_hundred_classes_than_with_four():
    def peak(classes):
        rows, labels = np.arange(200).reshape(-1, 2), np.arange(100) % classes
        ensemble, ax = boost(rows, labels, rounds=2), Figure().add_subplot()
        tracemalloc.start()
        plots.boundary(ensemble, rows, labels, ax=ax)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(100) < 1.5 * peak(4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("member", [None, DecisionTreeClassifier(max_depth=1)])
@pytest.mark.parametrize("variant", ["auto", "samme", "m2"])
def test_the_plots_of_an_estimator_agree_with_its_own_answers(member, variant):
    frame = pd.DataFrame(X, columns=["a", "b"])
    model = AdaBoostClassifier(member, n_estimators=3, variant=variant).fit(frame, THREE_CLASSES)
    wrong = model.predict(frame) != THREE_CLASSES
    axes = Figure().subplots(3)

    _, ringed = drawn_rows(plots.boundary(model, frame, THREE_CLASSES, ax=axes[0]))
    assert list(ringed) == wrong.tolist()
    errors = plots.errors(model, frame, THREE_CLASSES, ax=axes[1]).lines[0].get_ydata()
    assert 1 - np.array(errors) == pytest.approx(list(model.staged_score(frame, THREE_CLASSES)))
    at = plots.margins(model, frame, THREE_CLASSES, ax=axes[2]).lines[0].get_xdata()
    assert set(at[1:-1]) == set(model.ensemble_.margins(frame, THREE_CLASSES))


@pytest.mark.parametrize("variant", ["samme", "m2"])
def test_the_rows_of_a_class_without_weight_are_absent_from_every_plot(variant):
    def drawing(model, X, y, **options):
        axes = Figure().subplots(3)
        for plot, ax in zip((plots.boundary, plots.errors, plots.margins), axes, strict=True):
            plot(model, X, y, ax=ax, **options)
        points = [(each.get_offsets(), each.get_edgecolors()) for each in axes[0].collections]
        lines = [line.get_xydata() for ax in axes for line in ax.lines]
        return np.concatenate([np.ravel(part) for part in [*chain(*points), *lines]]).tolist()

    labels = np.array(list("bcd"))[THREE_CLASSES]
    all_X, all_y, w = np.vstack([[[5, 5]], X]), np.array(["a", *labels]), [0, *[1] * 10]
    model = AdaBoostClassifier(n_estimators=3, variant=variant).fit(all_X, all_y, sample_weight=w)
    expected = pytest.approx(drawing(model, X, labels))
    assert drawing(model, all_X, all_y) == expected
    assert drawing(model.ensemble_, all_X, all_y, sample_weight=w) == expected
    for plot in plots.boundary, plots.margins:  # nothing shows that this label had no weight
        with pytest.raises(ValueError, match="unknown label 'a'"):
            plot(model.ensemble_, all_X, all_y)


def test_with_weights_the_share_left_of_a_zero_margin_is_the_training_error(ax):
    w = [50, *range(1, 10)]
    ensemble = boost(X, y, rounds=1, sample_weight=w)
    at, shares = plots.margins(ensemble, X, y, sample_weight=w, ax=ax).lines[0].get_data()
    assert shares[at < 0][-1] == pytest.approx(ensemble.errors[0])


def test_names_stay_text_and_predictors_get_the_data_frame_that_they_expect(ax):
    frame = pd.DataFrame({r"$\oops$": [0, 1, np.nan]})
    labels = [r"$\a$", "_b", "_b"]

    def predictor(rows):
        return np.where(rows[r"$\oops$"] < 0.5, *labels[:2])

    plots.boundary(boost(frame, labels, learner=lambda _: predictor), frame, labels, ax=ax)
    ax.figure.savefig(io.BytesIO())
    assert ax.get_xlabel() == r"$\oops$"
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [r"class $\a$", "class _b"]


def test_a_large_table_is_sampled_and_the_legend_says_so(ax):
    many, labels = np.tile(X, (1001, 1)), np.tile(y, 1001)
    plots.boundary(boost(many, labels, rounds=1), many, labels, ax=ax)
    assert sum(len(points.get_offsets()) for points in ax.collections[-2:]) == 3337
    assert ax.get_legend().get_title().get_text().endswith("1 row in 3 is drawn")


def test_errors_draws_both_errors_and_the_bound(ax):
    plots.errors(boost(X, y, rounds=3), X, y, test=(X[:2], -y[:2]), ax=ax)
    training, test, bound = (line.get_ydata() for line in ax.lines)
    r = np.array([3 / 10, 3 / 14, 3 / 22])
    assert training == pytest.approx([0.3, 0.3, 0])
    assert test[-1] == 1
    assert bound == pytest.approx(np.cumprod(2 * np.sqrt(r * (1 - r))))


@pytest.mark.parametrize("fit", [boost, boost_m2, boost_real])
def test_the_weighted_training_error_is_drawn_below_its_bound(ax, fit):
    w = [50, *range(1, 10)]
    ensemble = fit(X, y, rounds=4, sample_weight=w)
    plots.errors(ensemble, X, y, sample_weight=w, ax=ax)
    training, bound = (np.array(line.get_ydata()) for line in ax.lines)
    assert training[0] == pytest.approx(ensemble.errors[0])
    assert (training <= bound).all()


@pytest.mark.parametrize("fit", [boost, boost_m2, boost_real])
def test_margins_draws_the_share_of_rows_at_or_below_each_margin(ax, fit):
    ensemble = fit(X, y, rounds=2)
    at, shares = plots.margins(ensemble, X, y, ax=ax).lines[0].get_data()
    margins = ensemble.margins(X, y)
    assert set(margins) <= set(at)
    assert shares[1:] == pytest.approx([np.mean(margins <= margin) for margin in at[1:]])


def test_without_axes_each_call_makes_its_own_figure():
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    figures = {plots.margins(boost(X, y, rounds=1), X, y).figure for _ in range(2)}
    pyplot.close("all")
    assert len(figures) == 2


def test_bad_input_is_named_before_anything_is_drawn(ax):
    ensemble = boost(X, y, rounds=2)
    wide = np.hstack([X, X])
    regressor = AdaBoostRegressor(n_estimators=1).fit(X, X[:, 0])
    for draw, message in [
        (lambda: plots.boundary(boost(wide, y), wide, y, ax=ax), "but X has 4"),
        (lambda: plots.boundary(ensemble, X, y, features=["a"], ax=ax), "features has 1 names"),
        (lambda: plots.boundary(ensemble, X * 1e307, y, ax=ax), "beyond ±1e300"),
        (lambda: plots.errors(ensemble, X, y, test=X, ax=ax), "must be a pair"),
        (lambda: plots.errors(ensemble, X, y.astype(str), ax=ax), "both hold numbers"),
        (lambda: plots.margins(ensemble.first(0), X, y, ax=ax), "no round to plot"),
        (lambda: plots.errors(ensemble.predictors, X, y, ax=ax), "of classifiers"),
        (lambda: plots.errors(AdaBoostClassifier(), X, y, ax=ax), "or a fitted classifier"),
        (lambda: plots.errors(regressor, X, y, ax=ax), "not AdaBoostRegressor"),
    ]:
        with pytest.raises(ValueError, match=message):
            draw()
    assert not ax.has_data()
