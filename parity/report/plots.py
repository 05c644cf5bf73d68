"""Draw a `Plot` as a small inline SVG.

Titles, axis names and the legend are set by the page, where long names can wrap. What is left is
lines and dots on two scales, for which a plotting library takes longer to load than most methods
take to run.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from parity.comparison.evidence import Plot, Series
from parity.report.document import count
from python_impl.inputs.tables import Floats

_PALETTE = (
    *("#0b62a4", "#d55e00", "#00875f", "#b8449b", "#c29100", "#3fa7d6"),
    *("#6f42c1", "#8c564b", "#c1121f", "#6a8f00", "#11307a", "#f07f9a"),
)
_GREYS = {"points": "#a9b1ba", "limit": "#24292f"}
_MEANINGS = {"python": "Line: Python", "r": "Dots: R"}
# Each is a class in style.css.
_BACK_TO_FRONT = ("points", "limit", "python", "line", "r")
# Drawn at about twice the size shown, so that whole-number coordinates are fine enough.
_WIDTH, _HEIGHT = 800, 440
_LEFT, _RIGHT, _TOP, _BOTTOM = 96, 776, 13, 400
_MARGIN = 0.05
_MOST_TICKS = 7
# Far beyond this, the arithmetic of margins and ticks overflows.
_HUGE = 1e100


@dataclass(frozen=True)
class Drawing:
    svg: str
    legend: list[tuple[str, str, str]]
    """Each entry's label, colour and series style."""
    key: str
    """What lines and dots stand for, and how many values the scales could not show."""


class _Scale:
    """Spreads `values`, with a margin, between two pixels."""

    def __init__(self, values: Floats, kind: str, first: int, last: int) -> None:
        self._is_log = kind != "linear"
        self._pixels = (last, first) if kind == "reversed log" else (first, last)
        seen = self._evened(values[~np.isnan(values)])
        low, high = (seen.min(), seen.max()) if seen.size else (0.0, 1.0)
        size = max(abs(low), abs(high), self._is_log)
        # The labels of a narrower range would all read the same.
        is_flat = high - low <= max(1e-4 * size, 1 / _HUGE)
        margin = _MARGIN * (max(size, 1e-3) if is_flat else high - low)
        self._ends = np.array([low - margin, high + margin])

    def place(self, values: Floats) -> Floats:
        return np.interp(self._evened(values), self._ends, self._pixels).round()

    def ticks(self) -> list[tuple[int, str]]:
        """The pixel and the label of each."""
        ends = self._ends
        values = _log_ticks(*ends) if self._is_log else _even_ticks(*ends)
        return [(int(at), f"{v:.6g}") for at, v in zip(self.place(values), values, strict=True)]

    def _evened(self, values: Floats) -> Floats:
        return np.log10(values) if self._is_log else values


def draw(plot: Plot) -> Drawing:
    """Series that share a label share a colour, so R's dots lie on Python's line."""
    labels = dict.fromkeys(series.label for series in plot.series if series.style not in _GREYS)
    colours = dict(zip(labels, cycle(_PALETTE)))
    points = [_points(plot, series) for series in plot.series]
    every = np.vstack([np.empty((0, 2)), *points])
    across = _Scale(every[:, 0], plot.x_scale, _LEFT, _RIGHT)
    up = _Scale(every[:, 1], plot.y_scale, _BOTTOM, _TOP)
    legend: dict[tuple[str, str], str] = {}
    strokes: dict[tuple[str, str], str] = defaultdict(str)
    for series, own in zip(plot.series, points, strict=True):
        colour = _GREYS.get(series.style) or colours[series.label]
        legend.setdefault((series.label, colour), series.style)
        pixels = np.column_stack([across.place(own[:, 0]), up.place(own[:, 1])])
        strokes[series.style, colour] += _path(pixels, series.style in ("r", "points"))
    paths = [
        f'<path class="{style}" stroke="{colour}" d="{strokes[style, colour]}"/>'
        for style, colour in sorted(strokes, key=lambda stroke: _BACK_TO_FRONT.index(stroke[0]))
    ]
    svg = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}">{_axes(across, up)}{"".join(paths)}</svg>'
    styles = {series.style for series in plot.series}
    key = [meaning for style, meaning in _MEANINGS.items() if style in styles]
    if missing := int(np.isnan(every[:, 0]).sum()):
        key.append(f"Not drawn: {count(missing, 'value')} missing or off the scale")
    entries = [(label, colour, style) for (label, colour), style in legend.items()]
    return Drawing(svg, entries, " · ".join(key))


def _points(plot: Plot, series: Series) -> Floats:
    """One row a point, which is NaN where the scales have no place for it."""
    points = np.column_stack([series.x, series.y])
    least = [-_HUGE if scale == "linear" else 1 / _HUGE for scale in (plot.x_scale, plot.y_scale)]
    points[~((points >= least) & (points <= _HUGE)).all(axis=1)] = np.nan
    return points


def round_step(least: float) -> float:
    """The smallest step of 1, 2 or 5 times a power of ten that is no smaller than `least`."""
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(least))
    return float(steps[min(np.searchsorted(steps, least), 3)])


def _even_ticks(low: float, high: float) -> Floats:
    step = round_step((high - low) / (_MOST_TICKS - 1))
    return np.arange(int(np.ceil(low / step)), int(np.floor(high / step)) + 1, dtype=float) * step


def _log_ticks(low: float, high: float) -> Floats:
    """Between two powers of ten: some decades, or 1, 2 and 5 in each, or else even steps."""
    if high - low > _MOST_TICKS / 3:
        stride = np.ceil((high - low) / _MOST_TICKS)
        return 10 ** np.arange(np.ceil(low / stride) * stride, high, stride)
    ticks = np.outer(10 ** np.arange(np.floor(low), high), [1, 2, 5]).ravel()
    ticks = ticks[(ticks >= 10**low) & (ticks <= 10**high)]
    return ticks if ticks.size > 2 else _even_ticks(10**low, 10**high)


def _axes(across: _Scale, up: _Scale) -> str:
    columns, rows = across.ticks(), up.ticks()
    rules = [f"M{x} {_TOP}V{_BOTTOM}" for x, _ in columns]
    rules += [f"M{_LEFT} {y}H{_RIGHT}" for y, _ in rows]
    parts = [
        f'<path class="rules" d="{"".join(rules)}"/>',
        f'<path class="frame" d="M{_LEFT} {_TOP}H{_RIGHT}V{_BOTTOM}H{_LEFT}z"/>',
        *(f'<text x="{x}" y="{_BOTTOM + 29}">{label}</text>' for x, label in columns),
        *(f'<text x="{_LEFT - 7}" y="{y + 7}" class="y">{label}</text>' for y, label in rows),
    ]
    return "".join(parts)


def _path(pixels: Floats, as_dots: bool) -> str:
    """In steps from each point to the next. A line is broken where a point is missing.

    A stroke of no length with round ends is a dot, at a tenth of a circle's size in SVG.
    """
    is_shown = ~np.isnan(pixels[:, 0])
    lifts_pen = np.append(True, ~is_shown)[:-1][is_shown]
    shown = pixels[is_shown].astype(int)
    if as_dots:
        shown = np.unique(shown, axis=0)
        lifts_pen = np.ones(len(shown), dtype=bool)
    steps = np.diff(shown, axis=0, prepend=0).tolist()
    path = "".join(
        f"m{x} {y}h0" if lifts else f"l{x} {y}"
        for (x, y), lifts in zip(steps, lifts_pen, strict=True)
        if lifts or x or y
    )
    path = re.sub(r"l(-?\d+) 0", r"h\1", path).replace("l0 ", "v").replace(" -", "-")
    return path.replace("m", "M", 1)
