"""R's `loess` of one predictor: local lines, robust, and interpolated between vertices."""

from dataclasses import dataclass

import numpy as np

from python_impl.inputs.microarrays import read_scatter
from python_impl.inputs.tables import Data, Floats, InputError, Integers
from python_impl.numerics.lowess import OUTLIER_MEDIANS, bisquare

_CELL_SHARE = 0.2
_MARGIN = 0.005
_FITS = 4
_FLAT_SHARE = 1e-7


def loess(x: Data, y: Data, *, span: float = 0.2) -> Data:
    """The fitted values of R's `loess(y ~ x, span, degree = 1, family = "symmetric")`.

    Raises InputError if x is so heavily tied that a window holds no line.
    """
    points, x, y, span = read_scatter(x, y, span)
    order = np.argsort(x, kind="stable")
    smoother = Smoother(x[order], span)
    return points.label(smoother.locate(x).read(smoother.fit(y[order])))


@dataclass(frozen=True)
class Places:
    """Each point's cell, and its distance from the vertex at which that cell starts."""

    cell: Integers
    offset: Floats

    def read(self, cubics: Floats) -> Floats:
        values = cubics[0].take(self.cell)
        for coefficients in cubics[1:]:
            values *= self.offset
            values += coefficients.take(self.cell)
        return values


class Smoother:
    """All that depends on the ascending `x` alone, so that many series can share it."""

    def __init__(self, x: Floats, span: float) -> None:
        margin = _MARGIN * (x[-1] - x[0])
        cuts = _cuts(x, int(x.size * (span * _CELL_SHARE)))
        self._vertices = np.array([x[0] - margin, *cuts, x[-1] + margin])
        size = int(x.size * span + 1e-5)
        found = [_window(np.abs(x - vertex), size) for vertex in self._vertices]
        self._windows, self._nearness = map(np.array, zip(*found, strict=True))
        self._offsets = x[self._windows] - self._vertices[:, None]
        self._flat = (_FLAT_SHARE * np.abs(self._offsets).max(axis=1)) ** 2
        self.points = self.locate(x)

    def locate(self, x: Floats) -> Places:
        cell = np.searchsorted(self._vertices[1:-1], x)
        return Places(cell, x - self._vertices[cell])

    def fit(self, y: Floats) -> Floats:
        """Each cell's cubic, as 4 × cells, with the highest power first."""
        cubics = self._join(*self._lines(y, np.ones(y.size)))
        for _ in range(_FITS - 1):
            misfit = np.abs(y - self.points.read(cubics))
            limit = OUTLIER_MEDIANS * float(np.median(misfit))
            trust = bisquare(misfit, limit) if limit > 0 else np.ones(y.size)
            cubics = self._join(*self._lines(y, trust))
        return cubics

    def _lines(self, y: Floats, trust: Floats) -> tuple[Floats, Floats]:
        """The height and slope, at each vertex, of its weighted line."""
        weights, near_y = self._nearness * trust[self._windows], y[self._windows]
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), np.finfo(float).tiny)
        mean_x, mean_y = np.vecdot(weights, self._offsets), np.vecdot(weights, near_y)
        centred = self._offsets - mean_x[:, None]
        weights *= centred
        spread = np.vecdot(weights, centred)
        if (flat := spread <= self._flat).any():
            raise InputError(
                f"loess can fit no line near {self._vertices[flat.argmax()]:.6g}: the points "
                "there are all tied, or all outliers"
            )
        slope = np.vecdot(weights, near_y - mean_y[:, None]) / spread
        return mean_y - slope * mean_x, slope

    def _join(self, height: Floats, slope: Floats) -> Floats:
        width = np.diff(self._vertices)
        chord = np.diff(height) / width
        excess = (slope[:-1] + slope[1:] - 2 * chord) / width
        bend = (chord - slope[:-1]) / width - excess
        return np.array([excess / width, bend, slope[:-1], height[:-1]])


def _cuts(x: Floats, most: int) -> list[float]:
    """Halve the points, at the nearest place that parts no tie, until cells hold at most `most`."""
    partings = np.flatnonzero(np.diff(x))
    cuts, cells = [], [(0, x.size - 1, -np.inf, np.inf)]
    while cells:
        first, last, left, right = cells.pop()
        if last - first < most:
            continue
        middle = (first + last) // 2
        inside = partings[slice(*np.searchsorted(partings, [first, last]))]
        # The search alternates, right before left, and gives up when it leaves the cell.
        turns = np.abs(2 * (inside - middle) - 0.5)
        if inside.size and turns.min() < 2 * (last - middle) - 0.5:
            middle = inside[turns.argmin()]
        if left < x[middle] < right:
            cuts.append(x[middle])
            cells += [(first, middle, left, x[middle]), (middle + 1, last, x[middle], right)]
    return sorted(cuts)


def _window(distance: Floats, size: int) -> tuple[Integers, Floats]:
    """The positions of the nearest `size` points, and their tricube weights."""
    nearest = np.sort(np.argpartition(distance, size - 1)[:size])
    radius = max(distance[nearest].max(), np.finfo(float).tiny)
    return nearest, (1 - (distance[nearest] / radius) ** 3) ** 3
