"""RMA's background: an intensity is an exponential signal plus normal noise."""

import math

import numpy as np
from numpy.fft import irfft, rfft
from scipy.special import erfcx

from python_impl.inputs.tables import Floats, InputError
from python_impl.numerics.r_quantile import r_quantile

_GRID = 16384
_GRID_MARGIN, _SEARCH_MARGIN = 7, 3
# So many standard deviations above the noise, the correction for truncation is below rounding.
_CLEAR_OF_NOISE = 9


def expected_signal(pm: Floats) -> Floats:
    """Of one array. The noise's mean and the signal's rate come from modes, as in affy."""
    ascending = np.sort(pm)
    mean = _mode(_below(ascending, _mode(ascending)))
    low = _below(ascending, mean) - mean
    sd = math.sqrt(2 * np.square(low).sum() / (low.size - 1))
    typical_signal = _mode(ascending[np.searchsorted(ascending, mean, side="right") :] - mean)
    signal = pm - mean - sd * sd / typical_signal
    near = np.flatnonzero(signal < _CLEAR_OF_NOISE * sd)
    # This is φ(z) / Φ(z), in a form that does not underflow.
    signal[near] += sd * math.sqrt(2 / math.pi) / erfcx(signal[near] / (-sd * math.sqrt(2)))
    return signal


def _below(ascending: Floats, limit: float) -> Floats:
    low = ascending[: np.searchsorted(ascending, limit)]
    if low.size < 2:
        raise InputError("too few of its intensities lie below their mode")
    return low


def _mode(ascending: Floats) -> float:
    """The peak of an Epanechnikov density with Silverman's bandwidth, on preprocessCore's grids."""
    if ascending.size < 2 or ascending[0] == ascending[-1]:
        raise InputError("its intensities take too few different values")
    sd = float(ascending.std(ddof=1))
    quartiles = _quantile(ascending, 0.75) - _quantile(ascending, 0.25)
    bandwidth = 0.9 * (min(sd, quartiles / 1.34) or sd) * ascending.size**-0.2
    ends, outwards = ascending[[0, -1]], np.array([-bandwidth, bandwidth])
    low, high = ends + _GRID_MARGIN * outwards
    # The kernel's steps are a little shorter than the grid's, as in R's `density` before 4.4.
    lags = np.arange(_GRID + 1) * (2 * (high - low) / (2 * _GRID - 1))
    kernel = np.maximum(1 - lags**2 / (5 * bandwidth**2), 0)
    mass = _spread((ascending - low) / ((high - low) / (_GRID - 1)))
    density = irfft(rfft(mass, 2 * _GRID) * rfft(np.append(kernel, kernel[-2:0:-1])))[:_GRID]
    start, stop = ends + _SEARCH_MARGIN * outwards
    searched = np.linspace(start, stop, _GRID)
    return float(searched[np.interp(searched, np.linspace(low, high, _GRID), density).argmax()])


def _spread(positions: Floats) -> Floats:
    """Share each of the ascending positions between the two grid points around it."""
    starts = np.searchsorted(positions, np.arange(_GRID + 1))
    mass = np.diff(starts).astype(float)
    filled = np.flatnonzero(mass)
    upper = np.zeros(_GRID)
    upper[filled] = np.add.reduceat(positions - np.floor(positions), starts[filled])
    mass -= upper
    mass[1:] += upper[:-1]
    return mass


def _quantile(ascending: Floats, share: float) -> float:
    below, part = divmod((ascending.size - 1) * share, 1)
    return r_quantile(ascending[int(below) :][:2], part)
