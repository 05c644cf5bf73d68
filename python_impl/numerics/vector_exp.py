"""An exponential made of arithmetic alone, so that it runs on the processor's vector unit.

NumPy has such a one only for AVX-512, and Numba none.
"""

import math

import numpy as np

from python_impl.inputs.tables import Floats
from python_impl.runtime.jit import compiled

_TAYLOR = tuple(1 / math.factorial(power) for power in range(12, -1, -1))
_LOG_2 = math.log(2)
# Adding this rounds to a whole number, and leaves that number's float exponent in the low bits.
_ROUNDER = 1.5 * 2.0**52 + 1023
_LOWEST = -700.0


@compiled
def exp_in_place(values: Floats) -> None:
    """For a vector of values up to 700, with a relative error below 1e-15 + 2e-16 × |value|.

    Anything below −700 counts as −700.
    """
    for at in range(values.size):
        value = max(values[at], _LOWEST)
        rounded = value * (1 / _LOG_2) + _ROUNDER
        rest = value - (rounded - _ROUNDER) * _LOG_2
        series = 0.0
        for coefficient in _TAYLOR:
            series = series * rest + coefficient
        values[at] = series * np.int64(np.float64(rounded).view(np.int64) << 52).view(np.float64)
