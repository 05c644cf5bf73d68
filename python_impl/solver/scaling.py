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


@vectorised
def _fill(
    x: Floats, rows: Integers, share: Floats, standardize: bool, genes: Floats, factor: Floats
) -> None:
    for first in range(0, len(genes), _TILE):
        end = min(first + _TILE, len(genes))
        for i, row in enumerate(rows):
            for gene in range(first, end):
                # Less its first value, a constant gene is exactly zero.
                genes[gene, i] = x[row, gene] - x[rows[0], gene]
        for gene in range(first, end):
            factor[gene] = _normalise(genes[gene], share, standardize)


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
