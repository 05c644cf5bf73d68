"""Cleveland's robust local regression, with the conventions of R's `lowess`."""

import math
from dataclasses import dataclass

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.runtime.jit import compiled

# Within this share of its radius a point has full weight, and beyond the other it has none.
_NEAR, _FAR = 0.001, 0.999
_SKIPPED_SHARE = 0.01
_FLAT_SHARE = 0.001
OUTLIER_MEDIANS = 6
_EXACT_FIT = 1e-7


@dataclass(frozen=True)
class Curve:
    """The smoothed `y` at each ascending `x`. It is straight between the positions `anchors`."""

    x: Floats
    y: Floats
    anchors: Integers


def lowess(x: Floats, y: Floats, *, span: float = 2 / 3, robust_passes: int = 3) -> Curve:
    """Smooth two or more finite points. Each window holds the share `span` of them."""
    order = np.argsort(x, kind="stable")
    x, y = x[order], y[order]
    window = min(x.size, max(2, int(span * x.size + 1e-7)))
    anchors = _choose_anchors(x)
    radii = _window_radii(x, anchors, window)
    trust = np.ones(x.size)
    for _ in range(robust_passes + 1):
        smooth = _join(x, x[anchors], _fit_anchors(x, y, trust, anchors, radii))
        misfit = np.abs(y - smooth)
        limit = OUTLIER_MEDIANS * np.median(misfit)
        if limit < _EXACT_FIT * misfit.mean():
            break
        trust = bisquare(misfit, limit)
    return Curve(x, smooth, anchors)


def _choose_anchors(x: Floats) -> Integers:
    """Where lines are fitted: the last point within reach of the one before, or else the next."""
    reach = _SKIPPED_SHARE * (x[-1] - x[0])
    anchors = [0]
    while (here := x[anchors[-1]]) < x[-1]:
        beyond_ties, beyond_reach = np.searchsorted(x, [here, here + reach], side="right")
        anchors.append(max(beyond_ties, beyond_reach - 1))
    return np.array(anchors)


def _join(x: Floats, anchor_x: Floats, anchor_y: Floats) -> Floats:
    if anchor_x.size == 1:
        return np.full(x.size, anchor_y[0])
    right = np.searchsorted(anchor_x, x).clip(min=1)
    share = (x - anchor_x[right - 1]) / (anchor_x[right] - anchor_x[right - 1])
    return share * anchor_y[right] + (1 - share) * anchor_y[right - 1]


def bisquare(misfit: Floats, limit: float) -> Floats:
    share = np.divide(misfit, limit, out=np.zeros(misfit.size), where=misfit > _NEAR * limit)
    return np.where(misfit <= _FAR * limit, (1 - share**2) ** 2, 0.0)


@compiled
def _window_radii(x: Floats, anchors: Integers, window: int) -> Floats:
    radii = np.empty(anchors.size)
    left = 0
    for number in range(anchors.size):
        centre = x[anchors[number]]
        while left + window < x.size and centre - x[left] > x[left + window] - centre:
            left += 1
        radii[number] = max(centre - x[left], x[left + window - 1] - centre)
    return radii


@compiled
def _fit_anchors(x: Floats, y: Floats, trust: Floats, anchors: Integers, radii: Floats) -> Floats:
    fitted = np.empty(anchors.size)
    weights = np.empty(x.size)
    flat = _FLAT_SHARE * (x[-1] - x[0])
    for number in range(anchors.size):
        centre, radius = x[anchors[number]], radii[number]
        low = high = anchors[number]
        while low > 0 and centre - x[low - 1] <= _FAR * radius:
            low -= 1
        while high < x.size and x[high] - centre <= _FAR * radius:
            high += 1
        near_x, near_y, near_trust = x[low:high], y[low:high], trust[low:high]
        total = 0.0
        for point in range(near_x.size):
            weights[point] = _tricube(abs(near_x[point] - centre), radius) * near_trust[point]
            total += weights[point]
        fitted[number] = y[anchors[number]]
        if total > 0:
            fitted[number] = _line_at(centre, near_x, near_y, weights, total, flat)
    return fitted


@compiled
def _tricube(distance: float, radius: float) -> float:
    if distance <= _NEAR * radius:
        return 1.0
    share = distance / radius
    rest = 1 - share * share * share
    return rest * rest * rest


@compiled
def _line_at(
    centre: float, x: Floats, y: Floats, weights: Floats, total: float, flat: float
) -> float:
    """The weighted line at `centre`, or the weighted mean if x's SD is at most `flat`."""
    mean = spread = height = 0.0
    for point in range(x.size):
        weights[point] /= total
        mean += weights[point] * x[point]
    for point in range(x.size):
        spread += weights[point] * (x[point] - mean) ** 2
    tilt = (centre - mean) / spread if math.sqrt(spread) > flat else 0.0
    for point in range(x.size):
        height += weights[point] * (tilt * (x[point] - mean) + 1) * y[point]
    return height
