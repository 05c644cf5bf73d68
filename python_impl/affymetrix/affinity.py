"""How strongly a probe binds to anything at all, judged from its sequence."""

import numpy as np
import pandas as pd

from python_impl.inputs.chip import PROBE_LENGTH
from python_impl.inputs.microarrays import read_sequences
from python_impl.inputs.tables import Data, Floats

_MIDDLE = PROBE_LENGTH // 2
# The model of Wu et al., JASA 99:909 (2004), as fitted in Bioconductor's gcrma (LGPL): what a base
# adds, relative to T, is a natural cubic spline of its position through these points.
_HEIGHTS_OF_ACG = {
    1: (0, 0, 0),
    5.8: (-0.397388409028083, 0.466072700297726, 0.088975543720928),
    10.6: (-0.54075498754019, 0.581159379679754, 0.027302425365624),
    15.4: (-0.518516498111419, 0.548341357310744, -0.02975836148435),
    20.2: (-0.247280990462782, 0.279629426167807, -0.081928351822453),
    25: (-0.026320458697206, 0.028857539144576, -0.02795364715502),
}


def probe_affinities(sequences: Data) -> pd.DataFrame:
    """The affinities `pm` and `mm` of 25-base probes. A mismatch has base 13 complemented."""
    probes, letters = read_sequences(sequences)
    profiles = _profiles()
    flanks = np.zeros(probes.count)
    for position, profile in enumerate(profiles):
        if position != _MIDDLE:
            flanks += profile.take(letters[:, position])
    middle, complemented = profiles[_MIDDLE], np.zeros(256)
    complemented[list(b"ACGT")] = middle[list(b"TGCA")]
    base = letters[:, _MIDDLE]
    return pd.DataFrame(
        {"pm": flanks + middle[base], "mm": flanks + complemented[base]}, index=probes.labels
    )


def _profiles() -> Floats:
    """Positions × letter codes."""
    # Imported here because it is slow to load, and no other method needs it.
    from scipy.interpolate import CubicSpline

    spline = CubicSpline(list(_HEIGHTS_OF_ACG), list(_HEIGHTS_OF_ACG.values()), bc_type="natural")
    profiles = np.zeros((PROBE_LENGTH, 256))
    profiles[:, list(b"ACG")] = spline(np.arange(PROBE_LENGTH) + 1)
    return profiles
