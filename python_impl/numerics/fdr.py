"""Control the false discovery rate."""

import numpy as np

from python_impl.inputs.tables import Floats


def benjamini_hochberg(p_values: Floats) -> Floats:
    """Adjusted p-values. As in R's `p.adjust`, NaN stays NaN and does not count as a test."""
    tests = np.count_nonzero(~np.isnan(p_values))
    largest_first = np.argsort(p_values)[:tests][::-1]
    adjusted = np.full(p_values.size, np.nan)
    bounds = tests / np.arange(tests, 0, -1) * p_values[largest_first]
    adjusted[largest_first] = np.minimum.accumulate(bounds)
    return adjusted
