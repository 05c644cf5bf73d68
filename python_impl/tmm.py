"""Scale factors for libraries by the trimmed mean of M-values (Robinson and Oshlack, 2010).

Small counts give many log ratios that are tied but for their last digit, and trimming goes by
rank. So the ratios are computed to round exactly as R's do.
"""

import math
from warnings import warn

import numpy as np

from python_impl.inputs.preprocessing import read_libraries
from python_impl.inputs.tables import Data, Flags, Floats
from python_impl.numerics.extended_sums import column_means, column_sums
from python_impl.numerics.r_quantile import r_quantile
from python_impl.runtime.jit import compiled

_RATIO_TRIM = 0.3
_ABUNDANCE_TRIM = 0.05
_NO_DIFFERENCE = 1e-6
_NO_QUARTILE = 1e-20


def tmm_factors(counts: Data) -> Data:
    """One factor for each sample of samples × genes `counts`, with geometric mean 1, as edgeR's.

    A sample's total times its factor is the `library_size` to give to `voom`. A sample that shares
    no expressed gene with the reference sample is left unscaled, with a warning.
    Raises InputError for missing or negative counts, or an empty library.
    """
    matrix = read_libraries(counts)
    table = np.compress(matrix.values.any(axis=0), matrix.values, axis=1)
    sizes = column_sums(table.T)
    reference = _reference_sample(table, sizes)
    log_factors = np.zeros(len(table))
    for sample, row in enumerate(table):
        shared = (row > 0) & (table[reference] > 0)
        if shared.any():
            pair = row[shared], sizes[sample], table[reference, shared], sizes[reference]
            log_factors[sample] = _trimmed_mean(*_compare(*pair))
        else:
            names = matrix.samples.name(sample), matrix.samples.name(reference)
            warn(f"{names[0]} shares no expressed gene with {names[1]}", stacklevel=2)
    return matrix.samples.label(np.exp2(log_factors - log_factors.mean()))


def _reference_sample(table: Floats, sizes: Floats) -> int:
    """The one whose upper quartile is most typical or, in sparse tables, the best covered."""
    quartiles = np.array([r_quantile(row, 0.75) for row in table]) / sizes
    if np.median(quartiles) < _NO_QUARTILE:
        return int(column_sums(np.sqrt(table).T).argmax())
    return int(np.abs(quartiles - column_means(quartiles[:, None])).argmin())


@compiled
def _compare(own: Floats, size: float, other: Floats, other_size: float) -> tuple[Floats, ...]:
    """Each gene's log ratio, log abundance, and the ratio's binomial variance."""
    ratio, abundance, variance = np.empty(own.size), np.empty(own.size), np.empty(own.size)
    for gene in range(own.size):
        share, other_share = own[gene] / size, other[gene] / other_size
        # The C library's log2 is R's too.
        ratio[gene] = math.log2(share / other_share)
        abundance[gene] = math.log2(share) + math.log2(other_share)
        variance[gene] = (1 - share) / own[gene] + (1 - other_share) / other[gene]
    return ratio, abundance, variance


def _trimmed_mean(ratio: Floats, abundance: Floats, variance: Floats) -> float:
    kept = _central(ratio, _RATIO_TRIM) & _central(abundance, _ABUNDANCE_TRIM)
    if not kept.any() or np.abs(ratio).max() < _NO_DIFFERENCE:
        return 0.0
    return float(np.average(ratio[kept], weights=1 / variance[kept]))


def _central(values: Floats, trim: float) -> Flags:
    """Drop `trim` of the values from each end. Ties go or stay together, by their average rank."""
    cut = int(values.size * trim)
    kept = np.ones(values.size, dtype=np.bool_)
    for side in (values, -values):
        edge = np.partition(side, cut)[cut]
        beyond, up_to = side < edge, side <= edge
        average_rank = (np.count_nonzero(beyond) + 1 + np.count_nonzero(up_to)) / 2
        kept &= ~(beyond if average_rank >= cut + 1 else up_to)
    return kept
