"""Fit a small Cox model for each of many genes: a level and a slope for each subtype.

The models share their risk sets, so each pass over the likelihood's graph serves a tile of genes
at once. Genes are the last axis throughout. A model's parameters are its levels, of which the first
stays 0, and then its slopes.
"""

from typing import NamedTuple

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.likelihood.risk_sets import RiskSets
from python_impl.numerics.vector_exp import exp_in_place
from python_impl.runtime.jit import compiled

_TILE = 64
_MOST_PASSES = 60
# At a maximum the next Newton step is minute. On the way to infinity it never shrinks.
_SETTLED = 1e-9
# Information below this, per event and squared SD, is too near rounding error to steer by.
_FLAT = 1e-11
_LOSS_ROUNDING = 1e-12
# A linear predictor is kept within ±this, so a hazard ratio beyond about exp(1280) is never found.
_RANGE = 640.0
_UNDERFLOW = 1e-280


class Slopes(NamedTuple):
    """Subtypes × genes, and subtypes × subtypes × genes. NaN where no maximum was found."""

    coef: Floats
    covariance: Floats


def fit_gene_models(risk: RiskSets, genes: Floats, subtype: Integers, usable: Integers) -> Slopes:
    """Newton's method for the `usable` rows of genes × samples.

    Each gene must have mean 0 and SD 1 within each subtype, and `risk` be unweighted Efron.
    """
    count = int(subtype.max()) + 1
    found = Slopes(
        np.full((count, len(genes)), np.nan), np.full((count, count, len(genes)), np.nan)
    )
    events = (subtype == np.arange(count)[:, None]) * risk.event_weight
    observed = np.vstack([events.sum(axis=1)[:, None] * np.ones(len(genes)), events @ genes.T])
    active = usable
    best = np.zeros((2 * count, active.size))
    step, lowest = np.zeros(best.shape), np.full(active.size, np.inf)
    for _ in range(_MOST_PASSES):
        if not active.size:
            break
        trial = best + step
        loss, expected, information = _evaluate(risk, genes, active, subtype, trial)
        variance = invert(information[1:, 1:], _FLAT * risk.event_weight.sum())
        newton = np.zeros(step.shape)
        newton[1:] = np.einsum("ijg,jg->ig", variance, (observed.take(active, 1) - expected)[1:])
        length = np.abs(newton).max(axis=0)
        better = (loss <= lowest + _LOSS_ROUNDING * (1 + np.abs(lowest))) & np.isfinite(length)
        # A gene with an outlier sends a full step far past the maximum, to where all is flat.
        reach = 1 + np.abs(trial).max(axis=0)
        step = np.where(better, newton * (reach / np.maximum(length, reach)), step / 2)
        best, lowest = np.where(better, trial, best), np.where(better, loss, lowest)

        largest_se = np.sqrt(np.einsum("iig->ig", variance).max(axis=0))
        done = better & (length <= _SETTLED * np.maximum(largest_se, 1))
        found.coef[:, active[done]] = (best + step)[count:, done]
        found.covariance[..., active[done]] = variance[-count:, -count:, done]
        active, lowest, best, step = (v.compress(~done, -1) for v in (active, lowest, best, step))
    return found


def invert(matrices: Floats, least_pivot: float) -> Floats:
    """Invert a stack of positive definite matrices. One that is nearly singular becomes NaN."""
    inverse = matrices.copy()
    for at in range(len(inverse)):
        pivot = np.where(inverse[at, at] > least_pivot, inverse[at, at], np.nan)
        column = inverse[:, at].copy()
        inverse[:, at], inverse[at, at] = 0, 1
        row = inverse[at] / pivot
        inverse -= column[:, None] * row
        inverse[at] = row
    return inverse


def _evaluate(
    risk: RiskSets, genes: Floats, active: Integers, subtype: Integers, parameters: Floats
) -> tuple[Floats, Floats, Floats]:
    """Each active gene's negative log likelihood, expected sums of covariates, and information."""
    size = len(parameters)
    loss, expected = np.empty(active.size), np.empty(parameters.shape)
    information = np.empty((size, size, active.size))
    for first in range(0, active.size, _TILE):
        tile = slice(first, first + _TILE)
        values = genes[active[tile]].T.copy()
        hazard = _predict(values, subtype, parameters[:, tile].copy())
        loss[tile] = -(risk.event_weight @ hazard)
        exp_in_place(hazard.ravel())
        sums = _sum_risk_sets(risk, values, subtype, hazard, size // 2)
        log_totals, expected[:, tile], information[..., tile] = _sum_terms(risk, sums)
        loss[tile] += log_totals
    return loss, expected, information


@compiled
def _predict(values: Floats, subtype: Integers, parameters: Floats) -> Floats:
    """Each gene's linear predictor, shifted if an outlier would take exp out of range."""
    width = values.shape[1]
    eta, low, high = np.empty(values.shape), np.zeros(width), np.zeros(width)
    for sample, own in enumerate(subtype):
        level, slope = parameters[own], parameters[len(parameters) // 2 + own]
        for g in range(width):
            value = level[g] + slope[g] * values[sample, g]
            eta[sample, g], low[g], high[g] = value, min(low[g], value), max(high[g], value)
    for g in range(width):
        shift = max(high[g] - _RANGE, min(low[g] + _RANGE, 0.0))
        if shift:
            for sample in range(subtype.size):
                eta[sample, g] -= shift
    return eta


@compiled
def _sum_risk_sets(
    risk: RiskSets, values: Floats, subtype: Integers, hazard: Floats, count: int
) -> Floats:
    """For each node past the samples: each subtype's sum of hazard, then times x, then times x²."""
    samples, width = values.shape
    sums = np.zeros((risk.nodes - samples, 3 * count, width))
    flat = sums.reshape(len(sums), -1)
    for edge in range(risk.source.size):
        source, share = np.int64(risk.source[edge]), risk.share[edge]
        target = np.int64(risk.target[edge]) - samples
        if source >= samples:
            total, part = flat[target], flat[source - samples]
            for cell in range(total.size):
                total[cell] += share * part[cell]
            continue
        own = subtype[source]
        plain, first, second = (
            sums[target, own],
            sums[target, count + own],
            sums[target, own - count],
        )
        for g in range(width):
            term, value = share * hazard[source, g], values[source, g]
            plain[g] += term
            first[g] += term * value
            second[g] += term * value * value
    return sums


@compiled
def _sum_terms(risk: RiskSets, sums: Floats) -> tuple[Floats, Floats, Floats]:
    """Over the denominators: the sums of their logs, and of covariates' means and covariances."""
    count, width = sums.shape[1] // 3, sums.shape[2]
    logs, product, means = np.zeros(width), np.ones(width), np.empty((3 * count, width))
    moments, hessian = np.zeros((3 * count, width)), np.zeros((2 * count, 2 * count, width))
    for term in range(risk.terms.size):
        node = sums[np.int64(risk.terms[term]) - risk.event_weight.size]
        total = np.zeros(width)
        for row in range(count):
            for g in range(width):
                total[g] += node[row, g]
        _multiply(product, logs, total)
        for row in range(3 * count):
            for g in range(width):
                means[row, g] = node[row, g] / total[g]
                moments[row, g] += means[row, g]
        for row in range(2 * count):
            for column in range(row + 1):
                for g in range(width):
                    hessian[row, column, g] -= means[row, g] * means[column, g]
    _complete(hessian, moments)
    return logs + np.log(product), moments[: 2 * count], hessian


@compiled
def _multiply(product: Floats, logs: Floats, factor: Floats) -> None:
    """Add log(factor) to logs + log(product). A log is slow, so it is taken only near overflow."""
    for g in range(product.size):
        grown = product[g] * factor[g]
        if not 1e-100 < grown < 1e100:
            # A risk set that has underflowed makes the loss NaN, which rejects the step.
            logs[g] += np.log(product[g]) + np.log(factor[g]) if factor[g] > _UNDERFLOW else np.nan
            grown = 1.0
        product[g] = grown


@compiled
def _complete(hessian: Floats, moments: Floats) -> None:
    """Add the second moments, which link only a subtype's own level and slope, and mirror."""
    count = len(hessian) // 2
    for row in range(2 * count):
        for column in range(row + 1):
            power = row // count + column // count
            for g in range(hessian.shape[2]):
                if row % count == column % count:
                    hessian[row, column, g] += moments[power * count + row % count, g]
                hessian[column, row, g] = hessian[row, column, g]
