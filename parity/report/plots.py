"""Draw a `Plot` as a small inline SVG.

Matplotlib draws the data and the scales. Titles, axis names and the legend are set by the page,
where long names can wrap and no name is ever read as mathematics.
"""

import re
from dataclasses import dataclass
from io import BytesIO
from itertools import cycle
from xml.etree import ElementTree

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from parity.comparison.evidence import Plot, Series
from parity.report.document import count
from python_impl.inputs.tables import Floats

_PALETTE = (
    *("#0b62a4", "#d55e00", "#00875f", "#b8449b", "#c29100", "#3fa7d6"),
    *("#6f42c1", "#8c564b", "#c1121f", "#6a8f00", "#11307a", "#f07f9a"),
)
_GREYS = {"points": "#a9b1ba", "limit": "#24292f"}
_MEANINGS = {"python": "Line: Python", "r": "Dots: R"}
_STROKES: dict[str, dict[str, object]] = {
    "points": {"linewidth": 4, "zorder": 2},
    "limit": {"linewidth": 2, "linestyle": "--", "zorder": 3},
    "python": {"linewidth": 2, "zorder": 4},
    "line": {"linewidth": 3, "zorder": 4},
    "r": {"linewidth": 6.5, "zorder": 5},
}
# Drawn at about twice the size shown, so that whole-number coordinates are fine enough.
_WIDTH, _HEIGHT = 800, 440
# Far beyond this, the arithmetic of margins and ticks overflows.
_HUGE = 1e100
_SETTINGS = {
    "svg.fonttype": "none",
    "font.size": 22,
    "axes.grid": True,
    "axes.edgecolor": "#8c959f",
    "grid.color": "#e4e8ec",
    "lines.solid_capstyle": "round",
    "xtick.bottom": False,
    "ytick.left": False,
    "xtick.major.pad": 8,
    # Simplifying drops strokes of no length, which is what the dots are.
    "path.simplify": False,
}


@dataclass(frozen=True)
class Drawing:
    svg: str
    legend: list[tuple[str, str, str]]
    """Each entry's label, colour and series style."""
    key: str
    """What lines and dots stand for, and how many values the scales could not show."""


def draw(plot: Plot) -> Drawing:
    """Series that share a label share a colour, so R's dots lie on Python's line."""
    labels = dict.fromkeys(series.label for series in plot.series if series.style not in _GREYS)
    colours = dict(zip(labels, cycle(_PALETTE)))
    legend: dict[tuple[str, str], str] = {}
    missing = 0
    with matplotlib.style.context(["default", _SETTINGS]):
        figure = Figure(figsize=(_WIDTH / 72, _HEIGHT / 72), frameon=False)
        axes = figure.add_axes((0.12, 0.09, 0.85, 0.88), facecolor="none")
        for series in plot.series:
            colour = _GREYS.get(series.style) or colours[series.label]
            legend.setdefault((series.label, colour), series.style)
            points = _points(plot, series)
            missing += int(np.isnan(points[:, 0]).sum())
            _add(axes, points, series.style, colour)
        _set_scales(axes, plot)
        svg = BytesIO()
        figure.savefig(svg, format="svg")
    styles = {series.style for series in plot.series}
    key = [meaning for style, meaning in _MEANINGS.items() if style in styles]
    if missing:
        key.append(f"Not drawn: {count(missing, 'value')} missing or off the scale")
    entries = [(label, colour, style) for (label, colour), style in legend.items()]
    return Drawing(_compact(svg.getvalue()), entries, " · ".join(key))


def _points(plot: Plot, series: Series) -> Floats:
    """One row a point, which is NaN where the scales have no place for it."""
    points = np.column_stack([series.x, series.y])
    least = [-_HUGE if scale == "linear" else 1 / _HUGE for scale in (plot.x_scale, plot.y_scale)]
    points[~((points >= least) & (points <= _HUGE)).all(axis=1)] = np.nan
    return points


def _add(axes: Axes, points: Floats, style: str, colour: str) -> None:
    if style in ("r", "points"):
        # A stroke of no length with round ends is a dot, at a tenth of a marker's size in SVG.
        points = np.hstack([points, points, points * np.nan]).reshape(-1, 2)
    (line,) = axes.plot(*points.T, color=colour, clip_on=False)
    line.set(**_STROKES[style])


def _set_scales(axes: Axes, plot: Plot) -> None:
    has_points = np.isfinite(axes.dataLim.get_points()).all()
    for name, axis, scale in (("x", axes.xaxis, plot.x_scale), ("y", axes.yaxis, plot.y_scale)):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        if scale != "linear" and has_points:
            axes.set(**{f"{name}scale": "log"})
            axis.set_minor_locator(NullLocator())
            low, high = axis.get_view_interval()
            steps = (1.0,) if high > 200 * low else (1.0, 2.0, 5.0)
            axis.set_major_locator(LogLocator(subs=steps, numticks=7))
        axis.set_major_formatter(lambda value, _: f"{value:.6g}")
    axes.xaxis.set_inverted(plot.x_scale == "reversed log")


def _compact(svg: bytes) -> str:
    """Keep the strokes and the tick labels. Ids go too: they would clash within a page."""
    root = ElementTree.fromstring(svg)
    strokes: dict[str, str] = {}
    for path in root.iterfind(".//{*}g/{*}path"):
        style = re.sub(r"fill: none;?|stroke-linejoin: miter;?| ", "", path.get("style", ""))
        strokes[style] = strokes.get(style, "") + _relative(path.get("d", ""))
    parts = [f'<path style="{style}" d="{d}"/>' for style, d in strokes.items() if style and d]
    for text in root.iterfind(".//{*}text"):
        x, y = (round(float(text.attrib[name])) for name in "xy")
        side = ' class="y"' if "text-anchor: end" in text.attrib["style"] else ""
        parts.append(f'<text x="{x}" y="{y}"{side}>{text.text}</text>')
    return f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}">{"".join(parts)}</svg>'


def _relative(path: str) -> str:
    """Rewrite a path of straight lines in whole-number steps from each point to the next."""
    steps: list[str] = []
    last_x = last_y = 0
    for command, *point in re.findall(r"([ML]) (\S+) (\S+)", path):
        x, y = (round(float(value)) for value in point)
        steps.append(f"{command.lower() if steps else command}{x - last_x} {y - last_y}")
        last_x, last_y = x, y
    return re.sub(r"l(-?\d+) 0", r"h\1", "".join(steps)).replace(" -", "-")
