"""R's default quantile, to the last digit, for the places where a comparison hangs on it."""

import numpy as np

from python_impl.inputs.tables import Floats


def r_quantile(values: Floats, share: float) -> float:
    """Type 7. NumPy's "linear" method is the same quantile, but rounds differently."""
    rank = 1 + (values.size - 1) * share
    neighbours = [int(np.floor(rank)) - 1, int(np.ceil(rank)) - 1]
    low, high = np.partition(values, neighbours)[neighbours]
    part = rank % 1
    return float(low if low == high else (1 - part) * low + part * high)
