"""Least squares for many genes on one design.

`fit_genes` uses Householder reflections, with sums in sample order and without BLAS. A gene that
the design fits exactly has only rounding error for residuals, voom takes its square root, and in
this order that error is the same as R's. `fit_last_column` lets each gene have its own weights.
"""

from dataclasses import dataclass

import numpy as np

from python_impl.inputs.tables import Floats
from python_impl.numerics.extended_sums import column_means
from python_impl.runtime.jit import compiled, vectorised

# As in R's `lm`, a column is redundant if the earlier ones leave less than this share of it.
_REDUNDANT = 1e-7
_GENES_IN_CACHE = 64
# Residuals that are shorter than this share of the values are rounding error.
_EXACT_FIT = 1e-14


@dataclass(frozen=True)
class Design:
    """The columns that are not redundant, rescaled, and their QR factors."""

    columns: Floats
    reflectors: Floats
    triangle: Floats
    kept: list[int]
    """The positions that those columns had."""

    @property
    def residual_degrees(self) -> int:
        return len(self.columns) - len(self.reflectors)


def factor_design(design: Floats) -> Design:
    # Scaling by powers of two changes no digit, and keeps squares in range.
    columns = np.ldexp(design, -np.frexp(np.abs(design).max(axis=0))[1], order="C")
    reduced = columns.copy()
    reflectors = np.zeros((min(design.shape), len(design)))
    triangle = np.zeros((len(reflectors), len(reflectors)))
    kept: list[int] = []
    for column in range(design.shape[1]):
        rank = len(kept)
        if rank == len(design):
            break
        remainder = reduced[rank:, column]
        length = np.sqrt(np.cumsum(remainder**2)[-1])
        if length == 0 or length < _REDUNDANT * np.linalg.norm(columns[:, column]):
            continue
        length = -length if remainder[0] < 0 else length
        reflectors[rank, rank:] = remainder * (1 / length)
        reflectors[rank, rank] += 1
        triangle[: rank + 1, rank] = np.append(reduced[:rank, column], -length)
        _reflect(reflectors[rank : rank + 1, rank:].copy(), reduced[rank:])
        kept.append(column)
    rank = len(kept)
    return Design(columns[:, kept].copy(), reflectors[:rank], triangle[:rank, :rank].copy(), kept)


def fit_genes(design: Design, values: Floats) -> tuple[Floats, Floats]:
    """Fitted values (samples × genes) and each gene's residual SD. Needs a residual degree."""
    rank = len(design.reflectors)
    coef = np.empty((rank, values.shape[1]))
    variance = np.empty(values.shape[1])
    for first in range(0, values.shape[1], _GENES_IN_CACHE):
        genes = slice(first, first + _GENES_IN_CACHE)
        effects = values[:, genes].copy()
        _reflect(design.reflectors, effects)
        _back_substitute(design.triangle, effects)
        coef[:, genes] = effects[:rank]
        variance[genes] = column_means(np.square(effects[rank:], out=effects[rank:]))
    fitted = np.zeros(values.shape)
    _add_product(design.columns, coef, fitted)
    return fitted, np.sqrt(variance)


def fit_last_column(design: Floats, values: Floats, weights: Floats | None) -> Floats:
    """Weighted least squares on a design of full rank. Returns three rows with a value a gene.

    They are the last column's coefficient, its standard error if the residual SD were 1, and the
    weighted sum of squared residuals.
    """
    unit = np.abs(design).max(axis=0)
    columns = np.ascontiguousarray((design / unit).T)
    weights = np.broadcast_to(1.0, values.shape) if weights is None else weights
    fits = np.empty((values.shape[1], 3))
    for first in range(0, len(fits), _GENES_IN_CACHE):
        genes = slice(first, first + _GENES_IN_CACHE)
        # Copying before transposing reads the large tables in whole cache lines.
        block, precision = (table[:, genes].copy("K").T.copy() for table in (values, weights))
        _orthogonalise(columns, block, precision, fits[genes])
    return (fits / [unit[-1], unit[-1], 1]).T


@vectorised
def _orthogonalise(columns: Floats, genes: Floats, weights: Floats, fits: Floats) -> None:
    """Modified Gram-Schmidt on the columns and then the gene, which is as stable as reflections."""
    rank, samples = columns.shape
    rest = np.empty((rank + 1, samples))
    for gene in range(len(genes)):
        weight = weights[gene]
        for column in range(rank + 1):
            given = columns[column] if column < rank else genes[gene]
            for i in range(samples):
                rest[column, i] = given[i]
        for column in range(rank):
            square = _weighted_product(weight, rest[column], rest[column])
            for later in range(column + 1, rank + 1):
                slope = _weighted_product(weight, rest[column], rest[later]) / square
                changed, basis = rest[later], rest[column]
                # Not `_add_multiple`: Numba would pass this kernel's freedom to reorder on to it.
                for i in range(samples):
                    changed[i] -= slope * basis[i]
        squares = _weighted_product(weight, rest[rank], rest[rank])
        exact = squares < _EXACT_FIT**2 * _weighted_product(weight, genes[gene], genes[gene])
        fits[gene, 0], fits[gene, 1] = slope, 1 / np.sqrt(square)
        fits[gene, 2] = 0.0 if exact else squares


@vectorised
def _weighted_product(weights: Floats, left: Floats, right: Floats) -> float:
    total = 0.0
    for i in range(weights.size):
        total += weights[i] * left[i] * right[i]
    return total


@compiled
def _reflect(reflectors: Floats, table: Floats) -> None:
    """Apply each reflector, which begins on the diagonal, to every column of `table`."""
    for step in range(reflectors.shape[0]):
        along = np.zeros(table.shape[1])
        for row in range(step, table.shape[0]):
            _add_multiple(along, reflectors[step, row], table[row])
        for column in range(along.size):
            along[column] /= -reflectors[step, step]
        for row in range(step, table.shape[0]):
            _add_multiple(table[row], reflectors[step, row], along)


@compiled
def _back_substitute(triangle: Floats, table: Floats) -> None:
    for step in range(triangle.shape[0] - 1, -1, -1):
        for column in range(table.shape[1]):
            table[step, column] /= triangle[step, step]
        for row in range(step):
            _add_multiple(table[row], -triangle[row, step], table[step])


@compiled
def _add_product(left: Floats, right: Floats, total: Floats) -> None:
    for row in range(left.shape[0]):
        for inner in range(left.shape[1]):
            _add_multiple(total[row], left[row, inner], right[inner])


@compiled
def _add_multiple(total: Floats, factor: float, vector: Floats) -> None:
    if factor != 0:
        for position in range(total.size):
            total[position] += factor * vector[position]
