"""Running medians, with the end rule of R's `runmed`."""

import statistics

import numpy as np

from python_impl.inputs.microarrays import read_series
from python_impl.inputs.tables import Data, Floats
from python_impl.runtime.jit import compiled

_LANES = 64


def running_median(y: Data, *, width: int = 21) -> Data:
    """The median of each `width` neighbours. Near the ends the windows shrink."""
    points, values, width = read_series(y, width)
    return points.label(medians(values, width))


def medians(y: Floats, width: int) -> Floats:
    series, half = y.copy(), width // 2
    _slide(np.ascontiguousarray(y), width, series[half:-half])
    start, end = _smooth_start(series[:width]), _smooth_start(series[::-1][:width])
    series[:half], series[-half:] = start, end[::-1]
    return series


def _smooth_start(series: Floats) -> list[float]:
    """The shrinking windows are of the series whose inner values are already medians."""
    values, half = series.tolist(), series.size // 2
    smooth = values.copy()
    smooth[1:half] = (statistics.median(values[: 2 * place + 1]) for place in range(1, half))
    extrapolated = smooth[1] - 2 * (smooth[2] - smooth[1])
    return [statistics.median([values[0], smooth[1], extrapolated]), *smooth[1:half]]


@compiled
def _slide(y: Floats, width: int, out: Floats) -> None:
    """The median of every whole window. Each lane keeps one sorted, over its own stretch of `y`."""
    stretch, last = (out.size + _LANES - 1) // _LANES, y.size - 1
    window = np.full((width + 1, _LANES), np.inf)
    old, new, below = np.empty(_LANES), np.empty(_LANES), np.empty(_LANES)
    for step in range(1 - width, stretch):
        for lane in range(_LANES):
            first = lane * stretch + step
            old[lane] = y[min(first - 1, last)] if step > 0 else np.inf
            new[lane], below[lane] = y[min(first + width - 1, last)], -np.inf
        # Close the gap that the old value leaves and open one for the new, without a branch.
        for rank in range(width):
            own, above = window[rank], window[rank + 1]
            for lane in range(own.size):
                here, next_up = own[lane], above[lane]
                kept = here if here < old[lane] else next_up
                own[lane], below[lane] = max(below[lane], min(kept, new[lane])), kept
        for lane in range(_LANES if step >= 0 else 0):
            if lane * stretch + step < out.size:
                out[lane * stretch + step] = window[width // 2, lane]
