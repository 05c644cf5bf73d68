"""Cut data down to what a plot can show, so that reports stay small."""

from typing import Literal

import numpy as np

from parity.comparison.evidence import Series
from python_impl.inputs.tables import Data


def series(
    label: str,
    style: Literal["python", "r", "points", "limit"],
    x: Data,
    y: Data,
    most: int | None = None,
) -> Series:
    """At most `most` evenly chosen points, to four digits."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    most = most or {"python": 34, "r": 12, "points": 800, "limit": 2}[style]
    chosen = np.unique(np.linspace(0, x.size - 1, min(most, x.size)).round().astype(int))
    x, y = ([float(f"{value:.4g}") for value in values[chosen]] for values in (x, y))
    return Series(label=label, style=style, x=x, y=y)


def sides(ours: Data, theirs: Data) -> list[tuple[Literal["python", "r"], Data]]:
    return [("python", ours), ("r", theirs)]
