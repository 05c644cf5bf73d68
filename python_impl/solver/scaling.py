"""Copy an expression matrix into the solver's layout: centred genes as contiguous rows."""

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.runtime.jit import vectorised

_TILE = 16


def scaled_genes(
    x: Floats, rows: Integers, weights: Floats, standardize: bool
) -> tuple[Floats, Floats]:
    """Return genes × rows, and the factor that each gene was multiplied by: 0 if it is constant.

    The standard deviation is weighted, and divides by the sum of the weights.
    """
    genes, factor = np.empty((x.shape[1], rows.size)), np.empty(x.shape[1])
    _fill(x, rows, weights / weights.sum(), standardize, genes, factor)
    return genes, factor


def inverse_sd(x: Floats, rows: Integers) -> Floats:
    """The factors of `scaled_genes`, without the memory for the genes."""
    tile, factor = np.empty((_TILE, rows.size)), np.empty(x.shape[1])
    _fill(x, rows, np.full(rows.size, 1 / rows.size), True, tile, factor)
    return factor


@vectorised
def _fill(
    x: Floats, rows: Integers, share: Floats, standardize: bool, genes: Floats, factor: Floats
) -> None:
    for first in range(0, factor.size, _TILE):
        count = min(_TILE, factor.size - first)
        tile, origin = genes[first % len(genes) :], x[rows[0], first:]
        for i, row in enumerate(rows):
            values = x[row, first:]
            for gene in range(count):
                # Less its first value, a constant gene is exactly zero.
                tile[gene, i] = values[gene] - origin[gene]
        for gene in range(count):
            factor[first + gene] = _normalise(tile[gene], share, standardize)


@vectorised
def _normalise(values: Floats, share: Floats, standardize: bool) -> float:
    mean = size = variance = 0.0
    for i in range(values.size):
        mean += share[i] * values[i]
        size += abs(values[i])
    if size < 1e-300:
        return 0.0
    # Squares are taken in units of the gene's size, so that they neither overflow nor vanish.
    unit = 1 / size
    for i in range(values.size):
        values[i] = (values[i] - mean) * unit
    for i in range(values.size):
        variance += share[i] * values[i] * values[i]
    stretch = 1 / np.sqrt(variance) if standardize else size
    for i in range(values.size):
        values[i] *= stretch
    return unit * stretch
