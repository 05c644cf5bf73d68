"""Use a fitted Coxnet path."""

import numpy as np

from python_impl.inputs.tables import Floats


def interpolate(values: Floats, lambdas: Floats, wanted: Floats) -> Floats:
    """Read the columns of descending `lambdas` at others: linear, and flat past the ends."""
    position = np.interp(-wanted, -lambdas, np.arange(lambdas.size))
    left = position.astype(np.int64)
    right = np.minimum(left + 1, lambdas.size - 1)
    share = position - left
    return values[:, left] * (1 - share) + values[:, right] * share
