"""GCRMA's model of non-specific binding: log-normal, with a mean that follows the affinity."""

from dataclasses import dataclass

import numpy as np

from python_impl.inputs.microarrays import Affinities
from python_impl.inputs.tables import Floats, InputError, Integers
from python_impl.loess import Smoother
from python_impl.numerics.r_quantile import r_quantile
from python_impl.running_median import medians

_MEDIAN_WIDTH = 21
_SPAN = 0.2
_BINS, _MOST_A_BIN, _TAIL = 25, 200, 0.001
_MAD_TO_SD = 1.4826
_FEWEST_POINTS = 50


@dataclass(frozen=True)
class Noise:
    """One array's non-specific binding, on the log scale."""

    pm_mean: Floats
    mm_excess: Floats
    """How far each mismatch is above its own mean."""
    sd: float


class NoiseModel:
    """What the affinities alone decide, worked out once for all arrays."""

    def __init__(self, affinities: Affinities) -> None:
        self._known = np.flatnonzero(affinities.known)
        pm, mm = affinities.pm[self._known], affinities.mm[self._known]
        order = np.argsort(mm, kind="stable")
        self._by_affinity = self._known[order]
        self._sampled = _even_sample(mm[order])
        x = mm[order[self._sampled]]
        if np.unique(x).size < _FEWEST_POINTS:
            raise InputError(f"mm_affinity has fewer than {_FEWEST_POINTS} different values")
        self._smoother = Smoother(x, _SPAN)
        self._sides = [
            (self._smoother.locate(side), np.flatnonzero(side < x[0]), np.flatnonzero(side > x[-1]))
            for side in (pm, mm)
        ]

    def fit(self, mm: Floats) -> Noise:
        if mm.min() == mm.max():
            raise InputError("its mismatch probes all have one intensity")
        typical = medians(mm[self._by_affinity], _MEDIAN_WIDTH)[self._sampled]
        cubics = self._smoother.fit(np.log(typical))
        fitted = self._smoother.points.read(cubics)
        means = []
        for places, below, above in self._sides:
            mean = places.read(cubics)
            mean[below], mean[above] = fitted.min(), fitted.max()
            means.append(self._for_all_probes(mean, mm.size))
        excess = np.log(mm) - means[1]
        # Specific binding can only raise a mismatch, so the low side shows the noise alone.
        judged = excess[self._known]
        if not (low := judged[judged < 0]).size:
            raise InputError("no mismatch probe is below its expected intensity")
        return Noise(means[0], excess, -_MAD_TO_SD * float(np.median(low)))

    def _for_all_probes(self, known: Floats, probes: int) -> Floats:
        if known.size == probes:
            return known
        values = np.full(probes, np.median(known))
        values[self._known] = known
        return values


def _even_sample(ascending: Floats) -> Integers:
    """Evenly spaced positions from each of equal bins of affinity, so that the tails count too."""
    edges = np.linspace(r_quantile(ascending, _TAIL), r_quantile(ascending, 1 - _TAIL), _BINS + 1)
    ends = np.searchsorted(ascending, edges, side="right")
    positions = []
    for start, count in zip(ends, np.diff(ends), strict=False):
        # These are floors of R's quantiles of positions from 1. Its rounding decides some.
        whole, part = np.divmod(1 + (count - 1) * np.linspace(0, 1, min(count, _MOST_A_BIN)), 1)
        low = start + whole
        positions.append(np.floor((1 - part) * low + part * (low + 1)))
    return np.concatenate(positions).astype(np.int64) - 1
