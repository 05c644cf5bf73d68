"""The plots of a run. They show one backend's answer, so no line is marked as Python's or R's."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from parity.comparison.evidence import Plot, Series
from parity.comparison.series import series, survival_steps
from python_impl.inputs.tables import Data
from python_impl.results import CVCurve, KaplanMeier

# As many as there are colours.
MOST_LINES = 12
_MOST_POINTS = 3000
_GRID = 120
_TICK = 0.025
_PAST_THE_BEST = 10
TIME = "time, in the clinical file's unit"


def line(label: str, x: Data, y: Data, most: int | None = None) -> Series:
    return series(label, "line", x, y, most)


def cloud(label: str, x: Data, y: Data) -> Series:
    if len(x) > _MOST_POINTS:
        label = f"{_MOST_POINTS:,} of {len(x):,} {label}"
    return series(label, "points", x, y, _MOST_POINTS)


def upright(label: str, x: float, heights: Data) -> Series:
    return series(label, "limit", [x, x], [np.nanmin(heights), np.nanmax(heights)])


def survival_plot(title: str, curves: Mapping[str, KaplanMeier]) -> Plot:
    if len(curves) > MOST_LINES:
        title += f" (the first {MOST_LINES} of {len(curves)} groups)"
    lines = [_steps(group, curve) for group, curve in list(curves.items())[:MOST_LINES]]
    return Plot(title=title, x_label=TIME, y_label="survival; ticks mark censoring", series=lines)


def _steps(group: str, curve: KaplanMeier) -> Series:
    x, y = survival_steps(curve, _TICK)
    return line(f"{group} (n = {curve.at_risk[0]:,})", x, y, x.size)


def penalty_plot(title: str, y_label: str, lines: list[Series]) -> Plot:
    return Plot(title=title, x_label="λ", y_label=y_label, series=lines, x_scale="reversed log")


def legible(curve: CVCurve) -> slice:
    """The deviance soars at the end of a wide path, which would flatten its minimum."""
    least = np.count_nonzero(curve.lambdas >= curve.lambda_min) + _PAST_THE_BEST
    soaring = np.flatnonzero(curve.cv_mean[least:] > 2 * curve.cv_mean[0])
    return slice(least + soaring[0] if soaring.size else None)


def cv_plot(curve: CVCurve, measure: str, chosen: Mapping[str, float]) -> Plot:
    part = legible(curve)
    lambdas, mean = curve.lambdas[part], curve.cv_mean[part]
    edges = [mean + sign * curve.cv_se[part] for sign in (-1, 1)]
    lines = [
        line("mean over the folds", lambdas, mean),
        *(cloud("± one standard error", lambdas, edge) for edge in edges),
        *(upright(label, penalty, edges) for label, penalty in chosen.items()),
    ]
    title = f"Cross-validation: {lambdas.size} of {curve.lambdas.size} penalties"
    return penalty_plot(title, measure, lines)


def distribution_plot(title: str, matrix: pd.DataFrame) -> Plot:
    """The quartiles of each sample, in the order of the file."""
    quartiles = np.array([np.percentile(row, [75, 50, 25]) for row in matrix.to_numpy()])
    labels, places = ["upper quartile", "median", "lower quartile"], np.arange(len(matrix)) + 1
    lines = [line(a, places, b, _MOST_POINTS) for a, b in zip(labels, quartiles.T, strict=True)]
    return Plot(title=title, x_label="sample number", y_label="log2 expression", series=lines)


def volcano_plot(title: str, x_label: str, effect: pd.Series, p_value: pd.Series) -> Plot:
    """Genes are thinned only where they crowd, since a sample would miss the best."""
    points = pd.DataFrame({"x": effect, "y": -np.log10(p_value.clip(lower=1e-300))}).dropna()
    cells = ((points - points.min()) / (points.max() - points.min()) * _GRID).round()
    points = points[~cells.duplicated()]
    genes = series("genes, thinned where they crowd", "points", points["x"], points["y"], _GRID**3)
    return Plot(title=title, x_label=x_label, y_label="−log10 p", series=[genes])
