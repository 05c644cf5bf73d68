"""GCRMA's two estimates of the specific signal in a perfect match, given the noise."""

import math

import numpy as np
from scipy.special import ndtr

from python_impl.affymetrix.nonspecific import Noise
from python_impl.inputs.tables import Floats

# The least signal that each estimate gives.
FAST_FLOOR, SLOW_FLOOR = 6.0, 0.5
_PAIR_CORRELATION = 0.7
_RATIO = math.exp(math.log(2**16) / 60)
_HOPELESS_SDS = 4


def shrunken_signal(pm: Floats, noise: Noise) -> Floats:
    """Subtract the expected noise, and shrink toward the floor as far as that is uncertain."""
    mean, sd = _given_mismatch(noise)
    above_floor = np.maximum(pm - np.exp(mean + sd**2 / 2), 0)
    spread = math.exp(noise.sd**2) - math.exp((_PAIR_CORRELATION * noise.sd) ** 2)
    variance = np.exp(2 * noise.pm_mean + noise.sd**2) * spread
    total = above_floor + FAST_FLOOR
    log_ratio = np.log(total / FAST_FLOOR)
    slope = log_ratio + FAST_FLOOR / total
    trust = log_ratio * slope / (slope**2 + variance / total**2)
    return FAST_FLOOR * np.exp(trust * log_ratio)


def posterior_signal(pm: Floats, noise: Noise) -> Floats:
    """The posterior geometric mean under a prior that is flat in the log, summed over intervals."""
    mean, sd = _given_mismatch(noise)
    hopeful = np.flatnonzero((pm > np.exp(mean - _HOPELESS_SDS * sd)) & (pm >= 1))
    # In ascending order, the probes that reach an edge are all those from some position on.
    probes = hopeful[np.argsort(pm[hopeful])]
    signal = np.full(pm.size, SLOW_FLOOR)
    if probes.size:
        with np.errstate(divide="ignore", invalid="ignore"):
            logs = _mean_log_signal(pm[probes], mean[probes], sd)
        signal[probes] = np.where(np.isnan(logs), SLOW_FLOOR, np.exp(logs))
    return signal


def _mean_log_signal(pm: Floats, mean: Floats, sd: float) -> Floats:
    edges = np.array([_RATIO**power for power in range(int(math.log(pm[-1], _RATIO)) + 2)])
    mass, moment = np.zeros(pm.size), np.zeros(pm.size)
    # The chance that the noise leaves room for a signal of at least `low`.
    low, room = SLOW_FLOOR, ndtr((np.log(pm - SLOW_FLOOR) - mean) / sd)
    for high in edges:
        reaching = slice(np.searchsorted(pm, high), None)
        room_above = ndtr((np.log(pm[reaching] - high) - mean[reaching]) / sd)
        weight = (1 / low + 1 / high) / 2 * (room[reaching] - room_above)
        mass[reaching] += weight
        moment[reaching] += weight * math.log((low + high) / 2)
        low, room[reaching] = high, room_above
    last_edge = edges[np.searchsorted(edges, pm, side="right") - 1]
    weight = (_RATIO + 1) / (_RATIO * last_edge) * room
    return (moment + weight * np.log((last_edge + pm) / 2)) / (mass + weight)


def _given_mismatch(noise: Noise) -> tuple[Floats, float]:
    """The mean and SD of the log noise in each perfect match, once its mismatch is seen."""
    mean = noise.pm_mean + _PAIR_CORRELATION * noise.mm_excess
    return mean, noise.sd * math.sqrt(1 - _PAIR_CORRELATION**2)
