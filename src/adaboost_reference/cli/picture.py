"""`adaboost trace --plot`: the figures that apply to a run, in one file."""

import io
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from .. import plots
from ..worked import Key
from .dataset import Dataset
from .files import write_whole

# `plots` comes first, since it has the message for a missing library.
# isort: split
from matplotlib import font_manager, rc_context, rcParams
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

DOTS_PER_INCH = 200
# matplotlib's own font has no Chinese, Japanese or Korean. These come with Linux, macOS or Windows.
CJK_FONTS = {"Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic"}

Panel = Callable[..., object]


def save(key: Key, data: Dataset, path: Path) -> None:
    """The file is not touched until the whole picture is ready."""
    panels: list[Panel] = [plots.errors, plots.margins]
    names = [feature.name for feature in data.features if feature.equals is None]
    if data.answers is None and len(names) == len(data.features) <= 2:
        panels.insert(0, partial(plots.boundary, features=names))

    installed = sorted(CJK_FONTS.intersection(font_manager.get_font_names()))
    fonts = [*rcParams["font.family"], *installed]
    with rc_context({"font.family": fonts}), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing from font")
        try:
            picture = _render(key, panels, path.suffix.removeprefix(".").lower())
        except UserWarning as missing:
            advice = "Set font.family in a matplotlibrc file, or change the name"
            raise ValueError(f"--plot cannot draw a name. {missing} {advice}") from None
    write_whole(path, picture)


def _render(key: Key, panels: Sequence[Panel], format: str) -> bytes:
    """A PDF has one page for each figure. An image has them side by side."""
    picture = io.BytesIO()
    if format == "pdf":
        with PdfPages(picture) as pages:
            for panel in panels:
                pages.savefig(_figure(key, [panel]), dpi=DOTS_PER_INCH)
    else:
        _figure(key, panels).savefig(picture, format=format, dpi=DOTS_PER_INCH)
    return picture.getvalue()


def _figure(key: Key, panels: Sequence[Panel]) -> Figure:
    exercise = key.working.exercise
    width, height = plots.SIZE
    figure = Figure(figsize=(width * len(panels), height), layout="constrained")
    (axes,) = figure.subplots(ncols=len(panels), squeeze=False, gridspec_kw={"wspace": 0.06})
    for panel, ax in zip(panels, axes, strict=True):
        panel(key.ensemble, exercise.X, exercise.y, sample_weight=exercise.sample.w, ax=ax)
    return figure
