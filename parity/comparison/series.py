"""Cut data down to what a plot can show, so that reports stay small."""

from typing import Literal

import numpy as np

from parity.comparison.evidence import Series
from python_impl.inputs.tables import Data, Floats
from python_impl.results import KaplanMeier

# More than a plot has pixels across.
_MOST_STEPS = 1000


def series(
    label: str,
    style: Literal["python", "r", "line", "points", "limit"],
    x: Data,
    y: Data,
    most: int | None = None,
) -> Series:
    """At most `most` evenly chosen points, to four digits."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    most = most or {"python": 34, "r": 12, "line": 200, "points": 800, "limit": 2}[style]
    chosen = np.unique(np.linspace(0, x.size - 1, min(most, x.size)).round().astype(int))
    x, y = ([float(f"{value:.4g}") for value in values[chosen]] for values in (x, y))
    return Series(label=label, style=style, x=x, y=y)


def survival_steps(curve: KaplanMeier, tick: float = 0) -> tuple[Floats, Floats]:
    """The corners of a curve, with a stroke of height `tick` wherever patients are censored."""
    column = np.floor(curve.time / (curve.time[-1] or 1) * _MOST_STEPS)
    is_last = np.append(np.diff(column) > 0, True)
    time, after = curve.time[is_last], curve.survival[is_last]
    before = np.append(1, after[:-1])
    is_ticked = (np.diff(curve.censored.cumsum()[is_last], prepend=0) > 0) & (tick > 0)
    is_drawn = np.column_stack([before != after, np.full(time.size, True), is_ticked, is_ticked])
    heights = np.column_stack([before, after, after + tick, after])
    return np.append(0, time.repeat(is_drawn.sum(axis=1))), np.append(1, heights[is_drawn])


def sides(ours: Data, theirs: Data) -> list[tuple[Literal["python", "r"], Data]]:
    return [("python", ours), ("r", theirs)]
