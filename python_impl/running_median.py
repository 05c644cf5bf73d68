"""Running medians, with the end rule of R's `runmed`."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from python_impl.inputs.microarrays import read_series
from python_impl.inputs.tables import Data, Floats, Integers

_WINDOWS_AT_ONCE = 8192


def running_median(y: Data, *, width: int = 21) -> Data:
    """The median of each `width` neighbours. Near the ends the windows shrink."""
    points, values, width = read_series(y, width)
    blocks = np.array_split(np.arange(values.size), -(-values.size // _WINDOWS_AT_ONCE))
    return points.label(np.concatenate([medians_at(values, width, block) for block in blocks]))


def medians_at(y: Floats, width: int, positions: Integers) -> Floats:
    """The running median at some positions only."""
    medians = _whole_windows(y, width, positions)
    half = width // 2
    for series, depth in [(y, positions), (y[::-1], y.size - 1 - positions)]:
        if (near := depth < half).any():
            medians[near] = _smooth_start(series, width)[depth[near]]
    return medians


def _whole_windows(y: Floats, width: int, positions: Integers) -> Floats:
    """Where no whole window fits, the value itself."""
    half = width // 2
    inner = (positions >= half) & (positions < y.size - half)
    medians = y[positions]
    medians[inner] = np.sort(sliding_window_view(y, width)[positions[inner] - half])[:, half]
    return medians


def _smooth_start(y: Floats, width: int) -> Floats:
    """The shrinking windows are of the series whose inner values are already medians."""
    series = _whole_windows(y, width, np.arange(width))
    smooth = series.copy()
    for place in range(1, width // 2):
        smooth[place] = np.median(series[: 2 * place + 1])
    extrapolated = smooth[1] - 2 * (smooth[2] - smooth[1])
    smooth[0] = np.median([series[0], smooth[1], extrapolated])
    return smooth
