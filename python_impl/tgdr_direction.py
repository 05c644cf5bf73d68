"""From residuals to TGDR's thresholded gradient, and on to its effect on the linear predictor.

Single precision finds, with a rigorous margin, the genes that may pass the threshold. Only those
are computed in double precision, so the result is that of double precision throughout.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from python_impl.inputs.tables import Floats, Integers
from python_impl.jit import vectorised

Singles = NDArray[np.float32]

# Without this slack, rounding would split duplicate genes at τ = 1.
_SLACK = 1 - 1e-12
_SINGLE_ROUNDING = 2.0**-23


class Directions:
    """`genes` has unit-variance rows. Training set t sees gene j multiplied by scales[t, j]."""

    def __init__(self, genes: Floats, scales: Floats) -> None:
        self._genes, self._scales = genes, scales
        self._rough_genes = np.ascontiguousarray(genes.T, dtype=np.float32)

    @cached_property
    def _grams(self) -> Floats:
        scaled = (self._genes * scale[:, None] for scale in self._scales)
        return np.array([genes.T @ genes for genes in scaled])

    def follow(self, residual: Floats, taus: Floats, coef: Floats) -> Floats:
        """Return the change in η, and add the thresholded gradient to `coef` unless that is empty.

        `residual` is training sets × the shape of `taus` × samples.
        """
        (genes, samples), shape = self._genes.shape, residual.shape
        residual, taus = residual.reshape(shape[0], -1, samples), taus.ravel()
        moves = np.empty_like(residual)
        # At τ = 0 no gene is dropped, so a samples × samples matrix can stand for them all.
        by_gram = (taus == 0) & (not coef.size and samples < genes)
        if by_gram.any():
            moves[:, by_gram] = residual[:, by_gram] @ self._grams
        if not by_gram.all():
            sums = coef.reshape(shape[0], taus.size, -1)
            moves[:, ~by_gram] = self._threshold(residual[:, ~by_gram], taus[~by_gram], sums)
        return moves.reshape(shape)

    def _threshold(self, residual: Floats, taus: Floats, coef: Floats) -> Floats:
        residual = np.ascontiguousarray(residual)
        length = np.abs(residual).max(axis=2, keepdims=True) + 1e-300
        unit = (residual / length).astype(np.float32).reshape(-1, residual.shape[2])
        rough = (unit @ self._rough_genes).reshape(*residual.shape[:2], -1)
        moves = np.zeros_like(residual)
        _follow(self._genes, self._scales, rough, residual, taus, moves, coef)
        return moves


@vectorised
def _follow(
    genes: Floats,
    scales: Floats,
    rough: Singles,
    residual: Floats,
    taus: Floats,
    moves: Floats,
    coef: Floats,
) -> None:
    samples = genes.shape[1]
    margin = _SINGLE_ROUNDING * (samples + 2) * samples
    upper, found = np.empty(len(genes)), np.empty(len(genes) + 1, dtype=np.uint32)
    for fit in range(len(scales)):
        scale = scales[fit]
        for row in range(taus.size):
            r, move, g = residual[fit, row], moves[fit, row], rough[fit, row]
            length = 1e-300
            for i in range(samples):
                length = max(length, abs(r[i]))
            for gene in range(len(genes)):
                upper[gene] = (abs(g[gene]) + margin) * scale[gene] * length
            top = 0.0
            count = 0
            for gene in range(len(genes)):
                if upper[gene] > top:
                    top = max(top, abs(_dot(genes[gene], r)) * scale[gene])
            cut = taus[row] * top * _SLACK
            for gene in range(len(genes)):
                found[count] = gene
                count += upper[gene] >= cut
            for gene in found[:count]:
                values = genes[gene]
                gradient = _dot(values, r) * scale[gene]
                if abs(gradient) >= cut:
                    if coef.size:
                        coef[fit, row, gene] += gradient
                    gradient *= scale[gene]
                    for i in range(samples):
                        move[i] += gradient * values[i]


@vectorised
def _dot(a: Floats, b: Floats) -> float:
    total = 0.0
    for i in range(a.size):
        total += a[i] * b[i]
    return total
