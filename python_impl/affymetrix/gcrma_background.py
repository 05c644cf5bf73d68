"""GCRMA's background correction (Wu et al., 2004): gcrma's full model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from python_impl.affymetrix.batches import named
from python_impl.affymetrix.gcrma_signal import (
    FAST_FLOOR,
    SLOW_FLOOR,
    posterior_signal,
    shrunken_signal,
)
from python_impl.affymetrix.nonspecific import NoiseModel
from python_impl.inputs.microarrays import AFFINITY_DRAWS, Affinities, read_pairs
from python_impl.inputs.tables import Data, Floats
from python_impl.numerics.r_random import RRandom

_SEED = 1
_FAST_STRETCH = 1.15


def gcrma_background(
    pm: Data, mm: Data, pm_affinity: Data, mm_affinity: Data, *, fast: bool = True
) -> Data:
    """Correct arrays × probes for non-specific and specific binding, as `gcrma.engine` does.

    The optical background is not removed. A probe whose sequence is unknown has NaN affinities.
    Raises InputError for an intensity that is not positive, or for fewer than 25,000 in all.
    """
    matrix, mismatches, affinities = read_pairs(pm, mm, pm_affinity, mm_affinity)
    model = Background(affinities, matrix.samples.count, bool(fast))
    arrays = [
        named(matrix.samples.name(position), partial(model.remove_noise, position, *pair))
        for position, pair in enumerate(zip(matrix.values, mismatches, strict=True))
    ]
    gain = model.gain(arrays)
    return matrix.label(np.array([even_out(array.signal, gain, model.fast) for array in arrays]))


@dataclass(frozen=True)
class Denoised:
    """One array's signal, and its uncorrected intensities at the probes that were drawn for it."""

    signal: Floats
    drawn: Floats


class Background:
    def __init__(self, affinities: Affinities, arrays: int, fast: bool) -> None:
        self.fast = fast
        self._noise = NoiseModel(affinities)
        known = np.flatnonzero(affinities.known)
        self._affinity = np.nan_to_num(affinities.pm - affinities.pm[known].mean())
        cells = np.sort(RRandom(_SEED).sample(known.size * arrays, AFFINITY_DRAWS))
        array, probe = np.divmod(cells, known.size)
        self._drawn = np.split(known[probe], np.searchsorted(array, np.arange(1, arrays)))

    def remove_noise(self, position: int, pm: Floats, mm: Floats) -> Denoised:
        estimate = shrunken_signal if self.fast else posterior_signal
        return Denoised(estimate(pm, self._noise.fit(mm)), pm[self._drawn[position]])

    def gain(self, arrays: Sequence[Denoised]) -> Floats:
        """For each probe, the factor that undoes the slope of log₂ intensity on affinity."""
        affinity = self._affinity[np.concatenate(self._drawn)]
        affinity -= affinity.mean()
        level = np.log2(np.concatenate([array.drawn for array in arrays]))
        slope = (affinity * (level - level.mean())).sum() / np.square(affinity).sum()
        return np.exp2(-slope * self._affinity)


def even_out(signal: Floats, gain: Floats, fast: bool) -> Floats:
    """Apply the gain above the floor. The fast estimate is too narrow, and is stretched."""
    floor = FAST_FLOOR if fast else SLOW_FLOOR
    signal = floor + gain * (signal - floor)
    if not fast:
        return signal
    logs = np.log(signal)
    return np.exp(logs.mean() + _FAST_STRETCH * (logs - logs.mean()))
