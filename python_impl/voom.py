"""Log-counts per million with precision weights from the mean-variance trend (limma's voom).

Sparse genes give many trend points that are tied but for their last digits, and lowess can turn
those digits into different weights. So the points are computed to round exactly as R's do.
"""

import math
from warnings import warn

import numpy as np

from python_impl.inputs.counts import read_counts
from python_impl.inputs.tables import Data, Floats, InputError, Integers
from python_impl.numerics.extended_sums import column_means, column_sums
from python_impl.numerics.linear_model import factor_design, fit_genes
from python_impl.numerics.lowess import Curve, lowess
from python_impl.results import Voom
from python_impl.runtime.jit import compiled

_MILLION = 1e6
_GENES_IN_CACHE = 512
_LOOKUP_CELLS = 4096
# A trend that changes by less than this multiple of its height per log count cannot turn the
# rounding of a log count into more than about 1e-11 of a weight.
_GENTLE_SLOPE = 1e3


def voom(
    counts: Data, design: Data = None, *, span: float = 0.5, library_size: Data = None
) -> Voom:
    """Transform samples × genes `counts` to log-CPM, and give each value a precision weight.

    `design` is a numeric samples × columns model matrix, by default an intercept alone. `span` is
    the share of genes in each lowess window. `library_size` replaces the samples' totals. If the
    design leaves no replication, every weight is 1, with a warning.
    Raises InputError for missing or negative counts, an empty library, or too few distinct genes.
    """
    problem = read_counts(counts, design, span=span, library_size=library_size)
    table = problem.counts
    log_cpm, sizes = log_counts_per_million(table.values, problem.library_size)
    model = factor_design(problem.design)
    warnings: tuple[str, ...] = ()
    if model.residual_degrees == 0:
        warnings = ("The design has no replication, so every weight is 1.",)
        warn(warnings[0], stacklevel=2)
        weights = np.ones(log_cpm.shape)
        mean_log_count = sqrt_sd = np.empty(0)
        trend = Curve(mean_log_count, sqrt_sd, np.empty(0, dtype=np.int64))
    else:
        fitted, sd = fit_genes(model, log_cpm)
        expressed = table.values.max(axis=0) > 0
        log_sizes = np.array([math.log2(size + 1) for size in sizes])
        mean_log_size = column_means(log_sizes[:, None])
        mean_log_count = column_means(log_cpm)[expressed] + mean_log_size - math.log2(_MILLION)
        sqrt_sd = np.sqrt(sd[expressed])
        trend = lowess(mean_log_count, sqrt_sd, span=problem.span)
        weights = _turn_into_weights(fitted, sizes, trend)
    return Voom(
        log_cpm=table.label(log_cpm),
        weights=table.label(weights),
        library_size=table.samples.label(sizes.copy()),
        mean_log_count=mean_log_count,
        sqrt_sd=sqrt_sd,
        trend_x=trend.x,
        trend_y=trend.y,
        warnings=warnings,
    )


def log_counts_per_million(counts: Floats, sizes: Floats | None = None) -> tuple[Floats, Floats]:
    """With the library sizes, which by default are the samples' totals."""
    sizes = column_sums(counts.T) if sizes is None else sizes
    log_cpm = np.empty(counts.shape)
    _fill_log_cpm(counts, sizes, log_cpm)
    return log_cpm, sizes


def _turn_into_weights(fitted: Floats, sizes: Floats, trend: Curve) -> Floats:
    """Overwrite fitted log-CPM with the trend at the fitted log count, to the power −4."""
    if trend.anchors.size < 2:
        raise InputError(
            "counts has the same mean log count in every gene that is not all zero, "
            "so there is no mean-variance trend to fit"
        )
    x, y = trend.x[trend.anchors], trend.y[trend.anchors]
    if (np.abs(np.diff(y)) < _GENTLE_SLOPE * np.diff(x) * np.minimum(y[:-1], y[1:])).all():
        fitted += np.log2((sizes + 1) / _MILLION)[:, None]
    else:
        # At a step or a zero of the trend the last digit counts, so take limma's slower route.
        _log_counts_by_way_of_cpm(fitted, sizes, 2.0)
        x, distinct = np.unique(trend.x, return_index=True)
        y = trend.y[distinct]
    first_knot = np.searchsorted(x, np.linspace(x[0], x[-1], _LOOKUP_CELLS + 1)) - 1
    _look_up_weights(fitted, x, y, first_knot.clip(min=0))
    return fitted


@compiled
def _fill_log_cpm(counts: Floats, sizes: Floats, log_cpm: Floats) -> None:
    # The C library's log2 is R's too; NumPy has its own on some processors.
    for first in range(0, counts.shape[1], _GENES_IN_CACHE):
        for sample in range(counts.shape[0]):
            given = counts[sample, first : first + _GENES_IN_CACHE]
            logs = log_cpm[sample, first : first + _GENES_IN_CACHE]
            library = sizes[sample] + 1
            for gene in range(given.size):
                logs[gene] = (given[gene] + 0.5) / library * _MILLION
            for gene in range(given.size):
                logs[gene] = math.log2(logs[gene])


@compiled
def _log_counts_by_way_of_cpm(fitted: Floats, sizes: Floats, base: float) -> None:
    # A constant base would be compiled to exp2, which rounds differently from pow.
    for sample in range(fitted.shape[0]):
        for gene in range(fitted.shape[1]):
            count = 1 / _MILLION * (base ** fitted[sample, gene] * (sizes[sample] + 1))
            fitted[sample, gene] = math.log2(count)


@compiled
def _look_up_weights(log_counts: Floats, x: Floats, y: Floats, first_knot: Integers) -> None:
    """`first_knot` holds, for each of some equal cells of x's range, where to start searching."""
    last = x.size - 1
    cells_per_unit = (first_knot.size - 1) / (x[last] - x[0])
    for sample in range(log_counts.shape[0]):
        for gene in range(log_counts.shape[1]):
            at = max(log_counts[sample, gene], x[0])
            height = y[last]
            if at < x[last]:
                knot = first_knot[int((at - x[0]) * cells_per_unit)]
                while x[knot + 1] <= at:
                    knot += 1
                while x[knot] > at:
                    knot -= 1
                share = (at - x[knot]) / (x[knot + 1] - x[knot])
                height = y[knot] + (y[knot + 1] - y[knot]) * share
            log_counts[sample, gene] = 1 / (height * height) ** 2
