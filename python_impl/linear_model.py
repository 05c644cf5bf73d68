"""Least squares for many genes on one design, by Householder reflections.

Sums run in sample order, without BLAS. A gene that the design fits exactly has only rounding
error for residuals, voom takes its square root, and in this order that error is the same as R's.
"""

from dataclasses import dataclass

import numpy as np

from python_impl.extended_sums import column_means
from python_impl.inputs.tables import Floats
from python_impl.jit import compiled

# As in R's `lm`, a column is redundant if the earlier ones leave less than this share of it.
_REDUNDANT = 1e-7
_GENES_IN_CACHE = 64


@dataclass(frozen=True)
class Design:
    """The columns that are not redundant, rescaled, and their QR factors."""

    columns: Floats
    reflectors: Floats
    triangle: Floats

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
    return Design(columns[:, kept].copy(), reflectors[:rank], triangle[:rank, :rank].copy())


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
