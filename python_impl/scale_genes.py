"""Give genes mean 0 and standard deviation 1, as R's `scale` does."""

import numpy as np

from python_impl.inputs.preprocessing import read_scaling
from python_impl.inputs.tables import Data, Floats
from python_impl.numerics.extended_sums import column_means


def scale_genes(x: Data, reference: Data = None) -> Data:
    """Subtract each gene's mean and divide by its SD, whose divisor is n − 1.

    Both are taken from `reference`, such as a training set, if it is given. A gene without spread
    there becomes 0. Raises InputError if `reference` lacks a gene, or there is only one sample.
    """
    matrix, source = read_scaling(x, reference)
    return matrix.label(_standardise(matrix.values, source))


def _standardise(values: Floats, source: Floats) -> Floats:
    mean, spread = column_means(source), np.ptp(source, axis=0)
    constant = spread == 0
    spread[constant] = 1
    # In units of the range, squares neither overflow nor vanish.
    deviations = (source - mean) / spread
    sd = spread * np.sqrt(np.einsum("ij,ij->j", deviations, deviations) / (len(source) - 1))
    sd[constant] = 1
    scaled = np.subtract(values, mean)
    scaled /= sd
    scaled[:, constant] = 0
    return scaled
