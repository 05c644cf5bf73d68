"""From residuals to TGDR's thresholded gradient, and on to its effect on the linear predictor.

Single precision finds, with a rigorous margin, the genes that may pass the threshold. Only those
are computed in double precision, so the result is that of double precision throughout.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from python_impl.inputs.tables import Floats
from python_impl.runtime.jit import vectorised

Singles = NDArray[np.float32]
Positions = NDArray[np.uint32]

# Without this slack, rounding would split duplicate genes at τ = 1.
_SLACK = 1 - 1e-12
# Zeros fill each row to a multiple of this, which spares the vector loops their scalar tails.
_LANES = 16
# A tile of this many values stays in the processor's cache while every path visits it.
_TILE_VALUES = 2**15
_TINY = 1e-300


class Directions:
    """`genes` has unit-variance rows. Training set t sees gene j multiplied by scales[t, j]."""

    def __init__(self, genes: Floats, scales: Floats) -> None:
        self._samples = genes.shape[1]
        self._genes, self._scales = _padded(genes), scales
        self._largest_scale = scales.max(axis=1, keepdims=True) + _TINY
        self._rough_genes = np.ascontiguousarray(genes.T, dtype=np.float32)
        self._rough_scales = (scales / self._largest_scale).astype(np.float32)
        # Twice the most that single precision can lose on a gene times residuals within ±1.
        self._margin = np.float32(2.0**-23 * (self._samples + 6) * self._samples)

    @cached_property
    def _grams(self) -> Floats:
        scaled = (self._genes[:, : self._samples] * scale[:, None] for scale in self._scales)
        return np.array([genes.T @ genes for genes in scaled])

    def follow(self, residual: Floats, taus: Floats, coef: Floats) -> Floats:
        """Return the change in η, and add the thresholded gradient to `coef` unless that is empty.

        `residual` is training sets × the shape of `taus` × samples.
        """
        shape, taus = residual.shape, taus.ravel()
        residual = residual.reshape(shape[0], taus.size, self._samples)
        sums = coef.reshape(shape[0], taus.size, -1)
        if coef.size or self._samples >= len(self._genes) or taus.all():
            return self._threshold(residual, taus, sums).reshape(shape)
        # At τ = 0 no gene is dropped, so a samples × samples matrix can stand for them all.
        by_gram, moves = taus == 0, np.empty_like(residual)
        moves[:, by_gram] = residual[:, by_gram] @ self._grams
        if not by_gram.all():
            moves[:, ~by_gram] = self._threshold(residual[:, ~by_gram], taus[~by_gram], sums)
        return moves.reshape(shape)

    def _threshold(self, residual: Floats, taus: Floats, coef: Floats) -> Floats:
        length = np.abs(residual).max(axis=2) + _TINY
        unit = (residual / length[:, :, None]).astype(np.float32).reshape(-1, self._samples)
        bounds = (unit @ self._rough_genes).reshape(*length.shape, -1)
        peaks = _bound_gradients(bounds, self._rough_scales, self._margin)
        residual = _padded(residual)
        data = self._genes, self._scales, residual, bounds
        cuts = taus * _SLACK * _largest_gradients(*data, peaks - 2 * self._margin)
        moves = np.zeros(residual.shape)
        rough_cuts = (cuts / length / self._largest_scale).astype(np.float32)
        _add_passing_genes(*data, rough_cuts, cuts, moves, coef)
        return moves[:, :, : self._samples]


def _padded(values: Floats) -> Floats:
    *others, width = values.shape
    padded = np.zeros((*others, width + -width % _LANES))
    padded[..., :width] = values
    return padded


@vectorised
def _bound_gradients(rough: Singles, scales: Singles, margin: np.float32) -> Singles:
    """Turn rough gradients into upper bounds on their sizes, and return each path's largest."""
    # Positive floats sort as their bits do, and a maximum of integers can be vectorised.
    bits, peaks = rough.view(np.int32), np.empty(rough.shape[:2], dtype=np.int32)
    for fit, row in np.ndindex(peaks.shape):
        bound, scale, peak = rough[fit, row], scales[fit], np.int32(0)
        for gene in range(bound.size):
            bound[gene] = (abs(bound[gene]) + margin) * scale[gene]
        for gene in range(bound.size):
            peak = max(peak, bits[fit, row, gene])
        peaks[fit, row] = peak
    return peaks.view(np.float32)


@vectorised
def _largest_gradients(
    genes: Floats, scales: Floats, residual: Floats, bounds: Singles, floors: Singles
) -> Floats:
    largest = np.zeros(floors.shape)
    for fit, row in np.ndindex(floors.shape):
        bound, floor = bounds[fit, row], floors[fit, row]
        for first in range(0, bound.size, 64):
            end, reaching = min(first + 64, bound.size), False
            for gene in range(np.uint64(first), np.uint64(end)):
                reaching |= bound[gene] >= floor
            for gene in range(first, end if reaching else first):
                if bound[gene] >= floor:
                    total = 0.0
                    for i in range(genes.shape[1]):
                        total += genes[gene, i] * residual[fit, row, i]
                    largest[fit, row] = max(largest[fit, row], abs(total) * scales[fit, gene])
    return largest


@vectorised
def _add_passing_genes(
    genes: Floats,
    scales: Floats,
    residual: Floats,
    bounds: Singles,
    rough_cuts: Singles,
    cuts: Floats,
    moves: Floats,
    coef: Floats,
) -> None:
    tile = max(_LANES, _TILE_VALUES // genes.shape[1])
    found, passed = np.zeros(tile + 4, dtype=np.uint32), np.empty(tile + 4)
    for first in range(0, len(genes), tile):
        end = min(first + tile, len(genes))
        for fit, row in np.ndindex(cuts.shape):
            count, rough_cut = 0, rough_cuts[fit, row]
            for gene in range(np.uint64(first), np.uint64(end)):
                found[np.uint64(count)] = gene
                count += bounds[fit, row, gene] >= rough_cut
            if count:
                own, cut, move = residual[fit, row], float(cuts[fit][row]), moves[fit, row]
                _add_found(genes, scales[fit], found, count, own, cut, move, passed)
            for k in range(count if coef.size else 0):
                coef[fit, row, found[k]] += passed[k]


@vectorised
def _add_found(
    genes: Floats,
    scale: Floats,
    found: Positions,
    count: int,
    residual: Floats,
    cut: float,
    move: Floats,
    passed: Floats,
) -> None:
    """Four genes at a time share each read of `residual` and each write of `move`."""
    for k in range(0, count, 4):
        a, b, c, d = found[k], found[k + 1], found[k + 2], found[k + 3]
        of_a = of_b = of_c = of_d = 0.0
        for i in range(residual.size):
            of_a += genes[a, i] * residual[i]
            of_b += genes[b, i] * residual[i]
            of_c += genes[c, i] * residual[i]
            of_d += genes[d, i] * residual[i]
        for lane, total in enumerate((of_a, of_b, of_c, of_d)):
            gradient = total * scale[found[k + lane]]
            passed[k + lane] = gradient * ((abs(gradient) >= cut) & (k + lane < count))
        of_a, of_b = passed[k] * scale[a], passed[k + 1] * scale[b]
        of_c, of_d = passed[k + 2] * scale[c], passed[k + 3] * scale[d]
        for i in range(move.size):
            move[i] += (
                of_a * genes[a, i] + of_b * genes[b, i] + of_c * genes[c, i] + of_d * genes[d, i]
            )
