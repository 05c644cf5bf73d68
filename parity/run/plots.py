"""The plots of a run. They show one backend's answer, so no line is marked as Python's or R's."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from parity.evidence import Plot, Series
from parity.series import series
from python_impl.inputs.tables import Data
from python_impl.results import CVCurve, KaplanMeier

# As many as there are colours.
MOST_LINES = 12
_MOST_POINTS = 3000
TIME = "time, in the clinical file's unit"


def line(label: str, x: Data, y: Data, most: int = 200) -> Series:
    return series(label, "python", x, y, most).model_copy(update={"style": "line"})


def cloud(label: str, x: Data, y: Data) -> Series:
    if len(x) > _MOST_POINTS:
        label = f"{_MOST_POINTS:,} of {len(x):,} {label}"
    return series(label, "points", x, y, _MOST_POINTS)


def upright(label: str, x: float, heights: Data) -> Series:
    return series(label, "limit", [x, x], [np.nanmin(heights), np.nanmax(heights)])


def survival_plot(title: str, curves: Mapping[str, KaplanMeier]) -> Plot:
    """Each curve runs to its last follow-up, with a dot wherever a patient is censored."""
    lines, dots = [], []
    for group, curve in list(curves.items())[:MOST_LINES]:
        x, y = np.repeat([0, *curve.time], 2)[1:], np.repeat([1, *curve.survival], 2)[:-1]
        lines.append(line(f"{group} (n = {curve.at_risk[0]:,})", x, y, x.size))
        is_censored = curve.censored > 0
        dots += zip(curve.time[is_censored], curve.survival[is_censored], strict=True)
    if len(curves) > MOST_LINES:
        title += f" (the first {MOST_LINES} of {len(curves)} groups)"
    marks = [cloud("censored", *np.transpose(dots))] if dots else []
    return Plot(title=title, x_label=TIME, y_label="survival", series=lines + marks)


def penalty_plot(title: str, y_label: str, lines: list[Series]) -> Plot:
    return Plot(title=title, x_label="λ", y_label=y_label, series=lines, x_scale="reversed log")


def cv_plot(curve: CVCurve, measure: str, chosen: Mapping[str, float]) -> Plot:
    edges = [curve.cv_mean + sign * curve.cv_se for sign in (-1, 1)]
    lines = [
        line("mean over the folds", curve.lambdas, curve.cv_mean),
        *(cloud("± one standard error", curve.lambdas, edge) for edge in edges),
        *(upright(label, penalty, edges) for label, penalty in chosen.items()),
    ]
    return penalty_plot("Cross-validation curve", measure, lines)


def distribution_plot(title: str, matrix: pd.DataFrame) -> Plot:
    """The quartiles of each sample, in the order of the file."""
    quartiles = np.array([np.percentile(row, [75, 50, 25]) for row in matrix.to_numpy()])
    labels, places = ["upper quartile", "median", "lower quartile"], np.arange(len(matrix)) + 1
    lines = [line(a, places, b, _MOST_POINTS) for a, b in zip(labels, quartiles.T, strict=True)]
    return Plot(title=title, x_label="sample number", y_label="log2 expression", series=lines)


def volcano_plot(title: str, x_label: str, effect: pd.Series, p_value: pd.Series) -> Plot:
    """The smallest p-values are always drawn, since a sample of the genes would miss them."""
    height = -np.log10(p_value.dropna().clip(lower=1e-300).sort_values())
    effect, top = effect.loc[height.index], _MOST_POINTS // 6
    points = [series("genes", "points", effect[:top], height[:top], top)] if len(height) else []
    if len(height) > top:
        points = [
            points[0].model_copy(update={"label": f"the {top} genes of smallest p"}),
            cloud("others", effect[top:], height[top:]),
        ]
    return Plot(title=title, x_label=x_label, y_label="−log10 p", series=points)
