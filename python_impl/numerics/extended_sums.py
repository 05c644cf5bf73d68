"""Sums and means that round as R's do on x86, where it accumulates in 80-bit floats.

Each running total is a pair of doubles, cut back to 64 significant bits after every addition.
That is several times faster than NumPy's long double, whose width also depends on the platform.
"""

import numpy as np

from python_impl.inputs.tables import Floats
from python_impl.runtime.jit import compiled

_EXPONENT_BITS = 0x7FF << 52
# Times the total's power of two, this is a double whose last bit is the total's 64th.
_ROUNDER = 1.5 * 2.0**-11


def column_sums(table: Floats) -> Floats:
    return _accumulate(table)[0]


def column_means(table: Floats) -> Floats:
    head, tail = _accumulate(table)
    return ((head.astype(np.longdouble) + tail) / len(table)).astype(np.float64)


@compiled
def _accumulate(table: Floats) -> tuple[Floats, Floats]:
    head, tail = np.zeros(table.shape[1]), np.zeros(table.shape[1])
    for row in range(table.shape[0]):
        for column in range(table.shape[1]):
            before, term = head[column], table[row, column]
            rough = before + term
            absorbed = rough - before
            lost = (before - (rough - absorbed)) + (term - absorbed) + tail[column]
            rounder = np.int64(np.float64(rough).view(np.int64) & _EXPONENT_BITS).view(np.float64)
            lost = (lost + rounder * _ROUNDER) - rounder * _ROUNDER
            head[column] = rough + lost
            tail[column] = lost - (head[column] - rough)
    return head, tail
