"""R's default quantile, to the last digit, for the places where a comparison hangs on it."""

import numpy as np

from python_impl.inputs.tables import Floats


def r_quantile(values: Floats, share: float) -> float:
    """Type 7. NumPy's "linear" method is the same quantile, but rounds differently."""
    rank = 1 + (values.size - 1) * share
    below, part = int(rank) - 1, rank % 1
    # NumPy's partition uses the vector unit for one position only.
    parted = np.partition(values, below)
    low = parted[below]
    high = parted[below + 1 :].min() if part else low
    return float(low if low == high else (1 - part) * low + part * high)
